// Values as text, and text as values. Nothing here touches the page.

/** @typedef {import('./types.js').Value} Value */
/** @typedef {import('./types.js').FieldType} FieldType */
/** @typedef {{min?: number, max?: number, whole?: boolean}} Range */

/** Bounds wider than this only guard against nonsense, and say nothing about a good step. */
const WIDEST_SLIDER = 1000;

/**
 * Seven digits are all that a float holds; whole numbers are shown in full.
 * @param {number} number
 */
export function formatNumber(number) {
  return String(Number.isInteger(number) ? number : Number(number.toPrecision(7)));
}

/**
 * @param {number} number
 * @param {Range} range
 */
export function clamp(number, { min = -Infinity, max = Infinity }) {
  return Math.min(max, Math.max(min, number));
}

/**
 * How far along its range a number is, from 0 to 1, if the range is narrow enough to show.
 * @param {number} number
 * @param {Range} range
 */
export function share(number, { min = -Infinity, max = Infinity }) {
  const span = max - min;
  return span > 0 && span <= WIDEST_SLIDER ? (clamp(number, { min, max }) - min) / span : undefined;
}

/**
 * What one arrow key adds: a power of ten, so that files get round numbers.
 * @param {number} number
 * @param {Range} range
 */
export function stepOf(number, range) {
  if (range.whole) return 1;
  const span = (range.max ?? Infinity) - (range.min ?? -Infinity);
  const size = span > 0 && span <= 1 ? span : Math.max(Math.abs(number), 10);
  return 10 ** (Math.floor(Math.log10(size)) - 2);
}

/**
 * Adds whole steps, without the noise of binary fractions.
 * @param {number} number
 * @param {number} steps
 * @param {number} step
 * @param {Range} range
 */
export function advance(number, steps, step, range) {
  const sum = Number(formatNumber(number)) + steps * step;
  return clamp(range.whole ? Math.round(sum) : Number(sum.toFixed(9)), range);
}

/**
 * @param {string} text
 * @returns {number | undefined}
 */
export function parseNumber(text) {
  const number = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : NaN;
  return Number.isFinite(number) ? number : undefined;
}

/**
 * "#rrggbb", with "aa" after it unless it is opaque.
 * @param {number[]} color
 */
export function formatColor(color) {
  const bytes = color.map((part) => Math.round(clamp(part, { min: 0, max: 1 }) * 255));
  const shown = bytes[3] === 255 ? bytes.slice(0, 3) : bytes;
  return `#${shown.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

/**
 * Takes three, six or eight hexadecimal digits, with or without the "#".
 * @param {string} text
 * @returns {number[] | undefined}
 */
export function parseColor(text) {
  const digits = /^#?([\da-f]{3}|[\da-f]{6}|[\da-f]{8})$/i.exec(text)?.[1];
  if (!digits) return undefined;
  const full = (digits.length === 3 ? digits.replace(/./g, '$&$&') : digits).padEnd(8, 'f');
  return [0, 2, 4, 6].map((at) => parseInt(full.slice(at, at + 2), 16) / 255);
}

/**
 * @param {Value | undefined} value
 * @param {FieldType} [type]
 * @param {(number: number) => string} [format]
 * @returns {string}
 */
export function formatValue(value, type, format = formatNumber) {
  if (typeof value === 'number') return format(value);
  if (!Array.isArray(value)) return String(value ?? '');
  return type === 'color' ? formatColor(value) : `[${value.map(format).join(', ')}]`;
}

/**
 * An expression that gives what a field holds now, to start editing from.
 * @param {Pick<import('./types.js').Field, 'type' | 'value' | 'parts'>} field
 */
export function toExpression({ type, value, parts }) {
  if (typeof value === 'string') return JSON.stringify(value);
  if (!Array.isArray(value)) return formatValue(value);
  if (type === 'color' && !parts) return `"${formatColor(value)}"`;
  const texts = value.map((part, index) => parts?.[index] ?? formatNumber(part));
  return `${type === 'color' ? 'rgba' : `vec${value.length}`}(${texts.join(', ')})`;
}

/**
 * Reads text where no field gives a type, as in a parameter's declaration.
 * @param {string} text
 * @returns {unknown}
 */
export function parseLoose(text) {
  try {
    return JSON.parse(text);
  } catch {
    return parseNumber(text.trim()) ?? text;
  }
}

/**
 * The text that `parseLoose` reads back as this value.
 * @param {unknown} value
 */
export function formatLoose(value) {
  if (value === undefined) return '';
  if (Array.isArray(value)) return `[${value.map((item) => JSON.stringify(item)).join(', ')}]`;
  return typeof value === 'string' && parseLoose(value) === value ? value : JSON.stringify(value);
}
