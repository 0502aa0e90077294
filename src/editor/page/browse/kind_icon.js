import { h } from '../lib/dom.js';
import { icon } from '../lib/icons.js';

/**
 * The icon of a kind of config, a file or a folder, in its colour.
 * @param {string} kind
 */
export function kindIcon(kind) {
  return h('span', { 'class': 'browse-icon', 'data-kind': kind }, icon(kind));
}
