// The Changes panel: each unsaved file, and how it differs from the disk.

import { act, call, coalesce } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { icon } from '../lib/icons.js';
import { revision, state } from '../lib/store.js';
import { panelShown, setBadge, showPanel } from '../shell/layout.js';
import { button, emptyState, iconButton } from '../ui/controls.js';
import { VirtualList } from '../ui/list.js';
import { askAboutConflict } from './conflict.js';
import { showDiff } from './diff.js';
import { openSource } from './source.js';
import { counted, hasSource, unsaved } from './state.js';
import { revertAll, save } from './tools.js';

/** @param {import('./state.js').Unsaved} entry */
function fileRow({ file, status, conflicts }) {
  const word = conflicts ? 'conflict' : status;
  return {
    content: [icon(conflicts ? 'warning' : 'file'), h('span', { class: 'grow clip' }, file), h('span', { class: ['change-status', word] }, word)],
    props: { 'data-tip': file },
  };
}

/** The tools and the diff of one file. Its buttons stay as the file changes, and so does the focus. */
function createDetail() {
  let file = '';
  const name = h('span', { class: 'clip' });
  const tally = h('span', { class: 'grow change-tally' });
  const resolve = button('Resolve…', () => askAboutConflict(file), { class: 'primary' });
  const source = iconButton('code', 'Edit as text', () => openSource(file));
  const body = h('div', { 'class': 'scroll', 'tabindex': 0, 'role': 'region', 'aria-label': 'Diff' });
  const element = h('div', { class: 'change-detail' },
    h('div', { class: 'bar' }, name, tally, resolve, source,
      iconButton('reset', 'Revert this file', () => act('drafts/revert', { file })),
      iconButton('save', 'Save this file', () => save(file))),
    body);

  /** @param {import('./state.js').Unsaved} entry */
  async function show(entry) {
    // It may have been saved since it was listed; the list then changes too.
    const answer = await call('drafts/diff', { file: entry.file }).catch(() => undefined);
    if (!answer) return;
    if (file !== entry.file) body.scrollTop = 0;
    file = entry.file;
    resolve.hidden = !entry.conflicts;
    source.hidden = entry.status === 'deleted' || !hasSource(entry.file);
    fill(name, file);
    const { added, removed } = answer.mine;
    fill(tally, added > 0 && h('span', { class: 'new' }, `+${added}`), removed > 0 && h('span', { class: 'deleted' }, `−${removed}`));
    fill(body, showDiff(answer.mine));
  }
  return { element, show };
}

function restoredNotice() {
  const notice = h('div', { class: 'bar drafts-notice', role: 'status' });
  let shown = 0;
  state.subscribe(({ restored }) => {
    notice.hidden = restored === 0;
    if (restored === shown) return;
    shown = restored;
    fill(notice, icon('info'), `Restored unsaved changes to ${counted(restored, 'file')} from the editor’s last run. Save or revert them.`);
    if (restored > 0) showPanel('changes');
  });
  return notice;
}

/** @param {HTMLElement} element */
export function mount(element) {
  const detail = createDetail();
  let chosen = '';
  const update = coalesce(async () => {
    const entry = unsaved.value[list.index];
    if (entry && panelShown('changes').value) await detail.show(entry);
  });
  /** @type {VirtualList} */
  const list = new VirtualList({
    label: 'Unsaved files',
    row: (index) => unsaved.value[index] && fileRow(unsaved.value[index]),
    onSelect: (index) => {
      chosen = unsaved.value[index]?.file ?? '';
      return update();
    },
  });
  const content = h('div', { class: 'changes' },
    h('div', { class: 'change-files' }, list.element,
      h('div', { class: 'bar' }, button('Save all', () => save(), { class: 'primary' }), button('Revert all', revertAll))),
    detail.element);
  const nothing = emptyState('check', 'Everything is saved', 'Edits show here, line by line, until you save them.');
  element.append(restoredNotice(), content, nothing);

  unsaved.subscribe((files) => {
    content.hidden = files.length === 0;
    nothing.hidden = files.length > 0;
    setBadge('changes', files.length, files.some((each) => each.conflicts) ? 'warning' : undefined);
    list.update(files.length);
    if (files.length > 0) list.select(Math.max(0, files.findIndex((each) => each.file === chosen)));
    return update();
  });
  revision.subscribe(update);
  panelShown('changes').subscribe(update);
}
