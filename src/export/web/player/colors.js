// Runs a student's fragment shader on chosen positions and normals, and compares its colours with recorded ones.
import { page } from "./data.js";
import { programOf } from "./draw.js";
import { IDENTITY } from "./vectors.js";

/** @typedef {import("./data.js").ColorTrial} ColorTrial */

/** Each sample is a small triangle. Its place in the picture comes in as its uv. */
const SAMPLES = {
  name: "the vertex shader",
  text: `in vec3 aPos, aNormal; in vec2 aTexCoords; out vec3 vPosition, vNormal;
    void main() { vPosition = aPos; vNormal = aNormal; gl_Position = vec4(aTexCoords, 0.0, 1.0); }`,
};
/** Pixels along each side of a sample's square, and squares in a row. */
const [CELL, ROW] = [4, 32];

/** @type {(gpu: import("./gpu.js").Gpu, file: import("./draw.js").Text, trial: ColorTrial) => number[][]} */
function sampleColors(gpu, file, { surface, samples }) {
  const [width, height] = [CELL * ROW, CELL * Math.ceil(samples.length / ROW)];
  const cornerOf = (/** @type {number} */ index) => [CELL * (index % ROW), CELL * Math.floor(index / ROW)];
  const vertices = [];
  for (const [index, { position, normal, derivatives }] of samples.entries()) {
    const [left, bottom] = cornerOf(index);
    for (const [x, y] of [[0, 0], [CELL, 0], [0, CELL]]) {
      // The middle of the square's first pixel gets the sample's own position.
      const moved = position.map((part, axis) => part + (x - 0.5) * derivatives[0][axis] + (y - 0.5) * derivatives[1][axis]);
      vertices.push(...moved, (2 * (left + x)) / width - 1, (2 * (bottom + y)) / height - 1, ...normal);
    }
  }
  const values = { ...surface.values, pageBefore: IDENTITY };
  gpu.use(programOf(gpu, [SAMPLES, file], { values }), values, surface.textures);
  const pixels = gpu.colorsOf(new Float32Array(vertices), width, height);
  return samples.map((_, index) => {
    const start = 4 * (cornerOf(index)[1] * width + cornerOf(index)[0]);
    return [...pixels.slice(start, start + 4)];
  });
}

/**
 * The largest difference in red, green or blue. A screen shows only 0 to 1, so the rest does not count.
 * @type {(expected: number[], found: number[]) => number}
 */
function colorError(expected, found) {
  const shown = (/** @type {number} */ level) => Math.max(0, Math.min(1, level));
  return found.some(Number.isNaN) ? Infinity : Math.max(...expected.map((level, part) => Math.abs(shown(level) - shown(found[part]))));
}

/** @type {(trial: ColorTrial, expected: number[][], found: number[][]) => boolean} */
const isNear = (trial, expected, found) => expected.every((color, index) => colorError(color, found[index]) <= trial.tolerance);

/** @type {(gpu: import("./gpu.js").Gpu, task: import("./data.js").Task, file: import("./draw.js").Text) => import("./marking.js").StepResult[]} */
export function markFragmentShader(gpu, task, file) {
  /** @type {import("./marking.js").StepResult[]} */
  const results = [];
  for (const { name } of task.steps) {
    const hasPassedEarlierSteps = results.every(({ passed }) => passed);
    const trials = task.colorTrials.filter((trial) => trial.step === name && (hasPassedEarlierSteps || !trial.needsEarlierSteps));
    results.push(markColorStep(gpu, trials, name, file));
  }
  return results;
}

/** @type {(gpu: import("./gpu.js").Gpu, trials: ColorTrial[], step: string, file: import("./draw.js").Text) => import("./marking.js").StepResult} */
function markColorStep(gpu, trials, step, file) {
  const outcomes = trials.map((trial) => ({ trial, found: sampleColors(gpu, file, trial) }));
  const failed = outcomes.filter(({ trial, found }) => !trial.answers.some((answer) => isNear(trial, answer, found)));
  if (failed.length === 0) {
    const hasAlpha = /\bout\s+(\w+p\s+)?vec4\b/.test(file.text);
    const passed = !hasAlpha || outcomes.every(({ trial, found }) => isNear(trial, trial.alphas.map((alpha) => [alpha]), found.map((color) => [color[3]])));
    return { name: step, passed, sentences: passed ? [] : [page.alphaSentence], lines: [], curves: [] };
  }

  const { trial, found } = failed[0];
  const errors = trial.answers[0].map((color, index) => colorError(color, found[index]));
  const worst = errors.indexOf(Math.max(...errors));
  // A mistake is named only if it gives the colours of every failed trial that lists mistakes.
  const showsIn = (/** @type {string} */ name) => (/** @type {typeof failed[0]} */ { trial, found }) =>
    trial.mistakes.length === 0 || trial.mistakes.some((known) => known.name === name && isNear(trial, known.colors, found));
  const known = trial.mistakes.find(({ name }) => failed.every(showsIn(name)));
  const sentence = errors[worst] === Infinity ? page.nanSentence : known?.sentence;

  const list = (/** @type {number[]} */ numbers) => `(${numbers.map((number) => Number(number.toFixed(4))).join(", ")})`;
  const { position, normal } = trial.samples[worst];
  const lines = [trial.setting, `eye = ${list(trial.surface.values.eye)}, position = ${list(position)}, normal = ${list(normal)}`];
  lines.push(`expected colour ${list(trial.answers[0][worst])}`, `found    colour ${list(found[worst].slice(0, 3))}`);
  const brightness = (/** @type {number[][]} */ colors) => colors.map((color, index) => [index, colorError([0, 0, 0], color)]);
  const curves = found.length > 2 ? [brightness(trial.answers[0]), brightness(found)] : [];
  return { name: step, passed: false, sentences: [sentence ?? trial.hint], lines, curves, curveName: "the brightness at each of the trial's points" };
}
