import { h } from '../../lib/dom.js';
import { clamp, formatColor } from '../values.js';
import { drag } from './drag.js';
import { fromHsv, toHsv } from './hsv.js';

const UNIT = { min: 0, max: 1 };
const NUDGES = new Map([
  ['ArrowLeft', [-1, 0]],
  ['ArrowRight', [1, 0]],
  ['ArrowDown', [0, -1]],
  ['ArrowUp', [0, 1]],
]);

/**
 * A square of shades, with strips for the hue and the opacity.
 * @param {number[]} color
 * @param {(hex: string) => void} onChange
 */
export function palette(color, onChange) {
  // Kept as it is set, since a grey has no hue to work back to.
  const hsv = toHsv(color);
  const square = h('div', {
    'class': 'palette-square',
    'role': 'slider',
    'tabindex': 0,
    'aria-label': 'Saturation and brightness',
  });
  const hue = strip('Hue', 0, 360);
  const opacity = strip('Opacity', 3, 100);
  const element = h('div', { class: 'color-palette' }, square, hue, opacity);

  function paint() {
    const [saturation, brightness] = [hsv[1], hsv[2]].map((part) => `${Math.round(part * 100)}%`);
    element.style.setProperty('--hue', formatColor(fromHsv([hsv[0], 1, 1, 1])));
    element.style.setProperty('--solid', formatColor(fromHsv(hsv.with(3, 1))));
    element.style.setProperty('--saturation', saturation);
    element.style.setProperty('--brightness', brightness);
    square.ariaValueNow = String(Math.round(hsv[1] * 100));
    square.ariaValueText = `Saturation ${saturation}, brightness ${brightness}`;
  }

  function changed() {
    paint();
    onChange(formatColor(fromHsv(hsv)));
  }

  /**
   * @param {string} label
   * @param {number} index
   * @param {number} max
   */
  function strip(label, index, max) {
    const input = h('input', { 'type': 'range', 'class': `palette-${label.toLowerCase()}`, max, 'aria-label': label });
    input.valueAsNumber = hsv[index] * max;
    input.addEventListener('input', () => {
      hsv[index] = input.valueAsNumber / max;
      changed();
    });
    return input;
  }

  /**
   * @param {number} saturation
   * @param {number} brightness
   */
  function shade(saturation, brightness) {
    hsv.splice(1, 2, clamp(saturation, UNIT), clamp(brightness, UNIT));
    changed();
  }

  /** @param {PointerEvent} event */
  function point(event) {
    const box = square.getBoundingClientRect();
    shade((event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height);
  }

  square.addEventListener('pointerdown', (press) => {
    if (press.button !== 0) return;
    const [, saturation, brightness] = hsv;
    point(press);
    drag(square, press, { move: point, end: (how) => how === 'cancel' && shade(saturation, brightness) });
  });
  square.addEventListener('keydown', (event) => {
    const nudge = NUDGES.get(event.key);
    if (!nudge) return;
    event.preventDefault();
    const step = event.shiftKey ? 0.1 : 0.01;
    shade(hsv[1] + nudge[0] * step, hsv[2] + nudge[1] * step);
  });
  paint();
  return element;
}
