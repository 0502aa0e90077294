// The dialogs that make, copy, rename and delete. Each is one step of undo.

import { call, place, refresh, Refusal } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { sameSubject, select, selection } from '../lib/store.js';
import { iconButton } from '../ui/controls.js';
import { openDialog } from '../ui/dialog.js';
import { VirtualList } from '../ui/list.js';
import { byName, findKind, isYaml, kindOfAsset, listing, refreshListing } from './listing.js';
import { pickConfig } from './picker.js';
import { findUses, goTo, places, useRow } from './uses.js';

/** @import { Subject } from '../lib/store.js' */

/**
 * Makes a change, and selects what comes of it. A refusal is thrown, for the dialog to show.
 * @param {string} route
 * @param {object} body
 */
async function change(route, body) {
  const { subject } = await call(route, body).catch((error) => {
    const where = error instanceof Refusal && error.messages[0] && place(error.messages[0]);
    throw where ? new Error(`${error.message} (${where})`) : error;
  });
  await refreshListing();
  select({ subject });
  await refresh();
}

/** @param {string} value */
function textField(value) {
  return h('input', { type: 'text', value, spellcheck: false, autocomplete: 'off' });
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {HTMLElement} [extra]
 */
function labelled(label, control, extra) {
  control.setAttribute('aria-label', label);
  return h('label', { class: 'labelled' }, label, extra ? h('span', { class: 'browse-joined' }, control, extra) : control);
}

/**
 * A name as what comes before its extension, and the extension if it is a file's.
 * @param {string} name
 * @param {boolean} isFile
 * @returns {[string, string]}
 */
function splitExtension(name, isFile) {
  const extension = (isFile && /\.[^./]+$/.exec(name)?.[0]) || '';
  return [name.slice(0, name.length - extension.length), extension];
}

/** @param {Subject} subject */
function goesByPath({ kind, name, owner }) {
  return kind === 'file' || (!owner && isYaml(name));
}

/**
 * `Boat`, or else `Boat2`, `Boat3` and so on.
 * @param {Subject} wanted
 */
function freeName(wanted) {
  const { configs, files } = listing();
  const rivals = goesByPath(wanted) ? files : configs.filter(({ kind, owner }) => kind === wanted.kind && sameSubject(owner, wanted.owner));
  const taken = new Set(rivals.map(({ name }) => name));
  const [stem, extension] = splitExtension(wanted.name, goesByPath(wanted));
  let name = wanted.name;
  for (let number = 2; taken.has(name); number++) name = `${stem.replace(/\d+$/, '')}${number}${extension}`;
  return name;
}

/**
 * Opens a dialog with the last part of a name selected, so that typing keeps its folder.
 * @param {import('../ui/dialog.js').DialogOptions} options
 * @param {HTMLInputElement} input
 * @param {boolean} isFile
 */
function askName(options, input, isFile) {
  const closed = openDialog(options);
  input.focus();
  input.setSelectionRange(input.value.lastIndexOf('/') + 1, splitExtension(input.value, isFile)[0].length);
  return closed;
}

/** @param {string} label */
function buttonsFor(label) {
  return [{ label: 'Cancel' }, { label, value: 'yes', primary: true }];
}

/**
 * Where a new config can go. The values are files under config/, and three words.
 * @param {Subject} [owner]
 */
function placeField(owner) {
  const files = listing().files.filter(({ name, read_only }) => name.startsWith('config/') && isYaml(name) && !read_only);
  return h('select', null,
    owner && h('option', { value: 'local' }, `Local to ${owner.name}`),
    h('option', { value: 'global' }, 'Beside others of its kind'),
    h('option', { value: 'resource' }, 'A file of its own'),
    files.length > 0 && h('optgroup', { label: 'In a file' }, files.map(({ name }) => h('option', { value: name }, name))));
}

/**
 * @param {{kind?: string, name?: string, use?: string, owner?: Subject, title?: string}} start
 */
export async function newConfig(start = {}) {
  await refreshListing();
  const kinds = listing().kinds.map(({ name }) => name).sort(byName);
  const kind = h('select', { value: start.kind ?? 'actor' }, kinds.map((each) => h('option', { value: each }, each)));
  const name = textField(start.name ?? '');
  const base = Object.assign(textField(start.use ?? ''), { placeholder: 'Nothing' });
  const where = placeField(start.owner);
  if (!start.owner && isYaml(name.value)) where.value = 'resource';
  const owner = () => (where.value === 'local' ? start.owner : undefined);
  const browse = iconButton('search', 'Choose a base', async () => {
    base.value = (await pickConfig(base, { kind: kind.value, from: owner() && { kind: kind.value, name: name.value, owner: owner() }, current: base.value })) ?? base.value;
  });
  const image = textField('');
  const needsImage = labelled('Image', image, iconButton('search', 'Choose an image', async () => {
    image.value = (await pickConfig(image, { kind: 'texture', current: image.value })) ?? image.value;
  }));
  const doc = h('p', { class: 'faint' });
  const describe = () => {
    fill(doc, findKind(kind.value)?.doc);
    needsImage.hidden = kind.value !== 'cursor'; // The one kind that cannot start out empty.
    name.placeholder = where.value === 'resource' ? `${kind.value}s/name.yaml` : 'Folder/Name';
  };
  kind.addEventListener('change', describe);
  where.addEventListener('change', describe);
  describe();
  const submit = () => {
    const typed = name.value.trim();
    return change('project/create', {
      kind: kind.value,
      name: where.value === 'resource' && typed && !isYaml(typed) ? `${typed}.yaml` : typed,
      use: base.value.trim() || undefined,
      fields: !needsImage.hidden && image.value ? { image: image.value } : undefined,
      owner: owner(),
      file: where.value.startsWith('config/') ? where.value : undefined,
    });
  };
  const body = [labelled('Name', name), labelled('Kind', kind), doc, needsImage, labelled('Based on', base, browse), labelled('Where', where)];
  await askName({ title: start.title ?? 'New config', body, buttons: buttonsFor('Create'), submit }, name, where.value === 'resource');
}

/**
 * A new config that inherits from a config, or stands for an asset.
 * @param {Subject} subject
 */
export function derive(subject) {
  const asset = subject.kind === 'file';
  const kind = asset ? (kindOfAsset(subject.name) ?? '') : subject.kind;
  const stem = splitExtension(subject.name, true)[0].replace(/.*\//, '');
  const name = freeName(asset ? { kind, name: stem.charAt(0).toUpperCase() + stem.slice(1) } : subject);
  return newConfig({ kind, name, use: subject.name, owner: subject.owner, title: `Derive from ${subject.name}` });
}

/** @param {Subject} subject */
export function duplicate(subject) {
  const name = textField(freeName(subject));
  return askName({
    title: `Duplicate ${subject.name}`,
    body: [labelled('Name of the copy', name), h('p', { class: 'faint' }, 'A copy stands alone. To follow changes to the original, derive from it instead.')],
    buttons: buttonsFor('Duplicate'),
    submit: () => change('project/create', { copy: subject, name: name.value.trim() }),
  }, name, goesByPath(subject));
}

/** @param {Subject} subject */
export function rename(subject) {
  const isFile = goesByPath(subject);
  const name = textField(subject.name);
  const hint = `${isFile ? 'Another folder moves it.' : 'A slash makes a folder.'} The configs that use it follow; names in the C do not.`;
  return askName({
    title: `Rename ${subject.name}`,
    body: [labelled(isFile ? 'Path' : 'Name', name), h('p', { class: 'faint' }, hint)],
    buttons: buttonsFor('Rename'),
    submit: () => name.value.trim() !== subject.name && change('project/rename', { subject, name: name.value.trim() }),
  }, name, isFile);
}

/**
 * Deletes what nothing needs, after asking; or else shows who needs it.
 * @param {Subject} subject
 */
export async function remove(subject) {
  const { total, hides, at } = await findUses({ subject, outside: true }, () => list.update(total));
  const blocked = total > 0 && !hides;
  const leave = new AbortController();
  const list = new VirtualList({
    label: 'Uses',
    activateOnClick: true,
    row: (index) => useRow(at(index)),
    onActivate: (index) => {
      leave.abort();
      goTo(at(index));
    },
  });
  const outcome = hides ? `They will get the other ${subject.kind} of this name.` : 'Change those first; choose one to go there.';
  const closed = openDialog({
    title: blocked ? `${subject.name} is in use` : `Delete ${subject.name}?`,
    body: total === 0
      ? h('p', null, `No config uses it, though the C${subject.kind === 'file' ? ' or a model file' : ''} may name it. You can undo this.`)
      : [h('p', null, `It is used in ${places(total)}. ${outcome}`),
          h('div', { class: 'browse-blockers', style: { '--rows': total } }, list.element)],
    buttons: blocked ? [{ label: 'Close' }] : [{ label: 'Cancel' }, { label: 'Delete', value: 'yes', primary: true, danger: true }],
    signal: leave.signal,
    submit: async () => {
      await call('project/delete', { subject });
      if (sameSubject(selection.value.subject, subject)) select();
      await Promise.all([refreshListing(), refresh()]);
    },
  });
  list.update(total);
  await closed;
}
