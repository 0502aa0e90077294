// Finds configs and files by name, for the palette.

import { kindOfAsset, listing, refreshListing } from '../browse/listing.js';
import { select } from '../lib/store.js';
import { showPanel } from './layout.js';

/** @typedef {import('../lib/store.js').Subject} Subject */

/**
 * How well `name` matches; lower is better, and Infinity is not at all.
 * @param {string} name In lower case, as is `word`.
 * @param {string} word
 */
function distance(name, word) {
  const last = name.slice(name.lastIndexOf('/') + 1);
  if (name === word || last === word) return 0;
  if (last.startsWith(word)) return 1;
  if (name.includes(word)) return 2;
  let at = 0;
  for (const letter of word) {
    at = name.indexOf(letter, at) + 1;
    if (at === 0) return Infinity;
  }
  return 8; // Its letters are there, in order.
}

/** @param {Subject} subject */
function entryFor(subject) {
  return {
    title: subject.name,
    kind: (subject.kind === 'file' && kindOfAsset(subject.name)) || subject.kind,
    detail: subject.owner ? `${subject.kind} in ${subject.owner.name}` : subject.kind,
    run() {
      select({ subject });
      showPanel('inspector');
    },
  };
}

/**
 * The project's configs, and its files that are not lists of them.
 * @returns {Promise<Subject[]>}
 */
export async function listSubjects() {
  await refreshListing();
  const { configs, files } = listing();
  const taken = new Set(['keel.yaml', ...configs.map(({ file }) => file)]);
  const assets = files.filter(({ name }) => !taken.has(name)).map(({ name }) => ({ kind: 'file', name }));
  return [...configs, { kind: 'settings', name: 'keel.yaml' }, ...assets];
}

/**
 * The subjects that match every word, by name or by kind, best first.
 * @param {Subject[]} subjects
 * @param {string} text
 */
export function findSubjects(subjects, text) {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  /** @param {Subject} subject */
  const score = ({ kind, name }) =>
    words.reduce((sum, word) => sum + Math.min(distance(name.toLowerCase(), word), kind === word ? 3 : Infinity), 0);
  return subjects
    .map((subject) => ({ subject, score: score(subject) }))
    .filter((match) => match.score < Infinity)
    .sort((a, b) => a.score - b.score)
    .map(({ subject }) => entryFor(subject));
}
