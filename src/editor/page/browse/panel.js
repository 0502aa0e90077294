// The Project panel: a filterable tree of configs and files.

import { addCommand, findCommand, isEnabled, keysOf } from '../lib/commands.js';
import { h } from '../lib/dom.js';
import { icon, kindIcon } from '../lib/icons.js';
import { revision, sameSubject, select, selection } from '../lib/store.js';
import { panelShown, showPanel } from '../shell/layout.js';
import { commandButton, emptyState, iconButton, searchBox } from '../ui/controls.js';
import { openMenu } from '../ui/menu.js';
import { Tree } from '../ui/tree.js';
import { derive, duplicate, newConfig, remove, rename } from './actions.js';
import { findKind, kindOfAsset, listing, refreshListing, stamp } from './listing.js';
import { Outline } from './outline.js';
import { UsesPane } from './uses.js';

/** @import { Subject } from '../lib/store.js' */
/** @import { Item } from './outline.js' */

/** A drag changes the revision many times a second, and the list is fetched once it rests. */
const REST_MS = 200;

/** A heading over more than this starts closed. */
const FEW = 40;

/** @param {Item} item */
function renderItem({ label, icon: name, subject, file, doc, count, readOnly }) {
  const tip = [doc, subject && file !== subject.name && file, readOnly && `Read-only: ${readOnly}`].filter(Boolean).join('\n');
  return [
    kindIcon(name),
    h('span', { 'class': ['grow clip', count !== undefined && 'browse-heading'], 'data-tip': tip || undefined }, label),
    subject?.owner && h('span', { 'class': 'browse-note', 'aria-hidden': true }, `local ${subject.kind}`),
    readOnly && h('span', { class: 'browse-note' }, icon('lock')),
    count !== undefined && h('span', { 'class': 'browse-note', 'aria-hidden': true }, count.toLocaleString()),
  ];
}

/**
 * Whether it is the heading of a kind with few configs, or a folder under one.
 * @param {Item} item
 * @returns {boolean}
 */
function isAmongFew({ kind, count, parent }) {
  if (kind === undefined) return false;
  return count === undefined ? parent !== undefined && isAmongFew(parent) : count <= FEW;
}

/** @param {Subject} subject */
function isConfig({ kind }) {
  return kind !== 'file' && kind !== 'settings';
}

class ProjectPanel {
  #whole = new Outline({ stamp: '', kinds: [], configs: [], files: [] }, '');
  /** As far as the filter lets it through. */
  #outline = this.#whole;
  #search = searchBox('Filter', () => this.#rebuild());
  #none = emptyState('search', 'Nothing matches', 'The filter looks at names and kinds, as in “material wood”.');
  /** @type {Tree<Item>} */
  #tree = new Tree({
    label: 'Project',
    children: (parent) => this.#outline.childrenOf(parent),
    key: (item) => item.key,
    expandable: (item) => item.children.length > 0,
    startsOpen: (item) => this.#filter() !== '' || isAmongFew(item),
    render: renderItem,
    onSelect: ({ subject }) => subject && select({ subject }),
    onActivate: (item) => (item.subject ? showPanel('inspector', { focus: true }) : this.#tree.toggle(item)),
    onMenu: (item, anchor) => this.#openMenu(anchor),
  });
  #uses = new UsesPane(this.#tree.element);
  /** @type {{id: string, label: string, icon: string}[]} */
  #actions = [];
  #timer = 0;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#addCommands(element);
    const more = iconButton('more', 'Actions', () => this.#openMenu(more), { 'aria-haspopup': 'menu' });
    element.append(h('div', { class: 'bar' }, this.#search.element, commandButton('plus', 'project.new'), more),
      this.#tree.element, this.#none, this.#uses.element);
    this.#none.hidden = true;
    this.#search.input.addEventListener('keydown', (event) => this.#tree.handleKey(event));
    stamp.subscribe(() => {
      this.#whole = new Outline(listing(), '');
      this.#rebuild();
    });
    selection.subscribe(() => this.#follow());
    revision.subscribe(() => this.#refreshSoon());
    panelShown('project').subscribe(() => this.#refreshSoon());
    addEventListener('focus', () => this.#refreshSoon()); // Files may have been added meanwhile.
  }

  #filter() {
    return this.#search.input.value.trim();
  }

  #refreshSoon() {
    clearTimeout(this.#timer);
    if (!panelShown('project').value) return;
    this.#timer = window.setTimeout(() => Promise.all([refreshListing(), this.#uses.refresh()]), REST_MS);
  }

  #rebuild() {
    const before = this.#outline;
    this.#outline = this.#filter() ? new Outline(listing(), this.#filter()) : this.#whole;
    const empty = this.#outline.root.children.length === 0;
    this.#none.hidden = !empty;
    this.#tree.element.hidden = empty;
    this.#tree.refresh();
    const isNews = !before.find(selection.value.subject) || before.root.key !== this.#outline.root.key;
    if (isNews) this.#follow();
  }

  /** Shows the selection in the tree, unless it was made there. */
  #follow() {
    const { subject } = selection.value;
    if (subject && sameSubject(this.#tree.selected?.subject, subject)) return;
    const item = this.#outline.find(subject);
    this.#tree.reveal(item ? this.#outline.keysTo(item) : []);
  }

  /** What commands act on: the tree's row, or else a selection that the filter hides. */
  #target() {
    return this.#tree.selected ?? this.#whole.find(selection.value.subject);
  }

  /** @param {HTMLElement} element */
  #addCommands(element) {
    addCommand({ id: 'project.new', title: 'New config…', group: 'Project', keys: 'Alt+N', run: () => this.#create() });
    addCommand({
      id: 'project.filter', title: 'Filter the project', group: 'Project', keys: 'Ctrl+F', within: element,
      run: () => {
        showPanel('project');
        this.#search.input.select();
      },
    });
    /** @type {(subject: Subject, item: Item) => boolean} */
    const changeable = (subject, item) => subject.kind !== 'settings' && !item.readOnly;
    this.#addAction('local', 'New local config…', 'plus', undefined,
      (subject, item) => changeable(subject, item) && findKind(subject.kind)?.has_locals === true,
      (owner) => newConfig({ kind: 'material', owner, title: 'New local config' }));
    this.#addAction('derive', 'Derive…', 'derive', 'Ctrl+E', (subject) => isConfig(subject) || kindOfAsset(subject.name) !== undefined, derive);
    this.#addAction('duplicate', 'Duplicate…', 'copy', 'Ctrl+D', isConfig, duplicate);
    this.#addAction('rename', 'Rename…', 'edit', 'F2', changeable, rename);
    this.#addAction('uses', 'Find uses', 'search', 'Ctrl+U', (subject) => subject.kind !== 'settings', (subject) => {
      showPanel('project');
      return this.#uses.show(subject);
    });
    this.#addAction('delete', 'Delete…', 'trash', 'Delete', changeable, remove);
  }

  /**
   * A command on the selected config or file, which is also in its menu.
   * @param {string} name
   * @param {string} label
   * @param {string} iconName
   * @param {string | undefined} keys
   * @param {(subject: Subject, item: Item) => boolean} fits
   * @param {(subject: Subject) => unknown} run
   */
  #addAction(name, label, iconName, keys, fits, run) {
    const id = `project.${name}`;
    const subject = () => {
      const item = this.#target();
      return item?.subject && fits(item.subject, item) ? item.subject : undefined;
    };
    addCommand({
      id, keys, title: label, group: 'Project', within: this.#tree.element,
      enabled: () => subject() !== undefined,
      run: () => run(/** @type {Subject} */ (subject())),
    });
    this.#actions.push({ id, label, icon: iconName });
  }

  /** Starts from the kind and the folder that the tree is at. */
  #create() {
    const item = this.#tree.selected;
    const group = item?.subject ? item.parent : item;
    return newConfig({ kind: group?.kind, name: group?.kind && group.folder });
  }

  /** @param {import('../ui/popover.js').Anchor} anchor */
  #openMenu(anchor) {
    const name = this.#target()?.subject?.name;
    const entries = this.#actions.map(({ id, label, icon: iconName }) => {
      const command = findCommand(id);
      if (!command || (id === 'project.local' && !isEnabled(command))) return undefined;
      return { label, icon: iconName, keys: keysOf(command)[0], disabled: !isEnabled(command), danger: id === 'project.delete', run: command.run };
    });
    openMenu(anchor, [
      { label: 'New config…', icon: 'plus', keys: 'Alt+N', run: () => this.#create() },
      ...entries.slice(0, 3), '-',
      ...entries.slice(3, -1),
      { label: 'Copy name', icon: 'copy', disabled: !name, run: () => navigator.clipboard.writeText(name ?? '') }, '-',
      entries.at(-1),
    ]);
  }
}

/** @param {HTMLElement} element */
export async function mount(element) {
  await refreshListing();
  return new ProjectPanel(element);
}
