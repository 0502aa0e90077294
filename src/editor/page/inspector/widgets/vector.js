import { h } from '../../lib/dom.js';
import { iconButton } from '../../ui/controls.js';
import { formatNumber } from '../values.js';

/** @typedef {import('./contract.js').Port} Port */

/**
 * A number, or an expression, for each component.
 * @param {Port} port
 * @param {string} axes
 * @param {(port: Port) => import('./contract.js').Widget} makeSlot
 * @returns {import('./contract.js').Widget}
 */
export function vectorWidget(port, axes, makeSlot) {
  const link = iconButton('link', `Keep the proportions of ${port.label}`, () => {
    chosen = !isLinked();
    link.ariaPressed = String(chosen);
  });
  /** @type {number[]} */
  let vector = [];
  /** Taken when a change starts, so that they survive a drag through zero. @type {number[]} */
  let proportions = [];
  /** @type {string | undefined} */
  let lastMerge;
  /** Until the button is pressed, equal components are linked. @type {boolean | undefined} */
  let chosen;

  const isLinked = () => !link.hidden && (chosen ?? vector.every((part) => part === vector[0]));

  /**
   * @param {number} index
   * @param {number} number
   */
  function scaled(index, number) {
    if (proportions.every((part) => part === proportions[0])) return number;
    if (!proportions[index]) return proportions.with(index, number);
    return proportions.map((part) => Number(formatNumber((part * number) / proportions[index])));
  }

  const slots = [...axes].map((axis, index) => {
    const part = port.part(axis);
    return makeSlot({
      ...part,
      set(change, gesture) {
        if (!('value' in change) || !isLinked()) return part.set(change, gesture);
        if (!gesture || gesture.merge !== lastMerge) proportions = vector;
        lastMerge = gesture?.merge;
        return port.set({ value: scaled(index, Number(change.value)) }, gesture);
      },
    });
  });

  const parts = slots.map((slot, index) => h('div', { 'class': 'field-part', 'data-axis': axes[index] }, slot.element));
  return {
    element: h('div', { class: 'field-vector' }, ...parts, link),
    poll: () => slots.forEach((slot) => slot.poll?.()),
    update(field) {
      vector = [...axes].map((_, index) =>
        Number(Array.isArray(field.value) ? field.value[index] : (field.value ?? 0)),
      );
      link.hidden = !field.fills || Boolean(field.parts);
      link.ariaPressed = String(isLinked());
      slots.forEach((slot, index) => {
        const expression = field.parts?.[index] ?? undefined;
        const value = expression === undefined ? vector[index] : undefined;
        slot.update({ ...field, type: 'number', value, expression, parts: undefined });
      });
    },
  };
}
