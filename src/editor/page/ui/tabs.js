import { h, uniqueId } from '../lib/dom.js';

/**
 * A strip of tabs over their panes; `current` holds the name of the one shown.
 * @param {string} label
 * @param {{name: string, title: string, pane: HTMLElement}[]} entries
 * @param {import('../lib/observable.js').Observable<string>} current
 * @returns {{strip: HTMLElement, tabs: Map<string, HTMLElement>}} The caller places the strip and the panes.
 */
export function createTabs(label, entries, current) {
  /** @type {Map<string, HTMLElement>} */
  const tabs = new Map();
  for (const { name, title, pane } of entries) {
    pane.id ||= uniqueId();
    const props = { 'type': 'button', 'class': 'tab', 'role': 'tab', 'id': uniqueId(), 'aria-controls': pane.id };
    tabs.set(name, h('button', { ...props, onclick: () => current.set(name) }, title));
    pane.setAttribute('role', 'tabpanel');
    pane.setAttribute('aria-labelledby', props.id);
  }

  const names = [...tabs.keys()];
  if (!tabs.has(current.value)) current.set(names[0] ?? '');
  current.subscribe((shown) => {
    for (const { name, pane } of entries) pane.hidden = name !== shown;
    for (const [name, tab] of tabs) {
      tab.setAttribute('aria-selected', String(name === shown));
      tab.tabIndex = name === shown ? 0 : -1;
    }
  });

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const at = names.indexOf(current.value);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % names.length, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    current.set(names.at(to) ?? '');
    tabs.get(current.value)?.focus();
  }

  const strip = h('div', { 'class': 'tabs', 'role': 'tablist', 'aria-label': label, onkeydown }, [...tabs.values()]);
  return { strip, tabs };
}
