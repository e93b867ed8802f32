// Names the mistake in a wrong normal. Each known mistake is made on purpose in the right normals, and is named only if
// that fits far better than the right normals do. Twin: diagnosis/normal_causes.rs.
import { say } from "player/check/words.js";
import { distance, dot, length, mean, normalizeOrZero, scale, stepped } from "player/vectors.js";
/** @import { Vector } from "player/data.js" */

/** @typedef {{ expected: Vector, found: Vector, up: Vector }} Normals At one point. `up` is the normal at rest. */
/** @typedef {{ name: string, words: string, factor?: number }} Cause `name` is that of its sentence. */
/** @typedef {(normal: Vector, up: Vector) => Vector} Model */

/** Radians. A smaller error is rounding. */
const ROUNDING = 0.003;

/** @type {[string, Model][]} Where two give the same numbers, the earlier is the likelier. */
const MODELS = [
  ["normal-at-rest", (_, up) => up],
  ["normal-points-down", (normal) => scale(normal, -1)],
  ["normal-uphill", (normal, up) => stepped(scale(normal, -1), up, 2 * dot(normal, up))],
  ["normal-x-uphill", ([x, y, z]) => [-x, y, z]],
  ["normal-z-uphill", ([x, y, z]) => [x, y, -z]],
  ["normal-x-z-swapped", ([x, y, z]) => [z, y, x]],
  ["normal-z-up", ([x, y, z]) => [x, z, y]],
  ["normal-z-up", ([x, y, z]) => [x, -z, y]],
];

/** @type {(values: number[], share: number) => number} */
export function quantile(values, share) {
  const sorted = values.filter(Number.isFinite).sort((a, b) => a - b);
  return sorted[Math.floor(share * sorted.length)] ?? 0;
}

/** The root mean square, without the largest tenth. @param {number[]} values */
function typical(values) {
  const limit = quantile(values, 0.9);
  return Math.sqrt(mean(values.filter((value) => value <= limit).map((value) => value * value)));
}

/** The part of a normal that lies along the surface at rest. @type {Model} */
const leanOf = (normal, up) => stepped(normal, up, -dot(normal, up));

/** The factor by which the found slopes are usually larger than the right ones. @param {Normals[]} points */
function slopeFactor(points) {
  /** @type {Model} */
  const slope = (normal, up) => scale(leanOf(normal, up), 1 / dot(normal, up));
  const ratios = [];
  for (const { expected, found, up } of points) {
    const right = slope(expected, up);
    // Where the surface is level, the ratio would be one of rounding errors.
    if (length(right) > 1e-4) ratios.push(dot(slope(found, up), right) / dot(right, right));
  }
  return quantile(ratios, 0.5);
}

/** @type {(points: Normals[]) => Cause | null} */
export function normalCause(points) {
  if (points.every(({ found }) => length(normalizeOrZero(found)) === 0))
    return { name: "normal-no-length", words: say("normal-no-length") };
  /** @param {Model} model */
  const errorWith = (model) =>
    typical(points.map(({ expected, found, up }) => distance(normalizeOrZero(found), model(expected, up))));
  const tilt = typical(points.map(({ expected, up }) => distance(expected, up)));
  const error = errorWith((normal) => normal);
  let limit = error < ROUNDING + 0.01 * tilt ? 0 : Math.min(0.25 * error, ROUNDING + 0.12 * tilt);

  const factor = slopeFactor(points);
  /** @type {[string, Model]} */
  const scaled = ["slope-scaled", (normal, up) => normalizeOrZero(stepped(normal, leanOf(normal, up), factor - 1))];
  let cause = null;
  for (const [name, model] of [...MODELS, scaled]) {
    const left = errorWith(model);
    if (left >= limit) continue;
    // A factor that fits only roughly may hide a broken rule of differentiation.
    if (name === "slope-scaled" && left > ROUNDING) return null;
    // A later mistake must fit clearly better.
    limit = 0.6 * left - ROUNDING / 10;
    cause = { name, words: say(name, factor.toFixed(2)), factor: name === "slope-scaled" ? factor : undefined };
  }
  return cause;
}
