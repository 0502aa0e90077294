import { allCommands, keysOf } from '../lib/commands.js';
import { h } from '../lib/dom.js';
import { keyCap } from '../ui/controls.js';
import { openDialog } from '../ui/dialog.js';

/** Keys that belong to the parts of ui/, not to a command. */
const LIST_KEYS = [
  { title: 'Move', keys: ['ArrowUp', 'ArrowDown'] },
  { title: 'Close or open', keys: ['ArrowLeft', 'ArrowRight'] },
  { title: 'Use the row', keys: 'Enter' },
  { title: 'Show its menu', keys: 'Shift+F10' },
].map((entry) => ({ ...entry, group: 'Lists and trees' }));

export function openKeysSheet() {
  const entries = [...allCommands(), ...LIST_KEYS].filter((entry) => keysOf(entry).length > 0);
  const groups = [...new Set(entries.map(({ group }) => group))].sort();
  const sections = groups.map((group) => h('section', null,
    h('h3', null, group ?? 'Other'),
    h('dl', null, entries.filter((entry) => entry.group === group).map((entry) =>
      h('div', null, h('dt', null, entry.title), h('dd', null, keysOf(entry).map(keyCap)))))));
  return openDialog({ title: 'Keys', wide: true, body: h('div', { class: 'keys-sheet' }, sections) });
}
