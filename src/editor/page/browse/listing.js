// The project's kinds, configs and files, as `project/list` gives them.

import { call, coalesce } from '../lib/api.js';
import { Observable } from '../lib/observable.js';

/** @import { Subject } from '../lib/store.js' */

/**
 * @typedef {{name: string, doc: string, has_locals: boolean, takes_asset: boolean}} Kind
 * @typedef {Subject & {file: string, doc?: string}} Config
 * @typedef {{name: string, read_only?: string}} ProjectFile
 * @typedef {{stamp: string, kinds: Kind[], configs: Config[], files: ProjectFile[]}} Listing
 */

const IMAGES = ['.png', '.jpg', '.jpeg', '.tga', '.bmp', '.gif', '.webp'];

/** The assets that can stand for a config. A game's own kind may take any file. */
const EXTENSIONS = new Map([
  ['texture', IMAGES],
  ['sky', IMAGES],
  ['model', ['.glb', '.gltf', '.obj', '.fbx', '.dae', '.kmesh', '.mesh', '.mesh.xml']],
  ['sound', ['.ogg', '.wav']],
  ['shader', ['.glsl']],
  ['font', ['.ttf', '.otf']],
]);

/** @type {Listing} */
let current = { stamp: '', kinds: [], configs: [], files: [] };

/** Changes when the listing does, which is too large to be compared itself. */
export const stamp = new Observable('');

export function listing() {
  return current;
}

export const refreshListing = coalesce(async () => {
  const answer = await call('project/list', { stamp: current.stamp });
  if (answer.configs) current = answer;
  stamp.set(current.stamp);
});

/** @param {string} kind */
export function extensionsOf(kind) {
  return EXTENSIONS.get(kind);
}

/**
 * @param {string} path
 * @param {string[]} extensions
 */
export function hasExtension(path, extensions) {
  const folded = path.toLowerCase();
  return extensions.some((each) => folded.endsWith(each.toLowerCase()));
}

/** @param {string} path */
export function isYaml(path) {
  return hasExtension(path, ['.yaml', '.yml', '.json']);
}

/**
 * The kind of config that an asset can stand for, if any.
 * @param {string} path
 */
export function kindOfAsset(path) {
  return [...EXTENSIONS].find(([, extensions]) => hasExtension(path, extensions))?.[0];
}

/** @param {Config} config */
export function isResource(config) {
  return !config.owner && config.name === config.file;
}

/** @param {string} name */
export function findKind(name) {
  return current.kinds.find((kind) => kind.name === name);
}

/**
 * A test of whether a text has all the words of a filter, in any case and order.
 * @param {string} filter
 */
export function matcher(filter) {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  return (/** @type {string} */ text) => {
    const folded = text.toLowerCase();
    return words.every((word) => folded.includes(word));
  };
}

/** Orders names as people do: `Wall2` before `Wall10`. */
export const byName = new Intl.Collator(undefined, { numeric: true }).compare;
