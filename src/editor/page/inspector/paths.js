// The paths of fields: `children.pole.model`, `tags[2]`, `symbols["a.b"]`.

const STEP = /\["(?:[^"\\]|\\.)*"\]|\[\d+\]|\.?[^.[]+/g;

/**
 * @param {string} path
 * @param {string} rest
 */
export function join(path, rest) {
  return path && rest && !rest.startsWith('[') ? `${path}.${rest}` : path + rest;
}

/**
 * @param {string} path
 * @param {string} key
 */
export function joinKey(path, key) {
  return join(path, /[.["\]\s]/.test(key) ? `[${JSON.stringify(key)}]` : key);
}

/**
 * Each step of a path, with the path up to and including it.
 * @param {string} path
 * @returns {{key: string, path: string}[]}
 */
export function steps(path) {
  return [...path.matchAll(STEP)].map(({ 0: text, index }) => ({
    key: text.startsWith('["') ? text.slice(2, -2).replace(/\\(.)/g, '$1') : text.replace(/^\./, ''),
    path: path.slice(0, index + text.length),
  }));
}

/**
 * The children that a path starts by going down through: a and b, for `children.a.children.b.scale`.
 * @param {string} path
 */
export function lineage(path) {
  const all = steps(path);
  const children = [];
  for (let at = 0; all[at]?.key === 'children'; at += 2) {
    const child = all[at + 1];
    if (child) children.push(child);
  }
  return children;
}

/**
 * Whether `path` is `outer` or lies inside it.
 * @param {string} path
 * @param {string} outer
 */
export function within(path, outer) {
  return !outer || path === outer || path.startsWith(`${outer}.`) || path.startsWith(`${outer}[`);
}
