// Runs a student's file in the trials of its task. Twins: marking/marker.rs and marking/progress.rs.
import { judge } from "player/check/judge.js";
import { Outcome } from "player/check/outcome.js";
import { finding, say } from "player/check/words.js";
import { page } from "player/data.js";
import { EXACT_SINES } from "player/gl/capture.js";
import { isSameCode } from "player/glsl/tokens.js";
import { hasFade } from "player/glsl/wrap.js";
import { distance, length } from "player/vectors.js";
/** @import { Report } from "player/check/judge.js" */
/** @import { Source, Task } from "player/data.js" */

/** Where GLSL leaves a result open, the page takes the one that `mark` gets. */
const FUNCTIONS = { ...EXACT_SINES, pow: "pagePow", clamp: "pageClamp" };
const SIGN = "// EXERCISE ";

/** @type {(task: Task, file: Source) => Report[]} */
export function mark(task, file) {
  const reports = run(task, file, FUNCTIONS, true);
  markUnstartedSteps(reports, file.text, page.files[task.file].text);
  if (file.text.includes("clamp") && reports.some(({ passed }) => passed)) {
    const withOtherClamp = run(task, file, { ...FUNCTIONS, clamp: "pageOtherClamp" }, false);
    for (const [index, { step, passed }] of withOtherClamp.entries()) {
      if (reports[index].passed && !passed)
        reports[index] = { step, passed, findings: [finding("finite", "undefined-clamp")] };
    }
  }
  return reports;
}

/** @type {(task: Task, file: Source, functions: Record<string, string>, explains: boolean) => Report[]} */
function run(task, file, functions, explains) {
  const outcomes = [];
  const ignored = new Set();
  for (const trial of task.trials) {
    const outcome = new Outcome(trial, file, functions);
    if (ignoresInput(outcome)) ignored.add(trial.optional?.[0]);
    else outcomes.push(outcome);
  }
  const reports = judge(task, file, outcomes, explains);
  for (const report of reports) {
    if (report.passed && ignored.size > 0) report.note = say("optional-inputs", [...ignored].sort().join(", "));
  }
  return reports;
}

/** Whether this trial fails, and is about an optional input that changes nothing in the shader's output. @param {Outcome} outcome */
function ignoresInput(outcome) {
  const { trial, probe, answers } = outcome;
  if (!trial.optional || (outcome.passes("position") && outcome.passes("normal"))) return false;
  if (trial.purpose === "fade" && !hasFade(probe.file.text)) return true;
  const other = probe.with(trial.optional[1]);
  other.surface.isFiltered = false;
  return other.run(outcome.attributes).every(({ position, normal }, index) => {
    const { found } = answers[index];
    return distance(position, found.position) <= 1e-4 && distance(normal, found.normal) <= 1e-4 * length(normal);
  });
}

/** The number in the comment that marks a step's lines, such as `// EXERCISE 2, sine-normal.` @type {(step: string, starter: string) => string | undefined} */
export function exerciseNumber(step, starter) {
  return starter
    .split(SIGN)
    .find((section) => section.replace(/^\d+, /, "").startsWith(`${step}.`))
    ?.split(",")[0];
}

/** Gives each failed step that is not started one line, in place of findings about the starter file. @type {(reports: Report[], text: string, starter: string) => void} */
function markUnstartedSteps(reports, text, starter) {
  const isUntouched = isSameCode(text, starter);
  for (const [index, report] of reports.filter(({ passed }) => !passed).entries()) {
    const number = exerciseNumber(report.step, starter);
    const linesIn = (/** @type {string} */ text) => {
      const own = text.split(SIGN).filter((section) => section.startsWith(`${number},`));
      return own.map((section) => `//${section}`).join("");
    };
    // The first failure is explained even so, since the student may have written its lines in another place.
    if (isUntouched || (index > 0 && number && isSameCode(linesIn(text), linesIn(starter)))) {
      const comment = starter.includes("// CHALLENGE ") ? "CHALLENGE" : '"Your code goes here"';
      report.summary = { kind: "not-started", about: number ? `EXERCISE ${number}` : comment };
    }
  }
}
