// Where each frame's time goes: a column for each frame, stacked by stage.

import { call } from '../lib/api.js';
import { h } from '../lib/dom.js';
import { follow, grouped, setText, showWhileRunning } from './follow.js';

const REST_MS = 200;
const MOST_FRAMES = 1200;
const COLUMN = 2;
const MARGIN = 8;
const AXIS = 52;

/** @typedef {{real_ms: number, stages_ms: number[]}} Frame */

/** In the order that the server gives them. */
const STAGES = [
  ['Input', 'eventtraversal: devices, and changed files'],
  ['After input', 'posteventtraversal'],
  ['Tick', 'preframe: timers, components, expressions, transforms and physics'],
  ['Camera', 'camerasynch'],
  ['Before draw', 'framesynch'],
  ['Draw', 'frame: drawing the game\'s own window, if it has one'],
  ['After tick', 'postframe'],
];

/** The theme's series for each, so that the usual large ones differ most. */
const SERIES = [3, 6, 1, 4, 7, 2, 5];

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, each) => total + each, 0);
}

/**
 * The top of the graph: a round number that holds all frames but a rare spike.
 * @param {Frame[]} frames
 */
function ceilingOf(frames) {
  const totals = frames.map((frame) => sum(frame.stages_ms)).sort((a, b) => a - b);
  const high = Math.max((totals[Math.floor(totals.length * 0.97)] ?? 0) * 1.2, 0.02);
  const power = 10 ** Math.floor(Math.log10(high));
  return power * ([1, 2, 4, 6].find((step) => step * power >= high) ?? 10);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Frame[]} frames
 * @param {string[]} colors
 */
function paint(canvas, frames, colors) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const pen = canvas.getContext('2d');
  if (!pen) return;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  pen.scale(devicePixelRatio, devicePixelRatio);
  const style = getComputedStyle(canvas);
  const ceiling = ceilingOf(frames);
  const floor = height - MARGIN;
  const scale = (floor - MARGIN) / ceiling;
  Object.assign(pen, { font: `${style.fontSize} ${style.fontFamily}`, textAlign: 'right', textBaseline: 'middle' });
  for (const ms of [0, ceiling / 2, ceiling]) {
    const y = Math.round(floor - ms * scale);
    pen.fillStyle = style.borderTopColor;
    pen.fillRect(AXIS, y, width - AXIS, 1);
    pen.fillStyle = style.color;
    pen.fillText(`${Number(ms.toPrecision(3))} ms`, AXIS - 6, y);
  }
  frames.forEach((frame, i) => {
    let y = floor;
    frame.stages_ms.forEach((ms, stage) => {
      y -= ms * scale;
      pen.fillStyle = colors[stage] ?? '';
      pen.fillRect(width - (frames.length - i) * COLUMN, y, COLUMN, ms * scale);
    });
  });
}

function createLegend() {
  const rows = STAGES.map(([name, tip], i) => ({
    name,
    tip,
    swatch: h('span', { class: 'time-swatch', style: { color: `var(--series-${SERIES[i]})` } }),
    mean: h('td'),
    worst: h('td'),
  }));
  return {
    element: h('table', { 'class': 'time-legend', 'aria-label': 'Milliseconds in each stage' },
      h('thead', null, h('tr', null, ['Stage, ms', 'Mean', 'Worst'].map((title) => h('th', { scope: 'col' }, title)))),
      h('tbody', null, rows.map((row) => h('tr', null, h('th', { 'scope': 'row', 'data-tip': row.tip }, row.swatch, row.name), row.mean, row.worst)))),
    colors: () => rows.map((row) => getComputedStyle(row.swatch).color),
    /** @param {Frame[]} frames */
    show: (frames) => rows.forEach((row, stage) => {
      const times = frames.map((frame) => frame.stages_ms[stage] ?? 0);
      setText(row.mean, times.length > 0 ? (sum(times) / times.length).toFixed(3) : '–');
      setText(row.worst, times.length > 0 ? Math.max(...times).toFixed(3) : '–');
    }),
  };
}

function createFigures() {
  const labels = ['frames/s', 'ms a frame', 'nodes', 'visible', 'draw calls', 'triangles'];
  const numbers = labels.map(() => h('strong'));
  const items = labels.map((label, i) => h('span', null, numbers[i], ` ${label}`));
  return {
    element: h('div', { class: 'time-figures' }, items),
    /** @type {(frames: Frame[], stats: Record<string, number>) => void} */
    show(frames, stats) {
      const recent = frames.slice(-60);
      const real = sum(recent.map((frame) => frame.real_ms));
      const busy = sum(recent.map((frame) => sum(frame.stages_ms)));
      const texts = [
        real > 0 && (1000 * recent.length / real).toFixed(0),
        real > 0 && (busy / recent.length).toFixed(2),
        grouped(stats['nodes'] ?? 0),
        // Until something has been drawn, these three say nothing.
        ...['visible', 'draw_calls', 'triangles'].map((name) => Boolean(stats['draw_calls']) && grouped(stats[name] ?? 0)),
      ];
      items.forEach((item, i) => (item.hidden = !texts[i]));
      numbers.forEach((number, i) => setText(number, texts[i] || ''));
    },
  };
}

/** @param {HTMLElement} element */
export function mount(element) {
  const canvas = h('canvas', { 'role': 'img', 'aria-label': 'The time of each recent frame, by stage' });
  const legend = createLegend();
  const figures = createFigures();
  /** @type {Frame[]} */
  let frames = [];
  let since = 0;

  const draw = () => {
    const inSight = frames.slice(-Math.max(Math.floor((canvas.clientWidth - AXIS) / COLUMN), 1));
    paint(canvas, inSight, legend.colors());
    legend.show(inSight);
  };
  showWhileRunning(element, h('div', { class: 'time' },
    h('div', { class: 'time-graph' }, figures.element, h('div', { class: 'time-canvas' }, canvas)),
    h('div', { class: 'time-side' }, legend.element)));
  new ResizeObserver(draw).observe(canvas);
  follow('time', REST_MS, async () => {
    const answer = await call('run/times', { since });
    since = answer.next;
    frames = [...frames, ...answer.frames].slice(-MOST_FRAMES);
    figures.show(frames, answer.stats);
    draw();
  });
}
