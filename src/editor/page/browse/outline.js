// The listing as a tree: the settings, each kind's configs by folder, and the files by folder.

import { subjectKey } from '../lib/store.js';
import { byName, isResource, kindOfAsset, matcher } from './listing.js';

/** @import { Subject } from '../lib/store.js' */
/** @import { Config, Listing } from './listing.js' */

/**
 * @typedef {object} Item
 * @property {string} key
 * @property {string} label
 * @property {string} icon
 * @property {Item[]} children
 * @property {Item} [parent]
 * @property {Subject} [subject] None for a folder or a heading.
 * @property {string} [file] That holds the subject.
 * @property {string} [readOnly] Why it is.
 * @property {string} [doc]
 * @property {string} [kind] Of what a heading or a folder of configs holds.
 * @property {string} [folder] What the names in a folder start with.
 * @property {number} [count] Of what is under a heading.
 */

/** The kinds that most work starts from come first, and the rest by name. */
const FIRST_KINDS = ['scene', 'actor', 'model', 'material', 'texture'];

/** Ends the search for the owners of local configs that are named after one another. */
const DEEPEST_LOCAL = 32;

export class Outline {
  /** @type {Item} */
  root = { key: '', label: '', icon: '', children: [] };
  /** @type {Map<string, Item>} By subjectKey. */
  #subjects = new Map();
  /** @type {Map<string, Item>} */
  #folders = new Map();
  /** @type {WeakSet<Item>} */
  #sorted = new WeakSet([this.root]);
  /** @type {Map<string, string | undefined>} */
  #readOnly;

  /**
   * @param {Listing} listing
   * @param {string} filter
   */
  constructor(listing, filter) {
    const matches = matcher(filter);
    this.#readOnly = new Map(listing.files.map((file) => [file.name, file.read_only]));
    this.root.key = filter.trim() && 'filtered'; // What is closed in the whole tree is open in this one.
    if (matches('keel.yaml settings')) {
      this.#add(this.root, 'keel.yaml', 'settings', { kind: 'settings', name: 'keel.yaml' }, 'keel.yaml');
    }
    this.#addConfigs(listing, matches);
    this.#addFiles(listing, matches);
    this.root.children = this.root.children.filter((item) => item.count !== 0);
  }

  /**
   * Folders first. Only what is opened is ever sorted.
   * @param {Item} item
   */
  childrenOf(item = this.root) {
    if (!this.#sorted.has(item)) {
      item.children.sort((a, b) => Number(!b.subject) - Number(!a.subject) || byName(a.label, b.label));
      this.#sorted.add(item);
    }
    return item.children;
  }

  /** @param {Subject | undefined} subject */
  find(subject) {
    return this.#subjects.get(subjectKey(subject));
  }

  /**
   * The keys on the way down to an item, for `Tree.reveal`.
   * @param {Item} item
   * @returns {string[]}
   */
  keysTo(item) {
    return item.parent ? [...this.keysTo(item.parent), item.key] : [];
  }

  /**
   * @param {Listing} listing
   * @param {(text: string) => boolean} matches
   */
  #addConfigs({ kinds, configs }, matches) {
    const rank = (/** @type {string} */ name) => (FIRST_KINDS.includes(name) ? FIRST_KINDS.indexOf(name) : FIRST_KINDS.length);
    const headings = new Map([...kinds]
      .sort((a, b) => rank(a.name) - rank(b.name) || byName(a.name, b.name))
      .map(({ name, doc }) => [name, this.#child(this.root, `kind ${name}`, { label: name, icon: name, kind: name, doc, count: 0 })]));
    /** @type {Map<string, Config> | undefined} */
    let owners;
    const ownerOf = (/** @type {Subject} */ owner) => {
      // Global configs come last, and so win over local ones of their names.
      owners ??= new Map([...configs.filter((each) => each.owner), ...configs.filter((each) => !each.owner)]
        .map((each) => [subjectKey({ kind: each.kind, name: each.name }), each]));
      return owners.get(subjectKey(owner));
    };
    /** @type {(config: Config, depth: number) => Item | undefined} */
    const place = (config, depth) => {
      const known = this.find(config);
      if (known || depth > DEEPEST_LOCAL) return known;
      const owner = config.owner && ownerOf(config.owner);
      const top = owner ? place(owner, depth + 1) : headings.get(config.kind);
      return top && this.#addConfig(top, config);
    };
    for (const config of configs) if (matches(`${config.kind} ${config.name}`)) place(config, 0);
  }

  /**
   * @param {Item} top Its kind's heading, or its owner.
   * @param {Config} config
   */
  #addConfig(top, config) {
    const { kind, name, owner, file, doc } = config;
    const [parent, label] = owner || isResource(config) ? [top, name] : this.#folderOf(top, name);
    if (top.count !== undefined) top.count++;
    return Object.assign(this.#add(parent, label, kind, { kind, name, owner }, file), { doc });
  }

  /**
   * @param {Listing} listing
   * @param {(text: string) => boolean} matches
   */
  #addFiles({ configs, files }, matches) {
    const resources = new Map(configs.filter(isResource).map((config) => [config.name, config]));
    const shown = files.filter(({ name }) => name !== 'keel.yaml' && matches(`file ${name}`));
    const heading = this.#child(this.root, 'files', { label: 'files', icon: 'folder', count: shown.length });
    for (const { name } of shown) {
      const kind = resources.get(name)?.kind;
      const [parent, label] = this.#folderOf(heading, name);
      this.#add(parent, label, kind ?? kindOfAsset(name) ?? 'file', { kind: kind ?? 'file', name }, name);
    }
  }

  /**
   * Makes the folders of a name, and gives the innermost with the rest of the name.
   * @param {Item} top
   * @param {string} name
   * @returns {[Item, string]}
   */
  #folderOf(top, name) {
    const parts = name.split('/');
    if (parts.includes('')) return [top, name];
    let parent = top;
    for (const label of parts.slice(0, -1)) {
      const folder = `${parent.folder ?? ''}${label}/`;
      const id = `${top.key} ${folder}`;
      parent = this.#folders.get(id) ?? this.#child(parent, `folder ${label}`, { label, icon: 'folder', kind: top.kind, folder });
      this.#folders.set(id, parent);
    }
    return [parent, parts.at(-1) ?? name];
  }

  /**
   * @param {Item} parent
   * @param {string} label
   * @param {string} icon
   * @param {Subject} subject
   * @param {string} file
   */
  #add(parent, label, icon, subject, file) {
    const id = subjectKey(subject);
    const item = this.#child(parent, id, { label, icon, subject, file, readOnly: this.#readOnly.get(file) });
    if (!this.#subjects.has(id)) this.#subjects.set(id, item);
    return item;
  }

  /**
   * @param {Item} parent
   * @param {string} id
   * @param {Omit<Item, 'key' | 'children'>} fields
   * @returns {Item}
   */
  #child(parent, id, fields) {
    const item = { key: `${parent.key}\n${id}`, parent, children: [], ...fields };
    parent.children.push(item);
    return item;
  }
}
