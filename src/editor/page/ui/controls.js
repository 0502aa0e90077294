// The small parts that every panel uses, so that they look and behave alike.

import { findCommand, isEnabled, keyLabel, keysOf, runCommand } from '../lib/commands.js';
import { h } from '../lib/dom.js';
import { icon } from '../lib/icons.js';
import { selection, state } from '../lib/store.js';

/** @typedef {import('../lib/dom.js').Props} Props */
/** @typedef {import('../lib/dom.js').Child} Child */

/**
 * A button with text. `props.class` may add `primary` or `danger`.
 * @param {string} label
 * @param {(event: MouseEvent) => void} onclick
 * @param {Props} [props]
 */
export function button(label, onclick, props = {}) {
  return h('button', { type: 'button', onclick, ...props, class: ['button', props['class']].flat() }, label);
}

/**
 * A button with only an icon; `label` is its name and its tooltip. `aria-pressed` makes it a toggle.
 * @param {string} name
 * @param {string} label
 * @param {(event: MouseEvent) => void} onclick
 * @param {Props} [props]
 */
export function iconButton(name, label, onclick, props = {}) {
  const own = { 'type': 'button', 'aria-label': label, 'data-tip': label, onclick };
  return h('button', { ...own, ...props, class: ['icon-button', props['class']].flat() }, icon(name));
}

/**
 * An icon button for a command that has been added. It follows whether the command is enabled for
 * as long as the page lives, so make it once.
 * @param {string} name
 * @param {string} id
 */
export function commandButton(name, id) {
  const command = findCommand(id);
  if (!command) throw new Error(`No command "${id}" has been added.`);
  const element = iconButton(name, command.title, () => runCommand(id), { 'data-keys': keysOf(command)[0] });
  // Not `disabled`, which would drop the focus of one who has just pressed it.
  const update = () => element.setAttribute('aria-disabled', String(!isEnabled(command)));
  state.subscribe(update);
  selection.subscribe(update);
  return element;
}

/**
 * A filter field, which Escape empties.
 * @param {string} label
 * @param {(text: string) => unknown} onChange
 */
export function searchBox(label, onChange) {
  const input = h('input', {
    'type': 'search',
    'placeholder': label,
    'aria-label': label,
    'spellcheck': false,
    'autocomplete': 'off',
    'oninput': () => onChange(input.value),
  });
  return { element: h('label', { class: 'search' }, icon('search'), input), input };
}

/**
 * What a panel shows when it has nothing: say what to do next.
 * @param {string} name An icon.
 * @param {string} title
 * @param {...Child} hint
 */
export function emptyState(name, title, ...hint) {
  return h('div', { class: 'empty' }, icon(name), h('strong', null, title), hint.length > 0 && h('p', null, ...hint));
}

/** @param {string} keys Such as `Ctrl+S`. */
export function keyCap(keys) {
  return h('kbd', null, keyLabel(keys));
}
