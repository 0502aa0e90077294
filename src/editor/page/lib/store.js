// What the panels share. Read `.value`, or `.subscribe(fn)`, which also calls `fn` at once.

import { Observable, remembered } from './observable.js';

/**
 * @typedef {object} Subject A config, `keel.yaml` or a file.
 * @property {string} kind
 * @property {string} name
 * @property {{kind: string, name: string}} [owner] The config that a local one belongs to.
 */

/**
 * @typedef {object} Selection
 * @property {Subject} [subject]
 * @property {string} [path] A field of the subject.
 * @property {string} [node] A node, by its path below the scene.
 */

/** @typedef {{revision: number} & Record<string, any>} State */

/** The last answer of the `state` route. Panels are mounted after the first. */
export const state = new Observable(/** @type {State} */ ({ revision: -1 }));

/** Changes when configs or drafts do. */
export const revision = new Observable(-1);
state.subscribe((now) => revision.set(now.revision));

/** How many edits are on their way to the server. */
export const pendingEdits = new Observable(0);

/** `lost`: the server does not answer. `denied`: it does not accept the token. */
export const connection = new Observable(/** @type {'starting' | 'open' | 'lost' | 'denied'} */ ('starting'));

/** `system`, `light` or `dark`. */
export const theme = remembered('theme', 'system');

export const selection = remembered('selection', /** @type {Selection} */ ({}), 'tab');

/**
 * Replaces the selection; with no argument, clears it.
 * @param {Selection} [next]
 */
export function select({ subject, path, node } = {}) {
  selection.set({ subject: subject && plainSubject(subject), path, node });
}

/**
 * Only what names the subject, in one order, so that equal subjects compare equal.
 * @param {Subject} subject
 * @returns {Subject}
 */
function plainSubject({ kind, name, owner }) {
  return owner ? { kind, name, owner: { kind: owner.kind, name: owner.name } } : { kind, name };
}

/**
 * A string that is the same for the same subject.
 * @param {Subject | undefined} subject
 */
export function subjectKey(subject) {
  return subject ? JSON.stringify(plainSubject(subject)) : '';
}

/**
 * @param {Subject | undefined} a
 * @param {Subject | undefined} b
 */
export function sameSubject(a, b) {
  return subjectKey(a) === subjectKey(b);
}
