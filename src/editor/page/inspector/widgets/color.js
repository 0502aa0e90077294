import { h } from '../../lib/dom.js';
import { openPopover } from '../../ui/popover.js';
import { formatColor, parseColor } from '../values.js';
import { textBox } from './box.js';
import { palette } from './palette.js';

/** @type {import('./contract.js').Maker} */
export function colorWidget(port, express) {
  const box = textBox({ label: port.label, commit, express, onRestore: () => port.complain('') });
  const swatch = h('button', {
    'type': 'button',
    'class': 'swatch',
    'aria-label': `Pick ${port.label}`,
    'aria-haspopup': 'dialog',
  });
  let color = [1, 1, 1, 1];

  /** @param {string} hex */
  function show(hex) {
    box.show(hex);
    swatch.style.setProperty('--color', hex);
  }

  /** @param {string} text */
  async function commit(text) {
    const typed = parseColor(text.trim());
    // The palette may be opened before the answer comes, and starts from this.
    if (typed) return port.set({ value: formatColor((color = typed)) });
    port.complain('Type a colour such as #ff8800, or start with = for an expression.');
    return false;
  }

  swatch.addEventListener('click', () => {
    const gesture = port.gesture();
    const content = palette(color, (value) => {
      show(value);
      void port.set({ value }, gesture);
    });
    openPopover(swatch, content, { label: `Colour of ${port.label}` });
  });
  box.input.addEventListener('focus', () => box.input.select());

  return {
    element: h('div', { class: 'field-box field-color' }, swatch, box.input),
    update({ value }) {
      if (Array.isArray(value)) color = value;
      show(formatColor(color));
    },
  };
}
