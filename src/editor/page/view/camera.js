// Moves a camera round its target. Amounts are in heights of the picture.

import { clamp } from '../lib/dom.js';

/** @import { Camera, Vector } from './types.js' */

const STEEPEST = 1.55;
const NEAREST = 1e-3;
const FARTHEST = 1e6;

/**
 * @param {Vector} from
 * @param {Vector} way
 * @param {number} amount
 */
export function along(from, way, amount) {
  return from.map((value, i) => value + way[i] * amount);
}

/** @param {Camera} camera */
function bearings({ eye, target }) {
  const [x, y, z] = along(eye, target, -1);
  return { yaw: Math.atan2(x, z), pitch: Math.atan2(y, Math.hypot(x, z)), distance: Math.hypot(x, y, z) };
}

/**
 * @param {Camera} camera
 * @param {ReturnType<typeof bearings>} bearings
 * @returns {Camera}
 */
function placed(camera, { yaw, pitch, distance }) {
  const up = clamp(pitch, -STEEPEST, STEEPEST);
  const back = [Math.sin(yaw) * Math.cos(up), Math.sin(up), Math.cos(yaw) * Math.cos(up)];
  return { ...camera, eye: along(camera.target, back, clamp(distance, NEAREST, FARTHEST)) };
}

/**
 * @param {Camera} camera
 * @param {number} right
 * @param {number} down
 */
export function orbit(camera, right, down) {
  const { yaw, pitch, distance } = bearings(camera);
  return placed(camera, { yaw: yaw - right * Math.PI, pitch: pitch + down * Math.PI, distance });
}

/**
 * What is at the target's depth keeps up with the pointer.
 * @param {Camera} camera
 * @param {number} right
 * @param {number} down
 */
export function pan(camera, right, down) {
  const now = bearings(camera);
  const { yaw, pitch } = now;
  const height = 2 * now.distance * Math.tan((camera.fov * Math.PI) / 360);
  const across = [Math.cos(yaw), 0, -Math.sin(yaw)];
  const up = [-Math.sin(yaw) * Math.sin(pitch), Math.cos(pitch), -Math.cos(yaw) * Math.sin(pitch)];
  return placed({ ...camera, target: along(along(camera.target, across, -right * height), up, down * height) }, now);
}

/**
 * @param {Camera} camera
 * @param {number} doublings Of the distance.
 */
export function zoom(camera, doublings) {
  const now = bearings(camera);
  return placed(camera, { ...now, distance: now.distance * 2 ** doublings });
}
