// The keys of the editor's state that are about unsaved files and problems.

import { Observable } from '../lib/observable.js';
import { state } from '../lib/store.js';

/** @typedef {{file: string, status: 'changed' | 'new' | 'deleted', conflicts: boolean}} Unsaved */

export const unsaved = new Observable(/** @type {Unsaved[]} */ ([]));
export const problemCounts = new Observable({ errors: 0, warnings: 0 });

state.subscribe((now) => {
  unsaved.set(now['unsaved']);
  problemCounts.set(now['problems']);
});

/**
 * As in "2 files".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * Whether the source view can show a file.
 * @param {string | undefined} file
 * @returns {file is string}
 */
export function hasSource(file) {
  return /\.(ya?ml|json)$/i.test(file ?? '');
}
