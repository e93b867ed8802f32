// Finds a rule of differentiation that a wrong normal has broken, from the shader's own surface.
// Twin: diagnosis/calculus.rs, which explains the method.
import { say } from "player/check/words.js";
import { degreesBetween, distance, dot, length, range, stepped, subtract, sum, xz } from "player/vectors.js";
/** @import { Vector } from "player/data.js" */
/** @import { Probe } from "player/gl/capture.js" */
/** @import { Point } from "player/gl/meshes.js" */

/** @typedef {"height" | "rate" | "trueSlope" | "foundSlope" | "missing"} List */
/** @typedef {Record<List, number[]>} Series One of the two slopes at one point. Each list has a number for each moment. */

const POINTS = 60;
const MOMENTS = 16;
/** The share of the mean square that a fit may leave unexplained. */
const MOST_MISFIT = 0.003;

/** For a shader on a plane. @type {(probe: Probe) => string | null} */
export function brokenRule(probe) {
  const all = followPoints(probe);
  // A surface that stands still fits every one of these, so none is singled out. Nor is one by a constant factor.
  if (!all || isMultiple(all, "trueSlope", "height") || hasOneFactor(all)) return null;
  if (isMultiple(all, "missing", "height")) {
    const kept = keptShare(all, "height", "rate");
    return kept < -0.15 ? null : say(kept < 0.15 ? "product-rule-factor" : "inner-derivative");
  }
  if (isMultiple(all, "foundSlope", "height")) {
    if (isMultiple(all, "missing", "rate")) return say("product-rule-wave");
    // As when exp(sin(theta)) is differentiated without cos(theta).
    if (all.every((series) => Math.min(...series.height) > 0)) return say("inner-derivative");
  }
  const hasScaledTerm = isMultiple(all, "missing", "rate") && keptShare(all, "rate", "height") > 0;
  return hasScaledTerm || hasFactorForEachPoint(all) ? say("inner-derivative") : null;
}

/** Null unless the shader moves its vertices only up and down. @type {(probe: Probe) => Series[] | null} */
function followPoints(probe) {
  const SECONDS = 0.01;
  // The first point is the middle of the plane, where rings have a tip.
  const rests = probe.lattice(POINTS + 1).slice(1);
  /** @type {Series[]} */
  const all = range(2 * POINTS).map(() => ({ height: [], rate: [], trueSlope: [], foundSlope: [], missing: [] }));
  for (const moment of range(MOMENTS)) {
    const at = (/** @type {number} */ seconds) => probe.with({ iTime: [0.3 + 0.737 * moment + seconds] });
    const now = at(0).vertices(rests);
    const before = at(-SECONDS).positions(rests);
    const after = at(SECONDS).positions(rests);
    const trueNormals = at(0).trueNormals(rests);
    for (const [index, series] of all.entries()) {
      const point = Math.floor(index / 2);
      const slopeOf = (/** @type {Vector} */ normal) => -xz(normal)[index % 2] / normal[1];
      const trueSlope = slopeOf(trueNormals[point]);
      const foundSlope = slopeOf(now[point].normal);
      if (distance(xz(now[point].position), rests[point]) > 0.01 || !Number.isFinite(trueSlope - foundSlope))
        return null;
      series.height.push(now[point].position[1]);
      series.rate.push((after[point][1] - before[point][1]) / (2 * SECONDS));
      series.trueSlope.push(trueSlope);
      series.foundSlope.push(foundSlope);
      series.missing.push(trueSlope - foundSlope);
    }
  }
  return all;
}

/** Whether at each point, `list` is `base` times a number that does not change with time. @type {(all: Series[], list: List, base: List) => boolean} */
function isMultiple(all, list, base) {
  const total = sum(all.map((series) => dot(series[list], series[list])));
  const explained = sum(
    all.map((series) => dot(series[list], series[base]) ** 2 / Math.max(dot(series[base], series[base]), 1e-30)),
  );
  return total > 1e-6 && total - explained < MOST_MISFIT * total;
}

/**
 * The true slope is a term that follows `base` plus one that follows `other`. This is the share of the first term that
 * the shader's slope has.
 * @type {(all: Series[], base: List, other: List) => number}
 */
function keptShare(all, base, other) {
  /** @type {(series: Series, slope: List) => number} */
  const term = (series, slope) => {
    const overlap = dot(series[base], series[other]) / Math.max(dot(series[other], series[other]), 1e-30);
    return dot(series[slope], series[base]) - overlap * dot(series[slope], series[other]);
  };
  const trueTerms = all.map((series) => term(series, "trueSlope"));
  const foundTerms = all.map((series) => term(series, "foundSlope"));
  return dot(trueTerms, foundTerms) / dot(trueTerms, trueTerms);
}

/** Whether all the slopes are off by the same factor. @param {Series[]} all */
function hasOneFactor(all) {
  const found = all.flatMap((series) => series.foundSlope);
  const right = all.flatMap((series) => series.trueSlope);
  const total = dot(found, found);
  return total - dot(found, right) ** 2 / dot(right, right) < 0.03 * MOST_MISFIT * total;
}

/** Whether each slope is off by a factor of its own, as when a ring's slope lacks the derivative of r. @param {Series[]} all */
function hasFactorForEachPoint(all) {
  const isOnlySign = (/** @type {Series} */ { foundSlope, trueSlope }) =>
    Math.abs(length(foundSlope) - length(trueSlope)) < 0.05 * length(trueSlope) + 1e-3;
  return isMultiple(all, "foundSlope", "trueSlope") && !all.every(isOnlySign);
}

/**
 * For a shader on a mesh: whether each wrong normal points where the shader takes the tip of the rest normal.
 * @type {(probe: Probe, points: Point[], rightNormals: (Vector | null)[]) => string | null}
 */
export function movedAsPoint(probe, points, rightNormals) {
  const tips = probe.run(points.map((point) => ({ ...point, position: stepped(point.position, point.normal, 0.05) })));
  let wrong = 0;
  for (const [index, { position, normal }] of probe.run(points).entries()) {
    const right = rightNormals[index];
    if (!right || degreesBetween(normal, right) <= 3) continue;
    wrong++;
    if (degreesBetween(normal, subtract(tips[index].position, position)) > 1) return null;
  }
  return wrong > 0 ? say("moved-as-point") : null;
}
