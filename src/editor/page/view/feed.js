// Keeps a canvas showing the engine's picture. The engine draws on the game's own thread, so the
// pictures are as small and as rare as it takes to leave the game and the other panels their time.

import { Refusal, request } from '../lib/api.js';
import { clamp } from '../lib/dom.js';
import { pendingEdits } from '../lib/store.js';

/** @import { Picture } from './types.js' */

/** Pixels drawn for each of the page's. Beyond the screen's own, they smooth the edges. */
const SCALES = [0.5, 0.7, 1, 1.4, 2];
const FULL_SIZE = SCALES.indexOf(1);
const LARGEST_SIDE = 4096;

const BUDGET_MS = { hurried: 30, moving: 70, still: 150 };
const HURRY_MS = 300;
const EXPECT_MS = 1000;
const FRAME_MS = 16;
const IDLE_MS = 100;
const RETRY_MS = 1000;

/** Finds the largest scale whose pictures keep to a budget. */
class Rung {
  index = FULL_SIZE;
  /** How many in a row were quick, or if negative, slow. One alone may be compiling a shader. */
  #run = 0;

  /**
   * @param {number} budget
   * @param {number} lowest
   * @param {number} highest
   */
  constructor(budget, lowest, highest) {
    this.budget = budget;
    this.lowest = lowest;
    this.highest = highest;
  }

  /** @param {number} cost Of a picture at this scale. */
  note(cost) {
    const trend = cost > this.budget ? -1 : Number(cost < this.budget * 0.45);
    this.#run = trend * this.#run > 0 ? this.#run + trend : trend;
    if (this.#run > -2 && this.#run < 5) return;
    this.index = clamp(this.index + trend, this.lowest, this.highest);
    this.#run = 0;
  }
}

/**
 * @typedef {object} Viewer
 * @property {() => {width: number, height: number} | undefined} ask The request at the page's own scale, if a picture is wanted.
 * @property {() => boolean} isLive Whether every picture is being waited for.
 * @property {() => boolean} hasWindow Whether the game has pictures of its own to draw.
 * @property {(picture: Picture) => void} show
 * @property {(refusal: Refusal) => void} fail
 */

export class Feed {
  #hurried = new Rung(BUDGET_MS.hurried, 0, FULL_SIZE);
  #moving = new Rung(BUDGET_MS.moving, 1, SCALES.length - 1);
  #hurryUntil = 0;
  #scale = 1;
  #tag = '';
  /** Of the last picture, had it been at full size. */
  #fullCost = 0;
  #isStill = false;
  #isWanted = false;
  /** An edit has ended, and no picture has been asked for since. */
  #isOwed = false;
  /** Gives up the picture on its way, unless that shows an edit. @type {AbortController | undefined} */
  #stale;
  #endRest = () => {};

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Viewer} viewer
   */
  constructor(canvas, viewer) {
    this.canvas = canvas;
    this.viewer = viewer;
    let pending = 0;
    pendingEdits.subscribe((now) => {
      this.#isOwed ||= now < pending;
      if (now > pending) this.#stale?.abort();
      pending = now;
      if (this.#isOwed) this.hurry();
    });
  }

  /** Asks again at once. */
  wake() {
    this.#isWanted = true;
    this.#endRest();
  }

  /** An edit may be about to come, and would have to wait for a slow picture. */
  expect(ms = EXPECT_MS) {
    this.#hurryUntil = Math.max(this.#hurryUntil, performance.now() + ms);
  }

  /** Asks again at once, for a change that the user is waiting to see. */
  hurry() {
    this.expect(HURRY_MS);
    this.#isStill = false;
    this.wake();
  }

  async run() {
    for (;;) {
      this.#isWanted = false;
      const rest = await this.#step().catch((error) => {
        if (this.#stale?.signal.aborted) return 0;
        if (error instanceof Refusal) this.viewer.fail(error);
        this.#tag = '';
        return RETRY_MS;
      });
      if (this.#isWanted) continue;
      await new Promise((resolve) => {
        this.#endRest = () => resolve(undefined);
        setTimeout(this.#endRest, rest);
      });
    }
  }

  #stillScale() {
    return SCALES.findLast((scale) => scale <= 1 || this.#fullCost * scale ** 2 < BUDGET_MS.still) ?? 1;
  }

  /** @returns {Promise<number>} How long to wait for the next. */
  async #step() {
    const asked = document.hidden ? undefined : this.viewer.ask();
    if (!asked || (pendingEdits.value > 0 && !this.#isOwed)) return IDLE_MS;
    this.#stale = this.#isOwed || this.viewer.isLive() ? undefined : new AbortController();
    this.#isOwed = false;
    const began = performance.now();
    const rung = this.viewer.isLive() || performance.now() < this.#hurryUntil ? this.#hurried : this.#moving;
    const cost = await this.#fetch(asked, this.#isStill ? this.#scale : SCALES[rung.index]);
    if (cost === undefined) return this.#settle(asked, rung);
    // Whoever waits for a picture waits for its journey too.
    if (!this.#isStill) rung.note(rung === this.#hurried ? Math.max(cost, (performance.now() - began) / 2) : cost);
    this.#fullCost = cost / this.#scale ** 2;
    // So that the first edit is already drawn at a size that keeps up.
    if (rung !== this.#hurried) this.#hurried.note(this.#fullCost * SCALES[this.#hurried.index] ** 2);
    this.#isStill = false;
    return Math.max(FRAME_MS - cost, cost / this.#share(rung) - cost);
  }

  /**
   * How much of the engine's time pictures may take.
   * @param {Rung} rung
   */
  #share(rung) {
    if (rung === this.#hurried) return 0.8;
    if (!this.viewer.hasWindow()) return 0.6;
    return document.hasFocus() ? 0.25 : 0.04;
  }

  /**
   * A picture that has stopped changing is drawn once more, at its best.
   * @param {{width: number, height: number}} asked
   * @param {Rung} rung
   */
  async #settle(asked, rung) {
    if (performance.now() < this.#hurryUntil || this.#isWanted || pendingEdits.value > 0) return FRAME_MS * 2;
    if (this.#isStill) return rung === this.#hurried ? FRAME_MS * 2 : IDLE_MS;
    this.#isStill = true;
    await this.#fetch(asked, Math.max(this.#scale, this.#stillScale()));
    return IDLE_MS;
  }

  /**
   * @param {{width: number, height: number}} asked
   * @param {number} scale
   * @returns {Promise<number | undefined>} How long the engine took, if the picture had changed.
   */
  async #fetch(asked, scale) {
    const fitting = Math.min(scale, LARGEST_SIDE / Math.max(asked.width, asked.height));
    const [width, height] = [asked.width, asked.height].map((side) => Math.max(Math.round(side * fitting), 1));
    const response = await request('view/draw', { ...asked, width, height, since: this.#tag }, this.#stale?.signal);
    const about = response.headers.get('Keel-Answer');
    /** @type {Picture} */
    const picture = about ? JSON.parse(about) : await response.json();
    if (about) this.#paint(picture, await response.arrayBuffer());
    this.#tag = picture.tag;
    this.#scale = scale;
    this.viewer.show(picture);
    return about ? picture.ms : undefined;
  }

  /**
   * @param {Picture} picture
   * @param {ArrayBuffer} pixels
   */
  #paint({ width, height }, pixels) {
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    this.canvas.getContext('2d', { alpha: false })?.putImageData(new ImageData(new Uint8ClampedArray(pixels), width), 0, 0);
  }
}
