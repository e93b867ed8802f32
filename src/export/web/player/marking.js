// Runs a student's vertex shader, and compares it with recorded numbers, as `gems-water check` does.
import { floatsOf, page } from "./data.js";
import { LINES, programOf } from "./draw.js";
import { hasFade } from "./glsl.js";
import { CAPTURED_FLOATS } from "./gpu.js";
import { IDENTITY, cross, dot, length, multiply, normalize, subtract, transform } from "./vectors.js";

/** @typedef {"position" | "normal"} Quantity */
/** @typedef {{ position: number[], normal: number[], drawn: number[] }} Vertex */
/** @typedef {{ trial: import("./data.js").Trial, found: Vertex[], sineError: number, points: Record<Quantity, Point[]> }} Outcome */
/** @typedef {{ index: number, expected: number[], found: number[], error: number }} Point */
/** @typedef {{ name: string, passed: boolean, sentences: string[], lines: string[], curves: number[][][], curveName?: string }} StepResult */

// A camera that is easy to undo, and still shows a matrix that is missing or out of order.
const TEST_VIEW = [...IDENTITY.slice(0, 12), 1, 2, 3, 1];
const TEST_PROJECTION = IDENTITY.map((number, index) => (index < 12 ? 2 * number : number));

const SINE_PROBE = {
  name: "sine_error.vert",
  text: "in vec3 aPos; out vec3 vPosition; void main() { vPosition = vec3(0.0, sin(aPos.x), cos(aPos.x)); }",
};

/** @type {(gpu: import("./gpu.js").Gpu, file: import("./draw.js").Text, surface: import("./data.js").Surface, points: Float32Array) => Vertex[]} */
export function runShader(gpu, file, { values, textures, planes }, points) {
  const [{ before, model }, camera] = [planes[0], multiply(TEST_PROJECTION, TEST_VIEW)];
  const matrices = { projection: TEST_PROJECTION, view: TEST_VIEW, viewProjection: camera, pageCamera: camera };
  const all = { pageLength: [1], ...values, ...matrices, model, pageModel: model, pageBefore: before };
  gpu.use(programOf(gpu, [file, LINES], { values: all }), all, textures);
  const outputs = gpu.capture(points);
  const vertices = [];
  for (let start = 0; start < outputs.length; start += CAPTURED_FLOATS) {
    const three = (/** @type {number} */ offset) => [...outputs.slice(start + offset, start + offset + 3)];
    vertices.push({ position: three(0), normal: three(3), drawn: three(6).map((clip, axis) => clip / 2 - axis - 1) });
  }
  return vertices;
}

/**
 * The most that this browser's `sin` and `cos` are off. GLSL promises nothing.
 * @param {import("./gpu.js").Gpu} gpu
 */
function sineErrorOf(gpu) {
  const points = Float32Array.from({ length: 8 * 4001 }, (_, index) => (index % 8 === 0 ? (index / 8 - 2000) / 21.3 : 0));
  const surface = { values: {}, textures: {}, mesh: null, planes: [{ before: IDENTITY, model: IDENTITY }] };
  let worst = 0;
  for (const [index, { position }] of runShader(gpu, SINE_PROBE, surface, points).entries()) {
    const angle = points[8 * index];
    worst = Math.max(worst, Math.abs(position[1] - Math.sin(angle)), Math.abs(position[2] - Math.cos(angle)));
  }
  return worst;
}

/**
 * Metres or degrees.
 * @type {(quantity: Quantity, expected: number[], found: number[]) => number}
 */
function errorOf(quantity, expected, found) {
  const degrees = () => (Math.atan2(length(cross(expected, normalize(found))), dot(expected, normalize(found))) * 180) / Math.PI;
  const error = quantity === "position" ? length(subtract(expected, found)) : degrees();
  return Number.isNaN(error) ? Infinity : error;
}

/** @type {(outcome: Outcome, quantity: Quantity, sineErrors?: number) => number} */
function toleranceOf({ trial, sineError }, quantity, sineErrors = 1) {
  const index = Number(quantity === "normal");
  return trial.tolerances[index] + sineErrors * sineError * trial.gains[index];
}

/**
 * Both the formula's normal and the exact one are right, if a trial uses only one of them.
 * @type {(outcome: Outcome, quantity: Quantity) => Point[]}
 */
function compare(outcome, quantity) {
  const answers = floatsOf(outcome.trial.answers);
  const against = (/** @type {number} */ offset) => {
    const points = [];
    for (const [index, { position, normal, drawn }] of outcome.found.entries()) {
      const expected = [...answers.slice(9 * index + offset, 9 * index + offset + 3)];
      const isDrawnInPlace = length(subtract(drawn, position)) <= 0.005 + 1e-4 * length(position);
      const found = quantity === "normal" ? normalize(normal) : isDrawnInPlace || errorOf(quantity, expected, position) > 0.01 ? position : drawn;
      if (quantity === "position" || length(expected) > 0) points.push({ index, expected, found, error: errorOf(quantity, expected, found) });
    }
    return points;
  };
  const methods = quantity === "position" ? [against(0)] : [against(3), against(6)];
  return methods.find((points) => points.every(({ error }) => error <= toleranceOf(outcome, quantity))) ?? methods[0];
}

/** @type {(outcome: Outcome, quantity: Quantity) => boolean} */
const passes = (outcome, quantity) => outcome.points[quantity].every(({ error }) => error <= toleranceOf(outcome, quantity));

/**
 * Whether the known mistake with this index gives the shader's numbers, if it is made in these axes.
 * @type {(outcome: Outcome, quantity: Quantity, mistake: number, axes: number[]) => boolean}
 */
function reproduces(outcome, quantity, mistake, axes) {
  const { stride = 1, right = "", wrong = [] } = outcome.trial.mistakes ?? {};
  const [rightNumbers, wrongNumbers] = [floatsOf(right), floatsOf(wrong[mistake] ?? right)];
  let misses = 0;
  for (const { index } of outcome.points[quantity].filter(({ index }) => index % stride === 0)) {
    const start = (index / stride) * 6 + (quantity === "normal" ? 3 : 0);
    const modelled = [0, 1, 2].map((axis) => (axes.includes(axis) ? wrongNumbers : rightNumbers)[start + axis]);
    // A mistake can make a wave several times as high, which multiplies the error of the sine too.
    misses += Number(errorOf(quantity, modelled, outcome.found[index][quantity]) > toleranceOf(outcome, quantity, 8));
  }
  // A mistake can put a point on a cusp, where rounding decides the result.
  return misses <= 1;
}

/** @type {(outcomes: Outcome[], quantity: Quantity) => string | null} */
function knownMistake(outcomes, quantity) {
  const found = outcomes.filter(({ trial }) => !trial.looksBeyond).flatMap((outcome) => outcome.points[quantity]);
  const finite = found.filter((point) => point.found.every(Number.isFinite));
  if (finite.length < found.length) return quantity === "position" || finite.length > 0 ? page.nanSentence : null;

  const inGroup = (/** @type {string} */ group) => outcomes.filter(({ trial }) => trial.mistakes?.group === group);
  const group = ["waves", "rings"].find((group) => inGroup(group).some((outcome) => !passes(outcome, quantity)));
  // A mistake may be made in both of a formula's lines, or only in the one for xz or for y.
  for (const axes of [[0, 1, 2], [0, 2], [1]]) {
    for (const [index, mistake] of page.mistakes.entries()) {
      if (mistake.group !== group) continue;
      const isMade = inGroup(group).some(({ trial }) => trial.mistakes?.wrong[index]);
      if (isMade && inGroup(group).every((outcome) => reproduces(outcome, quantity, index, axes))) return mistake.sentence;
    }
  }
  return null;
}

/**
 * A wrong point that can be worked out by hand, and the two curves along the cross-section.
 * @type {(outcome: Outcome, quantity: Quantity) => { lines: string[], curves: number[][][] }}
 */
function simplestCase(outcome, quantity) {
  const [{ trial }, points] = [outcome, outcome.points[quantity]];
  const worst = Math.max(...points.map(({ error }) => error));
  const wrong = points.filter(({ error }) => error >= Math.min(worst, Math.max(worst / 4, toleranceOf(outcome, quantity))));
  // Along the section, one wave's theta goes in steps of 7.5 degrees.
  const round = [12, 4, 1].map((steps) => wrong.find(({ index }) => trial.onSection[index] % steps === 0));
  const { index, expected, found } = round.find(Boolean) ?? wrong[0];
  const attributes = floatsOf(trial.points);
  const restOf = (/** @type {number} */ index) => transform(trial.surface.planes[0].model, attributes.slice(8 * index));
  const list = (/** @type {number[]} */ numbers) => `(${numbers.map((number) => Number(number.toFixed(4))).join(", ")})`;
  const lines = [trial.setting, `at aPos = ${list(restOf(index))}`, `expected ${quantity} ${list(expected)}`, `found    ${quantity} ${list(found)}`];

  // A position is plotted from the side, and a normal by how far it leans along the section.
  const onSection = points.filter(({ index }) => index < trial.onSection.length);
  const along = normalize(subtract(restOf(Math.max(0, trial.onSection.length - 1)), restOf(0)));
  /** @type {(index: number, vector: number[]) => number[]} */
  const plotted = (index, vector) =>
    quantity === "position" ? [dot(vector, along), vector[1]] : [dot(restOf(index), along), (Math.atan2(dot(vector, along), vector[1]) * 180) / Math.PI];
  const curves = [onSection.map(({ index, expected }) => plotted(index, expected)), onSection.map(({ index, found }) => plotted(index, found))];
  return { lines, curves: onSection.length > 1 ? curves : [] };
}

/** @type {(gpu: import("./gpu.js").Gpu, task: import("./data.js").Task, file: import("./draw.js").Text) => StepResult[]} */
export function markVertexShader(gpu, task, file) {
  const sineError = (gpu.sineError ??= sineErrorOf(gpu));
  /** @type {Outcome[]} */
  const outcomes = [];
  for (const trial of task.trials) {
    const run = (/** @type {import("./data.js").Values} */ values) =>
      runShader(gpu, file, { ...trial.surface, values: { ...trial.surface.values, ...values } }, floatsOf(trial.points));
    const found = run(hasFade(file.text) ? {} : (trial.withoutFade ?? {}));
    // The tutorial's own shaders have no rings, phases, speeds or fades, so a shader may ignore those inputs.
    /** @type {(other: Vertex, index: number) => boolean} */
    const isSame = ({ position, normal }, index) =>
      length(subtract(position, found[index].position)) < 2e-4 && length(subtract(normal, found[index].normal)) <= 2e-4 * length(normal);
    if (trial.optional && run(trial.optional).every(isSame)) continue;
    /** @type {Outcome} */
    const outcome = { trial, found, sineError, points: { position: [], normal: [] } };
    outcomes.push({ ...outcome, points: { position: compare(outcome, "position"), normal: compare(outcome, "normal") } });
  }
  return task.steps.map(({ name, quantities }) => {
    for (const quantity of quantities) {
      const failed = outcomes.find((outcome) => !passes(outcome, quantity));
      if (!failed) continue;
      const isMisdrawn = failed.found.some(({ position, drawn }) => length(subtract(position, drawn)) > 0.1);
      const misdrawn = "gl_Position does not draw the vertex at its position output: it must be projection * view * model times the moved position";
      const sentence = isMisdrawn ? misdrawn : knownMistake(outcomes, quantity);
      const curveName = quantity === "position" ? "the surface from the side, in metres" : "how far the normal leans, in degrees";
      return { name, passed: false, sentences: sentence ? [sentence] : [], curveName, ...simplestCase(failed, quantity) };
    }
    return { name, passed: true, sentences: [], lines: [], curves: [] };
  });
}

/**
 * Marks a file, and fails each step that passes only because of how this browser works out an undefined `clamp`.
 * @param {(file: import("./draw.js").Text) => StepResult[]} mark
 * @param {import("./draw.js").Text} file
 */
export function withDefinedClamps(mark, { name, text }) {
  const results = mark({ name, text });
  if (!/\bclamp\b/.test(text) || !results.some(({ passed }) => passed)) return results;
  const withOtherClamp = mark({ name, text: text.replace(/\bclamp\b/g, "pageOtherClamp") });
  for (const [index, result] of results.entries()) {
    if (!result.passed || withOtherClamp[index].passed) continue;
    result.passed = false;
    result.sentences = [page.clampSentence];
  }
  return results;
}
