// The toolbar's tools for the page itself: the palette, the theme and the keys sheet.

import { addCommand } from '../lib/commands.js';
import { h } from '../lib/dom.js';
import { icon } from '../lib/icons.js';
import { state } from '../lib/store.js';
import { commandButton, keyCap } from '../ui/controls.js';
import { openKeysSheet } from './keys_sheet.js';
import { openPalette } from './palette.js';
import { createThemeButton } from './theme.js';

/** @param {HTMLElement} element */
export function mount(element) {
  const group = 'Editor';
  addCommand({ id: 'shell.open', title: 'Open a config or file', group, keys: ['Ctrl+P', 'Ctrl+K'], run: () => openPalette() });
  addCommand({ id: 'shell.commands', title: 'Run a command', group, keys: ['F1', 'Ctrl+Shift+P'], run: () => openPalette('>') });
  addCommand({ id: 'shell.keys', title: 'Show the keys', group, keys: '?', run: openKeysSheet });

  const project = h('span', { class: 'grow clip' });
  state.subscribe((now) => {
    project.textContent = `Search ${now['project'] || 'the project'}`;
    document.title = [now['project'], 'Keel'].filter(Boolean).join(' – ');
  });
  element.append(
    h('button', { type: 'button', class: 'palette-button', onclick: () => openPalette() }, icon('search'), project, keyCap('Ctrl+P')),
    createThemeButton(),
    commandButton('keyboard', 'shell.keys'));
}
