import { keyLabel } from '../lib/commands.js';
import { h } from '../lib/dom.js';
import { icon } from '../lib/icons.js';
import { openPopover } from './popover.js';

/**
 * @typedef {object} MenuItem
 * @property {string} label
 * @property {() => unknown} run
 * @property {string} [icon]
 * @property {string} [keys] Only shown; a command binds them.
 * @property {string} [tip]
 * @property {boolean} [disabled]
 * @property {boolean} [checked] Makes it one of a set of choices.
 * @property {boolean} [danger]
 */

/** @typedef {MenuItem | '-' | false | null | undefined} MenuEntry `-` is a rule; false is left out. */

/**
 * @param {import('./popover.js').Anchor} anchor
 * @param {MenuEntry[]} entries
 * @param {string} [label]
 */
export function openMenu(anchor, entries, label = 'Actions') {
  const rows = entries.map((entry) => {
    if (!entry) return null;
    return entry === '-' ? h('hr') : menuRow(entry, () => menu.close());
  });
  const menu = openPopover(anchor, rows, { role: 'menu', class: 'menu', label });
  const items = [...menu.element.querySelectorAll('button')].filter((item) => !item.disabled);
  menu.element.addEventListener('contextmenu', (event) => event.preventDefault());
  menu.element.addEventListener('keydown', (event) => {
    if (event.key === 'Enter' || event.key === ' ') return event.stopPropagation();
    event.preventDefault();
    if (event.key === 'Tab') menu.close();
    else itemForKey(items, event.key)?.focus();
  });
  (items.find((item) => item.ariaChecked === 'true') ?? items[0])?.focus();
  return menu;
}

/**
 * @param {MenuItem} item
 * @param {() => void} close
 */
function menuRow(item, close) {
  const mark = item.checked ? 'check' : item.icon;
  const row = h('button', {
    'type': 'button',
    'class': ['menu-item', item.danger && 'danger'],
    'role': item.checked === undefined ? 'menuitem' : 'menuitemradio',
    'aria-checked': item.checked,
    'data-tip': item.tip,
    'disabled': item.disabled,
    'tabindex': -1,
    'onpointermove': () => row.focus(),
    'onclick': () => {
      close();
      item.run();
    },
  },
  mark ? icon(mark) : h('span', { class: 'icon' }),
  h('span', { class: 'grow clip' }, item.label),
  item.keys && h('span', { 'class': 'menu-keys', 'aria-hidden': true }, keyLabel(item.keys)));
  return row;
}

/**
 * The item that an arrow, Home, End or a first letter leads to.
 * @param {HTMLElement[]} items
 * @param {string} key
 */
function itemForKey(items, key) {
  const at = items.findIndex((item) => item === document.activeElement);
  const onward = [...items.slice(at + 1), ...items.slice(0, at + 1)];
  switch (key) {
    case 'ArrowDown': return onward[0];
    case 'ArrowUp': return items.at(Math.max(at, 0) - 1);
    case 'Home': return items[0];
    case 'End': return items.at(-1);
    default: return key.length === 1 ? onward.find((item) => item.textContent?.toLowerCase().startsWith(key.toLowerCase())) : undefined;
  }
}
