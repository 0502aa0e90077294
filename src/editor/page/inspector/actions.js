// What can be done to a field besides changing its value, and the menu that lists it.

import { select, sameSubject } from '../lib/store.js';
import { promptDialog } from '../ui/dialog.js';
import { toast } from '../ui/toast.js';
import { editParameter, exposeField } from './declare.js';
import { isParameter } from './describe.js';
import { joinKey, lineage, steps } from './paths.js';
import { formatColor, toExpression } from './values.js';

/** @typedef {import('./row.js').Row} Row */
/** @typedef {import('../ui/menu.js').MenuEntry} MenuEntry */

/** The types that an expression cannot stand for. */
const COMPOUND = ['struct', 'list', 'map', 'variant'];

export const COPY_PATH_KEYS = 'Ctrl+Shift+C';

/** @param {string} path */
export async function copyPath(path) {
  try {
    await navigator.clipboard.writeText(path);
    toast(`Copied ${path}`, { severity: 'success' });
  } catch {
    toast('The browser keeps the clipboard to itself. The path is:', { severity: 'warning', details: [path] });
  }
}

/**
 * The path of the config that a parameter's row belongs to.
 * @param {string} path
 */
const ownerOf = (path) => steps(path).at(-3)?.path ?? '';

/** @param {Row} row */
function startExpression({ field, slot }) {
  slot.express(field.type === 'config' ? JSON.stringify(field.use ?? '') : toExpression(field));
}

/**
 * Puts the value that an expression has now in its place.
 * @param {Row} row
 */
async function freeze(row) {
  const { type, initial, path } = row.field;
  const value = (await row.sheet.evaluate(path)).value ?? row.field.value ?? initial;
  if (value === undefined) return row.complain('It has no value until a node runs it. Select one, or reset it.');
  await row.edit('form/set', type === 'config' ? { use: value } : { value });
}

/** @param {Row} row */
function offerChoice({ sheet, field }) {
  const now =
    field.type === 'color' && Array.isArray(field.value) ? formatColor(field.value) : (field.use ?? field.value);
  const option = { [field.path]: field.expression ? `= ${field.expression}` : now };
  return editParameter(sheet, '', undefined, { choices: { First: option, Second: option } });
}

/**
 * @param {Row} row
 * @param {string} [path] Of its declaration, for a parameter.
 */
function rename(row, path = row.field.path) {
  const { key } = row.field;
  return promptDialog({
    title: `Rename ${key}`,
    label: 'Name',
    action: 'Rename',
    value: key,
    async submit(name) {
      if (name !== key) row.view.reveal(await row.sheet.demand('form/rename', { path, key: name }), true);
    },
  });
}

/**
 * Moves an item up or down its list or map, if there is room.
 * @param {Row} row
 * @param {number} by
 */
export async function moveItem(row, by) {
  if (!canMove(row, by)) return;
  const path = await row.edit('form/move', { to: indexOf(row) + by });
  if (path !== undefined) row.view.reveal(path, true);
}

/** @param {Row} row */
const indexOf = ({ field, parent }) => parent?.fields?.indexOf(field) ?? -1;

/**
 * @param {Row} row
 * @param {number} by
 */
function canMove(row, by) {
  const to = indexOf(row) + by;
  return Boolean(row.parent?.item) && to >= 0 && to < (row.parent?.count ?? 0);
}

/**
 * @param {Row} row
 * @returns {MenuEntry[]}
 */
function valueEntries(row) {
  const { field } = row;
  const computed = field.expression !== undefined || Boolean(field.parts);
  const plain = !COMPOUND.includes(field.type);
  return [
    // The top row shows only the base, but its path is that of the whole config.
    row.parent && { label: 'Reset', icon: 'reset', disabled: !field.resettable, run: () => row.edit('form/reset') },
    plain &&
      field.expression === undefined && {
        label: 'Make expression',
        icon: 'expression',
        run: () => startExpression(row),
      },
    computed && { label: 'Replace with its value', icon: 'edit', run: () => freeze(row) },
    Boolean(field.use) && { label: 'Use no base', icon: 'close', run: () => row.edit('form/set', { use: '' }) },
    field.untyped && {
      label: 'Change type…',
      icon: 'edit',
      run: () => row.view.chooseType(row.label, (value) => row.edit('form/set', { value })),
    },
  ];
}

/**
 * @param {Row} row
 * @returns {MenuEntry[]}
 */
function parameterEntries(row) {
  const { field, sheet } = row;
  if (sheet.subject.kind === 'settings' || !row.parent) return [];
  if (isParameter(field) && field.declared.from === 'own') {
    const owner = ownerOf(field.path);
    const path = joinKey(joinKey(owner, 'params'), field.key);
    return [
      {
        label: 'Edit parameter…',
        icon: 'parameter',
        run: () => editParameter(sheet, owner, field.key, field.declaration),
      },
      { label: 'Rename parameter…', icon: 'edit', run: () => rename(row, path) },
      { label: 'Remove parameter', icon: 'trash', danger: true, run: () => row.edit('form/remove', { path }) },
    ];
  }
  // A path cannot start at one of the subject's own parameters.
  if (steps(field.path)[0]?.path === 'with') return [];
  return [
    { label: 'Make parameter…', icon: 'parameter', run: () => exposeField(row) },
    !COMPOUND.includes(field.type) && { label: 'Make choice…', icon: 'list', run: () => offerChoice(row) },
    field.type === 'config' &&
      !field.unset &&
      !isParameter(field) && { label: 'Add parameter…', icon: 'plus', run: () => editParameter(sheet, field.path) },
  ];
}

/**
 * @param {Row} row
 * @returns {MenuEntry[]}
 */
function itemEntries(row) {
  const { field, parent } = row;
  const isItem = Boolean(parent?.item);
  return [
    parent?.type === 'map' && !parent.item?.options && { label: 'Rename…', icon: 'edit', run: () => rename(row) },
    isItem && {
      label: 'Move up',
      icon: 'arrow-up',
      keys: 'Alt+ArrowUp',
      disabled: !canMove(row, -1),
      run: () => moveItem(row, -1),
    },
    isItem && {
      label: 'Move down',
      icon: 'arrow-down',
      keys: 'Alt+ArrowDown',
      disabled: !canMove(row, 1),
      run: () => moveItem(row, 1),
    },
    parent &&
      field.removable &&
      !isParameter(field) && { label: 'Remove', icon: 'trash', danger: true, run: () => row.edit('form/remove') },
  ];
}

/**
 * @param {Row} row
 * @returns {MenuEntry[]}
 */
function placeEntries({ field, sheet, view }) {
  const { target, path } = field;
  const source = field.origin.subject;
  const elsewhere = source && !sameSubject(source, sheet.subject) && !sameSubject(source, target);
  const isChild = path !== sheet.root && lineage(path).at(-1)?.path === path;
  return [
    isChild && { label: 'Inspect alone', icon: 'frame', run: () => view.enter(path) },
    target && { label: `Open ${target.name}`, icon: 'open', run: () => select({ subject: target }) },
    elsewhere && {
      label: `Open ${source.name}`,
      icon: 'open',
      tip: 'Where the value is written',
      run: () => select({ subject: source }),
    },
    Boolean(path) && { label: 'Copy path', icon: 'copy', keys: COPY_PATH_KEYS, run: () => copyPath(path) },
  ];
}

/**
 * @param {Row} row
 * @returns {MenuEntry[]}
 */
export function menuFor(row) {
  if (row.sheet.form?.readOnly) return placeEntries(row);
  return [...valueEntries(row), '-', ...parameterEntries(row), '-', ...placeEntries(row), '-', ...itemEntries(row)];
}
