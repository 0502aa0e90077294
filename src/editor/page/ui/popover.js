// Content that floats beside an element or a point until it is dismissed.

import { clamp, firstFocusable, h } from '../lib/dom.js';

/** @typedef {Element | {x: number, y: number}} Anchor An element, or a point such as a mouse event. */
/** @typedef {{element: HTMLElement, close: () => void}} Popover */

const MARGIN = 6;

/** @type {Popover[]} The open ones, innermost last. */
const stack = [];

/** @param {Anchor} anchor */
function anchorBox(anchor) {
  return anchor instanceof Element ? anchor.getBoundingClientRect() : new DOMRect(anchor.x, anchor.y);
}

/**
 * Puts `element` below `box`, or above where only that has room, and keeps it on the page.
 * @param {HTMLElement} element
 * @param {DOMRect} box
 */
export function placeBeside(element, box) {
  const { offsetWidth: width, offsetHeight: height } = element;
  const fitsBelow = box.bottom + height + MARGIN <= innerHeight;
  const top = fitsBelow || box.top < height + MARGIN ? box.bottom + 3 : box.top - height - 3;
  element.style.left = `${clamp(box.left, MARGIN, innerWidth - width - MARGIN)}px`;
  element.style.top = `${clamp(top, MARGIN, innerHeight - height - MARGIN)}px`;
}

/**
 * Shows `content` and focuses it. Escape, or a press or the focus going elsewhere, closes it and
 * gives the focus back.
 * @param {Anchor} anchor
 * @param {import('../lib/dom.js').Child} content
 * @param {{label?: string, role?: string, class?: string, onClose?: () => unknown}} [options]
 * @returns {Popover}
 */
export function openPopover(anchor, content, options = {}) {
  const opener = document.activeElement;
  const box = anchorBox(anchor);
  const element = h('div', {
    'class': ['popover', options.class],
    'popover': 'manual',
    'role': options.role ?? 'dialog',
    'aria-label': options.label,
    'tabindex': -1,
    'onkeydown': (event) => {
      if (event.key !== 'Escape') return;
      event.preventDefault();
      close();
    },
  }, content);
  const resizes = new ResizeObserver(() => placeBeside(element, box));
  const popover = { element, close };

  function close() {
    const index = stack.indexOf(popover);
    if (index < 0) return;
    stack[index + 1]?.close();
    stack.splice(index, 1);
    resizes.disconnect();
    if (element.contains(document.activeElement) && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    element.remove();
    options.onClose?.();
  }

  // All that lies outside a modal dialog is inert.
  ([...document.querySelectorAll('dialog:modal')].at(-1) ?? document.body).append(element);
  element.showPopover();
  placeBeside(element, box);
  resizes.observe(element);
  stack.push(popover);
  (firstFocusable(element) ?? element).focus();
  return popover;
}

/** @param {Event} event */
function closeOthers({ target }) {
  const inside = stack.findIndex(({ element }) => target instanceof Node && element.contains(target));
  stack[inside + 1]?.close();
}

addEventListener('pointerdown', closeOthers, true);
addEventListener('focusin', closeOthers);
