// The Problems panel. Each problem leads to its field, or else to its line.

import { act, call, coalesce, place } from '../lib/api.js';
import { addCommand } from '../lib/commands.js';
import { fill, h } from '../lib/dom.js';
import { icon } from '../lib/icons.js';
import { revision, select, state } from '../lib/store.js';
import { panelShown, setBadge, showPanel } from '../shell/layout.js';
import { button, emptyState } from '../ui/controls.js';
import { VirtualList } from '../ui/list.js';
import { openMenu } from '../ui/menu.js';
import { toast } from '../ui/toast.js';
import { openSource } from './source.js';
import { counted, hasSource, problemCounts } from './state.js';

/**
 * @typedef {import('../lib/api.js').Message & {
 *   subject?: import('../lib/store.js').Subject, path?: string, quote?: string, blocks: boolean}} Problem
 */

/** @param {Problem} problem */
function showField({ subject, path }) {
  select({ subject, path });
  showPanel('inspector');
}

/** @param {Problem} problem */
function showLine(problem) {
  return hasSource(problem.file) && openSource(problem.file, problem);
}

/**
 * While an error keeps its file from loading, the inspector does not have what is written there.
 * @param {Problem | undefined} problem
 */
function follow(problem) {
  if (problem?.subject && !problem.blocks) showField(problem);
  else if (problem) void showLine(problem);
}

/** @param {Problem} problem */
function problemRow(problem) {
  const { severity, text, subject, path, quote } = problem;
  const field = subject && [subject.name !== problem.file && subject.name, path].filter(Boolean).join(' › ');
  return {
    content: [
      icon(severity === 'note' ? 'info' : severity),
      h('span', { class: 'problem-text clip' }, text),
      h('span', { class: 'problem-field clip muted' }, field),
      h('span', { class: 'problem-place clip faint' }, place(problem)),
    ],
    props: { 'class': `problem ${severity}`, 'data-tip': [text, quote?.trim()].filter(Boolean).join('\n') },
  };
}

/** @param {number} more How many the list leaves out. */
function summarise(more) {
  const { errors, warnings } = problemCounts.value;
  const counts = [errors > 0 && counted(errors, 'error'), warnings > 0 && counted(warnings, 'warning'), more > 0 && `${more} not listed`];
  const effect = !state.value['running'] ? 'The game starts once they are mended.'
    : state.value['behind'] && 'The game keeps the last good version of the files.';
  return [h('span', null, counts.filter(Boolean).join(', ')), effect && h('span', { class: 'muted' }, ` – ${effect}`)];
}

/** @param {HTMLElement} element */
export function mount(element) {
  /** @type {Problem[]} */
  let problems = [];
  const list = new VirtualList({
    label: 'Problems',
    activateOnClick: true,
    row: (index) => problems[index] && problemRow(problems[index]),
    onActivate: (index) => follow(problems[index]),
    onMenu: (index, anchor) => {
      const problem = problems[index];
      return problem && openMenu(anchor, [
        { label: 'Show the field', icon: 'config', disabled: !problem.subject, run: () => showField(problem) },
        { label: 'Edit as text', icon: 'code', disabled: !hasSource(problem.file), run: () => showLine(problem) },
        { label: 'Copy', icon: 'copy', run: () => navigator.clipboard.writeText([place(problem), problem.text].filter(Boolean).join(': ')) },
      ]);
    },
  });
  const summary = h('span', { class: 'grow clip', role: 'status' });
  const nothing = emptyState('check', 'No problems', 'Mistakes in the files, and the game’s own messages, show here.');

  const update = coalesce(async () => {
    if (!panelShown('problems').value) return;
    const answer = await call('problems/list');
    problems = answer.problems;
    list.element.hidden = problems.length === 0;
    nothing.hidden = problems.length > 0;
    list.update(problems.length);
    fill(summary, summarise(answer.more));
  });

  async function check() {
    showPanel('problems');
    const answer = await act('problems/check');
    if (answer?.problems.length === 0) toast('The whole project checks clean', { severity: 'success' });
    await update();
  }
  addCommand({ id: 'drafts.check', title: 'Check the whole project', group: 'Files', run: check });
  element.append(
    h('div', { class: 'bar problems-bar' }, summary,
      button('Check all', check, { 'data-tip': 'Does what keel check does, on unused files too' }),
      button('Clear', () => act('problems/clear').then(update), { 'data-tip': 'Forgets what the run and the last check said' })),
    list.element, nothing);

  problemCounts.subscribe(({ errors, warnings }) => {
    setBadge('problems', errors + warnings, errors > 0 ? 'error' : 'warning');
    return update();
  });
  revision.subscribe(update);
  panelShown('problems').subscribe(update);
  if (!state.value['running']) showPanel('problems');
}
