// What the picture's routes take and give; see docs/editor-api.md.

/** @typedef {number[]} Vector */
/** @typedef {{eye: Vector, target: Vector, fov: number}} Camera */

/**
 * @typedef {object} NodeMark
 * @property {Vector[]} [box] Eight corners; bits 0, 1 and 2 of the index are x, y and z.
 * @property {Vector} origin
 * @property {Vector[]} axes What one unit of each component of `position` adds to `origin`.
 * @property {Vector} position
 * @property {(string | null)[]} locks Why each component cannot be dragged.
 * @property {import('../lib/store.js').Selection} source
 */

/**
 * @typedef {object} Picture
 * @property {string} tag
 * @property {number} width
 * @property {number} height
 * @property {number} ms
 * @property {number[]} matrix
 * @property {NodeMark | {rect: number[]}} [mark]
 * @property {{staging: string, clips: string[], note: string | null}} [alone]
 */

export {};
