// The toolbar, the docks and the panels' places in them. Sizes and tabs are remembered.

import { addCommand } from '../lib/commands.js';
import { clamp, fill, firstFocusable, h } from '../lib/dom.js';
import { icon } from '../lib/icons.js';
import { Observable, remembered } from '../lib/observable.js';
import { iconButton } from '../ui/controls.js';
import { createSplitter } from '../ui/splitter.js';
import { createTabs } from '../ui/tabs.js';

/** @typedef {'project' | 'nodes' | 'view' | 'inspector' | 'live' | 'problems' | 'changes' | 'time'} PanelName */
/** @typedef {PanelName | 'file-tools' | 'play-tools' | 'page-tools'} SlotName */

/** @type {Record<PanelName, string>} */
const TITLES = {
  project: 'Project',
  nodes: 'Nodes',
  view: 'Picture',
  inspector: 'Inspector',
  live: 'Live',
  problems: 'Problems',
  changes: 'Changes',
  time: 'Time',
};

/** @type {Map<SlotName, HTMLElement>} */
const slots = new Map();
/** @type {Map<PanelName, {current: Observable<string>, tab?: HTMLElement, open?: Observable<boolean>}>} */
const homes = new Map();
/** @type {Map<PanelName, Observable<boolean>>} */
const visibility = new Map();

const drawerOpen = remembered('drawer', /** @type {boolean} */ (true));
const SIZES = {
  left: Math.round(clamp(0.22 * innerWidth, 220, 280)),
  right: Math.round(clamp(0.3 * innerWidth, 320, 380)),
  bottom: Math.round(clamp(0.25 * innerHeight, 150, 260)),
};
const sizes = {
  left: remembered('size/left', SIZES.left),
  right: remembered('size/right', SIZES.right),
  bottom: remembered('size/bottom', SIZES.bottom),
};

/**
 * The element that a panel or a group of tools fills. A panel's is a flex column.
 * @param {SlotName} name
 */
export function slot(name) {
  const element = slots.get(name) ?? h('div', { id: name, class: name in TITLES ? 'panel' : 'tools' });
  slots.set(name, element);
  return element;
}

/**
 * Whether a panel is in sight. One that is not should ask the server for nothing.
 * @param {PanelName} name
 */
export function panelShown(name) {
  const shown = visibility.get(name) ?? new Observable(/** @type {boolean} */ (false));
  visibility.set(name, shown);
  return shown;
}

/**
 * Brings a panel into sight.
 * @param {PanelName} name
 * @param {{focus?: boolean}} [options]
 */
export function showPanel(name, { focus = false } = {}) {
  const home = homes.get(name);
  home?.current.set(name);
  home?.open?.set(true);
  if (focus) (firstFocusable(slot(name)) ?? home?.tab)?.focus();
}

/**
 * Shows a count on a panel's tab; zero hides it.
 * @param {PanelName} name
 * @param {number} count
 * @param {'error' | 'warning'} [severity]
 */
export function setBadge(name, count, severity) {
  const tab = homes.get(name)?.tab;
  tab?.querySelector('.badge')?.remove();
  if (count > 0) tab?.append(h('span', { class: ['badge', severity] }, count));
}

function updateVisibility() {
  for (const [name, { current, open }] of homes) {
    panelShown(name).set(!document.hidden && current.value === name && (open?.value ?? true));
  }
}

/**
 * @param {keyof SIZES} side
 * @param {string} label
 * @param {PanelName[]} names
 * @param {Observable<boolean>} [open] Given if the dock can be folded.
 */
function createDock(side, label, names, open) {
  const current = remembered(`tab/${side}`, '');
  const { strip, tabs } = createTabs(label, names.map((name) => ({ name, title: TITLES[name], pane: slot(name) })), current);
  for (const name of names) homes.set(name, { current, tab: tabs.get(name), open });
  current.subscribe(updateVisibility);
  const header = h('div', { class: 'dock-header' }, strip);
  const pane = h('section', { 'class': ['dock', side], 'aria-label': label }, header, names.map(slot));
  const min = side === 'bottom' ? 90 : 200;
  const bar = createSplitter({ label: `Resize: ${label}`, pane, side, size: sizes[side], initial: SIZES[side], min });
  return { pane, header, strip, bar };
}

function createDrawer() {
  const { pane, header, strip, bar } = createDock('bottom', 'Drawer', ['problems', 'changes', 'time'], drawerOpen);
  const toggle = () => drawerOpen.set(!drawerOpen.value);
  const fold = iconButton('chevron-down', 'Drawer', toggle, { 'data-tip': 'Show or hide the drawer', 'data-keys': 'Ctrl+J' });
  addCommand({ id: 'layout.drawer', title: 'Show or hide the drawer', group: 'Panels', keys: 'Ctrl+J', run: toggle });
  header.append(fold);
  strip.addEventListener('click', () => drawerOpen.set(true));
  drawerOpen.subscribe((open) => {
    if (!open && pane.contains(document.activeElement)) fold.focus();
    pane.classList.toggle('folded', !open);
    bar.inert = !open;
    fold.setAttribute('aria-expanded', String(open));
    fill(fold, icon(open ? 'chevron-down' : 'chevron-up'));
    updateVisibility();
  });
  return [bar, pane];
}

function addPanelCommands() {
  /** @type {PanelName[]} */ (Object.keys(TITLES)).forEach((name, index) => addCommand({
    id: `layout.${name}`,
    title: `Go to ${TITLES[name]}`,
    group: 'Panels',
    keys: `Alt+${index + 1}`,
    run: () => showPanel(name, { focus: true }),
  }));
  addCommand({
    id: 'layout.reset',
    title: 'Reset the layout',
    group: 'Panels',
    run: () => {
      for (const side of /** @type {const} */ (['left', 'right', 'bottom'])) sizes[side].set(SIZES[side]);
      drawerOpen.set(true);
    },
  });
}

export function createLayout() {
  addPanelCommands();
  const left = createDock('left', 'Browse', ['project', 'nodes']);
  const right = createDock('right', 'Inspect', ['inspector', 'live']);
  homes.set('view', { current: new Observable('view') });
  document.addEventListener('visibilitychange', updateVisibility);
  return h('div', { class: 'editor' },
    h('header', { class: 'toolbar' },
      h('div', { class: 'tools' }, h('h1', { class: 'brand' }, icon('keel'), 'Keel'), slot('file-tools')),
      slot('play-tools'),
      slot('page-tools')),
    h('main', { class: 'workspace' },
      left.pane, left.bar,
      h('div', { class: 'centre' }, h('section', { 'class': 'dock picture', 'aria-label': TITLES.view }, slot('view')), createDrawer()),
      right.bar, right.pane));
}
