// Named commands. Each is listed in the palette, and its keys in the keys sheet.

import { takesText } from './dom.js';

/**
 * @typedef {object} Command
 * @property {string} id Such as `drafts.save`.
 * @property {string} title
 * @property {() => unknown} run
 * @property {string} [group] Its heading in the keys sheet.
 * @property {string | string[]} [keys] Such as `Ctrl+Shift+Z` or `F6`. Ctrl is Command on a Mac.
 * @property {() => boolean} [enabled]
 * @property {Element} [within] The keys work only while the focus is inside this.
 */

const MAC = navigator.userAgent.includes('Mac');

/** @type {Record<string, string>} */
const KEY_LABELS = { ArrowLeft: '←', ArrowUp: '↑', ArrowRight: '→', ArrowDown: '↓', Escape: 'Esc' };

/** Keys that a text field keeps for itself, besides those with no modifier. */
const TEXT_KEYS = /^Ctrl\+([ACVXYZ]|Shift\+Z|(Shift\+)?(Arrow\w+|Home|End|Backspace|Delete))$/;

/** @type {Map<string, Command>} */
const commands = new Map();

/**
 * Adds a command, or replaces the one with its id.
 * @param {Command} command
 */
export function addCommand(command) {
  commands.set(command.id, command);
}

export function allCommands() {
  return [...commands.values()];
}

/** @param {string} id */
export function findCommand(id) {
  return commands.get(id);
}

/** @param {Command} command */
export function isEnabled(command) {
  return command.enabled?.() ?? true;
}

/**
 * Runs a command, if it is enabled.
 * @param {string} id
 */
export function runCommand(id) {
  const command = commands.get(id);
  if (command && isEnabled(command)) command.run();
}

/** @param {{keys?: string | string[]}} command */
export function keysOf(command) {
  return [command.keys ?? []].flat();
}

/**
 * Keys as this keyboard labels them.
 * @param {string} keys
 */
export function keyLabel(keys) {
  const label = keys.replace(/Arrow\w+|Escape/, (key) => KEY_LABELS[key] ?? key);
  return MAC ? label.replace('Ctrl', 'Cmd').replace('Alt', 'Option') : label;
}

/**
 * The keys of an event, as a command spells them.
 * @param {KeyboardEvent} event
 */
export function keysPressed(event) {
  let key = event.key === ' ' ? 'Space' : event.key;
  // Other alphabets, and Option on a Mac, type no Latin letter: go by the key's place.
  if (/^[^ -~]$/.test(key) && event.code.startsWith('Key')) key = event.code.slice(3);
  const symbol = /^[^a-z]$/i.test(key); // Some layouts need Shift to type it.
  return [
    (MAC ? event.metaKey : event.ctrlKey) && 'Ctrl',
    (MAC ? event.ctrlKey : event.metaKey) && 'Meta',
    event.altKey && 'Alt',
    event.shiftKey && !symbol && 'Shift',
    key.length === 1 ? key.toUpperCase() : key,
  ].filter(Boolean).join('+');
}

/**
 * Whether a field keeps `keys` for itself. In a filter, undo and redo are the project's.
 * @param {EventTarget | null} target
 * @param {string} keys
 */
function keepsKeys(target, keys) {
  const filter = target instanceof HTMLInputElement && target.type === 'search';
  return TEXT_KEYS.test(keys) && !(filter && /[YZ]$/.test(keys));
}

/** @param {KeyboardEvent} event */
function dispatch(event) {
  if (event.defaultPrevented || event.isComposing) return;
  const keys = keysPressed(event);
  const plain = !/Ctrl|Alt|F\d/.test(keys);
  const modal = document.querySelector('dialog:modal') !== null;
  if ((modal || takesText(event.target)) && (plain || keepsKeys(event.target, keys))) return;
  if (keys === 'Space' && document.activeElement?.matches('button, input, select, summary')) return;

  const bound = allCommands().filter((each) => keysOf(each).includes(keys));
  const command = bound.find((each) => each.within?.contains(document.activeElement)) ?? bound.find((each) => !each.within);
  if (!command) return;
  event.preventDefault(); // Even if disabled: Ctrl+S must never offer to save the page.
  if (!modal) runCommand(command.id);
}

addEventListener('keydown', dispatch);
