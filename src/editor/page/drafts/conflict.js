// Asks which version to keep of a file that has changed both here and on disk.

import { call, refresh, showError } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { revision } from '../lib/store.js';
import { openDialog } from '../ui/dialog.js';
import { showDiff } from './diff.js';
import { unsaved } from './state.js';

const EXPLANATION = 'Another program changed what you are editing. Choose whose lines win where the two clash; '
  + 'the other changes of both are kept, if they fit together. Nothing is written until you save.';

/**
 * @param {string} title
 * @param {import('./diff.js').Diff} diff
 */
function side(title, diff) {
  return h('section', { 'aria-label': title }, h('h3', null, title), h('div', { class: 'scroll', tabindex: 0 }, showDiff(diff)));
}

/**
 * @param {string} file
 * @returns {Promise<boolean>} Whether the user chose.
 */
export async function askAboutConflict(file) {
  const sides = h('div', { class: 'conflict-sides' });
  const settled = new AbortController();
  let stamp = '';
  async function show() {
    const answer = await call('drafts/diff', { file }).catch(() => undefined);
    if (!answer?.disk) return settled.abort();
    if (answer.stamp === stamp) return;
    stamp = answer.stamp;
    fill(sides, side('Your changes', answer.mine), side(answer.disk_is_deleted ? 'On disk: deleted' : 'Changes on disk', answer.disk));
  }
  await show();
  if (settled.signal.aborted) return true;
  const stop = revision.subscribe(show);
  const choice = await openDialog({
    title: `${file} has changed on disk`,
    wide: true,
    signal: settled.signal,
    body: [h('p', { class: 'muted' }, EXPLANATION), sides],
    buttons: [{ label: 'Decide later' }, { label: 'Take the disk’s', value: 'disk' }, { label: 'Keep mine', value: 'mine' }],
    submit: (keep) => call('drafts/resolve', { file, stamp, keep }).finally(refresh),
  });
  stop();
  return choice !== undefined;
}

/** Asks once about each conflict as it arises, but never over another dialog or in a drag. */
export function watchConflicts() {
  /** @type {Set<string>} */
  let asked = new Set();
  let busy = false;
  let pressed = false;
  async function askNext() {
    const files = unsaved.value.filter((each) => each.conflicts).map((each) => each.file);
    asked = new Set(files.filter((file) => asked.has(file)));
    const file = files.find((each) => !asked.has(each));
    if (!file || busy || pressed || document.querySelector('dialog:modal')) return;
    asked.add(file);
    busy = true;
    await askAboutConflict(file).catch(showError);
    busy = false;
    await askNext();
  }
  for (const type of ['pointerdown', 'pointerup', 'pointercancel', 'close']) {
    addEventListener(type, () => {
      pressed = type === 'pointerdown';
      if (!pressed) setTimeout(askNext);
    }, { capture: true });
  }
  unsaved.subscribe(askNext);
}
