// A virtual tree. It fetches children a page at a time, when they are opened or scrolled to.

import { coalesce } from '../lib/api.js';
import { h } from '../lib/dom.js';
import { icon } from '../lib/icons.js';
import { VirtualList } from './list.js';

const PAGE = 200;

/**
 * @template T
 * @typedef {object} TreeOptions
 * @property {string} label
 * @property {(parent: T | undefined, offset: number, limit: number) => Promise<Page<T>> | Page<T>} children
 *   The parent is undefined for the top.
 * @property {(item: T) => string} key Unique in the whole tree, and the same after a refresh.
 * @property {(item: T) => boolean} expandable
 * @property {(item: T) => import('../lib/dom.js').Child} render
 * @property {(item: T) => boolean} [startsOpen]
 * @property {(item: T) => unknown} [onSelect] The user moved to an item.
 * @property {(item: T) => unknown} [onActivate] Enter or a double click; by default, opens or closes.
 * @property {(item: T, anchor: import('./popover.js').Anchor) => unknown} [onMenu]
 */

/**
 * @template T
 * @typedef {{items: T[], total: number}} Page
 */

/**
 * The children of one item, as far as they have been fetched.
 * @template T
 * @typedef {object} Branch
 * @property {T | undefined} parent
 * @property {number} total
 * @property {Map<number, T>} items By position.
 * @property {Map<number, Branch<T>>} open By position.
 * @property {Map<number, Promise<void>>} pages
 * @property {Set<number>} drawn The pages drawn from, which a refresh fetches again.
 */

/**
 * @template T
 * @typedef {{branch: Branch<T>, position: number, depth: number, parentRow: number}} Place
 */

/**
 * @template T
 * @param {T | undefined} parent
 * @returns {Branch<T>}
 */
function newBranch(parent) {
  return { parent, total: 0, items: new Map(), open: new Map(), pages: new Map(), drawn: new Set() };
}

/**
 * @template T
 * @param {Branch<T>} branch
 * @param {number} [before] Counts only the rows above this position.
 * @returns {number}
 */
function rowCount(branch, before = branch.total) {
  let count = before;
  for (const [position, child] of branch.open) if (position < before) count += rowCount(child);
  return count;
}

/**
 * @template T
 * @param {Branch<T>} branch
 * @param {number} row Counted from the branch's first.
 * @returns {Place<T>}
 */
function locate(branch, row, depth = 0, parentRow = -1) {
  let nested = 0;
  for (const [position, child] of [...branch.open].sort(([a], [b]) => a - b)) {
    const own = position + nested;
    if (row <= own) break;
    const count = rowCount(child);
    if (row <= own + count) return locate(child, row - own - 1, depth + 1, parentRow + 1 + own);
    nested += count;
  }
  return { branch, position: row - nested, depth, parentRow };
}

/** @template T */
export class Tree {
  #options;
  #list;
  /** @type {Branch<T>} */
  #root = newBranch(/** @type {T | undefined} */ (undefined));
  /** @type {Map<string, boolean>} What has been opened or closed, by key. */
  #opened = new Map();
  /** @type {string | undefined} */
  #selectedKey;
  /** Changes to the branches take turns, so that a refresh cannot undo one. */
  #turn = Promise.resolve();

  /** @param {TreeOptions<T>} options Call `refresh` to fill the tree. */
  constructor(options) {
    this.#options = options;
    /** @type {(row: number, use: (item: T) => unknown) => Promise<unknown>} */
    const withItem = async (row, use) => {
      const { branch, position } = locate(this.#root, row);
      if (!branch.items.has(position)) await this.#fetch(branch, position);
      const item = branch.items.get(position);
      return item !== undefined && use(item);
    };
    this.#list = new VirtualList({
      label: options.label,
      role: 'tree',
      row: (row) => this.#row(row),
      onSelect: (row) => {
        this.#selectedKey = undefined;
        return withItem(row, (item) => {
          if (this.#list.index !== row) return;
          this.#selectedKey = options.key(item);
          options.onSelect?.(item);
        });
      },
      onActivate: (row) => withItem(row, (item) => (options.onActivate ? options.onActivate(item) : this.toggle(item))),
      onMenu: options.onMenu && ((row, anchor) => withItem(row, (item) => options.onMenu?.(item, anchor))),
    });
    this.element = this.#list.element;
    this.element.addEventListener('keydown', (event) => this.#sideways(event));
    this.element.addEventListener('click', (event) => {
      if (!(event.target instanceof Element) || !event.target.closest('.twisty')) return;
      void withItem(this.#list.indexAt(event), (item) => this.toggle(item));
    });
  }

  /** Fetches again what is in sight or open, keeping the scroll and the selection. */
  refresh = coalesce(() => this.#change(async () => {
    this.#root = await this.#load(undefined, this.#root);
  }));

  /** The number of rows. */
  get count() {
    return this.#list.count;
  }

  /** The selected item, if it has a row. */
  get selected() {
    return this.#selectedKey === undefined ? undefined : this.#find(this.#selectedKey)?.item;
  }

  /**
   * Marks an item, or none, as selected, without opening or scrolling.
   * @param {string | undefined} key
   */
  select(key) {
    this.#selectedKey = key;
    this.#list.index = -1;
    this.#draw();
  }

  /**
   * Opens the way to an item, selects it and scrolls to it. `onSelect` is not called.
   * @param {{key: string, index?: number}[]} steps From the top down to the item. An index among
   *   its siblings saves fetching those before it.
   */
  async reveal(steps) {
    const goal = steps.at(-1)?.key;
    await this.#change(async () => {
      let branch = this.#root;
      for (const { key, index } of steps) {
        const position = await this.#search(branch, key, index);
        if (position === undefined || key === goal) break;
        this.#opened.set(key, true);
        branch = await this.#open(branch, position);
      }
      this.#selectedKey = goal;
    });
    const found = goal === undefined ? undefined : this.#find(goal);
    this.#list.select(found?.row ?? -1);
    return found !== undefined;
  }

  /**
   * Opens or closes an item.
   * @param {T} item
   * @param {boolean} [open] By default, the opposite of what it is.
   */
  toggle(item, open = !this.#isOpen(item)) {
    const key = this.#options.key(item);
    this.#opened.set(key, open);
    return this.#change(async () => {
      const found = this.#find(key);
      if (found && this.#isOpen(found.item)) await this.#open(found.branch, found.position);
      else found?.branch.open.delete(found.position);
    });
  }

  /**
   * Lets a filter field steer the tree.
   * @param {KeyboardEvent} event
   */
  handleKey(event) {
    this.#list.handleKey(event);
  }

  /** @param {() => Promise<void>} change */
  #change(change) {
    const done = this.#turn.then(change).then(() => this.#draw());
    this.#turn = done.catch(() => undefined); // The caller hears of it through `done`.
    return done;
  }

  #draw() {
    if (this.#selectedKey !== undefined) this.#list.index = this.#find(this.#selectedKey)?.row ?? -1;
    this.#list.update(rowCount(this.#root));
  }

  /** @param {T} item */
  #isOpen(item) {
    const { expandable, key, startsOpen } = this.#options;
    return expandable(item) && (this.#opened.get(key(item)) ?? startsOpen?.(item) ?? false);
  }

  /**
   * @param {Branch<T>} branch
   * @param {number} position
   * @param {Branch<T>} [old] What `branch` replaces.
   */
  async #open(branch, position, old) {
    const item = /** @type {T} */ (branch.items.get(position));
    const { key } = this.#options;
    const before = [...(old?.open.values() ?? [])].find(({ parent }) => parent !== undefined && key(parent) === key(item));
    const child = branch.open.get(position) ?? (await this.#load(item, before));
    branch.open.set(position, child);
    return child;
  }

  /**
   * @param {T | undefined} parent
   * @param {Branch<T>} [old] What the new branch replaces.
   */
  async #load(parent, old) {
    const branch = newBranch(parent);
    const positions = [0, ...(old?.open.keys() ?? []), ...[...(old?.drawn ?? [])].slice(-3).map((page) => page * PAGE)];
    for (const [position, item] of old?.items ?? []) if (this.#options.key(item) === this.#selectedKey) positions.push(position);
    await Promise.all(positions.map((position) => this.#fetch(branch, position, old)));
    return branch;
  }

  /**
   * Fetches the page that holds `position`, once, and the branches that are open on it.
   * @param {Branch<T>} branch
   * @param {number} position
   * @param {Branch<T>} [old]
   * @returns {Promise<void>}
   */
  #fetch(branch, position, old) {
    const page = Math.floor(position / PAGE);
    const fetchPage = async () => {
      const { items, total } = await this.#options.children(branch.parent, page * PAGE, PAGE);
      branch.total = total;
      items.forEach((item, i) => branch.items.set(page * PAGE + i, item));
      await Promise.all(items.map((item, i) => this.#isOpen(item) && this.#open(branch, page * PAGE + i, old)));
    };
    const pending = branch.pages.get(page) ?? fetchPage();
    branch.pages.set(page, pending);
    return pending;
  }

  /**
   * @param {Branch<T>} branch
   * @param {string} key
   * @param {number} [hint]
   */
  async #search(branch, key, hint = 0) {
    const look = () => [...branch.items].find(([, item]) => this.#options.key(item) === key)?.[0];
    await this.#fetch(branch, hint);
    for (let position = 0; look() === undefined && position < branch.total; position += PAGE) {
      await this.#fetch(branch, position);
    }
    return look();
  }

  /**
   * @param {string} key
   * @returns {{branch: Branch<T>, position: number, item: T, row: number} | undefined}
   */
  #find(key, branch = this.#root) {
    for (const [position, item] of branch.items) {
      if (this.#options.key(item) === key) return { branch, position, item, row: rowCount(branch, position) };
    }
    for (const [position, child] of branch.open) {
      const found = this.#find(key, child);
      if (found) return { ...found, row: rowCount(branch, position) + 1 + found.row };
    }
    return undefined;
  }

  /** @param {number} row */
  #row(row) {
    const { branch, position, depth } = locate(this.#root, row);
    const page = Math.floor(position / PAGE);
    branch.drawn.delete(page);
    branch.drawn.add(page);
    const item = branch.items.get(position);
    if (item === undefined) {
      if (!branch.pages.has(page)) void this.#fetch(branch, position).then(() => this.#draw());
      return undefined;
    }
    const expandable = this.#options.expandable(item);
    return {
      content: [h('span', { class: expandable ? 'twisty' : 'leaf' }, expandable && icon('chevron-right')), [this.#options.render(item)].flat(2)],
      props: {
        'aria-level': depth + 1,
        'aria-posinset': position + 1,
        'aria-setsize': branch.total,
        'aria-expanded': expandable ? branch.open.has(position) : undefined,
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
    if ((!right && event.key !== 'ArrowLeft') || event.altKey || this.#list.index < 0) return;
    event.preventDefault();
    const { branch, position, parentRow } = locate(this.#root, this.#list.index);
    const item = branch.items.get(position);
    if (item === undefined) return;
    if (this.#options.expandable(item) && this.#isOpen(item) !== right) void this.toggle(item, right);
    else if (right && branch.open.get(position)?.total) this.#list.moveTo(this.#list.index + 1);
    else if (!right && parentRow >= 0) this.#list.moveTo(parentRow);
  }
}
