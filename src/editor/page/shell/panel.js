// The toolbar's tools for the page itself.

import { remembered } from '../lib/observable.js';
import { iconButton } from '../ui/controls.js';
import { openMenu } from '../ui/menu.js';

const THEMES = { system: 'Follow the system', light: 'Light', dark: 'Dark' };
const theme = remembered('theme', 'system');
theme.subscribe((name) => document.documentElement.setAttribute('data-theme', name));

/** @param {HTMLElement} element */
export function mount(element) {
  const themes = iconButton('theme', 'Theme', () => openMenu(themes, Object.entries(THEMES).map(([name, label]) =>
    ({ label, checked: theme.value === name, run: () => theme.set(name) })), 'Theme'), { 'aria-haspopup': 'menu' });
  element.append(themes);
}
