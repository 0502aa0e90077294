// What the selected node holds now. Rows are made once, and then only their text changes.

import { call } from '../lib/api.js';
import { fill, h, setProp } from '../lib/dom.js';
import { icon } from '../lib/icons.js';
import { remembered } from '../lib/observable.js';
import { revision, select, selection } from '../lib/store.js';
import { showPanel } from '../shell/layout.js';
import { emptyState } from '../ui/controls.js';
import { follow, setText, showWhileRunning } from './follow.js';

const REST_MS = 150;

/**
 * @typedef {object} Value
 * @property {string} name
 * @property {string} type
 * @property {any} value
 * @property {'attached' | 'detached'} [expression]
 * @property {string} [from] The scope above that has this symbol.
 */

/** @typedef {{name: string, role: string, values: Value[]}} Section */
/** @typedef {{element: HTMLElement, show: (value: any) => void}} Cell */

const WRITERS = {
  attached: 'An expression computes this.',
  detached: 'The game has written this, so its expression is detached.',
};

const folded = remembered('live/folded', /** @type {Record<string, boolean>} */ ({}));

/** @param {number | null} number Null if it is not finite. */
function numberText(number) {
  if (number === null) return 'NaN';
  if (Number.isInteger(number) && Math.abs(number) < 1e15) return String(number);
  return Math.abs(number) >= 1e7 ? number.toExponential(3) : number.toFixed(3).replace(/^-(?=0\.0+$)/, '');
}

/** @param {number[]} color */
function colorText(color) {
  const bytes = color.map((part) => Math.round(Math.max(0, Math.min(part, 1)) * 255).toString(16).padStart(2, '0'));
  return `#${bytes.join('').replace(/ff$/, '')}`;
}

/**
 * @param {number} width
 * @returns {Cell}
 */
function vectorCell(width) {
  const parts = [...'xyzw'].slice(0, width).map((axis) => h('span', { 'class': 'clip', 'data-axis': axis }));
  return {
    element: h('span', { class: 'live-vector' }, parts),
    show: (value) => parts.forEach((part, i) => setText(part, numberText(value[i]))),
  };
}

/** @returns {Cell} */
function colorCell() {
  const swatch = h('span', { class: 'live-swatch' });
  const text = h('span');
  return {
    element: h('span', null, swatch, text),
    show(value) {
      setText(text, colorText(value));
      swatch.style.background = colorText(value);
    },
  };
}

/** @returns {Cell} */
function nodeCell() {
  let node = '';
  const link = h('button', { type: 'button', class: 'link clip', onclick: async () => select((await call('nodes/get', { node })).selection) });
  return {
    element: link,
    show(value) {
      node = value;
      link.disabled = value === null;
      setText(link, value === null ? 'none' : `/${value}`);
    },
  };
}

/**
 * @param {string} type
 * @returns {Cell}
 */
function makeCell(type) {
  if (type.startsWith('vec')) return vectorCell(Number(type[3]));
  if (type === 'color') return colorCell();
  if (type === 'node') return nodeCell();
  const element = h('span', { class: ['clip', type === 'none' && 'faint'] });
  return {
    element,
    show(value) {
      setText(element, type === 'number' ? numberText(value) : String(value ?? 'none'));
      if (type === 'string') setProp(element, 'data-tip', value || undefined);
    },
  };
}

/**
 * @param {Value} value
 * @param {Cell} cell
 */
function makeRow({ name, expression, from }, cell) {
  return h('div', { 'class': 'live-row', 'data-name': name },
    h('dt', null,
      h('span', { 'class': 'clip', 'data-tip': name }, name),
      expression && h('span', { 'class': ['live-writer', expression], 'role': 'img', 'aria-label': WRITERS[expression], 'data-tip': WRITERS[expression] }, 'ƒ')),
    h('dd', null, cell.element, from && h('span', { 'class': 'live-from clip', 'data-tip': `From the scope ${from}` }, from)));
}

/**
 * @param {Section} section
 * @param {Cell[]} cells Takes one for each of its values.
 */
function makeSection({ name, role, values }, cells) {
  if (values.length === 0 && role !== 'component') return null;
  const rows = values.map((value) => {
    const cell = makeCell(value.type);
    cells.push(cell);
    return makeRow(value, cell);
  });
  /** @type {HTMLDetailsElement} */
  const details = h('details', {
    'class': 'live-section',
    'data-section': name,
    'open': folded.value[name] !== true,
    'ontoggle': () => folded.set({ ...folded.value, [name]: !details.open }),
  },
  h('summary', null, icon('chevron-right'), h('span', { class: 'clip' }, name), role === 'component' && h('span', { class: 'live-from' }, 'component')),
  rows.length > 0 ? h('dl', null, rows) : h('p', { class: 'live-row faint' }, 'It has no values.'));
  return details;
}

/** @param {import('../lib/store.js').Selection & {spawned?: boolean}} source */
function makeHeading(source) {
  const edit = () => {
    select(source);
    showPanel('inspector');
  };
  return [
    icon(source.node ? 'node' : 'scene'),
    h('strong', { class: 'grow clip' }, source.node || 'The scene'),
    source.subject && h('button', { 'type': 'button', 'class': 'link clip', 'data-tip': 'Edit its config', 'onclick': edit },
      source.spawned ? `Spawned from ${source.subject.name}` : `In ${source.subject.name}`),
  ];
}

/** @param {HTMLElement} element */
export function mount(element) {
  const heading = h('div', { class: 'bar live-heading' });
  const body = h('div', { class: 'scroll live-body' });
  /** @type {Cell[]} */
  let cells = [];
  let drawnShape = '';

  const refresh = follow('live', REST_MS, async () => {
    const node = selection.value.node ?? '';
    const answer = await call('nodes/get', { node });
    /** @type {Section[]} */
    const sections = answer.sections ?? [];
    const shape = JSON.stringify([node, answer.selection, sections], (key, value) => (key === 'value' ? undefined : value));
    if (shape !== drawnShape) {
      drawnShape = shape;
      cells = [];
      fill(heading, makeHeading(answer.selection ?? { node }));
      fill(body, answer.exists
        ? sections.map((section) => makeSection(section, cells))
        : emptyState('node', 'This node is gone', 'Restart the game, or select another in Nodes or in the picture.'));
    }
    sections.flatMap((section) => section.values).forEach(({ value }, i) => cells[i]?.show(value));
  });
  selection.subscribe(refresh);
  revision.subscribe(refresh);
  showWhileRunning(element, heading, body);
}
