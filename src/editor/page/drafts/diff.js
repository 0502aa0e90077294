// Shows how two versions of a file differ.

import { h } from '../lib/dom.js';

/**
 * @typedef {object} Diff
 * @property {{old: number, new: number, lines: string[]}[]} hunks Each line starts with ' ', '-' or '+'.
 * @property {number} added
 * @property {number} removed
 * @property {boolean} is_text
 * @property {boolean} is_cut
 */

/**
 * A line's text, with what differs from `other` marked.
 * @param {string} text
 * @param {string | undefined} other
 */
function marked(text, other) {
  if (other === undefined) return [text];
  const [ours, theirs] = [text, other].map((line) => line.match(/[\p{L}\p{N}_.]+|./gu) ?? []);
  if (!ours || !theirs) return [text];
  const most = Math.min(ours.length, theirs.length);
  let head = 0;
  let tail = 0;
  while (head < most && ours[head] === theirs[head]) head++;
  while (head + tail < most && ours.at(-1 - tail) === theirs.at(-1 - tail)) tail++;
  const end = ours.length - tail;
  return [ours.slice(0, head).join(''), h('mark', null, ours.slice(head, end).join('')), ours.slice(end).join('')];
}

/**
 * The other version of each line that was changed in place, by index.
 * @param {string[]} lines
 */
function findPartners(lines) {
  /** @type {Map<number, string | undefined>} */
  const partners = new Map();
  const marks = lines.map((line) => line[0]).join('');
  for (const { index, 1: removed = '', 2: added = '' } of marks.matchAll(/(-+)(\+*)/g)) {
    for (let i = index; removed.length === added.length && i < index + added.length; i++) {
      partners.set(i, lines[i + added.length]?.slice(1));
      partners.set(i + added.length, lines[i]?.slice(1));
    }
  }
  return partners;
}

/** @param {Diff['hunks'][number]} hunk */
function showHunk({ old, new: now, lines }) {
  const partners = findPartners(lines);
  return h('div', { class: 'diff-hunk' }, lines.map((line, index) => {
    const mark = line[0];
    return h(mark === '+' ? 'ins' : mark === '-' ? 'del' : 'div', { class: 'diff-line' },
      h('span', { class: 'diff-number' }, mark !== '+' && old++),
      h('span', { class: 'diff-number' }, mark !== '-' && now++),
      h('span', { class: 'diff-mark' }, mark),
      h('span', { class: 'diff-text' }, marked(line.slice(1), partners.get(index))));
  }));
}

/** @param {Diff} diff */
export function showDiff({ hunks, is_text, is_cut }) {
  const note = !is_text ? 'This is not a text file.'
    : is_cut ? 'The rest is too long to show.'
      : hunks.length === 0 && 'The file is empty.';
  return h('div', { class: 'diff' }, hunks.map(showHunk), note && h('p', { class: 'diff-note' }, note));
}
