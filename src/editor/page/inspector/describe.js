// What the inspector says about a field.

import { place } from '../lib/api.js';
import { h } from '../lib/dom.js';
import { formatNumber, formatValue } from './values.js';

/** @typedef {import('./types.js').Field} Field */
/** @typedef {import('./types.js').Parameter} Parameter */

/** @type {Partial<Record<import('./types.js').FieldType, string>>} */
const TYPE_NAMES = {
  int: 'whole number',
  color: 'colour',
  any: 'any value',
  map: 'mapping',
  struct: 'group',
  string: 'text',
};

/**
 * @param {Field} field
 * @returns {field is Parameter}
 */
export function isParameter(field) {
  return 'form' in field;
}

/**
 * An item of a list is named with its list, since "[0]" alone says nothing.
 * @param {Field} field
 * @param {Field} [parent]
 */
export function nameOf(field, parent) {
  return parent?.type === 'list' ? parent.key + field.key : field.key;
}

/** @param {Field} field */
function describeType(field) {
  const { type, kind, min, max, initial } = field;
  const [low, high] = [min, max].map((bound) => (bound === undefined ? '' : formatNumber(bound)));
  const range = low && high ? `${low} to ${high}` : (low && `at least ${low}`) || (high && `at most ${high}`);
  const fallback = initial === undefined || initial === '' ? '' : `default ${formatValue(initial, type)}`;
  return [isParameter(field) && `${field.form} parameter`, kind ?? TYPE_NAMES[type] ?? type, range, fallback]
    .filter(Boolean)
    .join(', ');
}

/** @param {Field} field */
export function describeOrigin({ origin, unset }) {
  const name = origin.subject?.name ?? 'its base';
  switch (origin.from) {
    case 'own':
      return 'Set here';
    case 'inherited':
      return `Inherited from ${name}`;
    case 'argument':
      return `Set by the parameter ${origin.parameter}, in ${name}`;
    default:
      return unset ? 'Not set' : 'Default';
  }
}

/** @param {Field} field */
export function fieldTip(field) {
  return h(
    'div',
    { class: 'field-tip' },
    h('code', null, field.path),
    h('span', { class: 'muted' }, describeType(field)),
    field.doc && h('p', null, field.doc),
    isParameter(field) && field.declaration.paths && h('p', null, `Sets ${field.declaration.paths.join(', ')}`),
    h('p', { 'data-from': field.origin.from }, describeOrigin(field)),
    field.origin.file && h('code', { class: 'muted' }, place(field.origin)),
  );
}
