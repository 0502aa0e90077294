// Between the world and the picture's pixels, by the matrix that drew it.

/** @import { Vector } from './types.js' */

export class Projection {
  /**
   * @param {number[]} matrix Column-major, to clip space.
   * @param {number} width
   * @param {number} height
   */
  constructor(matrix, width, height) {
    this.matrix = matrix;
    this.width = width;
    this.height = height;
  }

  /**
   * Pixels that are yet to be divided by `w`. `depth` is negative behind the near plane.
   * @param {Vector} vector
   * @param {number} [weight] 0 for a direction.
   */
  #lift([vx, vy, vz], weight = 1) {
    const m = this.matrix;
    const [x, y, z, w] = [0, 1, 2, 3].map((i) => m[i] * vx + m[4 + i] * vy + m[8 + i] * vz + m[12 + i] * weight);
    return { x: ((w + x) / 2) * this.width, y: ((w - y) / 2) * this.height, w, depth: z + w };
  }

  /**
   * @param {Vector} point
   * @returns {Vector | undefined} Nothing for a point behind the camera.
   */
  pixel(point) {
    const { x, y, w, depth } = this.#lift(point);
    return depth >= 0 ? [x / w, y / w] : undefined;
  }

  /**
   * The ends of the part of a line that is before the camera.
   * @param {Vector} from
   * @param {Vector} to
   * @returns {Vector[]}
   */
  line(from, to) {
    const [near, far] = [this.#lift(from), this.#lift(to)].sort((a, b) => a.depth - b.depth);
    if (far.depth <= 0) return [];
    const cut = near.depth < 0 ? near.depth / (near.depth - far.depth) : 0;
    return [cut, 1].map((t) => {
      const w = near.w + (far.w - near.w) * t;
      return [(near.x + (far.x - near.x) * t) / w, (near.y + (far.y - near.y) * t) / w];
    });
  }

  /**
   * How many pixels, right and down, one unit of `way` is at `point`.
   * @param {Vector} point
   * @param {Vector} way
   */
  slope(point, way) {
    const p = this.#lift(point);
    const d = this.#lift(way, 0);
    return [(d.x - (p.x / p.w) * d.w) / p.w, (d.y - (p.y / p.w) * d.w) / p.w];
  }

  /**
   * How much of one or two `ways` takes `point` to a pixel, or with one, as near to it as it gets.
   * @param {Vector} point
   * @param {Vector[]} ways
   * @param {Vector} pixel
   * @returns {number[] | undefined} Nothing if the pixel is beyond the horizon.
   */
  solve(point, ways, [x, y]) {
    const p = this.#lift(point);
    const lifted = ways.map((way) => this.#lift(way, 0));
    const [miss, a, b] = [p, ...lifted].map((each) => [each.x - x * each.w, each.y - y * each.w]);
    const [right, down] = this.slope(point, ways[0]);
    const other = b ?? [-down, right]; // A miss to the side of a line does not count.
    const amounts = [cross(other, miss) / cross(a, other), cross(miss, a) / cross(a, other)].slice(0, ways.length);
    const depth = amounts.reduce((sum, amount, i) => sum + amount * lifted[i].depth, p.depth);
    return depth > 0 && amounts.every(Number.isFinite) ? amounts : undefined;
  }
}

/**
 * @param {Vector} a
 * @param {Vector} b
 */
export function cross(a, b) {
  return a[0] * b[1] - a[1] * b[0];
}
