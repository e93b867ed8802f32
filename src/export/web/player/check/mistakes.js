// Gives a mistake its name only where making it on purpose gives the shader's numbers.
// Twins: diagnosis/naming.rs and diagnosis/recorded_mistakes.rs.
import { errorOf } from "player/check/outcome.js";
import { page, recordsOf } from "player/data.js";
import { isFinite } from "player/vectors.js";
/** @import { Outcome } from "player/check/outcome.js" */
/** @import { Mistake, Quantity, Step } from "player/data.js" */

export const NAN = page.mistakes[page.mistakes.length - 1];
/** A mistake may be made in both of a formula's lines, or only in the one for xz or for y. */
// prettier-ignore
const PARTS = [[0, 1, 2], [0, 2], [1]];

/** One of those that the model of the waves can make. @type {(outcomes: Outcome[], quantity: "position" | "normal") => Mistake | null} */
export function modelledMistake(outcomes, quantity) {
  const points = outcomes
    .filter(({ trial }) => trial.purpose !== "bound")
    .flatMap((outcome) => outcome.points(quantity));
  const finite = points.filter(({ found }) => isFinite(found));
  // If the normal is NaN everywhere, the shader probably normalised a zero vector.
  if (finite.length < points.length) return quantity === "position" || finite.length > 0 ? NAN : null;
  if (quantity === "position" && !outcomes.some((outcome) => outcome.hasWrongOutput())) return null;

  const inGroup = (/** @type {string} */ group) => outcomes.filter(({ trial }) => trial.modelled?.group === group);
  const group = ["waves", "rings"].find((group) => inGroup(group).some((outcome) => !outcome.passes(quantity)));
  for (const axes of PARTS) {
    for (const [index, mistake] of page.mistakes.entries()) {
      if (mistake === NAN || mistake.group !== group) continue;
      if (inGroup(group).every((outcome) => modelReproduces(outcome, quantity, index, axes))) return mistake;
    }
  }
  return null;
}

/** @type {(outcome: Outcome, quantity: "position" | "normal", mistake: number, axes: number[]) => boolean} */
function modelReproduces(outcome, quantity, mistake, axes) {
  const { modelled } = outcome.trial;
  if (!modelled) return false;
  const right = recordsOf(modelled.right, { position: 3, normal: 3 });
  const wrong = recordsOf(modelled.wrong[mistake] ?? modelled.right, { position: 3, normal: 3 });
  let misses = 0;
  for (const index of right.keys()) {
    const { normals, found } = outcome.answers[index * modelled.stride];
    if (quantity === "normal" && !normals) continue;
    const made = [0, 1, 2].map((axis) => (axes.includes(axis) ? wrong : right)[index][quantity][axis]);
    if (errorOf(quantity, made, found[quantity]) > outcome.tolerance(quantity)) misses++;
  }
  // A mistake can put a point on a cusp, where rounding decides the result.
  return misses <= 1;
}

/** The step's own mistake that gives the shader's numbers, unless another gives them too. @type {(step: Step, outcomes: Outcome[], quantity: Quantity) => Mistake | null} */
export function recordedMistake(step, outcomes, quantity) {
  const fitting = step.mistakes.filter(({ name }) => reproduces(name, outcomes, quantity));
  return fitting.length === 1 ? fitting[0] : null;
}

/** Whether the recorded mistake with this name changes the numbers in any of these trials. @type {(name: string, outcomes: Outcome[]) => boolean} */
export function affects(name, outcomes) {
  return outcomes.some(({ trial }) => trial.mistakes.some((recorded) => recorded.name === name));
}

/** Whether the shader fails just the trials that the recorded mistake fails, and with the same numbers. @type {(name: string, outcomes: Outcome[], quantity: Quantity) => boolean} */
export function reproduces(name, outcomes, quantity) {
  /** @param {Outcome} outcome */
  const isReproduced = (outcome) => {
    const ways = outcome.trial.mistakes.filter((recorded) => recorded.name === name && recorded.quantity === quantity);
    if (ways.length === 0) return outcome.passes(quantity);
    const points = outcome.points(quantity);
    const hasValues = (/** @type {number[][]} */ values) =>
      values.every((value, index) => errorOf(quantity, value, points[index].found) <= outcome.tolerance(quantity));
    const hasNan = points.some(({ found }) => !isFinite(found));
    return ways.some(({ values }) => (values.length > 0 ? hasValues(values) : hasNan));
  };
  // A trial that needs the earlier steps has no recorded mistakes.
  return affects(name, outcomes) && outcomes.filter(({ trial }) => !trial.needsEarlierSteps).every(isReproduced);
}
