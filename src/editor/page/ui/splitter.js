import { clamp, h } from '../lib/dom.js';

const KEY_STEP = 16;

/**
 * A bar that resizes `pane`, by dragging or with the arrow keys. A double click restores `initial`.
 * @param {object} options
 * @param {string} options.label
 * @param {HTMLElement} options.pane An item of a flex box.
 * @param {'left' | 'right' | 'top' | 'bottom'} options.side Where the pane lies, seen from the bar.
 * @param {import('../lib/observable.js').Observable<number>} options.size In pixels.
 * @param {number} options.initial
 * @param {number} options.min
 */
export function createSplitter({ label, pane, side, size, initial, min }) {
  const upright = side === 'left' || side === 'right';
  const sign = side === 'left' || side === 'top' ? 1 : -1;
  const measure = () => (upright ? pane.offsetWidth : pane.offsetHeight);
  /** @param {PointerEvent} event */
  const along = (event) => sign * (upright ? event.clientX : event.clientY);
  /** @param {number} pixels */
  const resize = (pixels) => size.set(Math.round(clamp(pixels, min, 0.7 * (upright ? innerWidth : innerHeight))));
  let grip = 0;

  const bar = h('div', {
    'class': ['splitter', upright ? 'upright' : 'level'],
    'role': 'separator',
    'tabindex': 0,
    'aria-label': label,
    'aria-orientation': upright ? 'vertical' : 'horizontal',
    'aria-valuemin': min,
    'onpointerdown': (event) => {
      event.preventDefault();
      grip = measure() - along(event);
      bar.setPointerCapture(event.pointerId);
    },
    'onpointermove': (event) => bar.hasPointerCapture(event.pointerId) && resize(grip + along(event)),
    'ondblclick': () => size.set(initial),
    'onkeydown': (event) => {
      const step = upright ? { ArrowLeft: -1, ArrowRight: 1 }[event.key] : { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      resize(measure() + sign * step * KEY_STEP);
    },
  });
  size.subscribe((pixels) => {
    pane.style.flexBasis = `${pixels}px`;
    bar.setAttribute('aria-valuenow', String(pixels));
    bar.setAttribute('aria-valuemax', String(Math.max(pixels, upright ? innerWidth : innerHeight)));
  });
  return bar;
}
