// Compares a shader's normal with its own surface. This is the step `normal` of `check FILE`, for the shape in a figure.
import { brokenRule, movedAsPoint } from "player/check/calculus.js";
import { normalCause, quantile } from "player/check/normal_causes.js";
import { errorOf } from "player/check/outcome.js";
import { finding, list, number, say } from "player/check/words.js";
import { Probe } from "player/gl/capture.js";
import { plane, storedMesh } from "player/gl/meshes.js";
import { surfaceOutputs } from "player/glsl/wrap.js";
import { distance, isFinite, maxBy, normalize } from "player/vectors.js";
/** @import { Report } from "player/check/judge.js" */
/** @import { Drawing } from "player/data.js" */

export const OWN_NORMAL = "normal";
const TIMES = [0.4, 1.3, 3.7];
const MOST_DEGREES = 2;
/** A surface may have a crease or a tip, where no normal is the true one. This share of its points must be right. */
const LEAST_SHARE = 0.98;

/** @type {(drawing: Drawing) => Report} */
export function checkOwnNormal(drawing) {
  const [file] = drawing.shaders;
  const failed = (/** @type {string} */ message) => ({
    step: OWN_NORMAL,
    passed: false,
    findings: [{ aspect: /** @type {const} */ ("normal"), message }],
  });
  if (!surfaceOutputs(file.text).normal)
    return failed("The shader has no output `vNormal`, so there is no normal to check.");

  const { points } = drawing.mesh === null ? plane(51, drawing.grid.length) : storedMesh(drawing.mesh);
  let worstDegrees = 0;
  for (const time of TIMES) {
    const probe = new Probe(file, drawing, "raw").with({ iTime: [time] });
    const found = probe.run(points);
    const exact = probe.withNormals("exact").run(points);
    const blownUp = found.filter(({ position }) => !isFinite(position)).length;
    if (blownUp > 0) return failed(finding("finite", "not-finite", `time ${time} s`, blownUp, found.length).message);

    const all = points.map((point, index) => ({
      expected: exact[index].normal,
      found: found[index].normal,
      up: point.normal,
      rest: point.position,
    }));
    const marked = all.filter(({ expected }) => isFinite(expected));
    if (marked.length === 0) return failed("The surface has no area, so it has no normal.");
    const errors = marked.map(({ expected, found }) => errorOf("normal", expected, found));
    if (errors.includes(Infinity)) return failed(`At time ${time} s, ${say("normal-not-finite")}.`);
    const degrees = quantile(errors, LEAST_SHARE);
    worstDegrees = Math.max(worstDegrees, degrees);
    if (degrees <= MOST_DEGREES) continue;

    const worst = maxBy(marked, (point) => distance(point.expected, normalize(point.found)));
    const rule = () =>
      drawing.mesh === null
        ? brokenRule(probe)
        : movedAsPoint(
            probe,
            points,
            exact.map(({ normal }) => (isFinite(normal) ? normal : null)),
          );
    const cause = normalCause(marked)?.words ?? rule() ?? "";
    const example = say("normal-example", list(normalize(worst.found)), list(worst.expected));
    return failed(
      `Your normal is up to ${number(Math.max(...errors))} degrees from that of your own surface. At the vertex that rests at ${list(worst.rest)}, at time ${time} s, ${example}. ${cause}`,
    );
  }
  const note = `At ${100 * LEAST_SHARE}% of ${points.length} vertices, at ${TIMES.length} times, your normal is within ${worstDegrees.toFixed(2)} degrees of that of your own surface.`;
  return { step: OWN_NORMAL, passed: true, findings: [], note };
}
