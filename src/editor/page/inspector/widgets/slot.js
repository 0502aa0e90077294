import { firstFocusable, h } from '../../lib/dom.js';
import { colorWidget } from './color.js';
import { expressionWidget } from './expression.js';
import { numberWidget } from './number.js';
import { boolWidget, linesWidget, looseWidget, textWidget, wordWidget } from './plain.js';
import { configWidget, fileWidget } from './reference.js';
import { vectorWidget } from './vector.js';

/** @typedef {import('./contract.js').Maker} Maker */

/** @type {(axes: string) => Maker} */
const vector = (axes) => (port) => vectorWidget(port, axes, slot);

/** @type {Maker} */
function summaryWidget() {
  const element = h('span', { class: 'field-summary' });
  return {
    element,
    update({ type, count = 0, unset }) {
      if (type === 'struct') element.textContent = unset ? 'None' : '';
      else element.textContent = count ? `${count} ${count === 1 ? 'item' : 'items'}` : 'Empty';
    },
  };
}

/** @satisfies {Record<import('../types.js').FieldType | 'lines' | 'channels', Maker>} */
const MAKERS = {
  bool: boolWidget,
  int: numberWidget,
  number: numberWidget,
  string: textWidget,
  lines: linesWidget,
  node: textWidget,
  file: fileWidget,
  enum: wordWidget,
  variant: wordWidget,
  vec2: vector('xy'),
  vec3: vector('xyz'),
  vec4: vector('xyzw'),
  color: colorWidget,
  channels: vector('rgba'),
  any: looseWidget,
  config: configWidget,
  struct: summaryWidget,
  list: summaryWidget,
  map: summaryWidget,
};

/** @param {import('../types.js').Field} field */
function makerOf({ type, value, parts, options }) {
  if (type === 'color' && parts) return MAKERS.channels;
  if (type === 'string' && String(value).includes('\n')) return MAKERS.lines;
  // In a map of components, the key is the type.
  if (type === 'variant' && !options) return () => ({ element: h('span'), update() {} });
  return MAKERS[type];
}

/**
 * Holds whichever widget suits a field now, and hands the focus on when that changes.
 * @param {import('./contract.js').Port} port
 * @returns {import('./contract.js').Widget & {express: (text: string) => void}}
 */
export function slot(port) {
  const element = h('div', { class: 'field-slot' });
  /** @type {import('../types.js').Field} */
  let field;
  /** @type {import('./contract.js').Widget | undefined} */
  let widget;
  /** @type {Maker | undefined} */
  let maker;
  /** @type {ReturnType<typeof expressionWidget> | undefined} */
  let formula;

  /** @param {import('./contract.js').Widget} next */
  function hold(next) {
    const focused = element.contains(document.activeElement);
    const old = widget;
    widget = next;
    element.append(next.element);
    next.update(field);
    if (focused) (firstFocusable(next.element) ?? next.element).focus();
    old?.element.remove();
  }

  function showValue() {
    const wanted = makerOf(field);
    if (widget && !formula && wanted === maker) return widget.update(field);
    formula = undefined;
    maker = wanted;
    hold(wanted(port, express));
  }

  /** @param {string} text */
  function express(text) {
    if (!formula) {
      formula = expressionWidget(port, showValue);
      const old = widget;
      widget = formula;
      element.append(formula.element);
      formula.begin(text);
      formula.update(field);
      old?.element.remove();
    } else formula.begin(text);
  }

  return {
    element,
    express,
    poll: () => widget?.poll?.(),
    update(next) {
      field = next;
      if (formula) formula.update(field);
      else if (field.expression === undefined) showValue();
      else hold((formula = expressionWidget(port, showValue)));
    },
  };
}
