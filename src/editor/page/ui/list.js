// A list of any length that makes elements only for the rows in sight.

import { clamp, h, setProp, uniqueId } from '../lib/dom.js';

/** The same as `--row` in theme.css. */
export const ROW_HEIGHT = 24;
const SPARE_ROWS = 6;

/**
 * @typedef {object} Row
 * @property {import('../lib/dom.js').Child} content
 * @property {import('../lib/dom.js').Props} [props] Attributes of the row, such as `aria-level`.
 */

/**
 * @typedef {object} ListOptions
 * @property {string} label
 * @property {(index: number) => Row | undefined} row Undefined while it loads; call `update` then.
 * @property {'listbox' | 'tree'} [role]
 * @property {(index: number) => unknown} [onSelect] The user moved to a row.
 * @property {(index: number) => unknown} [onActivate] Enter, or a double click.
 * @property {(index: number, anchor: import('./popover.js').Anchor) => unknown} [onMenu]
 * @property {boolean} [activateOnClick] One click activates, as in a picker.
 */

export class VirtualList {
  count = 0;
  /** The selected row, or -1. */
  index = -1;
  #options;
  #id = uniqueId();
  #canvas = h('div', { class: 'list-rows', role: 'none' });
  /** @type {Map<number, HTMLElement>} */
  #rows = new Map();

  /** @param {ListOptions} options */
  constructor(options) {
    this.#options = options;
    this.element = h('div', {
      'id': this.#id,
      'class': 'list',
      'role': options.role ?? 'listbox',
      'aria-label': options.label,
      'tabindex': 0,
      'onscroll': () => this.#draw(false),
      'onkeydown': (event) => this.handleKey(event),
      'onclick': (event) => this.#click(event, options.activateOnClick ?? false),
      'ondblclick': (event) => !options.activateOnClick && this.#click(event, true),
      'oncontextmenu': (event) => this.#menu(event),
    }, this.#canvas);
    new ResizeObserver(() => this.#draw(false)).observe(this.element);
  }

  /**
   * Asks for the rows in sight again. One that looks the same keeps its element, and its listeners.
   * @param {number} [count]
   */
  update(count = this.count) {
    this.count = count;
    if (this.index >= count) this.index = -1;
    this.#canvas.style.height = `${count * ROW_HEIGHT}px`;
    this.#draw(true);
  }

  /**
   * Selects a row, or none with -1, and scrolls to it. `onSelect` is not called.
   * @param {number} index
   */
  select(index) {
    this.index = index;
    const { scrollTop, clientHeight } = this.element;
    const top = index * ROW_HEIGHT;
    if (index >= 0) this.element.scrollTop = Math.min(top, Math.max(scrollTop, top + ROW_HEIGHT - clientHeight));
    this.#draw(false);
  }

  /**
   * Selects a row as the user would.
   * @param {number} index
   */
  moveTo(index) {
    if (this.count === 0) return;
    this.select(clamp(index, 0, this.count - 1));
    this.#options.onSelect?.(this.index);
  }

  /** The id of the selected row, for the `aria-activedescendant` of a field that steers the list. */
  get activeId() {
    return this.#rows.get(this.index)?.id;
  }

  /**
   * Acts on the arrows, the page keys and Enter. A filter field may pass its keys here.
   * @param {KeyboardEvent} event
   */
  handleKey(event) {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const page = Math.max(1, Math.floor(this.element.clientHeight / ROW_HEIGHT) - 1);
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page }[event.key];
    const end = event.target === this.element ? { Home: 0, End: this.count - 1 }[event.key] : undefined;
    if (step !== undefined) this.moveTo(this.index + step);
    else if (end !== undefined) this.moveTo(end);
    else if (event.key === 'Enter' && this.index >= 0) this.#options.onActivate?.(this.index);
    else return;
    event.preventDefault();
  }

  /**
   * The row under a mouse event, or -1.
   * @param {Event} event
   */
  indexAt({ target }) {
    for (const [index, row] of this.#rows) if (target instanceof Node && row.contains(target)) return index;
    return -1;
  }

  /**
   * @param {MouseEvent} event
   * @param {boolean} activate
   */
  #click(event, activate) {
    const index = this.indexAt(event);
    if (index < 0 || (event.target instanceof Element && event.target.closest('button, .twisty'))) return;
    if (event.type === 'click') this.moveTo(index);
    if (activate) this.#options.onActivate?.(index);
  }

  /** @param {MouseEvent} event */
  #menu(event) {
    const byKey = event.button !== 2 && event.target === this.element;
    const index = byKey ? this.index : this.indexAt(event);
    if (!this.#options.onMenu || index < 0) return;
    event.preventDefault();
    this.moveTo(index);
    this.#options.onMenu(index, byKey ? (this.#rows.get(index) ?? this.element) : event);
  }

  /** @param {boolean} stale Whether the rows that exist may have changed. */
  #draw(stale) {
    const { scrollTop, clientHeight } = this.element;
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const end = Math.min(this.count, Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS);
    for (const [index, row] of this.#rows) {
      if (index >= first && index < end) continue;
      row.remove();
      this.#rows.delete(index);
    }
    /** @type {HTMLElement | undefined} */
    let above;
    for (let index = first; index < end; index++) {
      let row = this.#rows.get(index);
      row?.setAttribute('aria-selected', String(index === this.index));
      const fresh = row && !stale ? row : this.#makeRow(index);
      if (!row?.isEqualNode(fresh)) {
        row?.remove();
        row = fresh;
        this.#rows.set(index, row);
        if (above) above.after(row);
        else this.#canvas.prepend(row);
      }
      above = row;
    }
    setProp(this.element, 'aria-activedescendant', this.activeId);
  }

  /** @param {number} index */
  #makeRow(index) {
    const row = this.#options.row(index);
    const element = h('div', {
      'id': `${this.#id}-${index}`,
      'role': this.#options.role === 'tree' ? 'treeitem' : 'option',
      'aria-posinset': index + 1,
      'aria-setsize': this.count,
      'aria-busy': row ? undefined : true,
      'aria-selected': index === this.index,
      ...row?.props,
      'class': ['row', row?.props?.['class']].flat(),
    }, row?.content);
    element.style.top = `${index * ROW_HEIGHT}px`;
    return element;
  }
}
