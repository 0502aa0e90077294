// Adding to a list, a map, or a body whose optional parts are not shown.

import { h } from '../lib/dom.js';
import { openDialog } from '../ui/dialog.js';
import { openMenu } from '../ui/menu.js';
import { toast } from '../ui/toast.js';

/** @typedef {import('./types.js').Field} Field */
/** @typedef {import('./types.js').Value} Value */
/** @typedef {import('./view.js').View} View */

/** What a symbol of each type starts as. @type {Record<string, Value>} */
export const STARTING_VALUES = {
  'Number': 0,
  'On or off': false,
  'Text': '',
  'Colour': '#ffffff',
  'Vector of 2': [0, 0],
  'Vector of 3': [0, 0, 0],
  'Vector of 4': [0, 0, 0, 0],
};

/**
 * Whether a field stays out of sight until it is added. An actor has a score of parts that it might
 * have, while a material's few textures are better seen as empty slots.
 * @param {Field} field
 * @param {Field} parent
 */
export function isSpare(field, parent) {
  if (!field.unset || parent.item) return false;
  return field.type === 'struct' || (['actor', 'scene'].includes(parent.kind ?? '') && field.value === undefined);
}

/**
 * @param {View} view
 * @param {string} path
 * @param {object} body
 */
async function add(view, path, body) {
  const added = await view.sheet.demand('form/add', { path, ...body });
  view.sheet.open.set(added, 1);
  view.reveal(added, true);
}

/** @param {unknown} error */
const report = (error) => toast(error instanceof Error ? error.message : String(error), { severity: 'error' });

/**
 * @param {View} view
 * @param {Field} field A body.
 * @param {Element} anchor
 */
export function addPart(view, field, anchor) {
  const spare = (field.fields ?? []).filter((each) => isSpare(each, field));
  openMenu(
    anchor,
    spare.map(({ key, path, doc, kind }) => ({
      label: key,
      icon: kind ?? key,
      tip: doc,
      run: () => add(view, path, {}).catch(report),
    })),
    'Parts',
  );
}

/**
 * @param {View} view
 * @param {Field} map
 */
function addNamed(view, { key, path, item }) {
  const name = h('input', { type: 'text', spellcheck: false, autocomplete: 'off' });
  const type =
    item?.type === 'any' &&
    h(
      'select',
      null,
      Object.keys(STARTING_VALUES).map((each) => h('option', null, each)),
    );
  return openDialog({
    title: `Add to ${key}`,
    body: [h('label', { class: 'labelled' }, 'Name', name), type && h('label', { class: 'labelled' }, 'Type', type)],
    buttons: [{ label: 'Cancel' }, { label: 'Add', value: 'add', primary: true }],
    submit: () => add(view, path, { key: name.value, value: type ? STARTING_VALUES[type.value] : undefined }),
  });
}

/**
 * @param {View} view
 * @param {Field} field A list, a map, or a group that is unset and so is itself added.
 * @param {Element} anchor
 */
export function addItem(view, field, anchor) {
  const { path, item, count: index = 0 } = field;
  /** @param {object} body */
  const append = (body) => add(view, path, body).catch(report);
  if (!item) return append({});
  if (item.type !== 'variant') return field.type === 'map' ? addNamed(view, field) : append({ index });

  const taken = new Set(field.fields?.map((each) => each.key));
  const entries = (item.options ?? []).map((label) => ({
    label,
    disabled: taken.has(label),
    run: () => append(field.type === 'map' ? { key: label } : { index, variant: label }),
  }));
  if (!entries.length) return toast(`No type has been registered for ${field.key}.`);
  return openMenu(anchor, entries, 'Types');
}
