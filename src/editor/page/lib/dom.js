// Builds elements. Strings become text nodes, so a name from the project is never read as markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */

/**
 * @typedef {{[K in keyof HTMLElementEventMap as `on${K}`]?: (event: HTMLElementEventMap[K]) => void}} Listeners
 * @typedef {Listeners & {[name: string]: unknown}} Props
 */

/** What the user changes is a property; the attribute of the same name is only its default. */
const PROPERTIES = new Set(['value', 'checked', 'selected', 'indeterminate']);

/**
 * Makes an element.
 *
 * - `class`: a string, or a list whose false items are left out.
 * - `style`: an object of CSS properties, as CSS spells them.
 * - `onclick` and its kin: listeners.
 * - Anything else is an attribute. False, null and undefined leave it out, except that `aria-*`
 *   spells out true and false. `data-tip` is a tooltip.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props | null} [props]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, props, ...children) {
  const element = document.createElement(tag);
  fill(element, ...children);
  const entries = Object.entries(props ?? {});
  // A value is checked against the type, range and options, so it comes after them.
  entries.sort(([a], [b]) => Number(PROPERTIES.has(a)) - Number(PROPERTIES.has(b)));
  for (const [name, value] of entries) setProp(element, name, value);
  return element;
}

/**
 * Sets one of the props that `h` takes.
 * @param {HTMLElement} element
 * @param {string} name
 * @param {unknown} value
 */
export function setProp(element, name, value) {
  const aria = name.startsWith('aria-');
  if (value === undefined || value === null) {
    element.removeAttribute(name);
  } else if (/^on/i.test(name)) {
    if (value) element.addEventListener(name.slice(2).toLowerCase(), /** @type {EventListener} */ (value));
  } else if (name === 'class' && Array.isArray(value)) {
    element.className = value.filter(Boolean).join(' ');
  } else if (name === 'style') {
    for (const [property, text] of Object.entries(value)) element.style.setProperty(property, String(text));
  } else if (PROPERTIES.has(name)) {
    Reflect.set(element, name, value);
  } else if (typeof value === 'boolean' && !aria && name !== 'spellcheck' && name !== 'draggable') {
    element.toggleAttribute(name, value);
  } else {
    element.setAttribute(name, String(value));
  }
}

/**
 * Replaces an element's children. Lists are flattened; false, null and undefined are left out.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const leaves = children.flat(2).filter((leaf) => leaf !== false && leaf !== null && leaf !== undefined);
  element.replaceChildren(...leaves.map((leaf) => (leaf instanceof Node ? leaf : String(leaf))));
}

let lastId = 0;

/** An id for `for` and the `aria-*` attributes that point at elements. */
export function uniqueId() {
  return `id${++lastId}`;
}

/**
 * Whether keys pressed on `target` type text.
 * @param {EventTarget | null} target
 */
export function takesText(target) {
  if (target instanceof HTMLTextAreaElement) return true;
  return target instanceof HTMLInputElement && !/^(checkbox|radio|range|color|button)$/.test(target.type);
}

/**
 * The first element inside `root` that Tab would reach.
 * @param {Element} root
 */
export function firstFocusable(root) {
  const candidates = /** @type {NodeListOf<HTMLElement>} */ (
    root.querySelectorAll('button, input, select, textarea, a[href], [tabindex]')
  );
  return [...candidates].find((each) => each.tabIndex >= 0 && !each.matches(':disabled') && each.checkVisibility());
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}
