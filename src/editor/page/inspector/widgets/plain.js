// Text, booleans, and a word from a list.

import { h } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { formatLoose, parseLoose } from '../values.js';
import { textBox } from './box.js';

/** @typedef {import('./contract.js').Maker} Maker */

/** @type {Maker} */
export function textWidget(port, express) {
  const box = textBox({
    label: port.label,
    express,
    commit: (value) => port.set({ value }),
    onRestore: () => port.complain(''),
  });
  return {
    element: h('div', { class: 'field-box' }, box.input),
    update(field) {
      box.input.placeholder = field.type === 'node' ? 'Path to a node' : '';
      box.show(String(field.value ?? ''));
    },
  };
}

/**
 * Text of several lines, whose breaks one line would drop. Leaving it applies it.
 * @type {Maker}
 */
export function linesWidget(port) {
  const area = h('textarea', { 'aria-label': port.label });
  area.addEventListener('input', () => area.toggleAttribute('data-typed', true));
  area.addEventListener('change', () => {
    void port.set({ value: area.value }).then((accepted) => area.toggleAttribute('data-typed', !accepted));
  });
  return {
    element: h('div', { class: 'field-box field-lines' }, area),
    update(field) {
      if (!area.hasAttribute('data-typed')) area.value = String(field.value ?? '');
      area.rows = Math.min(area.value.split('\n').length, 24);
    },
  };
}

/**
 * A value that has no type until it is given one.
 * @type {Maker}
 */
export function looseWidget(port, express) {
  const box = textBox({
    label: port.label,
    express,
    commit: (text) => port.set({ value: /** @type {import('../types.js').Value} */ (parseLoose(text)) }),
    onRestore: () => port.complain(''),
  });
  return {
    element: h('div', { class: 'field-box' }, box.input),
    update: (field) => box.show(formatLoose(field.value)),
  };
}

/** @type {Maker} */
export function boolWidget(port) {
  const input = h('input', { 'type': 'checkbox', 'aria-label': port.label });
  const word = h('span', { 'aria-hidden': 'true' });
  let stored = false;
  input.addEventListener('change', () => {
    void port.set({ value: input.checked }).then(() => (input.checked = stored));
  });
  return {
    element: h('label', { class: 'field-bool' }, input, word),
    update(field) {
      stored = input.checked = Boolean(field.value);
      word.textContent = stored ? 'On' : 'Off';
    },
  };
}

/**
 * An enum's word, a choice's option or a variant's type.
 * @type {Maker}
 */
export function wordWidget(port) {
  const select = h('select', { 'aria-label': port.label });
  let isVariant = false;
  let stored = '';
  let listed = '';
  select.addEventListener('change', () => {
    const change = isVariant ? { variant: select.value } : { value: select.value };
    void port.set(change).then((accepted) => accepted || (select.value = stored));
  });
  return {
    element: h('div', { class: 'field-box field-word' }, select, icon('chevron-down')),
    update(field) {
      const words = field.options ?? [];
      isVariant = field.type === 'variant';
      stored = field.unset ? '' : String(field.variant ?? field.value ?? '');
      if (listed !== JSON.stringify(words)) {
        listed = JSON.stringify(words);
        const none = h('option', { value: '', hidden: true }, 'None');
        select.replaceChildren(none, ...words.map((word) => h('option', { value: word }, word)));
      }
      if (select.value !== stored) select.value = stored;
    },
  };
}
