// The dialogs that declare parameters.

import { fill, h, uniqueId } from '../lib/dom.js';
import { button, iconButton } from '../ui/controls.js';
import { openDialog, promptDialog } from '../ui/dialog.js';
import { formatLoose, parseLoose, parseNumber } from './values.js';

/** @typedef {import('./types.js').Declaration} Declaration */
/** @typedef {{element: HTMLElement, read: () => Declaration}} Section `read` throws what is wrong. */

const TYPES = ['number', 'int', 'bool', 'string', 'vec2', 'vec3', 'vec4', 'color', 'node'];

/**
 * Turns a field into a direct parameter of the subject.
 * @param {import('./row.js').Row} row
 */
export function exposeField({ sheet, field, view }) {
  const words = field.key.split(/[^a-z\d]+/i);
  return promptDialog({
    title: `Make ${field.key} a parameter`,
    label: 'Name',
    action: 'Make parameter',
    value: words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(''),
    hint: `Whatever uses ${sheet.subject.name} can then set ${field.path}. Give the name of one of its direct parameters to have that set this too.`,
    submit: async (name) => view.reveal(await sheet.demand('form/expose', { path: field.path, name }), true),
  });
}

/**
 * @param {string} value
 * @param {import('../lib/dom.js').Props} [props]
 */
const textInput = (value, props) =>
  h('input', { type: 'text', value, spellcheck: false, autocomplete: 'off', ...props });

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
const labelled = (label, control) => h('label', { class: 'labelled grow' }, label, control);

/**
 * @param {HTMLInputElement} input
 * @param {string} what
 */
function readBound(input, what) {
  const bound = parseNumber(input.value.trim());
  if (bound === undefined && input.value.trim()) throw new Error(`The ${what} must be a number, or left empty.`);
  return bound;
}

/**
 * @param {Declaration} declaration
 * @returns {Section}
 */
function valueSection(declaration) {
  const options = [h('option', { value: '' }, 'As the default'), TYPES.map((each) => h('option', null, each))];
  const type = h('select', { value: declaration.type ?? '' }, options);
  const initial = textInput(formatLoose(declaration.default), { placeholder: '2, true, #ff8800, [0, 1, 0]' });
  const [min, max] = [declaration.min, declaration.max].map((bound) => textInput(formatLoose(bound)));
  return {
    element: h(
      'div',
      { class: 'declare-section' },
      h('p', { class: 'muted' }, 'Expressions in this config read it by name.'),
      h('div', { class: 'declare-line' }, labelled('Default', initial), labelled('Type', type)),
      h('div', { class: 'declare-line' }, labelled('Least', min), labelled('Most', max)),
    ),
    read() {
      if (!initial.value && !type.value) throw new Error('Give it a default or a type.');
      return {
        default: initial.value ? parseLoose(initial.value) : undefined,
        type: type.value || undefined,
        min: readBound(min, 'least'),
        max: readBound(max, 'most'),
      };
    },
  };
}

/**
 * @param {Declaration} declaration
 * @returns {Section}
 */
function directSection(declaration) {
  const paths = h('textarea', {
    class: 'mono',
    rows: 4,
    spellcheck: false,
    value: declaration.paths?.join('\n') ?? '',
  });
  const kept = declaration.paths && { translate: declaration.translate, default: declaration.default };
  return {
    element: h(
      'div',
      { class: 'declare-section' },
      h('p', { class: 'muted' }, "Its argument replaces the value at each path. Copy a path from a field's menu."),
      labelled('Paths, one a line', paths),
    ),
    read: () => ({
      paths: paths.value
        .split('\n')
        .map((line) => line.trim())
        .filter(Boolean),
      ...kept,
    }),
  };
}

/**
 * Parts that can be added and removed, kept in their order.
 * @template T
 * @param {string} noun
 * @param {[string, T][]} entries
 * @param {(key: string, value: T | undefined, remove: () => void) => {element: HTMLElement, read: () => [string, T]}} make
 */
function entryList(noun, entries, make) {
  /** @type {Set<ReturnType<typeof make>>} */
  const parts = new Set();
  const adder = button(`Add ${noun}`, () => append('', undefined).querySelector('input')?.focus());
  const element = h('div', { class: 'declare-list' }, adder);

  /**
   * @param {string} key
   * @param {T | undefined} value
   */
  function append(key, value) {
    const part = make(key, value, () => {
      parts.delete(part);
      part.element.remove();
      adder.focus();
    });
    parts.add(part);
    adder.before(part.element);
    return part.element;
  }

  for (const [key, value] of entries) append(key, value);
  return {
    element,
    read() {
      const read = [...parts].map((part) => part.read());
      const keys = read.map(([key]) => key);
      if (keys.includes('')) throw new Error(`Fill in or remove the empty ${noun}.`);
      const twice = keys.find((key, index) => keys.indexOf(key) !== index);
      if (twice) throw new Error(`The ${noun} "${twice}" is there twice.`);
      return Object.fromEntries(read);
    },
  };
}

/**
 * One path of an option, and the value that it gets.
 * @param {string} path
 * @param {unknown} value
 * @param {() => void} remove
 * @returns {{element: HTMLElement, read: () => [string, unknown]}}
 */
function setting(path, value, remove) {
  const where = textInput(path, { 'class': 'grow mono', 'placeholder': 'Path', 'aria-label': 'Path' });
  const what = textInput(formatLoose(value), { 'class': 'grow mono', 'placeholder': 'Value', 'aria-label': 'Value' });
  return {
    element: h('div', { class: 'declare-line' }, where, what, iconButton('close', 'Remove path', remove)),
    read: () => [where.value.trim(), parseLoose(what.value)],
  };
}

/**
 * @param {Declaration} declaration
 * @returns {Section}
 */
function choiceSection({ choices = { First: {}, Second: {} }, default: initial }) {
  const group = uniqueId();
  /** @type {string | undefined} */
  let chosen;
  const options = entryList('option', Object.entries(choices), (key, values, remove) => {
    const name = textInput(key, { 'class': 'grow', 'placeholder': 'Name', 'aria-label': 'Option' });
    const isDefault = h('input', {
      type: 'radio',
      name: group,
      checked: initial !== undefined && key === String(initial),
    });
    const settings = entryList('path', Object.entries(values ?? {}), setting);
    return {
      element: h(
        'div',
        { 'class': 'declare-option', 'role': 'group', 'aria-label': 'Option' },
        h(
          'div',
          { class: 'declare-line' },
          name,
          h('label', { class: 'field-bool' }, isDefault, 'Default'),
          iconButton('trash', 'Remove option', remove),
        ),
        settings.element,
      ),
      read() {
        if (isDefault.checked) chosen = name.value.trim();
        return [name.value.trim(), settings.read()];
      },
    };
  });
  const none = h('input', { type: 'radio', name: group, checked: !Object.hasOwn(choices, String(initial)) });
  return {
    element: h(
      'div',
      { class: 'declare-section' },
      h('p', { class: 'muted' }, 'Its argument names an option, and each option sets some paths.'),
      options.element,
      h('label', { class: 'field-bool' }, none, 'No option is the default'),
    ),
    read() {
      chosen = undefined;
      return { choices: options.read(), default: chosen };
    },
  };
}

/**
 * Adds a parameter to the config at `path`, or with a `name`, changes that one.
 * @param {import('./sheet.js').Sheet} sheet
 * @param {string} path
 * @param {string} [name]
 * @param {Declaration} [declaration]
 */
export function editParameter(sheet, path, name, declaration = {}) {
  /** @type {Record<string, Section>} */
  const sections = {
    Value: valueSection(declaration),
    Direct: directSection(declaration),
    Choice: choiceSection(declaration),
  };
  const first = (declaration.choices && 'Choice') ?? (declaration.paths && 'Direct') ?? 'Value';
  const holder = h('div', null, sections[first].element);
  const named = textInput(name ?? '', { disabled: name !== undefined });
  const doc = textInput(declaration.doc ?? '');
  const form = h(
    'select',
    { value: first, onchange: () => fill(holder, sections[form.value].element) },
    Object.keys(sections).map((each) => h('option', null, each)),
  );

  async function submit() {
    const asked = { path, name: named.value.trim() };
    if (name === undefined && (await sheet.hasParameter(path, asked.name)))
      throw new Error(`It already has a parameter "${asked.name}".`);
    await sheet.demand('form/declare', {
      ...asked,
      declaration: { ...sections[form.value].read(), doc: doc.value || undefined },
    });
  }

  return openDialog({
    title: name === undefined ? 'New parameter' : `Parameter ${name}`,
    body: [
      h('div', { class: 'declare-line' }, labelled('Name', named), labelled('Form', form)),
      labelled('Description', doc),
      holder,
    ],
    buttons: [{ label: 'Cancel' }, { label: name === undefined ? 'Add' : 'Apply', value: 'apply', primary: true }],
    submit,
  });
}
