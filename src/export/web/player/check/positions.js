// Why a shader's positions are wrong, found by experiment. Twin: diagnosis/positions.rs.
import { compareWaves } from "player/check/one_wave.js";
import { isDrawnInPlace } from "player/check/outcome.js";
import { measureWave } from "player/check/wave_probe.js";
import { ASPECTS, finding, fitLine, list, number, ratio, say, worstPair } from "player/check/words.js";
import { distance, isFinite, range } from "player/vectors.js";
/** @import { Outcome } from "player/check/outcome.js" */
/** @import { Aspect, Finding } from "player/check/words.js" */
/** @import { Trial } from "player/data.js" */

/** @type {(outcome: Outcome) => boolean} */
export const isOnePlainWave = ({ trial }) => ["one-wave", "later", "speed", "phase"].includes(trial.purpose);

/** `trials` are all of the task's. @type {(outcomes: Outcome[], trials: Trial[]) => Finding[]} */
export function positionFindings(outcomes, trials) {
  const wrong = outcomes.filter((outcome) => !outcome.passes("position"));
  if (wrong.length === 0) return [];
  const firstWrong = (/** @type {Trial["purpose"]} */ purpose) => wrong.find(({ trial }) => trial.purpose === purpose);
  let findings = [...outcomes.flatMap(notFinite).slice(0, 1), ...outcomes.flatMap(drawnElsewhere).slice(0, 1)];

  const sum = firstWrong("sum");
  const missing = sum ? missingWaves(sum) : [];
  let alone = eachWaveAlone(outcomes);
  // A single wave is both the first and the last. A loop that skips either of those draws nothing.
  if (missing.length > 0 && alone[0]?.isNoWave) alone = [];
  const misplaced = misplacedRest(outcomes[0]);
  if (misplaced) alone = [...alone.filter(({ aspect }) => aspect !== "sideways"), misplaced];
  findings.push(...alone, ...missing);

  // These two trials differ only in what the arrays hold after their one wave.
  const bound = outcomes.find(({ trial }) => trial.purpose === "bound");
  const differs = bound?.answers.some(
    ({ found }, index) => distance(found.position, outcomes[0].answers[index].found.position) > 0.01,
  );
  if (differs) findings.push(finding("sum", "beyond-last-wave"));

  // These mean something only where one plain wave is right.
  if (alone.length + missing.length === 0 && !wrong.some(isOnePlainWave)) {
    for (const outcome of sum ? [sum] : [firstWrong("fade"), firstWrong("ring")]) {
      if (outcome?.isFinite() && outcome.hasWrongOutput()) findings.push(beyondOneWave(outcome));
    }
  }
  if (findings.length === 0) findings = byComparison(wrong[0], outcomes, trials);
  return findings.sort((a, b) => ASPECTS.indexOf(a.aspect) - ASPECTS.indexOf(b.aspect));
}

/** @type {(outcome: Outcome) => Finding[]} */
function notFinite(outcome) {
  if (outcome.isFinite() || outcome.trial.purpose === "bound") return [];
  return [finding("finite", "not-finite", outcome.trial.name, outcome.blownUp(), outcome.answers.length)];
}

/** @type {(outcome: Outcome) => Finding[]} */
function drawnElsewhere({ answers }) {
  const found = answers
    .map((answer) => answer.found)
    .find((found) => isFinite(found.position) && !isDrawnInPlace(found));
  return found ? [finding("shape", "drawn-elsewhere", list(found.drawn), list(found.position))] : [];
}

/** An error in x and z that grows with the distance from the origin is in the rest position, and not in a wave. @param {Outcome} outcome */
function misplacedRest(outcome) {
  const pairs = outcome.answers.flatMap(({ position, found }) =>
    [0, 2].map((axis) => ({ expected: position[axis], found: found.position[axis] })),
  );
  const { factor } = fitLine(pairs);
  if (!outcome.isFinite() || outcome.trial.purpose !== "one-wave" || Math.abs(factor - 1) <= 0.2) return null;
  return finding("sideways", Math.abs(factor) < 0.05 ? "rest-missing" : "rest-scaled", number(factor));
}

/** Each aspect once, from the first trial in which it is off. @param {Outcome[]} outcomes */
function eachWaveAlone(outcomes) {
  /** @type {Finding[]} */
  const findings = [];
  const has = (/** @type {Aspect} */ aspect) => findings.some((finding) => finding.aspect === aspect);
  for (const [index, outcome] of outcomes.entries()) {
    const { trial } = outcome;
    if (!outcome.isFinite()) break;
    // Whatever scales theta scales its phase too.
    const wouldRepeat = trial.purpose === "phase" && (has("wavelength") || has("speed"));
    if (!trial.wave || trial.wave === "irregular" || wouldRepeat) continue;
    for (const finding of compareWaves(trial.wave, measureWave(outcome.probe), trial)) {
      if (index > 0) finding.message = say("with-conditions", trial.conditions, finding.message);
      if (!has(finding.aspect)) findings.push(finding);
    }
  }
  return findings;
}

/** Gives each wave in turn all of the amplitude, to see which of them move nothing. @type {(sum: Outcome) => Finding[]} */
function missingWaves(sum) {
  const count = sum.trial.waveCount;
  const missing = [];
  for (const wave of range(count)) {
    // The program gives a wave with no amplitude a tiny one, so that no shader divides by 0.
    const A = sum.trial.surface.values.A.map((amplitude, other) => (other === wave ? amplitude : 1e-20));
    if (
      sum.probe
        .with({ A })
        .positions(sum.rests())
        .every((position) => Math.abs(position[1]) < 1e-4)
    )
      missing.push(wave);
  }
  if (missing.length === 0 || missing.length === count) return [];
  const last = count - 1;
  if (missing.length === 1 && missing[0] === 0) return [finding("sum", "first-wave-missing")];
  if (missing.length === 1 && missing[0] === last) return [finding("sum", "last-wave-missing")];
  if (missing.length === last && !missing.includes(last)) return [finding("sum", "only-last-wave")];
  if (missing.length === last && !missing.includes(0)) return [finding("sum", "only-first-wave")];
  return [finding("sum", "waves-missing", count, `[${missing.join(", ")}]`)];
}

/** Says whether the heights or the sideways motion are off, and by what factor if that is all. @param {Outcome} outcome */
function whatIsOff(outcome) {
  const tolerance = outcome.tolerance("position");
  const { heights, sideways } = outcome.motions();
  const areHeightsOff = heights.some(({ expected, found }) => Math.abs(expected - found) > 0.5 * tolerance);
  const pairs = areHeightsOff ? heights : sideways;
  const { expected, found } = worstPair(pairs);
  const { factor, shift, gap } = fitLine(pairs);
  const by = gap < tolerance && Math.abs(shift) < tolerance ? ratio(1, factor, outcome.trial) : "";
  return say("is-off", say(areHeightsOff ? "the-height" : "the-sideways-motion"), number(found), number(expected), by);
}

/** For a trial of a sum, a fade or a ring. @type {(outcome: Outcome) => Finding} */
function beyondOneWave(outcome) {
  const { purpose, name, waveCount } = outcome.trial;
  const words = whatIsOff(outcome);
  if (purpose === "sum") return finding("sum", "sum", waveCount, words);
  if (purpose === "fade") return finding("fade", "fade", name, words);
  return finding("ring", "ring", words, say(outcome.answers[0].normals ? "ring-theta" : "ring-centre"));
}

/** For a surface that is no plain wave: its motion against the right one, point by point. @type {(outcome: Outcome, all: Outcome[], trials: Trial[]) => Finding[]} */
function byComparison(outcome, all, trials) {
  const { name, atTimeZero, surface } = outcome.trial;
  const [time] = surface.values.iTime;
  const tolerance = outcome.tolerance("position");
  const { heights, sideways } = outcome.motions();
  const { factor, shift, gap } = fitLine(heights);
  // A mesh has heights only if the right answer moves each vertex along its rest normal.
  const isOnlyHeight = sideways.every(({ expected }) => Math.abs(expected) <= tolerance);
  if (outcome.trial.hasMesh && !isOnlyHeight) {
    const worst = outcome.worst("position");
    return [finding("shape", "other-on-mesh", name, ...[outcome.restOf(worst), worst.found, worst.expected].map(list))];
  }
  const start = all.find(({ trial }) => atTimeZero !== null && trial === trials[atTimeZero]);
  if (time !== 0 && start?.passes("position"))
    return [finding("speed", "right-at-time-zero", number(time), name, whatIsOff(outcome))];

  const findings = [];
  const highest = Math.max(...heights.map(({ expected }) => Math.abs(expected)));
  if (gap > tolerance || factor < -0.5) {
    const worst = worstPair(heights);
    const place = list(outcome.answers[heights.indexOf(worst)].rest);
    findings.push(
      finding(
        "shape",
        gap > tolerance ? "other-shape" : "other-upside-down",
        name,
        place,
        number(worst.found),
        number(worst.expected),
      ),
    );
  } else {
    if (Math.abs(factor - 1) * highest > 0.4 * tolerance) {
      findings.push(
        finding(
          "amplitude",
          "other-height",
          name,
          number(factor * highest),
          number(highest),
          ratio(1, factor, outcome.trial),
        ),
      );
    }
    if (Math.abs(shift) > 0.4 * tolerance)
      findings.push(finding("level", "other-level", name, number(Math.abs(shift)), shift > 0 ? "high" : "low"));
  }
  const { expected, found } = worstPair(sideways);
  if (Math.abs(expected - found) > 0.4 * tolerance || findings.length === 0) {
    findings.push(finding("sideways", "other-sideways", name, number(found), number(expected)));
  }
  return findings;
}
