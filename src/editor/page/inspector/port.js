import { uniqueId } from '../lib/dom.js';
import { join } from './paths.js';

/** @typedef {import('./widgets/contract.js').Port} Port */

/** Sets this page's gestures apart from those of another tab, or of this one before a reload. */
const PAGE_ID = crypto.randomUUID();

/**
 * Joins a widget to the field at `path`.
 * @param {import('./sheet.js').Sheet} sheet
 * @param {string} path
 * @param {string} label
 * @param {(message: string) => void} complain
 * @returns {Port}
 */
export function createPort(sheet, path, label, complain) {
  /**
   * @param {string} route
   * @param {object} body
   */
  async function send(route, body) {
    const { refusal } = await sheet.edit(route, { path, ...body });
    complain(refusal ?? '');
    return refusal === undefined;
  }

  return {
    label,
    complain,
    subject: () => sheet.subject,
    part: (key) => createPort(sheet, join(path, key), `${label} ${key}`, complain),
    evaluate: (expression) => sheet.evaluate(path, expression),
    set: (change, gesture) => send('form/set', { ...change, merge: gesture?.merge }),
    gesture() {
      const merge = `${PAGE_ID} ${uniqueId()}`;
      return { merge, cancel: () => sheet.takeBack(merge) };
    },
  };
}
