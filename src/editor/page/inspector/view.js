// Turns a sheet into rows. Elements are kept from one update to the next, and so is the focus.

import { h } from '../lib/dom.js';
import { icon } from '../lib/icons.js';
import { openMenu } from '../ui/menu.js';
import { addPart, isSpare, STARTING_VALUES } from './add.js';
import { editParameter } from './declare.js';
import { joinKey, steps, within } from './paths.js';
import { Row } from './row.js';
import { canOpen, PAGE, rowsOf, Sheet } from './sheet.js';

/** @typedef {import('./types.js').Field} Field */

/**
 * Gives an element these children, and moves none that is already in its place.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
function arrange(parent, children) {
  const wanted = new Set(/** @type {Element[]} */ (children));
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/**
 * @param {Field} field
 * @param {string} filter In lower case.
 */
const isNamed = (field, filter) => field.key.toLowerCase().replaceAll('_', ' ').includes(filter.replaceAll('_', ' '));

/**
 * @param {Field} field
 * @param {string} filter
 * @returns {boolean}
 */
const holdsMatch = (field, filter) => rowsOf(field).some((row) => isNamed(row, filter) || holdsMatch(row, filter));

/**
 * The row for what a config uses.
 * @param {Field} form
 * @returns {Field}
 */
function baseOf(form) {
  const doc = 'The config whose values it starts from.';
  return { ...form, key: 'Based on', doc, origin: form.useOrigin ?? { from: 'default' }, resettable: false };
}

export class View {
  element = h('div', { class: 'fields' });
  /** By path. @type {Map<string, Row>} */
  rows = new Map();
  /** Headings and buttons between the rows, by a key of their own. @type {Map<string, HTMLElement>} */
  #extras = new Map();
  /** The keys of both that the present update has used. @type {Set<string>} */
  #used = new Set();
  /** @type {{path: string, focus: boolean} | undefined} */
  #wanted;

  /**
   * @param {import('./types.js').Subject} subject
   * @param {(view: View) => void} onLoad
   * @param {(path: string) => void} enter Puts the field at a path at the top.
   */
  constructor(subject, onLoad, enter) {
    this.sheet = new Sheet(subject, () => onLoad(this));
    this.enter = enter;
  }

  /**
   * @param {string} path
   * @param {boolean} open
   */
  setOpen(path, open) {
    if (open) this.sheet.open.set(path, 1);
    else this.sheet.open.delete(path);
    if (open) this.sheet.reload();
    else this.render();
  }

  /**
   * Opens the way to a field, and scrolls to it.
   * @param {string} path
   * @param {boolean} [focus]
   */
  reveal(path, focus = false) {
    if (!within(path, this.sheet.root)) this.enter('');
    this.sheet.openTo(path);
    this.#wanted = { path, focus };
    this.sheet.reload();
  }

  /**
   * @param {Element} anchor
   * @param {(value: import('./types.js').Value) => unknown} take
   */
  chooseType(anchor, take) {
    openMenu(
      anchor,
      Object.entries(STARTING_VALUES).map(([label, value]) => ({ label, run: () => take(value) })),
      'Types',
    );
  }

  /**
   * The row that an element is part of.
   * @param {EventTarget | null} target
   */
  rowAt(target) {
    const path = target instanceof Element ? target.closest('.field-line')?.getAttribute('data-path') : null;
    return typeof path === 'string' ? this.rows.get(path) : undefined;
  }

  /**
   * The row of a path, or of the nearest field round it.
   * @param {string} path
   */
  #nearest(path) {
    return steps(path)
      .map((step) => this.rows.get(step.path))
      .findLast(Boolean);
  }

  render() {
    const { form, filter } = this.sheet;
    const focused = document.activeElement;
    const focusedRow = this.rowAt(focused);
    this.#used.clear();
    const base = form?.type === 'config' && !filter ? [this.#row(baseOf(form), undefined, '')] : [];
    arrange(this.element, form ? [...base, ...this.#inside(form, filter)] : []);
    for (const kept of [this.rows, this.#extras]) {
      for (const key of kept.keys()) if (!this.#used.has(key)) kept.delete(key);
    }
    if (focusedRow && (document.activeElement !== focused || !focused?.checkVisibility())) {
      if (!this.rowAt(document.activeElement) || document.activeElement === focused)
        this.#nearest(focusedRow.field.path)?.focus();
    }
  }

  /** Finishes a `reveal`, once the rows are in the page. */
  showWanted() {
    const wanted = this.#wanted;
    this.#wanted = undefined;
    const row = wanted && wanted.path !== this.sheet.root && this.#nearest(wanted.path);
    if (!row) return;
    row.line.scrollIntoView({ block: 'nearest' });
    row.line.animate({ backgroundColor: ['var(--bg-selected)', 'transparent'] }, { duration: 1200, easing: 'ease-in' });
    // On a slow machine, the user may have gone on to something else.
    if (wanted.focus && !document.activeElement?.closest('.popover, dialog[open], [data-typed]')) row.focus();
  }

  /**
   * @param {Field} field
   * @param {Field | undefined} parent
   * @param {string} filter
   */
  #row(field, parent, filter) {
    const row = this.rows.get(field.path) ?? new Row(this, field, parent);
    this.rows.set(field.path, row);
    this.#used.add(field.path);
    const found = Boolean(filter) && holdsMatch(field, filter);
    const open = parent !== undefined && canOpen(field) && (found || this.sheet.open.has(field.path));
    row.update(field, parent, open);
    arrange(row.body, open ? this.#inside(field, found ? filter : '') : []);
    return row.element;
  }

  /**
   * @param {Field} field
   * @param {string} filter
   * @returns {HTMLElement[]}
   */
  #inside(field, filter) {
    /** @param {Field[]} fields */
    const rows = (fields) =>
      fields
        .filter((each) => !filter || isNamed(each, filter) || holdsMatch(each, filter))
        .slice(0, filter ? PAGE : undefined)
        .map((each) => this.#row(each, field, filter));
    const all = field.fields ?? [];
    if (filter) return rows(rowsOf(field));

    // An actor's own parts come before the long list of what hangs from it.
    const last = field.item ? [] : all.filter((each) => each.key === 'children');
    const spare = all.filter((each) => isSpare(each, field));
    const shown = all.filter((each) => !last.includes(each) && !spare.includes(each));
    const parameters = rows(field.parameters ?? []);
    const headed = field.type === 'config' && field.path === this.sheet.root && this.sheet.subject.kind !== 'settings';
    return [
      ...(headed ? [this.#parametersHeading(field.path), ...parameters, this.#heading('Fields')] : parameters),
      ...rows([...shown, ...last]),
      ...this.#footer(field, spare.length > 0),
    ];
  }

  /**
   * @param {string} key
   * @param {() => HTMLElement} make
   */
  #extra(key, make) {
    const element = this.#extras.get(key) ?? make();
    this.#extras.set(key, element);
    this.#used.add(key);
    return element;
  }

  /** @param {string} title */
  #heading(title) {
    return this.#extra(`\n${title}`, () => h('div', { class: 'field-heading' }, h('h3', { class: 'grow' }, title)));
  }

  /** @param {string} path */
  #parametersHeading(path) {
    const heading = this.#heading('Parameters');
    const adder = this.#action(path, 'plus', 'Add parameter', () => editParameter(this.sheet, path));
    arrange(heading, [
      /** @type {HTMLElement} */ (heading.firstElementChild),
      ...(this.sheet.form?.readOnly ? [] : [adder]),
    ]);
    return heading;
  }

  /**
   * @param {string} path
   * @param {string} mark
   * @param {string} label
   * @param {(anchor: Element) => unknown} run
   */
  #action(path, mark, label, run) {
    const action = this.#extra(`${path}\n${label}`, () =>
      h('button', { type: 'button', class: 'field-action' }, icon(mark), label),
    );
    action.onclick = () => run(action);
    return action;
  }

  /**
   * @param {Field} field
   * @param {boolean} hasSpare
   */
  #footer(field, hasSpare) {
    const { path, fields, count = 0, removed = [] } = field;
    const { sheet } = this;
    const actions = [];
    if (field.item && fields && fields.length < count) {
      actions.push(this.#action(path, 'more', `Show more of ${count}`, () => sheet.showMore(path)));
    }
    if (sheet.form?.readOnly) return actions;
    for (const key of removed) {
      const restore = () => this.rows.get(path)?.edit('form/reset', { path: joinKey(path, key) });
      actions.push(this.#action(path, 'reset', `Restore ${key}`, restore));
    }
    if (hasSpare) actions.push(this.#action(path, 'plus', 'Add part', (anchor) => addPart(this, field, anchor)));
    return actions;
  }
}
