// Puts findings into the words of `check`. This folder is the twin of src/check, and each file names its own twin.
// A test sends the same answers through both. This one: finding.rs.
import { page } from "player/data.js";
import { maxBy, mean } from "player/vectors.js";
/** @import { Trial } from "player/data.js" */

/** Most basic first. */
export const ASPECTS = /** @type {const} */ ([
  "runs",
  "finite",
  "wavelength",
  "direction",
  "amplitude",
  "level",
  "phase",
  "speed",
  "shape",
  "sideways",
  "sum",
  "fade",
  "ring",
  "normal",
  "colour",
]);

/** @typedef {typeof ASPECTS[number]} Aspect */
/** @typedef {{ aspect: Aspect, message: string, isNoWave?: boolean }} Finding One thing that was measured to be wrong. */
/** @typedef {{ expected: number, found: number }} Pair */

/** The sentence with this name, with each value in its place. @type {(name: string, ...values: (string | number)[]) => string} */
export function say(name, ...values) {
  return page.sentences[name].replace(/\{(\d)\}/g, (_, index) => String(values[index]));
}

/** @type {(aspect: Aspect, name: string, ...values: (string | number)[]) => Finding} */
export const finding = (aspect, name, ...values) => ({ aspect, message: say(name, ...values) });

/** To three decimals, without the zeros at its end. @param {number} value */
export function number(value) {
  if (Math.abs(value) === Infinity) return value > 0 ? "inf" : "-inf";
  return String(Number(value.toFixed(Math.abs(value) < 0.1 ? 4 : 3)));
}

/** @type {(values: number[]) => string} */
export const list = (values) => `(${values.map(number).join(", ")})`;

/** Such as " (a ratio of 0.5: a factor of 2)". @type {(expected: number, found: number, trial: Pick<Trial, "factors">) => string} */
export function ratio(expected, found, { factors }) {
  const value = found / expected;
  if (!Number.isFinite(value) || Math.abs(value) < 1e-4) return "";
  const isRatio = (/** @type {number} */ factor) => Math.abs(Math.abs(value) / factor - 1) < 1.5e-3;
  const named = factors.find(([, factor]) => isRatio(factor) || isRatio(1 / factor));
  const shown = Math.abs(Math.abs(value) - 1) < 0.01 ? Number(value.toFixed(5)) : number(value);
  return named ? say("ratio-with-factor", shown, named[0]) : say("ratio", shown);
}

/** @type {(pairs: Pair[]) => Pair} */
export const worstPair = (pairs) => maxBy(pairs, ({ expected, found }) => Math.abs(expected - found));

/** The `factor` and `shift` for which `factor * expected + shift` comes nearest to `found`, and the worst gap that is left. @param {Pair[]} pairs */
export function fitLine(pairs) {
  const meanExpected = mean(pairs.map((pair) => pair.expected));
  const meanFound = mean(pairs.map((pair) => pair.found));
  const variance = mean(pairs.map((pair) => (pair.expected - meanExpected) ** 2));
  const factor =
    variance < 1e-12 ? 1 : mean(pairs.map((pair) => (pair.expected - meanExpected) * pair.found)) / variance;
  const shift = meanFound - factor * meanExpected;
  const gaps = pairs.map((pair) => Math.abs(factor * pair.expected + shift - pair.found));
  return { factor, shift, gap: Number.isFinite(factor) ? Math.max(...gaps) : Infinity };
}
