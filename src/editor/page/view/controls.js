// What the pointer and the keys do in the picture.

import { addCommand } from '../lib/commands.js';
import { clamp } from '../lib/dom.js';
import { orbit, pan, zoom } from './camera.js';
import { beginMove } from './move.js';
import { Player } from './play.js';

/** @import { Viewport } from './viewport.js' */

/** A press that wanders less than this many pixels is a click. */
const SLACK = 4;
const KEY_STEP = 1 / 24;

/**
 * What a drag that begins with this press does.
 * @param {Viewport} viewport
 * @param {PointerEvent} press
 * @returns {{follow: (event: PointerEvent) => void, cancel: () => unknown}}
 */
function dragFor(viewport, press) {
  const axes = press.target instanceof Element && press.target.closest('[data-axes]')?.getAttribute('data-axes');
  const mark = viewport.picture?.mark;
  if (axes && press.button === 0 && mark && 'axes' in mark) {
    const [projection, grabbed] = [viewport.projection(), viewport.pixelOf(press)];
    /** @type {ReturnType<typeof beginMove> | null} */
    let move = null;
    return {
      follow(event) {
        if (move === null) move = beginMove(mark, axes, projection, grabbed);
        move?.to(viewport.pixelOf(event), event.ctrlKey || event.metaKey);
      },
      cancel: () => move?.cancel(),
    };
  }
  const isFlat = viewport.exhibit.value?.staging === 'image';
  const way = press.button === 0 && !press.shiftKey && !isFlat ? orbit : pan;
  const { camera: before, element } = viewport;
  let last = press;
  return {
    follow(event) {
      const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY].map((pixels) => pixels / element.clientHeight);
      last = event;
      viewport.steer((camera) => way(camera, right, down));
    },
    cancel: () => (viewport.camera = before),
  };
}

/**
 * @param {Viewport} viewport
 * @param {PointerEvent} press
 */
function followPress(viewport, press) {
  const { element } = viewport;
  const drag = dragFor(viewport, press);
  const ended = new AbortController();
  const options = { signal: ended.signal };
  let isClick = press.button === 0;
  element.addEventListener('pointermove', (event) => {
    isClick &&= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < SLACK;
    if (!isClick) drag.follow(event);
  }, options);
  element.addEventListener('pointerup', (event) => isClick && viewport.pick(viewport.partOf(event)), options);
  element.addEventListener('keydown', (event) => {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    ended.abort();
    drag.cancel();
  }, options);
  for (const type of ['pointerup', 'pointercancel']) element.addEventListener(type, () => ended.abort(), options);
}

/** @param {Viewport} viewport */
function addKeys(viewport) {
  const shared = { group: 'Picture', within: viewport.element };
  const ways = { Left: [-1, 0], Right: [1, 0], Up: [0, -1], Down: [0, 1] };
  for (const [name, way] of Object.entries(ways)) {
    const [right, down] = way.map((sign) => -sign * KEY_STEP);
    const word = name.toLowerCase();
    addCommand({ ...shared, id: `view.orbit-${word}`, title: `Orbit ${word}`, keys: `Arrow${name}`, run: () => viewport.steer((camera) => orbit(camera, right, down)) });
    addCommand({ ...shared, id: `view.pan-${word}`, title: `Pan ${word}`, keys: `Shift+Arrow${name}`, run: () => viewport.steer((camera) => pan(camera, right, down)) });
  }
  addCommand({ ...shared, id: 'view.zoom-in', title: 'Zoom in', keys: ['+', '='], run: () => viewport.steer((camera) => zoom(camera, -0.25)) });
  addCommand({ ...shared, id: 'view.zoom-out', title: 'Zoom out', keys: '-', run: () => viewport.steer((camera) => zoom(camera, 0.25)) });
}

/** @param {Viewport} viewport */
export function addControls(viewport) {
  const { element, playing } = viewport;
  const player = new Player();
  addKeys(viewport);
  element.addEventListener('contextmenu', (event) => event.preventDefault());
  element.addEventListener('pointerdown', (press) => {
    element.setPointerCapture(press.pointerId);
    if (!playing.value) followPress(viewport, press);
  });
  element.addEventListener('wheel', (event) => {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 40;
    if (playing.value) player.roll(event);
    else viewport.steer((camera) => zoom(camera, clamp(pixels / 500, -1, 1)));
  }, { passive: false });

  for (const type of /** @type {const} */ (['pointerdown', 'pointermove', 'pointerup'])) {
    element.addEventListener(type, (event) => playing.value && player.point(event, viewport.partOf(event)));
  }
  for (const type of /** @type {const} */ (['keydown', 'keyup'])) {
    element.addEventListener(type, (event) => playing.value && player.key(event));
  }
  element.addEventListener('blur', () => player.letGo());
  addEventListener('pagehide', () => player.letGo());
  playing.subscribe((now) => (now ? element.focus() : player.letGo()));
}
