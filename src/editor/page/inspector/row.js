import { fill, firstFocusable, h, setProp } from '../lib/dom.js';
import { icon } from '../lib/icons.js';
import { iconButton } from '../ui/controls.js';
import { openMenu } from '../ui/menu.js';
import { tooltip } from '../ui/tooltip.js';
import { menuFor } from './actions.js';
import { addItem } from './add.js';
import { describeOrigin, fieldTip, isParameter, nameOf } from './describe.js';
import { createPort } from './port.js';
import { canOpen } from './sheet.js';
import { slot } from './widgets/slot.js';

/** @typedef {import('./types.js').Field} Field */

/** One field: its name, its widget, its buttons, and a place for what lies inside it. */
export class Row {
  /** @type {Field | undefined} */
  parent;
  body = h('div', { class: 'field-body' });
  #message = h('div', { class: 'field-message', role: 'alert' });

  /**
   * @param {import('./view.js').View} view
   * @param {Field} field
   * @param {Field | undefined} parent
   */
  constructor(view, field, parent) {
    this.view = view;
    this.sheet = view.sheet;
    this.field = field;
    const name = nameOf(field, parent);
    this.slot = slot(createPort(this.sheet, field.path, name, (message) => this.complain(message)));
    this.label = h(
      'button',
      { type: 'button', class: 'field-label', onclick: () => this.#press() },
      icon('chevron-right'),
      h('span', { class: 'clip' }, field.key),
    );
    tooltip(this.label, () => fieldTip(this.field));
    // The menu has all that these do, so Tab need not stop at them.
    this.resetButton = iconButton('reset', `Reset ${name}`, () => this.edit('form/reset'), {
      class: 'field-reset',
      tabindex: -1,
    });
    const more = iconButton('more', `Actions for ${name}`, () => this.openMenu(more), {
      'class': 'field-more',
      'tabindex': -1,
      'data-tip': 'Actions',
    });
    this.addButton = iconButton('plus', `Add to ${name}`, () => addItem(view, this.field, this.addButton));
    this.controls = h('fieldset', { class: 'field-value', role: 'none' }, this.slot.element, this.addButton);
    this.line = h(
      'div',
      { 'class': 'field-line', 'data-path': field.path },
      this.label,
      this.resetButton,
      this.controls,
      more,
    );
    this.element = h(
      'div',
      { 'class': 'field', 'role': 'group', 'aria-label': name },
      this.line,
      this.#message,
      this.body,
    );
  }

  /**
   * @param {Field} field
   * @param {Field | undefined} parent
   * @param {boolean} open
   */
  update(field, parent, open) {
    if (JSON.stringify(field.value ?? field.expression) !== JSON.stringify(this.field.value ?? this.field.expression))
      this.complain('');
    this.field = field;
    this.parent = parent;
    const readOnly = Boolean(this.sheet.form?.readOnly);
    const opens = canOpen(field) && parent !== undefined;
    const from = field.resettable && canOpen(field) ? 'own' : field.origin.from;
    setProp(this.line, 'data-from', from);
    setProp(this.line, 'class', ['field-line', isParameter(field) && 'field-parameter']);
    setProp(this.label, 'aria-expanded', opens ? open : undefined);
    setProp(this.label, 'aria-description', describeOrigin(field));
    this.label.tabIndex = opens || readOnly ? 0 : -1;
    // One stray click should not empty all that a group holds.
    this.resetButton.hidden = readOnly || !field.resettable || (canOpen(field) && !isParameter(field)) || !parent;
    this.addButton.hidden = readOnly || !(field.item || (field.unset && ['config', 'struct'].includes(field.type)));
    this.controls.disabled = readOnly;
    this.slot.update(field);
  }

  /** @param {string} message */
  complain(message) {
    if (this.#message.textContent !== message) fill(this.#message, message ? [icon('error'), message] : null);
  }

  /**
   * Gives the field's path afterwards, unless the edit is refused.
   * @param {string} route
   * @param {object} [body]
   */
  async edit(route, body) {
    const { path, refusal } = await this.sheet.edit(route, { path: this.field.path, ...body });
    this.complain(refusal ?? '');
    return path;
  }

  /** @param {import('../ui/popover.js').Anchor} anchor */
  async openMenu(anchor) {
    if (!this.line.contains(document.activeElement)) this.label.focus();
    await this.sheet.settled(); // What it offers depends on the edits before it.
    openMenu(anchor, menuFor(this), `Actions for ${this.field.key}`);
  }

  /** Focuses what is edited first. */
  focus() {
    ((!canOpen(this.field) && firstFocusable(this.controls)) || this.label).focus({ preventScroll: true });
  }

  #press() {
    if (this.label.ariaExpanded) this.view.setOpen(this.field.path, this.label.ariaExpanded === 'false');
    else firstFocusable(this.controls)?.focus();
  }
}
