import { addCommand } from '../lib/commands.js';
import { theme } from '../lib/store.js';
import { iconButton } from '../ui/controls.js';
import { openMenu } from '../ui/menu.js';

const THEMES = Object.entries({ system: 'System', light: 'Light', dark: 'Dark' });

export function createThemeButton() {
  for (const [name, label] of THEMES) {
    addCommand({ id: `theme.${name}`, title: `Theme: ${label}`, group: 'Editor', run: () => theme.set(name) });
  }
  const choices = () => THEMES.map(([name, label]) => ({ label, checked: theme.value === name, run: () => theme.set(name) }));
  const element = iconButton('theme', 'Theme', () => openMenu(element, choices(), 'Theme'), { 'aria-haspopup': 'menu' });
  return element;
}
