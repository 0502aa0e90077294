// A plain view of a YAML file, for mending what no form can show.

import { call, refresh, Refusal, showError } from '../lib/api.js';
import { keysPressed } from '../lib/commands.js';
import { fill, h } from '../lib/dom.js';
import { icon } from '../lib/icons.js';
import { remembered } from '../lib/observable.js';
import { openDialog } from '../ui/dialog.js';
import { counted } from './state.js';

/** The same as `--source-line` in drafts.css. */
const LINE_HEIGHT = 18;

/** @typedef {{line?: number, column?: number}} Place */

/** What was typed and not applied, by file, so that neither Escape nor a reload loses it. */
const typed = remembered('source', /** @type {Record<string, {text: string, stamp: string} | undefined>} */ ({}), 'tab');

/**
 * A text area turns every line break into LF. This gives each line the break that it had.
 * @param {string} text
 * @param {string} original
 */
function withBreaksOf(text, original) {
  const old = original.split(/(?<=\n|\r(?!\n))/);
  const now = text.split(/(?<=\n)/);
  /** @type {(a?: string, b?: string) => boolean} */
  const same = (a, b) => a?.replace(/\r\n?$/, '\n') === b;
  const most = Math.min(old.length, now.length);
  let head = 0;
  let tail = 0;
  while (head < most && same(old[head], now[head])) head++;
  while (head + tail < most && same(old.at(-1 - tail), now.at(-1 - tail))) tail++;
  const usual = original.match(/\r\n?|\n/)?.[0] ?? '\n';
  const middle = now.slice(head, now.length - tail).join('').replaceAll('\n', usual);
  return old.slice(0, head).join('') + middle + old.slice(old.length - tail).join('');
}

/**
 * A text area with line numbers and one marked line.
 * @param {string} file
 * @param {string} text
 * @param {boolean} readonly
 */
function createArea(file, text, readonly) {
  const numbers = h('pre', { 'class': 'source-numbers', 'aria-hidden': true });
  const mark = h('div', { class: 'source-mark', hidden: true });
  const area = h('textarea', { 'value': text, 'aria-label': file, 'wrap': 'off', 'spellcheck': false, readonly });
  let markedLine = 1;
  function draw() {
    const first = Math.floor(area.scrollTop / LINE_HEIGHT);
    const count = Math.min(area.value.split('\n').length - first, Math.ceil(area.clientHeight / LINE_HEIGHT) + 1);
    numbers.textContent = Array.from({ length: count }, (_, i) => first + i + 1).join('\n');
    numbers.style.translate = `0 ${first * LINE_HEIGHT - area.scrollTop}px`;
    mark.style.top = `${(markedLine - 1) * LINE_HEIGHT - area.scrollTop}px`;
  }
  area.addEventListener('scroll', draw);
  area.addEventListener('input', draw);

  /** @param {Place} place */
  function goTo({ line, column }) {
    mark.hidden = !line;
    markedLine = line || 1;
    const lines = area.value.split('\n');
    const before = [...(lines[markedLine - 1] ?? '')].slice(0, (column || 1) - 1).join('');
    const at = lines.slice(0, markedLine - 1).reduce((sum, each) => sum + each.length + 1, before.length);
    area.setSelectionRange(at, at);
    area.focus();
    area.scrollTop = markedLine * LINE_HEIGHT - area.clientHeight / 2;
    draw();
  }
  return { element: h('div', { class: 'source' }, mark, numbers, area), area, goTo };
}

/**
 * @param {string} file
 * @returns {Promise<import('./problems.js').Problem[]>}
 */
async function problemsIn(file) {
  /** @type {{problems: import('./problems.js').Problem[]}} */
  const { problems } = await call('problems/list');
  return problems.filter((each) => each.file === file && each.severity !== 'note');
}

/**
 * Opens a file's text. Applying it is an unsaved, undoable change like any other.
 * @param {string} file
 * @param {Place} [place]
 */
export async function openSource(file, place = {}) {
  const read = await call('source/read', { file }).catch(showError);
  if (!read) return;
  const kept = typed.value[file];
  let stamp = kept?.stamp ?? read.stamp;
  const merge = `source ${Math.random()}`;
  const { element, area, goTo } = createArea(file, kept?.text ?? read.text, Boolean(read.read_only));
  const list = h('div', { class: 'source-problems' });
  const forget = () => typed.set({ ...typed.value, [file]: undefined });

  async function listProblems() {
    const problems = await problemsIn(file);
    fill(list, problems.map((each) => h('button', { type: 'button', onclick: () => goTo(each) },
      icon(each.severity), h('span', { class: 'faint' }, each.line ? `${each.line}:${each.column}` : ''), h('span', { class: 'grow' }, each.text))));
    return problems;
  }

  async function apply() {
    try {
      ({ stamp } = await call('source/write', { file, text: withBreaksOf(area.value, read.text), stamp, merge, force: true }));
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 409)) throw error;
      ({ stamp } = await call('source/read', { file }));
      throw new Error('The file has changed since you began. Apply again to replace it with this text.', { cause: error });
    }
    forget();
    await refresh();
    const errors = (await listProblems()).filter((each) => each.blocks);
    if (!errors[0]) return;
    goTo(errors[0]);
    throw new Error(`Your text is kept, unsaved, but has ${counted(errors.length, 'error')}.`);
  }

  area.addEventListener('input', () => typed.set({ ...typed.value, [file]: { text: area.value, stamp } }));
  area.addEventListener('keydown', (event) => {
    if (!['Ctrl+Enter', 'Ctrl+S'].includes(keysPressed(event))) return;
    event.preventDefault();
    /** @type {HTMLElement | null | undefined} */ (area.closest('dialog')?.querySelector('footer .primary'))?.click();
  });
  await listProblems();
  const note = read.read_only ? `Read-only: ${read.read_only}.` : kept && 'This has what you typed here earlier, and did not apply.';
  const closed = openDialog({
    title: file,
    wide: true,
    body: [note && h('p', { class: 'muted' }, note), element, list],
    buttons: read.read_only ? [{ label: 'Close' }] : [{ label: 'Cancel', value: 'cancel' }, { label: 'Apply', value: 'apply', primary: true }],
    submit: (value) => (value === 'apply' ? apply() : forget()),
  });
  goTo(place);
  await closed;
}
