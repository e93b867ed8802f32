// Turns what a shader did in some trials into a report for each step. Twins: marking/judge.rs and report.rs.
import { colorFindings } from "player/check/colors.js";
import { NAN, affects, modelledMistake, recordedMistake, reproduces } from "player/check/mistakes.js";
import { normalFindings } from "player/check/normals.js";
import { positionFindings } from "player/check/positions.js";
import { finding, say } from "player/check/words.js";
import { tokenize } from "player/glsl/tokens.js";
/** @import { Outcome } from "player/check/outcome.js" */
/** @import { Finding } from "player/check/words.js" */
/** @import { Mistake, Quantity, Source, Step, Task } from "player/data.js" */

/**
 * @typedef {object} Report
 * @property {string} step
 * @property {boolean} passed
 * @property {Finding[]} findings
 * @property {Mistake | null} [mistake]
 * @property {{ outcome: Outcome, quantity: Quantity }} [failure] The simplest trial that it fails.
 * @property {{ kind: "not-started" | "same-reason" | "builds-on", about: string }} [summary] Why one line is enough.
 * @property {string} [note]
 */

/** @type {(outcomes: Outcome[], step: Step) => Outcome[]} */
const outcomesOf = (outcomes, step) => outcomes.filter(({ trial }) => trial.step === null || trial.step === step.name);

/** A wrong position comes first, since the normal is derived from it. @type {(step: Step, outcomes: Outcome[]) => Report["failure"]} */
function firstFailure(step, outcomes) {
  for (const quantity of step.quantities) {
    const outcome = outcomes.find((outcome) => !outcome.passes(quantity));
    if (outcome) return { outcome, quantity };
  }
  return undefined;
}

/** @type {(task: Task, file: Source, outcomes: Outcome[], explains: boolean) => Report[]} */
export function judge(task, file, outcomes, explains) {
  const isVertexShader = !task.trials[0].colors;
  const ofPositions = explains && isVertexShader ? positionFindings(outcomes, task.trials) : [];
  if (ofPositions.length > 0) ofPositions.unshift(...ignoredUniforms(task, file));

  /** @type {Report[]} */
  const reports = [];
  for (const step of task.steps) {
    const hasPassedEarlierSteps = reports.every(({ passed }) => passed);
    const own = outcomesOf(outcomes, step).filter(({ trial }) => hasPassedEarlierSteps || !trial.needsEarlierSteps);
    const failure = firstFailure(step, own);
    /** @type {Report} */
    const report = { step: step.name, passed: !failure, findings: [], failure };
    if (failure && explains) {
      const { outcome, quantity } = failure;
      if (quantity === "color") {
        const hasNan = own.some(({ colors }) => colors.some((color) => color.slice(0, 3).some(Number.isNaN)));
        report.mistake = hasNan ? NAN : recordedMistake(step, own, quantity);
        linkToEarlierFailures(report, step, reports, task, outcomes);
        report.findings = colorFindings(outcome, report.mistake !== null || report.summary?.kind === "same-reason");
      } else {
        report.mistake = task.isModelled ? modelledMistake(outcomes, quantity) : recordedMistake(step, own, quantity);
        const ofNormals = step.quantities.includes("normal") ? normalFindings(outcomes, ofPositions) : [];
        report.findings =
          quantity === "normal"
            ? ofNormals
            : [...ofPositions, ...ofNormals.filter(({ aspect }) => aspect === "normal")];
      }
    }
    reports.push(report);
  }
  return reports;
}

/**
 * One slip in a fragment shader can spoil several steps. A step keeps its own cause only if no other step's slip could give its numbers.
 * @type {(report: Report, step: Step, earlier: Report[], task: Task, outcomes: Outcome[]) => void}
 */
function linkToEarlierFailures(report, step, earlier, task, outcomes) {
  /** @type {(mistake: Report["mistake"], step: Step) => boolean} */
  const explains = (mistake, step) => Boolean(mistake && reproduces(mistake.name, outcomesOf(outcomes, step), "color"));
  for (const [index, other] of earlier.entries()) {
    if (other.passed || other.summary) continue;
    if (explains(other.mistake, step)) {
      report.summary = { kind: "same-reason", about: other.step };
    } else if ((!other.mistake || other.mistake === NAN) && explains(report.mistake, task.steps[index])) {
      other.summary = { kind: "same-reason", about: step.name };
    } else if (!other.mistake || (!report.mistake && affects(other.mistake.name, outcomesOf(outcomes, step)))) {
      report.summary = { kind: "builds-on", about: other.step };
    }
    if (report.summary) {
      report.mistake = null;
      return;
    }
  }
}

/** The uniforms that the trials vary, and that the shader never reads. @type {(task: Task, file: Source) => Finding[]} */
function ignoredUniforms(task, file) {
  const words = tokenize(file.text).map((token) => token.text);
  const varied = new Set(task.trials.flatMap(({ surface }) => Object.keys(surface.uniforms)));
  for (const { purpose } of task.isModelled ? [] : task.trials) {
    if (purpose === "ring" || purpose === "phase") varied.add(purpose === "ring" ? "center" : "phase");
  }
  // Its declaration is no use of it.
  const isUsed = (/** @type {string} */ key) => words.filter((word) => word === key.split(/[[.]/)[0]).length > 1;
  const ignored = [...varied].filter((key) => !isUsed(key)).sort();
  return ignored.length > 0 ? [finding("runs", "unused-uniforms", ignored.join(", "))] : [];
}

/**
 * What is worth saying about a failed step after the steps before it. Only the first failure in a file is explained in full.
 * @type {(report: Report, earlier: Report[], fileName: string) => { sentences: string[], isInFull: boolean }}
 */
export function explanation({ summary, findings, mistake, failure }, earlier, fileName) {
  const failed = earlier.filter(({ passed }) => !passed);
  if (summary?.kind === "not-started" && failed.length === 0)
    return { sentences: [say("start-here", fileName, summary.about)], isInFull: false };
  if (summary) return { sentences: [say(summary.kind, summary.about)], isInFull: false };

  // A colour has only one aspect, so `summary` is all that can link two such steps.
  const known = failed.flatMap((other) => other.findings).map(({ aspect }) => aspect);
  const fresh = findings.filter(({ aspect }) => aspect === "colour" || !known.includes(aspect));
  if (fresh.length < findings.length) {
    const also = fresh.map(({ aspect, message }) => say("also", aspect, message));
    return { sentences: [say("same-reason", failed[0].step), ...also], isInFull: false };
  }
  const sentences = findings.map(({ aspect, message }) => (failure ? `${aspect}: ${message}` : message));
  if (mistake) sentences.push(say("known-mistake", mistake.name, mistake.message));
  return { sentences, isInFull: true };
}
