// The toolbar's save, undo and redo, and their commands.

import { act, refresh, showError } from '../lib/api.js';
import { addCommand } from '../lib/commands.js';
import { fill, h } from '../lib/dom.js';
import { icon } from '../lib/icons.js';
import { state } from '../lib/store.js';
import { showPanel } from '../shell/layout.js';
import { iconButton } from '../ui/controls.js';
import { confirmDialog } from '../ui/dialog.js';
import { toast } from '../ui/toast.js';
import { askAboutConflict, watchConflicts } from './conflict.js';
import { counted, unsaved } from './state.js';

/**
 * Saves one file, or all, once each conflict among them is decided.
 * @param {string} [file]
 */
export async function save(file) {
  const chosen = () => unsaved.value.filter((each) => !file || each.file === file);
  for (const each of chosen()) {
    if (each.conflicts && !(await askAboutConflict(each.file))) return;
  }
  const count = chosen().length;
  if ((await act('drafts/save', { file })) && count > 0) toast(`Saved ${file ?? counted(count, 'file')}`, { severity: 'success' });
}

export async function revertAll() {
  const body = `This drops the unsaved changes to ${counted(unsaved.value.length, 'file')}. Undo brings them back, until the editor ends.`;
  if (await confirmDialog({ title: 'Revert all?', body, action: 'Revert all', danger: true })) await act('drafts/revert');
}

let lastTurn = Promise.resolve();

/**
 * Keys come faster than the state does, so each waits for those before it, and then looks afresh.
 * @param {() => unknown} task
 */
function inTurn(task) {
  lastTurn = lastTurn.then(refresh).then(task).then(() => undefined, showError);
}

/**
 * Adds a command, and gives its button.
 * @param {'save' | 'undo' | 'redo'} verb
 * @param {string} title
 * @param {string[]} keys
 * @param {(now: import('../lib/store.js').State) => string | false | null} what Falsy if there is nothing to do.
 * @param {() => unknown} task
 */
function tool(verb, title, keys, what, task) {
  const run = () => inTurn(() => what(state.value) && task());
  addCommand({ id: `drafts.${verb}`, title, group: 'Files', keys, run });
  const element = iconButton(verb, title, run, { 'data-keys': keys[0] });
  state.subscribe((now) => {
    element.setAttribute('aria-disabled', String(!what(now)));
    element.setAttribute('data-tip', [title, what(now)].filter(Boolean).join(': '));
  });
  return element;
}

function unsavedChip() {
  const chip = h('button', { type: 'button', onclick: () => showPanel('changes', { focus: true }) });
  unsaved.subscribe((files) => {
    const conflicts = files.filter((each) => each.conflicts).length;
    chip.hidden = files.length === 0;
    chip.className = conflicts > 0 ? 'file-chip warning' : 'file-chip';
    fill(chip, icon(conflicts > 0 ? 'warning' : 'dot'), conflicts > 0 ? counted(conflicts, 'conflict') : `${files.length} unsaved`);
  });
  return chip;
}

function behindChip() {
  const chip = h('button', {
    'type': 'button',
    'class': 'file-chip error',
    'data-tip': 'The files have errors, so the game keeps their last good version.',
    'onclick': () => showPanel('problems', { focus: true }),
  }, icon('error'), 'Not applied');
  state.subscribe((now) => (chip.hidden = !now['behind']));
  return chip;
}

/** @param {HTMLElement} element */
export function mount(element) {
  element.append(
    tool('save', 'Save all', ['Ctrl+S'], (now) => now['unsaved'].length > 0 && counted(now['unsaved'].length, 'file'), () => save()),
    tool('undo', 'Undo', ['Ctrl+Z'], (now) => now['undo'], () => act('drafts/undo')),
    tool('redo', 'Redo', ['Ctrl+Shift+Z', 'Ctrl+Y'], (now) => now['redo'], () => act('drafts/redo')),
    unsavedChip(), behindChip());
  addCommand({ id: 'drafts.revert', title: 'Revert all', group: 'Files', enabled: () => unsaved.value.length > 0, run: revertAll });
  watchConflicts();
}
