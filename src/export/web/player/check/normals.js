// Why a shader's normals are wrong: against the right ones, and against its own surface. Twin: diagnosis/normals.rs.
import { brokenRule, movedAsPoint } from "player/check/calculus.js";
import { normalCause } from "player/check/normal_causes.js";
import { errorOf } from "player/check/outcome.js";
import { isOnePlainWave } from "player/check/positions.js";
import { finding, list, number, ratio, say } from "player/check/words.js";
import { UP, degreesBetween, dot, isFinite, maxBy, normalize, perpendicular, xz } from "player/vectors.js";
/** @import { Normals } from "player/check/normal_causes.js" */
/** @import { Outcome } from "player/check/outcome.js" */
/** @import { Aspect, Finding } from "player/check/words.js" */
/** @import { Trial } from "player/data.js" */

/** `ofPositions` are the findings about the same shader's positions. @type {(outcomes: Outcome[], ofPositions: Finding[]) => Finding[]} */
export function normalFindings(outcomes, ofPositions) {
  const wrong = outcomes.filter((outcome) => !outcome.passes("normal"));
  const [first] = wrong;
  if (!first) return [];
  const { purpose, conditions, name, hasMesh } = first.trial;
  // A wrong surface also has a wrong normal, so only the surface is reported.
  const followsPositions = wrong.some((outcome) => !outcome.passes("position"));
  const findings = followsPositions ? [...ofPositions] : [];

  if (first.passes("position") && !(followsPositions && purpose === "bound")) {
    const found = againstRight(first);
    if (first !== outcomes[0]) {
      if (isOnePlainWave(first)) found.message = say("with-conditions", conditions, found.message);
      else found.message = purpose === "sum" ? say("normal-sum", found.message) : say("in-trial", name, found.message);
    }
    findings.push(found);
  } else if (first.isFinite() && !hasMesh) {
    findings.push(...againstOwnSurface(first, ofPositions));
  }
  return findings;
}

/** @param {Normals[]} points */
function worstOf(points) {
  const { expected, found } = maxBy(points, ({ expected, found }) => errorOf("normal", expected, found));
  return { expected, found: isFinite(normalize(found)) ? normalize(found) : found };
}

/** @type {(points: Normals[], trial: Trial) => ReturnType<typeof normalCause>} */
function knownCause(points, trial) {
  const cause = normalCause(points);
  // The trial's own numbers may tell which factor it is.
  if (cause?.factor !== undefined) cause.words = `${cause.words.replace(/\.$/, "")}${ratio(1, cause.factor, trial)}.`;
  return cause;
}

/** @type {(outcome: Outcome) => Finding} */
function againstRight(outcome) {
  const { trial, probe } = outcome;
  const rightNormals = outcome.answers.map((answer) => outcome.rightNormal(answer, 0));
  const points = rightNormals.flatMap((expected, index) =>
    expected ? [{ expected, found: outcome.answers[index].found.normal, up: outcome.answers[index].restNormal }] : [],
  );
  const { expected, found } = worstOf(points);
  const degrees = number(degreesBetween(expected, found));
  const example = say("normal-example", list(found), list(expected));

  let cause = knownCause(points, trial)?.words ?? null;
  // The experiments with plain waves have known mistakes of their own.
  if (!cause && trial.purpose === "scene" && isFinite(found)) {
    cause = trial.hasMesh ? movedAsPoint(probe, outcome.attributes, rightNormals) : brokenRule(probe);
  }
  const withHint = trial.hint ? `${example}. ${trial.hint}` : example;
  if (cause) return { aspect: "normal", message: `${example}. ${cause}` };
  if (!isFinite(found)) return finding("finite", "normal-not-finite");
  if (trial.hasMesh) return finding("normal", "normal-on-mesh", degrees, withHint);

  const level = points.find(
    (point) => degreesBetween(point.expected, UP) < 0.01 && degreesBetween(point.found, UP) > 5,
  );
  if (level) return finding("normal", "normal-leans-on-level", list(normalize(level.found)));
  const { direction, circular } = trial.surface.values;
  const d = direction.slice(0, 2);
  const hasOneDirection = trial.waveCount === 1 && !circular[0] && trial.purpose !== "bound";
  if (hasOneDirection && points.some((point) => Math.abs(dot(xz(normalize(point.found)), perpendicular(d))) > 0.01)) {
    return finding("normal", "normal-leans-along-crests", list(d), example);
  }
  return finding("normal", "normal-off", degrees, withHint);
}

/** A second mistake, where the surface is wrong too. It counts only if the wrong surface does not explain it. @type {(outcome: Outcome, ofPositions: Finding[]) => Finding[]} */
function againstOwnSurface(outcome, ofPositions) {
  const own = outcome.probe.trueNormals(outcome.rests());
  const points = outcome.answers.flatMap(({ normals, found }, index) =>
    normals ? [{ expected: own[index], found: found.normal, up: UP }] : [],
  );
  // Where the surface folds, its own normal points down.
  if (points.length === 0 || points.some((point) => point.expected[1] <= 0)) return [];
  const { expected, found } = worstOf(points);
  if (errorOf("normal", expected, found) < 1) return [];

  const isOnlyIn = (/** @type {Aspect[]} */ aspects) => ofPositions.every(({ aspect }) => aspects.includes(aspect));
  const cause = knownCause(points, outcome.trial);
  const counts = ["normal-no-length", "normal-at-rest", "normal-points-down"];
  // A wrong theta can turn the slope round, so that counts only where theta is right.
  if (isOnlyIn(["amplitude", "level"])) counts.push("normal-uphill", "normal-x-uphill", "normal-z-uphill");
  if (cause && counts.includes(cause.name)) return [finding("normal", "not-own-surface", cause.words)];
  // With an exponent, one mistake in s can spoil the height and the slope in different ways.
  const isIndependent = outcome.trial.surface.values.k[0] === 1 && isOnlyIn(["amplitude", "level", "sideways"]);
  return isIndependent ? [finding("normal", "neither-surface", list(found), list(expected))] : [];
}
