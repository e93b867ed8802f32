// What a shader did in one trial, and the simplest point at which that is wrong. Twin: marking/case.rs.
import { sampleColors } from "player/check/colors.js";
import { list, number } from "player/check/words.js";
import { page, recordsOf } from "player/data.js";
import { Probe } from "player/gl/capture.js";
import { POINT_SIZES } from "player/gl/meshes.js";
import { variablesOf } from "player/glsl/declarations.js";
import { hasFade } from "player/glsl/wrap.js";
import * as vectors from "player/vectors.js";
import { TAU, UP, clamp, cross, distance, dot, isFinite, length, normalize, subtract, xz } from "player/vectors.js";
/** @import { Pair } from "player/check/words.js" */
/** @import { Quantity, Source, Trial, Vector } from "player/data.js" */
/** @import { Vertex } from "player/gl/capture.js" */

/** @typedef {{ vertex: number, rest: Vector, restNormal: Vector, position: Vector, normals: Vector[] | null, found: Vertex }} Answer */
/** @typedef {{ vertex: number, rest: Vector, expected: Vector, found: Vector, error: number }} Comparison At one point. */

/** Metres. A larger value comes from dividing by almost 0. */
export const BLOWN_UP = 5000;
/** Two drivers round differently. The page is a little stricter, so that what passes here also passes under `mark`. */
const STRICTNESS = 0.97;

/** Metres, degrees, or a share of white. @type {(quantity: Quantity, expected: Vector, found: Vector) => number} */
export function errorOf(quantity, expected, found) {
  // A screen shows only 0 to 1, so the rest does not count.
  const shown = (/** @type {Vector} */ color) => color.map((level) => clamp(level, 0, 1));
  let error = distance(expected, found);
  if (quantity === "normal") error = vectors.degreesBetween(expected, normalize(found));
  if (quantity === "color") error = Math.max(...subtract(shown(expected), shown(found)).map(Math.abs));
  return Number.isNaN(error) ? Infinity : error;
}

/** Whether gl_Position agrees with the position output. It is known less exactly. @type {(found: Vertex) => boolean} */
export const isDrawnInPlace = ({ drawn, position }) => distance(drawn, position) <= 0.005 + 1e-4 * length(position);

export class Outcome {
  /** @type {Answer[]} */
  answers = [];
  /** @type {Vector[]} One for each of the trial's samples. */
  colors = [];
  hasRightAlpha = true;
  /** @type {Partial<Record<Quantity, Comparison[]>>} */
  #points = {};

  /**
   * Runs the shader.
   * @param {Trial} trial
   * @param {Source} file
   * @param {Record<string, string>} functions
   */
  constructor(trial, file, functions) {
    this.trial = trial;
    this.probe = new Probe(file, trial.surface, "raw", functions);
    /** @type {import("player/gl/meshes.js").Point[]} */
    this.attributes = recordsOf(page.points[trial.points], POINT_SIZES);
    if (trial.colors) {
      const { alphas, tolerance } = trial.colors;
      this.colors = sampleColors(file, trial, functions);
      const isRight = (/** @type {number} */ alpha, /** @type {number} */ index) =>
        Math.abs(clamp(this.colors[index][3], 0, 1) - alpha) <= tolerance;
      this.hasRightAlpha = variablesOf(file.text, "out")[0]?.type !== "vec4" || alphas.every(isRight);
      return;
    }
    if (trial.withoutFade && !hasFade(file.text)) this.probe = this.probe.with(trial.withoutFade);
    const found = this.probe.run(this.attributes);
    for (const [index, { position, formula, exact }] of recordsOf(trial.answers, {
      position: 3,
      formula: 3,
      exact: 3,
    }).entries()) {
      const point = this.attributes[index];
      this.answers.push({
        vertex: trial.vertices[index],
        rest: vectors.transformPoint(this.probe.toWorld, point.position),
        restNormal: vectors.transform(this.probe.toWorld, point.normal, 0).slice(0, 3),
        position,
        normals: length(formula) > 0 ? [formula, exact] : null,
        found: found[index],
      });
    }
  }

  /** @param {Quantity} quantity */
  tolerance(quantity) {
    return this.trial.colors?.tolerance ?? this.trial.tolerances[quantity === "normal" ? 1 : 0];
  }

  rests() {
    return this.answers.map((answer) => xz(answer.rest));
  }

  /** How many positions are NaN, infinite or huge. */
  blownUp() {
    return this.answers.filter(({ position, found }) => !(distance(position, found.position) < BLOWN_UP)).length;
  }

  isFinite() {
    return this.blownUp() === 0;
  }

  /** Whether the position output itself is wrong, and not only gl_Position. */
  hasWrongOutput() {
    return this.answers.some(
      ({ position, found }) => errorOf("position", position, found.position) > STRICTNESS * this.tolerance("position"),
    );
  }

  /** Null where any normal is accepted, such as on a crease. @type {(answer: Answer, method: number) => Vector | null} */
  rightNormal({ normals, found, restNormal }, method) {
    return normals?.[method] ?? (this.trial.refusesNan && !isFinite(found.normal) ? restNormal : null);
  }

  /** @type {(quantity: Quantity, points: Comparison[]) => boolean} */
  #areRight(quantity, points) {
    return points.every(({ error }) => error <= STRICTNESS * this.tolerance(quantity));
  }

  /**
   * A trial may have several right answers, such as the formula's normal and the exact one. The points are compared
   * with the one that they pass, or else with the first.
   * @param {Quantity} quantity
   */
  points(quantity) {
    const compare = () => {
      const count = quantity === "normal" ? 2 : (this.trial.colors?.answers.length ?? 1);
      const candidates = vectors.range(count).map((method) => this.#pointsAgainst(quantity, method));
      return candidates.find((points) => this.#areRight(quantity, points)) ?? candidates[0];
    };
    return (this.#points[quantity] ??= compare());
  }

  /** @type {(quantity: Quantity, method: number) => Comparison[]} */
  #pointsAgainst(quantity, method) {
    /** @type {Comparison[]} */
    const points = [];
    /** @type {(vertex: number, rest: Vector, expected: Vector, found: Vector) => unknown} */
    const add = (vertex, rest, expected, found) =>
      points.push({ vertex, rest, expected, found, error: errorOf(quantity, expected, found) });
    const { colors } = this.trial;
    for (const [index, expected] of colors?.answers[method].entries() ?? [])
      add(index, [], expected, this.colors[index].slice(0, 3));
    for (const answer of this.answers) {
      const { vertex, rest, position, found } = answer;
      const normal = this.rightNormal(answer, method);
      if (quantity === "position") {
        // If the position output is right, then only gl_Position can be wrong.
        const blamesOutput = isDrawnInPlace(found) || distance(position, found.position) > 0.01;
        add(vertex, xz(rest), position, blamesOutput ? found.position : found.drawn);
      } else if (normal) {
        add(vertex, xz(rest), normal, normalize(found.normal));
      }
    }
    return points;
  }

  /** @param {Quantity} quantity */
  passes(quantity) {
    return this.hasRightAlpha && this.#areRight(quantity, this.points(quantity));
  }

  /** @type {(quantity: Quantity) => Comparison} */
  worst(quantity) {
    return vectors.maxBy(this.points(quantity), (point) => point.error);
  }

  /** In world space. A point has only its x and z. @param {Comparison} point */
  restOf(point) {
    return this.answers.find(({ vertex }) => vertex === point.vertex)?.rest ?? [];
  }

  /** How far each vertex moves along its rest normal, and along two ways across it. */
  motions() {
    /** @type {{ heights: Pair[], sideways: Pair[] }} */
    const motions = { heights: [], sideways: [] };
    for (const { rest, restNormal, position, found } of this.answers) {
      const along = (/** @type {Vector} */ way) => ({
        expected: dot(subtract(position, rest), way),
        found: dot(subtract(found.position, rest), way),
      });
      const first = normalize(cross(restNormal, Math.abs(restNormal[2]) < 0.9 ? [0, 0, 1] : UP));
      motions.heights.push(along(restNormal));
      motions.sideways.push(along(first), along(cross(restNormal, first)));
    }
    return motions;
  }

  /** A wrong point that can be worked out by hand, line by line. @param {Quantity} quantity */
  simplestCase(quantity) {
    const { heading, colors, surface, hasMesh, onSection } = this.trial;
    const worst = this.worst(quantity);
    let point = worst;
    let place;
    if (colors) {
      const { position, normal } = colors.samples[point.vertex];
      place = `eye = ${list(surface.values.eye)}, position = ${list(position)}, normal = ${list(normal)}, t = ${number(surface.values.iTime[0])}`;
    } else {
      const least = Math.min(Math.max(worst.error / 4, this.tolerance(quantity)), worst.error);
      const wrong = this.points(quantity).filter(({ error }) => error >= least);
      // Along the section, one wave's theta goes in steps of 7.5 degrees.
      const onSteps = (/** @type {number} */ steps) =>
        wrong.find(({ vertex }) => vertex < onSection && vertex % steps === 0);
      point = onSteps(12) ?? onSteps(4) ?? onSteps(1) ?? wrong[0];
      place = hasMesh
        ? `at vertex ${point.vertex}, which rests at ${list(this.restOf(point))}`
        : `at p = ${list(point.rest)}${this.#waveAt(point.rest)}`;
    }
    const name = quantity === "color" ? "colour" : quantity;
    const fixed = (/** @type {Vector} */ vector) => `[${vector.map((part) => part.toFixed(4)).join(", ")}]`;
    return [heading, place, `expected ${name} ${fixed(point.expected)}`, `found    ${name} ${fixed(point.found)}`];
  }

  /** The numbers of the formula at this point, in a trial of one plain wave. @param {Vector} rest */
  #waveAt(rest) {
    const { waveCount, purpose, movesSideways, withoutFade, surface } = this.trial;
    if (waveCount !== 1 || purpose === "scene") return "";
    const { L, S, A, Q, phase, direction, center, circular, iTime } = surface.values;
    const w = TAU / L[0];
    const along = circular[0] ? -distance(rest, center) : dot(rest, direction);
    const theta = vectors.modulo(w * (along + S[0] * iTime[0]) + phase[0] + 1e-6, TAU);
    let words = `, w = ${number(w)}, theta = ${Number(vectors.degrees(theta).toFixed(2)) % 360} degrees`;
    if (movesSideways && !circular[0]) words += `, q = ${number(clamp(Q[0] / (w * A[0]), 0, 1))}`;
    if (withoutFade) words += `, fade = ${number(withoutFade.A[0] / A[0])}`;
    return words;
  }
}
