// Modal dialogs.

import { fill, firstFocusable, h, uniqueId } from '../lib/dom.js';
import { button, iconButton } from './controls.js';

/** @typedef {import('../lib/dom.js').Child} Child */

/**
 * @typedef {object} Choice
 * @property {string} label
 * @property {string} [value] What the dialog gives back; with none, the button cancels.
 * @property {boolean} [primary] Enter presses it.
 * @property {boolean} [danger]
 */

/**
 * @typedef {object} DialogOptions
 * @property {string} title
 * @property {Child} body
 * @property {Choice[]} [buttons]
 * @property {boolean} [wide]
 * @property {(value: string) => unknown} [submit] Runs before the dialog closes. If it throws, the
 *   dialog stays open and shows the error.
 * @property {AbortSignal} [signal] Cancels the dialog.
 */

/**
 * @param {DialogOptions} options
 * @returns {Promise<string | undefined>} The value of the button pressed; undefined if cancelled.
 */
export function openDialog({ title, body, buttons = [], wide, submit, signal }) {
  const titleId = uniqueId();
  const content = h('div', { class: 'dialog-body' }, body);
  const problem = h('div', { class: 'dialog-error', role: 'alert' });
  let busy = false;

  /** @param {string | undefined} value */
  async function choose(value) {
    if (value === undefined) return dialog.close();
    if (busy) return;
    busy = true;
    try {
      await submit?.(value);
      dialog.close(value);
    } catch (error) {
      fill(problem, error instanceof Error ? error.message : String(error));
    }
    busy = false;
  }

  const footer = h('footer', null, buttons.map(({ label, value, primary, danger }) =>
    button(label, () => choose(value), { class: [primary && 'primary', danger && 'danger'] })));
  const dialog = h('dialog', {
    'class': ['dialog', wide && 'wide'],
    'aria-labelledby': titleId,
    'oninput': () => fill(problem),
    'onkeydown': (event) => {
      const primary = buttons.find((each) => each.primary);
      if (event.key !== 'Enter' || event.defaultPrevented || event.isComposing) return;
      if (!primary || !(event.target instanceof HTMLInputElement)) return;
      event.preventDefault();
      void choose(primary.value);
    },
  },
  h('header', null, h('h2', { id: titleId, class: 'grow clip' }, title), iconButton('close', 'Close', () => dialog.close())),
  content, problem, buttons.length > 0 && footer);

  document.body.append(dialog);
  dialog.showModal();
  const safe = /** @type {HTMLElement | null} */ (footer.querySelector('.primary:not(.danger)'));
  (firstFocusable(content) ?? safe ?? firstFocusable(footer))?.focus();
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.select();
  signal?.addEventListener('abort', () => dialog.close());
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      dialog.remove();
      resolve(dialog.returnValue || undefined);
    });
  });
}

/**
 * Asks whether to go on.
 * @param {{title: string, body: Child, action: string, danger?: boolean}} options
 */
export async function confirmDialog({ title, body, action, danger }) {
  const buttons = [{ label: 'Cancel' }, { label: action, value: 'yes', primary: true, danger }];
  return (await openDialog({ title, body, buttons })) === 'yes';
}

/**
 * Asks for a line of text. `submit` may throw to refuse it.
 * @param {{title: string, label: string, action: string, value?: string, hint?: string,
 *   submit?: (text: string) => unknown}} options
 * @returns {Promise<string | undefined>}
 */
export async function promptDialog({ title, label, action, value = '', hint, submit }) {
  const input = h('input', { type: 'text', value, spellcheck: false, autocomplete: 'off' });
  const answer = await openDialog({
    title,
    body: [h('label', { class: 'labelled' }, label, input), hint && h('p', { class: 'muted' }, hint)],
    buttons: [{ label: 'Cancel' }, { label: action, value: 'yes', primary: true }],
    submit: () => submit?.(input.value),
  });
  return answer && input.value;
}
