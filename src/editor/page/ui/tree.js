// A tree of items that are all at hand, drawn as a virtual list.

import { h } from '../lib/dom.js';
import { icon } from '../lib/icons.js';
import { VirtualList } from './list.js';

/**
 * @template T
 * @typedef {object} TreeOptions
 * @property {string} label
 * @property {(parent: T | undefined) => T[]} children The parent is undefined for the top.
 * @property {(item: T) => string} key Unique in the whole tree, and the same after a refresh.
 * @property {(item: T) => boolean} expandable
 * @property {(item: T) => import('../lib/dom.js').Leaf[]} render
 * @property {(item: T) => boolean} startsOpen
 * @property {(item: T) => unknown} onSelect The user moved to an item.
 * @property {(item: T) => unknown} onActivate Enter, or a double click.
 * @property {(item: T, anchor: import('./popover.js').Anchor) => unknown} onMenu
 */

/**
 * @template T
 * @typedef {object} TreeRow
 * @property {T} item
 * @property {number} parent Its parent's row, or -1.
 * @property {number} depth
 * @property {number} position Among its siblings.
 * @property {number} siblings
 * @property {boolean} [open] Undefined for a leaf.
 */

/** @template T */
export class Tree {
  #options;
  #list;
  /** @type {TreeRow<T>[]} */
  #rows = [];
  /** @type {Map<string, boolean>} What has been opened or closed, by key. */
  #opened = new Map();
  /** @type {string | undefined} */
  #selectedKey;

  /** @param {TreeOptions<T>} options Call `refresh` to fill the tree. */
  constructor(options) {
    this.#options = options;
    this.#list = new VirtualList({
      label: options.label,
      role: 'tree',
      row: (index) => this.#draw(this.#rows[index]),
      onSelect: (index) => {
        this.#selectedKey = options.key(this.#rows[index].item);
        options.onSelect(this.#rows[index].item);
      },
      onActivate: (index) => options.onActivate(this.#rows[index].item),
      onMenu: (index, anchor) => options.onMenu(this.#rows[index].item, anchor),
    });
    this.element = this.#list.element;
    this.element.addEventListener('keydown', (event) => this.#sideways(event));
    this.element.addEventListener('click', (event) => {
      const row = this.#rows[this.#list.indexAt(event)];
      if (row && event.target instanceof Element && event.target.closest('.twisty')) this.toggle(row.item);
    });
  }

  /**
   * The selected item, if it has a row.
   * @returns {T | undefined}
   */
  get selected() {
    return this.#rows[this.#list.index]?.item;
  }

  /** Asks for the items again, keeping the scroll, the selection and what is open. */
  refresh() {
    this.#rows = [];
    this.#addRows(undefined, -1, 0);
    this.#list.index = this.#rows.findIndex(({ item }) => this.#options.key(item) === this.#selectedKey);
    this.#list.update(this.#rows.length);
  }

  /**
   * Opens the way to an item, selects it and scrolls to it. `onSelect` is not called.
   * @param {string[]} keys From the top down to the item. With none, nothing is selected.
   */
  reveal(keys) {
    for (const key of keys.slice(0, -1)) this.#opened.set(key, true);
    this.#selectedKey = keys.at(-1);
    this.refresh();
    this.#list.select(this.#list.index);
  }

  /**
   * Opens or closes an item.
   * @param {T} item
   */
  toggle(item) {
    this.#opened.set(this.#options.key(item), !this.#isOpen(item));
    this.refresh();
  }

  /**
   * Lets a filter field steer the tree.
   * @param {KeyboardEvent} event
   */
  handleKey(event) {
    this.#list.handleKey(event);
  }

  /** @param {T} item */
  #isOpen(item) {
    return this.#opened.get(this.#options.key(item)) ?? this.#options.startsOpen(item);
  }

  /**
   * @param {T | undefined} owner
   * @param {number} parent
   * @param {number} depth
   */
  #addRows(owner, parent, depth) {
    const items = this.#options.children(owner);
    items.forEach((item, position) => {
      const open = this.#options.expandable(item) ? this.#isOpen(item) : undefined;
      this.#rows.push({ item, parent, depth, position, siblings: items.length, open });
      if (open) this.#addRows(item, this.#rows.length - 1, depth + 1);
    });
  }

  /** @param {TreeRow<T>} row */
  #draw({ item, depth, position, siblings, open }) {
    const twisty = open === undefined ? h('span', { class: 'leaf' }) : h('span', { class: 'twisty' }, icon('chevron-right'));
    return {
      content: [twisty, this.#options.render(item)],
      props: {
        'aria-level': depth + 1,
        'aria-posinset': position + 1,
        'aria-setsize': siblings,
        'aria-expanded': open,
        'style': { '--depth': depth },
      },
    };
  }

  /**
   * Right opens, then steps in; Left closes, then steps out.
   * @param {KeyboardEvent} event
   */
  #sideways(event) {
    const right = event.key === 'ArrowRight';
    const row = this.#rows[this.#list.index];
    if (!row || event.altKey || (!right && event.key !== 'ArrowLeft')) return;
    event.preventDefault();
    if (row.open === !right) this.toggle(row.item);
    else if (right && row.open) this.#list.moveTo(this.#list.index + 1);
    else if (!right && row.parent >= 0) this.#list.moveTo(row.parent);
  }
}
