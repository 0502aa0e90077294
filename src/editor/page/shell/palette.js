// One field that opens a config by its name, or runs a command.

import { coalesce, showError } from '../lib/api.js';
import { allCommands, isEnabled, keysOf } from '../lib/commands.js';
import { h, setProp } from '../lib/dom.js';
import { icon, kindIcon } from '../lib/icons.js';
import { keyCap } from '../ui/controls.js';
import { ROW_HEIGHT, VirtualList } from '../ui/list.js';
import { findSubjects, listSubjects } from './quick_open.js';

/**
 * @typedef {object} Entry
 * @property {string} title
 * @property {string} [kind] Of a subject; a command has none.
 * @property {string} [detail]
 * @property {string} [keys]
 * @property {() => unknown} run
 */

const ROWS_SHOWN = 14;

/**
 * The enabled commands that hold every word.
 * @param {string} text
 * @returns {Entry[]}
 */
function findCommands(text) {
  const words = text.toLowerCase().split(/\s+/);
  /** @param {string} name */
  const matches = (name) => words.every((word) => name.toLowerCase().includes(word));
  return allCommands()
    .filter((command) => isEnabled(command) && matches(`${command.title} ${command.group ?? ''}`))
    .sort((a, b) => Number(matches(b.title)) - Number(matches(a.title)))
    .map((command) => ({ title: command.title, detail: command.group, keys: keysOf(command)[0], run: command.run }));
}

/** @param {Entry} entry */
function entryRow({ title, kind, detail, keys }) {
  return {
    content: [
      kind ? kindIcon(kind) : icon('chevron-right'),
      h('span', { class: 'clip' }, title),
      h('span', { class: 'grow clip faint' }, detail),
      keys && keyCap(keys),
    ],
  };
}

/** @param {string} [text] What the field starts with. */
export function openPalette(text = '') {
  /** @type {Entry[]} */
  let entries = [];
  let searched = Promise.resolve();
  /** @type {Promise<import('../lib/store.js').Subject[] | void> | undefined} */
  let subjects;

  /** @param {string} typed After `>`, only commands are looked for. */
  async function findEntries(typed) {
    if (typed.startsWith('>')) return findCommands(typed.slice(1));
    subjects ??= listSubjects().catch(showError);
    return [...findSubjects((await subjects) ?? [], typed), ...findCommands(typed)];
  }

  /** @param {Entry | undefined} entry */
  function choose(entry) {
    if (!entry || !dialog.open) return;
    dialog.close(); // First, so that the command finds the focus where the user left it.
    entry.run();
  }

  /** @type {() => void} */
  const followSelection = () => setProp(input, 'aria-activedescendant', list.activeId);
  const list = new VirtualList({
    label: 'Results',
    activateOnClick: true,
    row: (index) => entryRow(entries[index]),
    onSelect: followSelection,
    onActivate: (index) => choose(entries[index]),
  });
  list.element.tabIndex = -1;
  const nothing = h('p', { class: 'palette-nothing', role: 'status' });

  const search = coalesce(async () => {
    entries = await findEntries(input.value);
    nothing.textContent = entries.length > 0 ? '' : 'No config, file or command matches.';
    list.element.style.height = `${Math.min(entries.length, ROWS_SHOWN) * ROW_HEIGHT}px`;
    list.update(entries.length);
    list.moveTo(0);
    followSelection();
  });

  const input = h('input', {
    'type': 'text',
    'role': 'combobox',
    'aria-label': 'Search',
    'aria-expanded': true,
    'aria-controls': list.element.id,
    'placeholder': 'Open a config or file, or type > for commands',
    'spellcheck': false,
    'autocomplete': 'off',
    'value': text,
    'oninput': () => (searched = search()),
    'onkeydown': (event) => {
      if (event.key !== 'Enter' || event.isComposing) return list.handleKey(event);
      event.preventDefault();
      // A quick typist's Enter means the results for all that was typed.
      void searched.then(() => choose(entries[list.index]));
    },
  });
  /** @type {HTMLDialogElement} */
  const dialog = h('dialog', {
    'class': 'dialog palette',
    'aria-label': 'Open or run',
    'onclick': (event) => event.target === dialog && dialog.close(),
    'onclose': () => dialog.remove(),
  }, h('div', { class: 'palette-field' }, icon('search'), input), list.element, nothing);

  document.body.append(dialog);
  dialog.showModal();
  searched = search();
}
