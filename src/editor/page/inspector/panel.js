import { addCommand } from '../lib/commands.js';
import { fill, h } from '../lib/dom.js';
import { icon, kindIcon } from '../lib/icons.js';
import { connection, revision, select, selection, subjectKey } from '../lib/store.js';
import { panelShown, showPanel } from '../shell/layout.js';
import { emptyState, iconButton, searchBox } from '../ui/controls.js';
import { bindKeys } from './keys.js';
import { lineage, within } from './paths.js';
import { View } from './view.js';

/** @typedef {import('../lib/store.js').Selection} Selection */

const LIVE_MS = 250;
/** How many subjects keep what is open in them, and how many steps back there are. */
const REMEMBERED = 40;

/**
 * The child that a selection lies in. It goes at the top, so that a deep node is not lost in the indents.
 * @param {string} path
 */
const rootFor = (path) => lineage(path).at(-1)?.path ?? '';

/**
 * The selection of the child at `path`, above or below the one at the top now.
 * @param {import('./sheet.js').Sheet} sheet
 * @param {string} path
 * @returns {Selection}
 */
function selectionAt({ subject, root, node }, path) {
  const up = lineage(root).length - lineage(path).length;
  const above =
    node && within(root, path)
      ? node
          .split('/')
          .slice(0, -up || undefined)
          .join('/')
      : '';
  return { subject, path, node: above || undefined };
}

/** @param {View} view */
function heading({ sheet, enter }) {
  const { subject, root, form } = sheet;
  const crumbs = [{ key: subject.name, path: '' }, ...lineage(root)].map(({ key, path }) =>
    path === root
      ? h('h2', null, key)
      : [h('button', { type: 'button', class: 'link', onclick: () => enter(path) }, key), icon('chevron-right')],
  );
  const owner = subject.owner && `, local to ${subject.owner.name}`;
  const file = form && form.file !== subject.name && ` in ${form.file}`;
  return [
    kindIcon(form?.kind ?? subject.kind),
    h('nav', { 'class': 'inspector-crumbs', 'aria-label': 'Path' }, crumbs),
    h('p', { class: 'faint clip' }, root ? form?.kind : subject.kind, owner, file),
    !root && form?.doc && h('p', { class: 'muted' }, form.doc),
    form?.readOnly && h('p', { class: 'inspector-locked' }, icon('lock'), `Read-only: ${form.readOnly}`),
  ];
}

class Inspector {
  /** The latest last. @type {Map<string, View>} */
  #views = new Map();
  /** @type {WeakMap<View, {root: string, top: number}>} */
  #scrolls = new WeakMap();
  /** @type {Selection[]} */
  #trail = [];
  /** @type {View | undefined} */
  view;
  #headed = '';
  #head = h('header', { class: 'inspector-head' });
  #content = h('div', { class: 'scroll inspector-content' });
  #nothing = emptyState('search', 'No field has that name', 'Open a reference to look deeper inside it.');
  filter = searchBox('Filter fields', () => this.#refilter());
  #back = iconButton('arrow-left', 'Back', () => this.back());
  #bar = h(
    'div',
    { class: 'bar' },
    this.#back,
    this.filter.element,
    iconButton('collapse', 'Close all', () => this.#closeAll()),
  );

  /** @param {HTMLElement} element */
  constructor(element) {
    element.append(this.#head, this.#bar, this.#content);
    this.#content.addEventListener('scroll', () => {
      if (this.view?.element.isConnected)
        this.#scrolls.set(this.view, { root: this.view.sheet.root, top: this.#content.scrollTop });
    });
  }

  /** @param {Selection} selected */
  show(selected) {
    const { subject, path = '', node } = selected;
    if (subject) this.#trail = [...this.#trail.slice(-REMEMBERED), selected];
    this.#back.ariaDisabled = String(this.#trail.length < 2);
    this.view = subject && subject.kind !== 'file' ? this.#viewOf(subject) : undefined;
    if (!this.view) return this.#showNothing(selected);
    // Nothing can be typed into the last subject's rows while this one's are on their way.
    if (!this.view.element.isConnected) this.#content.inert = true;
    this.filter.input.value = '';
    Object.assign(this.view.sheet, { root: rootFor(path), node, filter: '' });
    this.view.reveal(path);
  }

  back() {
    if (this.#trail.length > 1) select(this.#trail.splice(-2)[0]);
  }

  /** Has the expressions that are in sight ask for their values. */
  poll() {
    const sight = this.#content.getBoundingClientRect();
    for (const line of this.#content.querySelectorAll('.field-line:has(.field-expression)')) {
      const { top, bottom } = line.getBoundingClientRect();
      if (bottom > sight.top && top < sight.bottom) this.view?.rowAt(line)?.slot.poll?.();
    }
  }

  /** @param {import('./types.js').Subject} subject */
  #viewOf(subject) {
    const key = subjectKey(subject);
    /** @type {View} */
    const view =
      this.#views.get(key) ??
      new View(
        subject,
        (loaded) => this.#loaded(loaded),
        (path) => select(selectionAt(view.sheet, path)),
      );
    this.#views.delete(key);
    this.#views.set(key, view);
    for (const old of [...this.#views.keys()].slice(0, -REMEMBERED)) this.#views.delete(old);
    return view;
  }

  /** @param {Selection} selected */
  #showNothing({ subject, node }) {
    this.#head.hidden = this.#bar.hidden = true;
    this.#content.inert = false;
    let state = emptyState(
      'config',
      'Nothing is selected',
      'Choose a config in Project, or click something in the picture.',
    );
    if (subject)
      state = emptyState('file', subject.name, 'A file has no fields. Its settings are in the config that uses it.');
    else if (node !== undefined)
      state = emptyState('node', 'No config defines this node', 'Its values are under Live.');
    fill(this.#content, state);
  }

  /** @param {View} view */
  #loaded(view) {
    if (view !== this.view) return;
    const { form, failure, root, subject, filter } = view.sheet;
    const headed = JSON.stringify([subject, root, form?.file, form?.doc, form?.readOnly]);
    if (headed !== this.#headed) fill(this.#head, ...heading(view));
    this.#head.hidden = this.#bar.hidden = this.#content.inert = false;
    view.render();
    if (!form) fill(this.#content, emptyState('warning', 'It cannot be shown', failure));
    else if (!view.element.isConnected) fill(this.#content, view.element, this.#nothing);
    this.#nothing.hidden = !filter || view.rows.size > 0;
    const scroll = this.#scrolls.get(view);
    if (headed !== this.#headed) this.#content.scrollTop = scroll?.root === root ? scroll.top : 0;
    this.#headed = headed;
    view.showWanted();
    this.poll();
  }

  #refilter() {
    if (!this.view) return;
    this.view.sheet.filter = this.filter.input.value.trim().toLowerCase();
    this.view.sheet.reload();
  }

  #closeAll() {
    this.view?.sheet.open.clear();
    this.view?.render();
  }
}

/** @param {HTMLElement} element */
export function mount(element) {
  const inspector = new Inspector(element);
  const shown = panelShown('inspector');
  const reload = () => shown.value && inspector.view?.sheet.reload();
  revision.subscribe(reload);
  shown.subscribe(reload);
  selection.subscribe((selected) => inspector.show(selected));
  setInterval(() => shown.value && connection.value === 'open' && inspector.poll(), LIVE_MS);

  bindKeys(element, () => inspector.view);
  addCommand({
    id: 'inspector.filter',
    title: 'Filter the fields',
    group: 'Inspector',
    keys: 'Ctrl+F',
    within: element,
    run() {
      showPanel('inspector');
      inspector.filter.input.select();
    },
  });
}
