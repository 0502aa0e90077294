// The toolbar's save, undo and redo, and their commands.

import { act } from '../lib/api.js';
import { addCommand } from '../lib/commands.js';
import { fill, h } from '../lib/dom.js';
import { icon } from '../lib/icons.js';
import { state } from '../lib/store.js';
import { showPanel } from '../shell/layout.js';
import { commandButton } from '../ui/controls.js';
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

/** Held keys repeat faster than the state comes back, so steps wait for one another. */
let lastStep = Promise.resolve();

/** @param {'undo' | 'redo'} verb */
function step(verb) {
  lastStep = lastStep.then(() => state.value[verb] && act(`drafts/${verb}`));
}

function addCommands() {
  const group = 'Files';
  const any = () => unsaved.value.length > 0;
  addCommand({ id: 'drafts.save', title: 'Save all', group, keys: 'Ctrl+S', enabled: any, run: () => save() });
  addCommand({ id: 'drafts.revert', title: 'Revert all', group, enabled: any, run: revertAll });
  addCommand({ id: 'drafts.undo', title: 'Undo', group, keys: 'Ctrl+Z', enabled: () => Boolean(state.value['undo']), run: () => step('undo') });
  addCommand({ id: 'drafts.redo', title: 'Redo', group, keys: ['Ctrl+Shift+Z', 'Ctrl+Y'], enabled: () => Boolean(state.value['redo']), run: () => step('redo') });
}

/**
 * @param {'undo' | 'redo'} verb
 * @param {string} title
 */
function stepButton(verb, title) {
  const element = commandButton(verb, `drafts.${verb}`);
  state.subscribe((now) => element.setAttribute('data-tip', now[verb] ? `${title}: ${now[verb]}` : title));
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
    'data-tip': 'The files have errors, so the game runs on as they last were without any.',
    'onclick': () => showPanel('problems', { focus: true }),
  }, icon('error'), 'Not applied');
  state.subscribe((now) => (chip.hidden = !now['behind']));
  return chip;
}

/** @param {HTMLElement} element */
export function mount(element) {
  addCommands();
  element.append(commandButton('save', 'drafts.save'), stepButton('undo', 'Undo'), stepButton('redo', 'Redo'), unsavedChip(), behindChip());
  watchConflicts();
}
