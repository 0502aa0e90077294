// The tree of running nodes. The server lists it; only the rows in sight come here.

import { call } from '../lib/api.js';
import { h } from '../lib/dom.js';
import { icon, kindIcon } from '../lib/icons.js';
import { revision, select, selection } from '../lib/store.js';
import { showPanel } from '../shell/layout.js';
import { emptyState, iconButton, searchBox } from '../ui/controls.js';
import { ROW_HEIGHT, VirtualList } from '../ui/list.js';
import { openMenu } from '../ui/menu.js';
import { follow, grouped, setText, showWhileRunning } from './follow.js';

const REST_MS = 400;
const SPARE_ROWS = 40;
const MOST_ROWS = 500;
const MOST_OPEN = 256;

/** The components that give a node its icon, the most telling first. */
const ICONS = ['camera', 'light', 'interface', 'effect', 'sound', 'model'];

/**
 * @typedef {object} NodeRow
 * @property {string} key
 * @property {string} name
 * @property {number} depth
 * @property {number} copies Not 0 if the row stands for a repeat.
 * @property {boolean} opens
 * @property {boolean} open
 * @property {boolean} shown
 * @property {string[]} components
 * @property {import('../lib/store.js').Selection} selection
 */

/** @param {NodeRow} row */
function iconOf(row) {
  if (row.key === '') return 'scene';
  return ICONS.find((name) => row.components.includes(name)) ?? 'node';
}

/** @param {string} key */
function parentKey(key) {
  if (/\[\d+\]$/.test(key)) return key.replace(/\d+\]$/, ']');
  return key.slice(0, Math.max(key.lastIndexOf('/'), 0));
}

/**
 * @param {NodeRow} row
 * @param {boolean} found Whether it is a search's result, and so has no parent above it.
 * @returns {import('../ui/list.js').Row}
 */
function drawRow(row, found) {
  const kind = iconOf(row);
  const note = found ? row.key.replace(/\/?[^/]*$/, '') : row.components.filter((name) => name !== kind).join(', ');
  return {
    content: [
      row.key !== '' && h('span', { class: row.opens ? 'twisty' : 'leaf' }, row.opens && icon('chevron-right')),
      kindIcon(kind),
      h('span', { class: 'clip node-name' }, row.name),
      row.copies > 0 && h('span', { class: 'badge' }, `×${grouped(row.copies)}`),
      h('span', { class: 'clip node-note' }, row.shown ? note : 'hidden'),
    ],
    props: {
      'class': !row.shown && 'node-hidden',
      'aria-level': row.depth + 1,
      'aria-expanded': row.opens ? row.open : undefined,
      'aria-posinset': undefined,
      'aria-setsize': undefined,
      'data-key': row.key,
      'style': { '--depth': Math.max(row.depth - 1, 0) },
    },
  };
}

class Outline {
  /** @type {NodeRow[]} Those last fetched, from `#first` on. */
  #rows = [];
  #first = 0;
  /** @type {Set<string>} In the order opened. */
  #open = new Set();
  #search = '';
  /** @type {string | undefined} The selected row's key. */
  #current;
  /** @type {string | undefined} A node to scroll to. */
  #wanted;
  /** Counts what the user has changed, so that an answer from before that is dropped. */
  #changes = 0;
  /** How many moves wait for their rows. Until then the mark is ahead of `#current`. */
  #awaited = 0;

  count = h('span', { class: 'node-count faint' });
  nothing = emptyState('search', 'No node matches', 'Type part of a name, or a whole tag or component.');
  /** @type {VirtualList} */
  list = new VirtualList({
    label: 'Nodes',
    role: 'tree',
    row: (index) => {
      const row = this.#at(index);
      if (!row) void this.#refresh();
      return row && drawRow(row, this.#search !== '');
    },
    onSelect: (index) => this.#withRow(index, (row) => this.list.index === index && this.#choose(row)),
    onActivate: (index) => this.#withRow(index, (row) => (row.opens ? this.#toggle(row) : showPanel('live'))),
    onMenu: (index, anchor) => this.#withRow(index, (row) => this.#menu(row, anchor)),
  });

  #refresh = follow('nodes', REST_MS, () => this.#load());

  constructor() {
    this.nothing.hidden = true;
    this.list.element.addEventListener('keydown', (event) => this.#sideways(event));
    this.list.element.addEventListener('click', (event) => {
      const row = this.#at(this.list.indexAt(event));
      if (row && event.target instanceof Element && event.target.closest('.twisty')) this.#toggle(row);
    });
    revision.subscribe(this.#refresh);
    selection.subscribe(({ node }) => {
      if (node === this.#current) return;
      this.#current = node;
      this.#change(node);
    });
  }

  /** @param {string} text */
  search(text) {
    this.#search = text.trim();
    this.list.element.scrollTop = 0;
    this.list.select(-1);
    this.#change(this.#search ? undefined : selection.value.node);
  }

  collapse() {
    this.#open.clear();
    this.#change();
  }

  /** @param {string} [reveal] */
  #change(reveal) {
    this.#changes++;
    this.#wanted = reveal;
    void this.#refresh();
  }

  /** @param {number} index */
  #at(index) {
    return this.#rows[index - this.#first];
  }

  /**
   * @param {number} index
   * @param {(row: NodeRow) => unknown} use
   */
  async #withRow(index, use) {
    if (!this.#at(index)) {
      this.#awaited++;
      await this.#refresh().finally(() => this.#awaited--);
    }
    const row = this.#at(index);
    if (row) use(row);
  }

  async #load() {
    const { scrollTop, clientHeight } = this.list.element;
    const changes = this.#changes;
    const answer = await call('nodes/list', {
      open: [...this.#open].slice(-MOST_OPEN),
      search: this.#search,
      reveal: this.#wanted,
      first: Math.max(Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS, 0),
      count: Math.min(Math.ceil(clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS, MOST_ROWS),
    });
    if (changes !== this.#changes) return;
    this.#wanted = undefined;
    this.#rows = answer.rows;
    this.#first = answer.first;
    for (const key of answer.opened ?? []) this.#setOpen(key, true);
    if (answer.revealed !== undefined) this.#current = this.#at(answer.revealed)?.key;
    if (this.#awaited === 0) this.#mark();
    this.nothing.hidden = answer.total > 0;
    this.list.element.hidden = answer.total === 0;
    this.list.update(answer.total);
    if (answer.revealed !== undefined) this.list.select(answer.revealed);
    const nodes = `${grouped(answer.nodes)} ${answer.nodes === 1 ? 'node' : 'nodes'}`;
    setText(this.count, this.#search ? `${grouped(answer.total)} of ${nodes}` : nodes);
  }

  /** Rows shift as nodes come and go, and the mark goes with its node. */
  #mark() {
    const found = this.#rows.findIndex((row) => row.key === this.#current);
    if (found >= 0) this.list.index = this.#first + found;
    else if (this.#current === undefined || this.#at(this.list.index)) this.list.index = -1;
  }

  /**
   * A repeat's row selects what all its copies are made from.
   * @param {NodeRow} row
   */
  #choose(row) {
    const node = row.copies ? undefined : row.key;
    this.#current = node;
    select({ ...row.selection, node });
    this.#current = row.key;
  }

  /**
   * @param {string} key
   * @param {boolean} open
   */
  #setOpen(key, open) {
    this.#open.delete(key);
    if (open) this.#open.add(key);
  }

  /** @param {NodeRow} row */
  #toggle(row) {
    row.open = !row.open;
    this.#setOpen(row.key, row.open);
    this.#change();
  }

  /**
   * Right opens, then steps in; Left closes, then steps out.
   * @param {KeyboardEvent} event
   */
  #sideways(event) {
    const right = event.key === 'ArrowRight';
    const row = this.#at(this.list.index);
    if ((!right && event.key !== 'ArrowLeft') || event.altKey || !row || this.#search) return;
    event.preventDefault();
    if (row.opens && row.open !== right) this.#toggle(row);
    else if (right && row.open) this.list.moveTo(this.list.index + 1);
    else if (!right && row.key !== '') void this.#stepOut(row);
  }

  /**
   * The parent's row may be any distance above, so the server finds it.
   * @param {NodeRow} row
   */
  async #stepOut(row) {
    const { revealed } = await call('nodes/list', { open: [...this.#open].slice(-MOST_OPEN), reveal: parentKey(row.key), count: 0 });
    if (revealed !== undefined) this.list.moveTo(revealed);
  }

  /**
   * @param {NodeRow} row
   * @param {import('../ui/popover.js').Anchor} anchor
   */
  #menu(row, anchor) {
    openMenu(anchor, [
      { label: 'Edit its config', icon: 'config', disabled: !row.selection.subject, run: () => showPanel('inspector') },
      !row.copies && { label: 'Show its live values', icon: 'play', run: () => showPanel('live') },
      !row.copies && { label: 'Copy its path', icon: 'copy', run: () => navigator.clipboard.writeText(`/${row.key}`) },
    ]);
  }
}

/** @param {HTMLElement} element */
export function mount(element) {
  const outline = new Outline();
  const box = searchBox('Find nodes', (text) => outline.search(text));
  box.input.addEventListener('keydown', (event) => outline.list.handleKey(event));
  showWhileRunning(element,
    h('div', { class: 'bar' }, box.element, iconButton('collapse', 'Collapse all', () => outline.collapse())),
    outline.list.element, outline.nothing, outline.count);
}
