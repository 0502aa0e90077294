// What the picture shows and from where, and the elements that show it.

import { call, coalesce } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { Observable, remembered } from '../lib/observable.js';
import { connection, revision, select, selection, state, subjectKey } from '../lib/store.js';
import { emptyState } from '../ui/controls.js';
import { Feed } from './feed.js';
import { drawMark, svg } from './marks.js';
import { Projection } from './projection.js';

/** @import { Camera, Picture, Vector } from './types.js' */

export class Viewport {
  /** Whether a config that is selected is shown by itself. */
  alone = remembered('view/alone', true);
  playing = new Observable(false);
  /** The free cameras; null for the game's own, or the one that a config starts with. */
  gameCamera = remembered('view/camera', /** @type {{camera: Camera | null}} */ ({ camera: null }), 'tab');
  aloneCamera = new Observable(/** @type {Camera | null} */ (null));
  clip = new Observable('');
  /** What the last picture was of, unless it was of the game. */
  exhibit = new Observable(/** @type {Picture['alone'] | null} */ (null));

  /** @type {Picture | undefined} */
  picture;
  #canvas = h('canvas', { 'role': 'img', 'aria-label': 'The engine’s picture' });
  #marks = svg('svg', { 'class': 'view-marks', 'aria-hidden': 'true' });
  #frame = h('div', { class: 'view-frame', hidden: true }, this.#canvas, this.#marks);
  #notice = h('div', { class: 'view-notice', role: 'status' });
  element = h('div', { 'class': 'view-stage', 'tabindex': 0, 'role': 'application', 'aria-label': 'View' }, this.#frame, this.#notice);
  feed = new Feed(this.#canvas, {
    ask: () => (state.value['running'] && connection.value === 'open' && this.element.clientHeight ? this.#request() : undefined),
    isLive: () => this.playing.value,
    hasWindow: () => !state.value['playable'],
    show: (picture) => this.#show(picture),
    fail: (refusal) => refusal.status && this.#say('No picture', refusal.message),
  });

  #markKey = '';
  #noticeKey = '';
  /** @type {((camera: Camera) => Camera)[]} */
  #moves = [];

  constructor() {
    let subject = '';
    selection.subscribe((now) => {
      const key = subjectKey(this.subject());
      if (key === subject) return this.feed.wake();
      subject = key;
      this.aloneCamera.set(null);
      this.clip.set('');
      if (now.subject && now.node === undefined) this.playing.set(false);
      return this.feed.hurry();
    });
    for (const cause of [revision, this.alone, this.playing, this.gameCamera, this.aloneCamera, this.clip]) {
      cause.subscribe(() => this.feed.hurry());
    }
    let wasRunning = false;
    state.subscribe(({ running }) => {
      if (!running) this.#say('The game has not started', 'It starts once the errors under Problems are mended.');
      else if (!wasRunning) this.#say('Drawing the first picture', 'Its shaders are being compiled.');
      wasRunning = running;
    });
    for (const type of ['pointerdown', 'keydown']) {
      addEventListener(type, ({ target }) => target instanceof Element && target.closest('.fields') && this.feed.expect(), true);
    }
    new ResizeObserver(() => this.feed.hurry()).observe(this.element);
    void this.feed.run();
  }

  /** The config that could be shown by itself. A node is always shown where it is. */
  subject() {
    return selection.value.node === undefined ? selection.value.subject : undefined;
  }

  get camera() {
    return this.exhibit.value ? this.aloneCamera.value : this.gameCamera.value.camera;
  }

  set camera(camera) {
    if (this.exhibit.value) this.aloneCamera.set(camera);
    else this.gameCamera.set({ camera });
  }

  #request() {
    const size = { width: this.element.clientWidth, height: this.element.clientHeight };
    if (this.playing.value) return size;
    const subject = this.alone.value ? this.subject() : undefined;
    const alone = subject && { subject, camera: this.aloneCamera.value, clip: this.clip.value || undefined };
    return { ...size, camera: this.gameCamera.value.camera, node: selection.value.node, alone };
  }

  /**
   * @param {string} title
   * @param {string} hint
   */
  #say(title, hint) {
    if (this.#noticeKey === title + hint) return;
    this.#noticeKey = title + hint;
    this.#frame.hidden = true;
    this.picture = undefined;
    fill(this.#notice, emptyState('camera', title, hint));
  }

  /** @param {Picture} picture */
  #show(picture) {
    if (this.#noticeKey) fill(this.#notice);
    this.#noticeKey = '';
    this.picture = picture;
    this.exhibit.set(picture.alone ?? null);
    this.#frame.hidden = false;
    this.#frame.style.setProperty('--aspect', String(picture.width / picture.height));
    const projection = this.projection();
    const key = JSON.stringify([picture.mark, picture.mark && projection]);
    if (key !== this.#markKey) this.#marks.replaceChildren(...drawMark(picture.mark, projection));
    this.#markKey = key;
  }

  projection() {
    return new Projection(this.picture?.matrix ?? [], this.#frame.clientWidth, this.#frame.clientHeight);
  }

  /**
   * Where the pointer is in the picture, in the page's pixels.
   * @param {MouseEvent} event
   */
  pixelOf(event) {
    const { left, top } = this.#frame.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /**
   * The same in parts of the picture.
   * @param {MouseEvent} event
   */
  partOf(event) {
    const [x, y] = this.pixelOf(event);
    return [x / (this.#frame.clientWidth || 1), y / (this.#frame.clientHeight || 1)];
  }

  /** @param {Vector} at */
  async pick(at) {
    if (this.picture && !this.picture.alone) select(await call('view/pick', { ...this.#request(), at }));
  }

  /** Fits the selected node in the picture; or else, puts the camera back. */
  async frame() {
    const isOnNode = !this.exhibit.value && selection.value.node !== undefined;
    this.camera = isOnNode ? await call('view/aim', this.#request()) : null;
  }

  /**
   * Moves the free camera, which starts from wherever the picture was seen from.
   * @param {(camera: Camera) => Camera} move
   */
  steer(move) {
    if (!this.picture || this.picture.alone?.staging === 'screen') return;
    this.#moves.push(move);
    void this.#applyMoves();
  }

  #applyMoves = coalesce(async () => {
    /** @type {Camera} */
    const from = this.camera ?? (await call('view/aim', { ...this.#request(), node: undefined }));
    this.camera = this.#moves.splice(0).reduce((camera, move) => move(camera), from);
  });
}
