// The keys and the context menu of the rows.

import { addCommand, findCommand, keysOf, keysPressed, runCommand } from '../lib/commands.js';
import { COPY_PATH_KEYS, copyPath, moveItem } from './actions.js';
import { join } from './paths.js';

/** @typedef {import('./view.js').View} View */

/**
 * With the focus on a name, the arrows walk the rows as they do a tree.
 * @param {View} view
 * @param {import('./row.js').Row} row
 * @param {string} keys
 * @returns {boolean} Whether the keys meant something.
 */
function walk(view, row, keys) {
  const labels = [...view.element.querySelectorAll('button')].filter((each) => each.matches('.field-label'));
  const at = labels.indexOf(row.label);
  const open = row.label.ariaExpanded;
  if (keys === 'ArrowDown') labels[at + 1]?.focus();
  else if (keys === 'ArrowUp') labels[at - 1]?.focus();
  else if (keys === 'Home') labels[0].focus();
  else if (keys === 'End') labels.at(-1)?.focus();
  else if (keys === 'ArrowRight' && open === 'false') view.setOpen(row.field.path, true);
  else if (keys === 'ArrowLeft' && open === 'true') view.setOpen(row.field.path, false);
  else if (keys === 'ArrowLeft' && row.parent) view.rows.get(row.parent.path)?.label.focus();
  else if (keys === 'Delete' && row.parent?.item) void row.edit('form/remove');
  else if (keys === 'Alt+ArrowUp') void moveItem(row, -1);
  else if (keys === 'Alt+ArrowDown') void moveItem(row, 1);
  else return false;
  return true;
}

/**
 * Saving takes in what is being typed. Undo is a text box's own only while it holds such text.
 * Both wait for the edits that are on their way.
 * @param {import('./row.js').Row} row
 * @param {string} keys
 * @returns {boolean} Whether the keys were theirs.
 */
function saveOrUndo(row, keys) {
  const typed = document.activeElement?.hasAttribute('data-typed');
  const ids = typed ? ['drafts.save'] : ['drafts.save', 'drafts.undo', 'drafts.redo'];
  const id = ids.find((each) => keysOf(findCommand(each) ?? {}).includes(keys));
  if (!id) return false;
  if (typed) row.label.focus();
  void row.sheet
    .settled()

    .then(() => runCommand(id));
  return true;
}

/**
 * @param {HTMLElement} element The panel.
 * @param {() => View | undefined} current
 */
export function bindKeys(element, current) {
  /** What the mouse is over, or else what has the focus. */
  const pointed = () =>
    [...element.querySelectorAll('.field-line:hover, .field-part:hover')].at(-1) ?? document.activeElement;
  const pointedRow = () => current()?.rowAt(pointed());

  element.addEventListener('contextmenu', (event) => {
    const row = current()?.rowAt(event.target);
    if (!row) return;
    event.preventDefault();
    void row.openMenu(event);
  });
  element.addEventListener('keydown', (event) => {
    const view = current();
    const row = view?.rowAt(event.target);
    if (!view || !row || event.defaultPrevented) return;
    const keys = keysPressed(event);
    if (keys === 'Shift+F10' || keys === 'ContextMenu') void row.openMenu(row.label);
    else if (keys === 'Escape') row.label.focus();
    else if (!saveOrUndo(row, keys) && !(event.target === row.label && walk(view, row, keys))) return;
    event.preventDefault();
  });

  addCommand({
    id: 'inspector.copy-path',
    title: 'Copy the path of the field',
    group: 'Inspector',
    keys: COPY_PATH_KEYS,
    enabled: () => Boolean(pointedRow()?.field.path),
    run: () =>
      copyPath(
        join(pointedRow()?.field.path ?? '', pointed()?.closest('.field-part')?.getAttribute('data-axis') ?? ''),
      ),
  });
}
