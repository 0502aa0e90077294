// Dragging a handle, which sets the node's `position` as the inspector would.

import { act, coalesce } from '../lib/api.js';
import { toast } from '../ui/toast.js';

/** @import { Projection } from './projection.js' */
/** @import { NodeMark, Vector } from './types.js' */

const AXES = 'xyz';

/**
 * @param {number} value
 * @param {number} decimals
 */
function rounded(value, decimals) {
  return Number(value.toFixed(Math.min(Math.max(decimals, 0), 6))) + 0;
}

/**
 * Begins a drag, or says why there can be none.
 * @param {NodeMark} mark
 * @param {string} names Of the components that it changes, such as `xz`.
 * @param {Projection} projection
 * @param {Vector} grabbed The pixel.
 * @returns {{to: (pixel: Vector, whole: boolean) => void, cancel: () => Promise<void>} | undefined}
 */
export function beginMove(mark, names, projection, grabbed) {
  const axes = [...names].map((name) => AXES.indexOf(name));
  const lock = axes.map((axis) => mark.locks[axis]).find(Boolean);
  if (lock) toast(lock);
  const ways = axes.map((axis) => mark.axes[axis]);
  const start = projection.solve(mark.origin, ways, grabbed);
  if (lock || !start) return undefined;

  // No more digits than a pixel is worth.
  const decimals = ways.map((way) => Math.ceil(Math.log10(Math.hypot(...projection.slope(mark.origin, way)))));
  const position = [...mark.position];
  const field = { subject: mark.source.subject, merge: `move ${crypto.randomUUID()}` };
  const path = [mark.source.path, 'position'].filter(Boolean).join('.');
  let refused = false;
  const send = coalesce(async () => {
    // Writing the whole would replace the expression that another component has.
    const edits = mark.locks.some(Boolean)
      ? axes.map((axis) => ({ path: `${path}.${AXES[axis]}`, value: position[axis] }))
      : [{ path, value: position }];
    for (const edit of edits) refused ||= !(await act('form/set', { ...field, ...edit }));
  });
  /** @type {Promise<void> | undefined} */
  let sent;

  const cancel = async () => {
    await sent;
    if (sent && !refused) await act('drafts/undo', { merge: field.merge });
  };
  /** @type {(pixel: Vector, whole: boolean) => void} */
  const to = (pixel, whole) => {
    const amounts = projection.solve(mark.origin, ways, pixel);
    if (!amounts) return;
    const before = String(position);
    axes.forEach((axis, i) => (position[axis] = rounded(mark.position[axis] + amounts[i] - start[i], whole ? 0 : decimals[i])));
    if (String(position) !== before) sent = send();
  };
  return { to, cancel };
}
