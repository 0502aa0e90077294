// Tooltips. Any element with `data-tip` has one, on hover and on keyboard focus; `data-keys` adds
// a key cap.

import { fill, h } from '../lib/dom.js';
import { keyCap } from './controls.js';
import { placeBeside } from './popover.js';

/** @typedef {import('../lib/dom.js').Child} Child */

const DELAY_MS = 450;

/** @type {WeakMap<Element, () => Child>} */
const makers = new WeakMap();
const bubble = h('div', { id: 'tooltip', class: 'tooltip', role: 'tooltip', popover: 'manual' });
/** @type {HTMLElement | null} */
let owner = null;
let timer = 0;

/**
 * Gives `element` a tooltip. A function is called each time that it shows, and may make elements.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {string | (() => Child)} content
 */
export function tooltip(element, content) {
  element.dataset['tip'] = typeof content === 'string' ? content : '';
  if (typeof content === 'string') makers.delete(element);
  else makers.set(element, content);
  return element;
}

function hide() {
  clearTimeout(timer);
  if (owner?.getAttribute('aria-describedby') === bubble.id) owner.removeAttribute('aria-describedby');
  bubble.remove();
}

function show() {
  if (!owner?.isConnected) return;
  const { tip, keys } = owner.dataset;
  fill(bubble, makers.get(owner)?.() ?? tip, keys && keyCap(keys));
  if (!bubble.textContent) return;
  document.body.append(bubble);
  bubble.showPopover();
  placeBeside(bubble, owner.getBoundingClientRect());
  if (!owner.hasAttribute('aria-describedby')) owner.setAttribute('aria-describedby', bubble.id);
}

/** @param {EventTarget | null} target */
function follow(target) {
  const next = /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest('[data-tip]') : null);
  if (next === owner) return;
  const delay = bubble.isConnected ? DELAY_MS / 4 : DELAY_MS;
  hide();
  owner = next;
  if (owner) timer = window.setTimeout(show, delay);
}

addEventListener('pointerover', (event) => follow(event.buttons ? null : event.target));
addEventListener('focusin', ({ target }) => {
  if (target instanceof Element && target.matches('button:focus-visible')) follow(target);
});
document.documentElement.addEventListener('pointerleave', () => follow(null));
for (const type of ['pointerdown', 'keydown', 'wheel', 'focusout']) addEventListener(type, hide, { capture: true, passive: true });
