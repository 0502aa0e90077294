import { h } from '../../lib/dom.js';
import { advance, clamp, formatNumber, parseNumber, share, stepOf } from '../values.js';
import { textBox } from './box.js';
import { drag } from './drag.js';

const PIXELS_PER_STEP = 2;
const ARROWS = new Map([
  ['ArrowUp', 1],
  ['ArrowDown', -1],
  ['PageUp', 10],
  ['PageDown', -10],
]);

/**
 * Shift is coarse and Alt is fine.
 * @param {KeyboardEvent | PointerEvent} event
 * @param {import('../values.js').Range} range
 */
function gear(event, range) {
  if (event.shiftKey) return 10;
  return event.altKey && !range.whole ? 0.1 : 1;
}

/**
 * A number that is dragged, stepped with the arrow keys, or typed; a sum such as `360 / 7` is worked out.
 * @type {import('./contract.js').Maker}
 */
export function numberWidget(port, express) {
  const box = textBox({ label: port.label, commit, express, onRestore: () => port.complain('') });
  const { input } = box;
  const element = h('div', { class: 'field-box field-number' }, input);
  /** @type {import('../values.js').Range} */
  let range = {};
  let number = 0;
  let stored = 0;
  let dragging = false;
  /** A run of arrow keys is one step of undo. @type {import('./contract.js').Gesture | undefined} */
  let stepping;
  input.setAttribute('role', 'spinbutton');

  /** @param {number} next */
  function show(next) {
    number = next;
    box.show(formatNumber(number));
    input.setAttribute('aria-valuenow', formatNumber(number));
    element.style.setProperty('--share', String(share(number, range) ?? 0));
  }

  /**
   * @param {number} next
   * @param {import('./contract.js').Gesture} gesture
   */
  async function slide(next, gesture) {
    if (next === number) return;
    show(next);
    box.restore();
    if (!(await port.set({ value: next }, gesture)) && !dragging) show(stored);
  }

  /** @param {string} text */
  async function commit(text) {
    stepping = undefined;
    const value = parseNumber(text.trim()) ?? (await port.evaluate(text)).value;
    if (typeof value === 'number') {
      return port.set({ value: clamp(range.whole ? Math.round(value) : value, range) });
    }
    port.complain('Type a number, or start with = for an expression.');
    return false;
  }

  /** @param {PointerEvent} press */
  function scrub(press) {
    if (press.button !== 0 || input.disabled || document.activeElement === input) return;
    press.preventDefault();
    const gesture = port.gesture();
    const step = stepOf(number, range);
    let lastX = press.clientX;
    dragging = true;
    drag(element, press, {
      move(event) {
        const pixels = PIXELS_PER_STEP * (range.whole ? 4 : 1);
        const steps = Math.trunc((event.clientX - lastX) / pixels);
        lastX += steps * pixels;
        if (steps) void slide(advance(number, steps, step * gear(event, range), range), gesture);
      },
      end(how) {
        dragging = false;
        if (how === 'cancel') void gesture.cancel();
        if (how === 'click') input.focus();
      },
    });
  }

  element.addEventListener('pointerdown', scrub);
  input.addEventListener('focus', () => input.select());
  input.addEventListener('blur', () => (stepping = undefined));
  input.addEventListener('keydown', (event) => {
    const steps = ARROWS.get(event.key);
    if (!steps) return;
    event.preventDefault();
    const from = parseNumber(input.value.trim()) ?? number;
    stepping ??= port.gesture();
    void slide(advance(from, steps, stepOf(from, range) * gear(event, range), range), stepping);
  });

  return {
    element,
    update({ value, min, max, type }) {
      range = { min, max, whole: type === 'int' };
      stored = Number(value ?? 0);
      input.ariaValueMin = min === undefined ? null : String(min);
      input.ariaValueMax = max === undefined ? null : String(max);
      if (!dragging) show(stored);
    },
  };
}
