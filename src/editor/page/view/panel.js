// The picture's panel: a bar of choices, and the viewport.

import { addCommand, keyLabel, runCommand } from '../lib/commands.js';
import { fill, h } from '../lib/dom.js';
import { icon, kindIcon } from '../lib/icons.js';
import { selection, state } from '../lib/store.js';
import { commandButton } from '../ui/controls.js';
import { addControls } from './controls.js';
import { Viewport } from './viewport.js';

const PLAY_KEY = 'F9';

/** @param {Viewport} viewport */
function addCommands(viewport) {
  const { alone, playing } = viewport;
  const group = 'Picture';
  addCommand({ group, id: 'view.frame', title: 'Frame the selection', keys: 'F', run: () => viewport.frame() });
  addCommand({
    group,
    id: 'view.free',
    title: 'Switch between the game’s camera and a free one',
    keys: 'C',
    run: () => (viewport.camera ? (viewport.camera = null) : viewport.steer((camera) => camera)),
  });
  addCommand({ group, id: 'view.alone', title: 'Show the selected config alone, or the game', keys: 'Alt+A', run: () => alone.set(!alone.value) });
  addCommand({
    group,
    id: 'view.play',
    title: 'Give the keys and the pointer to the game',
    keys: PLAY_KEY,
    enabled: () => state.value['playable'],
    run: () => playing.set(!playing.value),
  });
}

/**
 * @param {Viewport} viewport
 * @returns {[string, string, string]} An icon, what is shown, and how to use it.
 */
function caption({ playing, exhibit, camera }) {
  const { subject, node } = selection.value;
  if (playing.value) return ['gamepad', 'Playing', `${keyLabel(PLAY_KEY)} takes the keys back from the game`];
  if (exhibit.value && subject) {
    const hints = { screen: '', image: 'Drag to pan, scroll to zoom' };
    const { note, staging } = exhibit.value;
    return [subject.kind, subject.name, note ? `By itself, ${note}` : Reflect.get(hints, staging) ?? 'Drag to orbit, scroll to zoom'];
  }
  const hint = node ? 'Drag a handle to move, click again to go deeper' : 'Click to select, drag to orbit, right-drag to pan';
  return camera ? ['orbit', 'Free camera', hint] : ['camera', 'Game camera', hint];
}

/** @param {Viewport} viewport */
function createClipChoice({ clip, exhibit }) {
  const choice = h('select', { 'aria-label': 'Clip', 'onchange': () => clip.set(choice.value) });
  exhibit.subscribe((now) => {
    const kind = selection.value.subject?.kind;
    const clips = kind === 'model' || kind === 'file' ? (now?.clips ?? []) : [];
    choice.hidden = !clips.length;
    fill(choice, h('option', { value: '' }, 'At rest'), clips.map((name) => h('option', { value: name }, name)));
  });
  for (const cause of [clip, exhibit]) cause.subscribe(() => (choice.value = clip.value));
  return choice;
}

/**
 * @param {string} name An icon.
 * @param {string} label
 * @param {string} id
 * @param {string} tip
 */
function toggle(name, label, id, tip) {
  return h('button', { 'type': 'button', 'class': 'view-toggle', 'data-tip': tip, 'onclick': () => runCommand(id) }, icon(name), label);
}

/** @param {Viewport} viewport */
function createBar(viewport) {
  const { alone, playing, exhibit, gameCamera, aloneCamera } = viewport;
  const title = h('div', { class: 'view-caption' });
  const aloneButton = toggle('eye', 'Alone', 'view.alone', 'Show a selected config by itself, in place of the game');
  const freeButton = toggle('orbit', 'Free', 'view.free', 'Look through a free camera, which the game knows nothing of');
  const playButton = toggle('gamepad', 'Input', 'view.play', 'Give the keys and the pointer to the game');
  const update = () => {
    const [name, text, hint] = caption(viewport);
    const hintClass = ['clip', !playing.value && exhibit.value?.note ? 'view-warning' : 'faint'];
    fill(title, kindIcon(name), h('strong', { class: 'clip' }, text), h('span', { 'class': hintClass, 'data-tip': hint || null }, hint));
    aloneButton.hidden = playing.value || !viewport.subject() || (alone.value && !exhibit.value);
    freeButton.hidden = playing.value || !!exhibit.value;
    aloneButton.setAttribute('aria-pressed', String(alone.value));
    freeButton.setAttribute('aria-pressed', String(!!viewport.camera));
    playButton.setAttribute('aria-pressed', String(playing.value));
    viewport.element.classList.toggle('playing', playing.value);
  };
  for (const cause of [alone, playing, exhibit, gameCamera, aloneCamera, selection]) cause.subscribe(update);
  state.subscribe((now) => (playButton.hidden = !now['playable']));
  return h('div', { class: 'bar view-bar' }, title, createClipChoice(viewport), aloneButton, freeButton, playButton, commandButton('frame', 'view.frame'));
}

/** @param {HTMLElement} element */
export function mount(element) {
  const viewport = new Viewport();
  addCommands(viewport);
  addControls(viewport);
  fill(element, createBar(viewport), viewport.element);
}
