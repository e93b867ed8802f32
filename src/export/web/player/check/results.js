// Shows the reports of Check.
import { explanation } from "player/check/judge.js";
import { element, paragraph } from "player/dom.js";
import { Plot } from "player/figure/sketch.js";
import { clamp, degrees, dot, normalize, subtract, xz } from "player/vectors.js";
/** @import { Report } from "player/check/judge.js" */
/** @import { Outcome } from "player/check/outcome.js" */
/** @import { Quantity, Vector } from "player/data.js" */

/**
 * `steps` are those that the reader asked about. If one of them fails, the failures that it may follow from are shown too.
 * @type {(reports: Report[], steps: string[], fileName: string, width: number) => HTMLElement[]}
 */
export function resultElements(reports, steps, fileName, width) {
  const ownFailures = reports.filter(({ step, passed }) => steps.includes(step) && !passed);
  const isRelated = (/** @type {Report} */ other) =>
    ownFailures.some(
      (own) =>
        own.summary?.about === other.step ||
        (own.summary?.kind !== "not-started" && reports.indexOf(other) < reports.indexOf(own)),
    );
  const shown = reports.filter((report) => steps.includes(report.step) || (!report.passed && isRelated(report)));

  const elements = [];
  for (const [index, report] of shown.entries()) {
    const verdict = report.passed ? "passed" : "failed";
    const result = element("div", "result", element("p", `verdict ${verdict}`, `${report.step}: ${verdict}`));
    elements.push(result);
    if (report.note) result.append(paragraph("faint", report.note));
    if (report.passed) continue;

    const { sentences, isInFull } = explanation(report, shown.slice(0, index), fileName);
    result.append(...sentences.map((sentence) => paragraph("finding", sentence)));
    if (!isInFull || !report.failure) continue;
    const { outcome, quantity } = report.failure;
    result.append(element("pre", "", outcome.simplestCase(quantity).join("\n")));
    result.append(...(quantity === "color" ? swatches(outcome) : curves(outcome, quantity, width)));
  }
  return elements;
}

/** @param {Outcome} outcome */
function swatches(outcome) {
  const { expected, found } = outcome.worst("color");
  const swatch = (/** @type {Vector} */ color) => {
    const made = element("span", "swatch");
    made.style.background = `rgb(${color.map((level) => 255 * clamp(level || 0, 0, 1)).join(" ")})`;
    return made;
  };
  return [element("p", "faint", "expected ", swatch(expected), " yours ", swatch(found))];
}

/** The right surface and the student's, along the trial's cross-section. @type {(outcome: Outcome, quantity: Quantity, width: number) => Element[]} */
function curves(outcome, quantity, width) {
  const points = outcome.points(quantity).filter(({ vertex }) => vertex < outcome.trial.onSection);
  if (points.length < 2 || outcome.trial.hasMesh) return [];
  const start = points[0].rest;
  const way = normalize(subtract(points[points.length - 1].rest, start));
  /** @type {(rest: Vector, value: Vector) => Vector} */
  const placed = (rest, value) => {
    if (quantity === "position") return [dot(subtract(xz(value), start), way), value[1]];
    return [dot(subtract(rest, start), way), degrees(Math.atan2(dot(xz(value), way), value[1]))];
  };
  const expected = points.map((point) => placed(point.rest, point.expected));
  const found = points.map((point) => placed(point.rest, point.found));

  const yLabel = quantity === "position" ? "height, m" : "the normal's lean along the cut, degrees";
  const plot = new Plot(
    width,
    170,
    Plot.rangeOf(expected, 0),
    Plot.rangeOf([...expected, ...found], 1),
    yLabel,
    "metres along a cut through the surface",
  );
  plot.line(expected, "expected");
  plot.line(found, "found");
  return [plot.svg, element("p", "faint", "The wide blue curve is the right one, and the thin orange curve is yours.")];
}
