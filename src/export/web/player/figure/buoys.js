// Finds the water under a point, by Newton's method on the running shader.
import { distance, subtract, xz } from "player/vectors.js";
/** @import { Drawing, Vector } from "player/data.js" */
/** @import { Probe } from "player/gl/capture.js" */
/** @import { Ball } from "player/gl/draw.js" */

const ROUNDS = 8;
/** Metres. */
const TOLERANCE = 1e-3;
const LONGEST_STEP = 2;

/** For each target, the rest point that the shader moves above or below it. @type {(probe: Probe, targets: Vector[]) => Vector[]} */
export function restsUnder(probe, targets) {
  let rests = targets;
  for (let round = 0; round < ROUNDS; round++) {
    const misses = probe.positions(rests).map((position, index) => subtract(xz(position), targets[index]));
    if (misses.every((miss) => distance(miss, [0, 0]) < TOLERANCE)) break;
    const next = [];
    for (const [index, { B, T }] of probe.tangents(rests).entries()) {
      // The inverse of the 2 x 2 matrix whose columns are the x and z of B and T.
      const [x, z] = misses[index];
      const area = Math.max(B[0] * T[2] - B[2] * T[0], 0.05);
      const step = [(T[2] * x - T[0] * z) / area, (B[0] * z - B[2] * x) / area];
      const shortening = Math.min(1, LONGEST_STEP / Math.hypot(...step));
      next.push(
        subtract(
          rests[index],
          step.map((part) => part * shortening),
        ),
      );
    }
    rests = next;
  }
  return rests;
}

/** Each with the rest point of the water that carries it. @type {(drawing: Drawing, probe: Probe) => (Ball & { rest: Vector })[]} */
export function buoysOf({ buoys, naive }, probe) {
  if (buoys.length === 0) return [];
  const places = buoys.map(({ at }) => at);
  const rests = restsUnder(probe, places);
  const found = probe.positions(rests);
  const atOwnPlace = probe.positions(places);
  const balls = [];
  for (const [index, { at, size, fixed }] of buoys.entries()) {
    balls.push({ center: [at[0], fixed ? 0 : found[index][1], at[1]], size, isSeeThrough: false, rest: rests[index] });
    if (naive)
      balls.push({ center: [at[0], atOwnPlace[index][1], at[1]], size: 0.95 * size, isSeeThrough: true, rest: at });
  }
  return balls;
}
