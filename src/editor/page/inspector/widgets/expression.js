import { h } from '../../lib/dom.js';
import { formatColor, formatValue } from '../values.js';

const TOKEN =
  /(?<string>"[^"]*"?|'[^']*'?)|(?<call>[a-z_]\w*(?=\s*\())|(?<name>[a-z_]\w*)|(?<number>\d*\.?\d+(?:e[-+]?\d+)?)|[^]/gi;
const CHECK_DELAY_MS = 120;

/**
 * The text in coloured pieces, with the one at an error's column marked.
 * @param {string} text
 * @param {number} [column]
 */
function highlight(text, column = 0) {
  return [...`${text} `.matchAll(TOKEN)].map(({ 0: token, index, groups = {} }) => {
    const kind = Object.keys(groups).find((name) => groups[name]) ?? 'sign';
    const wrong = index < column && column <= index + token.length;
    return h('span', { class: `token-${kind}${wrong ? ' token-wrong' : ''}` }, token);
  });
}

/** Few digits, so that a value that moves can be read. @param {number} number */
const brief = (number) => String(Number(number.toFixed(3)));

/**
 * An expression, checked as it is typed, over its value in the running game.
 * @param {import('./contract.js').Port} port
 * @param {() => void} onClose Called when it is left with no expression in the field.
 * @returns {import('./contract.js').Widget & {begin: (text: string) => void}}
 */
export function expressionWidget(port, onClose) {
  const area = h('textarea', { 'rows': 1, 'aria-label': `Expression for ${port.label}` });
  // The text area is see-through. This lies under it, and gives it its colours and its height.
  const mirror = h('div', { 'class': 'expression-mirror', 'aria-hidden': 'true' });
  const live = h('output', { 'class': 'expression-value', 'aria-live': 'off', 'aria-label': `Value of ${port.label}` });
  /** @type {string | undefined} */
  let stored;
  let editing = false;
  let asking = false;
  let applying = false;
  let timer = 0;
  area.spellcheck = false;

  /** @param {import('../types.js').Evaluation} evaluation */
  function showValue({ value, type }) {
    const text = value === undefined ? '' : formatValue(value, type, brief);
    if (live.textContent === text) return;
    live.textContent = text;
    if (type !== 'color' || !Array.isArray(value)) return;
    const swatch = h('span', { class: 'swatch' });
    swatch.style.setProperty('--color', formatColor(value));
    live.prepend(swatch);
  }

  async function check() {
    const text = area.value;
    const checked = editing;
    if (!text.trim()) return port.complain('');
    asking = true;
    const evaluation = await port.evaluate(checked ? text : undefined);
    asking = false;
    if (area.value !== text || editing !== checked) return;
    showValue(evaluation);
    if (!editing) return;
    const [error] = evaluation.errors;
    mirror.replaceChildren(...highlight(text, error?.column));
    area.ariaInvalid = String(Boolean(error));
    port.complain(error?.text ?? '');
  }

  function typed() {
    editing = area.toggleAttribute('data-typed', true);
    mirror.replaceChildren(...highlight(area.value));
    clearTimeout(timer);
    timer = window.setTimeout(check, CHECK_DELAY_MS);
  }

  function restore() {
    clearTimeout(timer);
    editing = area.toggleAttribute('data-typed', false);
    area.ariaInvalid = null;
    if (stored === undefined) return onClose();
    if (area.value !== stored) area.value = stored;
    mirror.replaceChildren(...highlight(stored));
  }

  function abandon() {
    port.complain('');
    restore();
  }

  async function apply() {
    if (!editing || applying) return;
    const text = area.value;
    const expression = text
      .replace(/^\s*=/, '')
      .replace(/\s*\n\s*/g, ' ')
      .trim();
    if (!expression || expression === stored) return abandon();
    clearTimeout(timer);
    applying = true;
    const accepted = await port.set({ expression });
    applying = false;
    if (accepted && area.value === text) restore();
  }

  area.addEventListener('input', typed);
  area.addEventListener('blur', () => void apply());
  area.addEventListener('keydown', (event) => {
    if (event.isComposing || (event.key !== 'Enter' && (event.key !== 'Escape' || !editing))) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === 'Enter') void apply();
    else abandon();
  });

  return {
    element: h('div', { class: 'field-expression' }, h('div', { class: 'field-box' }, mirror, area), live),
    begin(text) {
      area.value = text;
      area.focus();
      typed();
    },
    poll() {
      if (!asking && !editing) void check();
    },
    update({ expression, value, type }) {
      stored = expression?.trim();
      if (editing) return;
      restore();
      if (value !== undefined) showValue({ errors: [], value, type });
    },
  };
}
