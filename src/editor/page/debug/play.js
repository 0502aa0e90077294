// The toolbar's controls of the running game: its scene and its clock.

import { act, call } from '../lib/api.js';
import { addCommand } from '../lib/commands.js';
import { fill, h, setProp } from '../lib/dom.js';
import { icon } from '../lib/icons.js';
import { state } from '../lib/store.js';
import { commandButton } from '../ui/controls.js';
import { openMenu } from '../ui/menu.js';
import { grouped, setText } from './follow.js';

const SCALES = [0.1, 0.25, 0.5, 1, 2, 4, 8];

/**
 * @typedef {object} Clock
 * @property {number} tick
 * @property {number} time
 * @property {boolean} paused
 * @property {number} time_scale
 * @property {string | null} scene
 * @property {boolean} recording
 * @property {boolean} replaying
 */

/** @returns {Clock | undefined} */
function clock() {
  return state.value['clock'] ?? undefined;
}

function canSteer() {
  return clock()?.replaying === false;
}

/** @param {number} seconds */
function timeText(seconds) {
  const tenths = Math.floor(Math.max(seconds, 0) * 10 + 1e-6);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}

function addCommands() {
  const common = { group: 'Game', enabled: canSteer };
  addCommand({ ...common, id: 'run.pause', title: 'Pause or play', keys: 'F7', run: () => act('run/set', { paused: !clock()?.paused }) });
  addCommand({ ...common, id: 'run.step', title: 'Step one tick', keys: 'F8', run: () => act('run/step') });
  addCommand({ ...common, id: 'run.restart', title: 'Restart', keys: 'Shift+F7', run: () => act('run/restart') });
}

/**
 * @param {string} label
 * @param {() => import('../ui/menu.js').MenuEntry[] | Promise<import('../ui/menu.js').MenuEntry[]>} entries
 */
function menuButton(label, entries) {
  const text = h('span', { class: 'clip' });
  /** @type {HTMLButtonElement} */
  const element = h('button', {
    'type': 'button',
    'class': 'play-menu',
    'aria-haspopup': 'menu',
    'data-tip': label,
    'onclick': async () => openMenu(element, await entries(), label),
  }, text, icon('chevron-down'));
  /** @param {string} value */
  const show = (value) => {
    setText(text, value);
    element.ariaLabel = `${label}: ${value}`;
    element.disabled = !canSteer();
  };
  return { element, show };
}

async function sceneEntries() {
  /** @type {{scenes: string[]}} */
  const { scenes } = await call('run/scenes');
  return scenes.map((scene) => ({ label: scene, checked: scene === clock()?.scene, run: () => act('run/restart', { scene }) }));
}

function scaleEntries() {
  return SCALES.map((scale) => ({ label: `${scale}×`, checked: scale === clock()?.time_scale, run: () => act('run/set', { time_scale: scale }) }));
}

/** @param {HTMLElement} element */
export function mount(element) {
  addCommands();
  const scene = menuButton('Scene', sceneEntries);
  const scale = menuButton('Time scale', scaleEntries);
  const pause = commandButton('pause', 'run.pause');
  const time = h('span', { class: 'play-time' });
  const tick = h('span', { class: 'play-tick faint' });
  const tape = h('span', { class: 'badge warning' });
  scene.element.prepend(icon('scene'));
  element.append(scene.element,
    h('div', { 'class': 'play-buttons', 'role': 'group', 'aria-label': 'Game' },
      commandButton('restart', 'run.restart'), pause, commandButton('step', 'run.step')),
    scale.element, time, tick, tape);

  state.subscribe(() => {
    const now = clock();
    const verb = now?.paused === false ? 'Pause' : 'Play';
    if (pause.ariaLabel !== verb) fill(pause, icon(verb.toLowerCase()));
    pause.ariaLabel = pause.dataset['tip'] = verb;
    pause.classList.toggle('play-held', now?.paused === true);
    scene.show(now?.scene ?? 'No scene');
    scale.show(`${Number((now?.time_scale ?? 1).toPrecision(3))}×`);
    scale.element.classList.toggle('play-held', (now?.time_scale ?? 1) !== 1);
    setText(time, now ? timeText(now.time) : '');
    setText(tick, now ? `tick ${grouped(now.tick)}` : 'not running');
    tape.hidden = !now?.recording && !now?.replaying;
    setText(tape, now?.recording ? 'Recording' : 'Replay');
    setProp(tape, 'data-tip', now?.recording ? 'An edit, or any of these controls, ends the recording.' : 'A replay keeps its own time.');
  });
}
