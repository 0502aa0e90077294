// The box round the selected node, and its handles. The page draws them over the picture, so they
// are sharp at any scale.

import { along } from './camera.js';
import { cross } from './projection.js';

/** @import { Projection } from './projection.js' */
/** @import { NodeMark, Picture, Vector } from './types.js' */

const AXES = ['x', 'y', 'z'];
const ARM = 72;
const SHORTEST_ARM = 14;
const BRACKET = 0.22;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Element} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {Vector[]} points */
function trace(points) {
  return points.map(([x, y], i) => `${i ? 'L' : 'M'}${x.toFixed(1)} ${y.toFixed(1)}`).join('');
}

/** @param {string} path */
function outline(path) {
  return [svg('path', { class: 'view-halo', d: path }), svg('path', { class: 'view-outline', d: path })];
}

/**
 * Only the corners, which hide less of the node than whole edges would.
 * @param {Vector[]} box
 * @param {Projection} projection
 */
function brackets(box, projection) {
  const lines = box.flatMap((corner, i) =>
    [1, 2, 4].map((bit) => projection.line(corner, along(corner, along(box[i ^ bit], corner, -1), BRACKET))),
  );
  return outline(lines.map(trace).join(''));
}

/**
 * Each axis as it is seen, so that one that points at the camera is short.
 * @param {NodeMark} mark
 * @param {Projection} projection
 */
function armsOf({ origin, axes }, projection) {
  const slopes = axes.map((axis) => projection.slope(origin, axis).map((value) => value / Math.hypot(...axis) || 0));
  const longest = Math.max(...slopes.map((slope) => Math.hypot(...slope)));
  return slopes.map((slope) => slope.map((value) => (value * ARM) / longest || 0));
}

/**
 * @param {Vector} from
 * @param {Vector} arm
 * @param {number} axis
 * @param {boolean} locked
 */
function arrow(from, arm, axis, locked) {
  const length = Math.hypot(...arm);
  const tip = along(from, arm, 1 + 10 / length);
  const base = along(from, arm, 1);
  const side = [-arm[1] / length, arm[0] / length];
  const shaft = trace([from, base]);
  return svg(
    'g',
    { 'class': `view-handle ${AXES[axis]} ${locked ? 'locked' : ''}`, 'data-axes': AXES[axis] },
    svg('path', { class: 'view-grip', d: trace([along(from, arm, 0.15), tip]) }),
    svg('path', { class: 'view-halo', d: shaft }),
    svg('path', { class: 'view-shaft', d: shaft }),
    svg('path', { class: 'view-solid', d: `${trace([along(base, side, 4.5), tip, along(base, side, -4.5)])}Z` }),
  );
}

/**
 * The ground, unless that is seen edge on; then the plane that faces the camera most.
 * @param {Vector} from
 * @param {Vector[]} arms
 * @param {NodeMark['locks']} locks
 */
function plate(from, arms, locks) {
  const planes = [[0, 2], [0, 1], [1, 2]]
    .filter((pair) => pair.every((axis) => !locks[axis]))
    .map(([a, b]) => ({ a, b, facing: Math.abs(cross(arms[a], arms[b])) / ARM ** 2 }))
    .filter(({ facing }) => facing > 0.3);
  if (!planes.length) return [];
  const { a, b } = planes[0];
  const corners = [[0.2, 0.2], [0.5, 0.2], [0.5, 0.5], [0.2, 0.5]].map(([u, v]) => along(along(from, arms[a], u), arms[b], v));
  const attributes = { 'class': `view-handle ${AXES[3 - a - b]}`, 'data-axes': AXES[a] + AXES[b] };
  return [svg('g', attributes, svg('path', { class: 'view-plate', d: `${trace(corners)}Z` }))];
}

/**
 * @param {NodeMark} mark
 * @param {Projection} projection
 */
function handles(mark, projection) {
  const from = projection.pixel(mark.origin);
  if (!from) return [];
  const arms = armsOf(mark, projection);
  return [
    ...arms.flatMap((arm, axis) => (Math.hypot(...arm) < SHORTEST_ARM ? [] : [arrow(from, arm, axis, !!mark.locks[axis])])),
    ...plate(from, arms, mark.locks),
    svg('circle', { class: 'view-origin', cx: from[0], cy: from[1], r: 3 }),
  ];
}

/**
 * @param {Picture['mark']} mark
 * @param {Projection} projection
 * @returns {Element[]}
 */
export function drawMark(mark, projection) {
  if (!mark) return [];
  if (!('rect' in mark)) return [...(mark.box ? brackets(mark.box, projection) : []), ...handles(mark, projection)];
  const [x, y, width, height] = mark.rect.map((value, i) => value * (i % 2 ? projection.height : projection.width));
  return outline(`M${x} ${y}h${width}v${height}h${-width}Z`);
}
