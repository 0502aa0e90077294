// Popovers that choose a config or a file. Each gives its name, or undefined if it is dismissed.

import { h, setProp } from '../lib/dom.js';
import { kindIcon } from '../lib/icons.js';
import { sameSubject } from '../lib/store.js';
import { emptyState, searchBox } from '../ui/controls.js';
import { VirtualList } from '../ui/list.js';
import { openPopover } from '../ui/popover.js';
import {
  byName, extensionsOf, findKind, hasExtension, isResource, isYaml, kindOfAsset, listing, matcher, refreshListing,
} from './listing.js';

/** @import { Subject } from '../lib/store.js' */
/** @import { Anchor } from '../ui/popover.js' */
/** @typedef {{name: string, icon: string, note?: string, doc?: string}} Option */

/**
 * Offers what a `use` of this kind can name when it is written in `from`: local configs, global
 * ones, resource configs and assets.
 * @param {Anchor} anchor
 * @param {{kind: string, from?: Subject, current?: string}} options
 */
export async function pickConfig(anchor, { kind, from, current }) {
  await refreshListing();
  const ofKind = listing().configs.filter((config) => config.kind === kind && !sameSubject(config, from));
  const locals = ofKind.filter(({ owner }) => owner && (sameSubject(owner, from) || sameSubject(owner, from?.owner)));
  const hidden = new Set(locals.map(({ name }) => name));
  const globals = ofKind.filter(({ owner, name }) => !owner && !hidden.has(name));
  const options = [locals, globals.filter((config) => !isResource(config)), globals.filter(isResource)].flatMap((group) =>
    group.sort((a, b) => byName(a.name, b.name))
      .map(({ name, doc, owner }) => ({ name, doc, icon: kind, note: owner && 'local' })));
  const assets = findKind(kind)?.takes_asset ? fileOptions(extensionsOf(kind)).filter(({ name }) => !isYaml(name)) : [];
  return pick(anchor, kind, [...options, ...assets.map((asset) => ({ ...asset, note: 'file' }))], current);
}

/**
 * @param {Anchor} anchor
 * @param {{extensions?: string[], current?: string}} [options] With no extensions, any file.
 */
export async function pickFile(anchor, { extensions, current } = {}) {
  await refreshListing();
  return pick(anchor, 'file', fileOptions(extensions), current);
}

/**
 * @param {string[]} [extensions]
 * @returns {Option[]}
 */
function fileOptions(extensions) {
  return listing().files.map(({ name }) => name)
    .filter((name) => (extensions?.length ? hasExtension(name, extensions) : name !== 'keel.yaml' && !name.startsWith('config/')))
    .sort(byName)
    .map((name) => ({ name, icon: kindOfAsset(name) ?? 'file' }));
}

/**
 * @param {Option} option
 * @returns {import('../ui/list.js').Row}
 */
function optionRow({ name, icon, note, doc }) {
  const cut = name.lastIndexOf('/') + 1;
  return {
    content: [
      kindIcon(icon),
      h('span', { class: 'grow clip' }, h('span', { class: 'faint' }, name.slice(0, cut)), name.slice(cut)),
      note && h('span', { class: 'browse-note' }, note),
    ],
    props: { 'data-tip': doc, 'aria-label': name },
  };
}

/**
 * @param {Anchor} anchor
 * @param {string} what
 * @param {Option[]} options
 * @param {string} [current]
 * @returns {Promise<string | undefined>}
 */
function pick(anchor, what, options, current) {
  return new Promise((resolve) => {
    let shown = options;
    /** @type {VirtualList} */
    const list = new VirtualList({
      label: `Choices of ${what}`,
      activateOnClick: true,
      row: (index) => shown[index] && optionRow(shown[index]),
      onSelect: () => setProp(search.input, 'aria-activedescendant', list.activeId),
      onActivate: (index) => {
        resolve(shown[index]?.name);
        popover.close();
      },
    });
    const none = options.length > 0
      ? emptyState('search', 'Nothing matches')
      : emptyState(what, `There is no ${what} to choose`, what === 'file' ? "Copy one into the project's folder." : 'Make one in the Project panel.');
    const search = searchBox(`Choose ${what}`, show);

    /** @param {string} filter */
    function show(filter) {
      const matches = matcher(filter);
      shown = options.filter(({ name }) => matches(name));
      list.element.hidden = shown.length === 0;
      none.hidden = shown.length > 0;
      list.update(shown.length);
      const wanted = shown.findIndex(({ name }) => name === (filter || current));
      list.select(shown.length > 0 ? Math.max(0, wanted) : -1);
      setProp(search.input, 'aria-activedescendant', list.activeId);
    }

    list.element.tabIndex = -1;
    const combobox = { 'role': 'combobox', 'aria-expanded': true, 'aria-controls': list.element.id };
    for (const [name, value] of Object.entries(combobox)) setProp(search.input, name, value);
    search.input.addEventListener('keydown', (event) => list.handleKey(event));
    const content = h('div', { class: 'browse-picker', style: { '--rows': options.length } },
      h('div', { class: 'bar' }, search.element), list.element, none);
    const popover = openPopover(anchor, content, { label: `Choose ${what}`, onClose: () => resolve(undefined) });
    show('');
  });
}
