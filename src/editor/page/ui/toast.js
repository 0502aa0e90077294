// Short notices in a corner of the page.

import { h } from '../lib/dom.js';
import { icon } from '../lib/icons.js';
import { iconButton } from './controls.js';

const MOST_TOASTS = 3;
const MOST_DETAILS = 4;
const ICONS = { info: 'info', success: 'check', warning: 'warning', error: 'error' };

const stack = h('div', { 'class': 'toasts', 'popover': 'manual', 'aria-live': 'polite' });

/**
 * @param {string} text
 * @param {{severity?: keyof ICONS, details?: string[]}} [options]
 */
export function toast(text, { severity = 'info', details = [] } = {}) {
  const lines = details.slice(0, MOST_DETAILS);
  if (details.length > lines.length) lines.push(`and ${details.length - lines.length} more`);
  const element = h('div', { class: ['toast', severity], role: severity === 'error' ? 'alert' : 'status' },
    icon(ICONS[severity]),
    h('div', { class: 'grow' }, text, lines.map((line) => h('div', { class: 'toast-detail' }, line))),
    iconButton('close', 'Dismiss', () => element.remove()));

  // A drag that is refused at every step says so once.
  [...stack.children].find((other) => other.textContent === element.textContent)?.remove();
  stack.append(element);
  if (stack.children.length > MOST_TOASTS) stack.firstElementChild?.remove();
  document.body.append(stack); // Shown anew, it lies above a dialog that opened since.
  stack.showPopover();

  const life = severity === 'error' || severity === 'warning' ? 9000 : 3000;
  const expire = () => {
    if (element.matches(':hover, :focus-within')) setTimeout(expire, 1000);
    else element.remove();
  };
  setTimeout(expire, life);
}
