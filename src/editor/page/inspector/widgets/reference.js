// Fields that name a file or another config.

import { pickConfig, pickFile } from '../../browse/picker.js';
import { fill, h } from '../../lib/dom.js';
import { icon, kindIcon } from '../../lib/icons.js';

/** @typedef {import('./contract.js').Maker} Maker */
/** @typedef {import('../types.js').Field} Field */

/**
 * @param {string} label
 * @param {(anchor: HTMLElement, field: Field) => unknown} pick
 * @param {(field: Field) => {mark: string, name?: string, otherwise: string}} describe
 * @returns {import('./contract.js').Widget}
 */
function pickerButton(label, pick, describe) {
  /** @type {Field} */
  let field;
  let shown = '';
  const element = h('button', {
    'type': 'button',
    'class': 'field-box field-reference',
    'aria-haspopup': true,
    'onclick': () => pick(element, field),
  });
  return {
    element,
    update(next) {
      field = next;
      const { mark, name, otherwise } = describe(field);
      if (shown === mark + (name || otherwise)) return;
      shown = mark + (name || otherwise);
      element.ariaLabel = `${label}: ${name || otherwise}`;
      element.dataset.tip = name ?? '';
      const text = h('bdi', null, name || otherwise);
      fill(element, kindIcon(mark), h('span', { class: ['grow clip', !name && 'faint'] }, text), icon('chevron-down'));
    },
  };
}

/** @type {Maker} */
export function fileWidget(port) {
  return pickerButton(
    port.label,
    async (anchor, { extensions, value: current }) => {
      const value = await pickFile(anchor, { extensions, current: String(current ?? '') });
      if (value) await port.set({ value });
    },
    ({ value }) => ({ mark: 'file', name: String(value ?? ''), otherwise: 'None' }),
  );
}

/** @type {Maker} */
export function configWidget(port) {
  return pickerButton(
    port.label,
    async (anchor, { kind = '', use: current }) => {
      const use = await pickConfig(anchor, { kind, from: port.subject(), current });
      if (use) await port.set({ use });
    },
    ({ kind = '', use: name, unset, path }) => ({
      mark: kind,
      name,
      otherwise: unset || !path ? 'None' : `Inline ${kind}`,
    }),
  );
}
