// The instruments that are drawn over the water. Each is measured from the running shader.
import { list } from "player/check/words.js";
import { element } from "player/dom.js";
import { storedMesh } from "player/gl/meshes.js";
import { initialValues } from "player/glsl/wrap.js";
import {
  TAU,
  add,
  distance,
  lift,
  mix,
  normalize,
  range,
  scale,
  stepped,
  transform,
  untransformPoint,
  xz,
} from "player/vectors.js";
/** @import { Drawing, Vector } from "player/data.js" */
/** @import { Sketch } from "player/figure/sketch.js" */
/** @import { Area, Frustum } from "player/gl/camera.js" */
/** @import { Probe } from "player/gl/capture.js" */
/** @import { Ball } from "player/gl/draw.js" */

const MOST_CORNERS = 12;

/** @type {(sketch: Sketch, drawing: Drawing, probe: Probe, balls: (Ball & { rest: Vector })[]) => void} */
export function drawMarks(sketch, drawing, probe, balls) {
  const { marks, camera, inspect } = drawing;
  /** Metres: a length that suits this view. */
  const unit = distance(camera.eye, camera.target) * Math.tan((camera.fov * Math.PI) / 360) * 0.45;
  if (marks.tangents) drawTangents(sketch, drawing, probe, marks.tangents, unit);
  if (marks.wave || drawing.travel) drawDirections(sketch, drawing, unit);
  if (marks.corners) drawCorners(sketch, drawing, probe);
  if (marks.sphere) drawSphere(sketch, drawing);
  if (inspect && drawing.mesh === null) sketch.dot(probe.positions([inspect])[0], "marked", 6);
  for (const { center, size, rest, isSeeThrough } of balls) {
    if (isSeeThrough) continue;
    sketch.line([add(center, [0, size / 2, 0]), add(center, [0, size, 0])], "buoy");
    if (!marks.shifts) continue;
    sketch.dot(lift(rest), "rest");
    sketch.arrow(lift(rest), center, "rest");
  }
}

/** @type {(sketch: Sketch, drawing: Drawing, probe: Probe, rest: Vector, unit: number) => void} */
function drawTangents(sketch, { normals, step }, probe, rest, unit) {
  const [{ position, normal }, alongX, alongZ] = probe.vertices([rest, add(rest, [step, 0]), add(rest, [0, step])]);
  let [{ B, T }] = probe.tangents([rest]);
  if (normals === "finite-difference") {
    sketch.line([alongX.position, position, alongZ.position], "cut");
    sketch.dot(alongX.position, "tangent-b neighbour", 6);
    sketch.dot(alongZ.position, "tangent-t neighbour", 6);
    // A long arrow would cover its dot.
    unit *= 0.6;
    B = stepped(alongX.position, position, -1);
    T = stepped(alongZ.position, position, -1);
  }
  /** @type {(way: Vector, name: string) => void} */
  const draw = (way, name) => {
    const className = name === "N" ? "normal" : `tangent-${name.toLowerCase()}`;
    sketch.arrow(position, stepped(position, normalize(way), unit), className);
    sketch.text(stepped(position, normalize(way), 1.15 * unit), name, className, [0, 5]);
  };
  draw(B, "B");
  draw(T, "T");
  draw(normal, "N");
  sketch.dot(position, "marked");
}

/** The first wave's D, and the way that its crests go. @type {(sketch: Sketch, drawing: Drawing, unit: number) => void} */
function drawDirections(sketch, { values, camera, marks, travel }, unit) {
  const start = lift(xz(camera.target), 2.4 * values.A[0]);
  const D = lift(values.direction.slice(0, 2));
  if (marks.wave) {
    sketch.arrow(start, stepped(start, D, 1.5 * unit), "direction");
    sketch.text(stepped(start, D, 0.75 * unit), "D", "direction");
  }
  if (travel && values.S[0] !== 0) {
    const way = scale(D, -Math.sign(values.S[0]) * 1.5 * unit);
    sketch.arrow(start, add(start, way), "travel");
    sketch.text(stepped(start, way, 0.6), "the crests go", "travel", [0, 22]);
  }
}

/** @type {(sketch: Sketch, drawing: Drawing, probe: Probe) => void} */
function drawCorners(sketch, { mesh }, probe) {
  const points = mesh === null ? [] : storedMesh(mesh).points;
  if (points.length === 0 || points.length > MOST_CORNERS) return;
  const vertices = probe.run(points);
  const middle = scale(vertices.map(({ position }) => position).reduce(add), 1 / points.length);
  for (const [index, { position }] of vertices.entries()) {
    const place = mix(middle, position, 1.02);
    const isBelow = sketch.toPixel(position)[1] > sketch.toPixel(middle)[1];
    sketch.dot(position, "marked");
    sketch.text(place, `aPos ${list(points[index].position.map((part) => Number(part.toFixed(1))))}`, "corner", [
      0,
      isBelow ? 20 : -26,
    ]);
    sketch.text(place, `uv ${list(points[index].uv)}`, "corner", [0, isBelow ? 36 : -10]);
  }
}

/** The upper half of the sphere of the eye-vector correction. @type {(sketch: Sketch, drawing: Drawing) => void} */
function drawSphere(sketch, { shaders, uniforms }) {
  const { skyCenter, skyRadius } = { ...initialValues(shaders[1].text), ...uniforms };
  if (!skyCenter || !skyRadius?.[0]) return;
  /** @type {(around: number, up: number) => Vector} */
  const point = (around, up) =>
    stepped(skyCenter, [Math.cos(up) * Math.cos(around), Math.sin(up), Math.cos(up) * Math.sin(around)], skyRadius[0]);
  for (const up of [0, 0.25, 0.5])
    sketch.line(
      range(97).map((step) => point((TAU * step) / 96, up)),
      "sphere",
    );
  for (const spoke of range(12))
    sketch.line(
      range(25).map((step) => point((TAU * spoke) / 12, (TAU * step) / 96)),
      "sphere",
    );
}

/** The marked vertex's numbers. @type {(drawing: Drawing, probe: Probe, rest: Vector, frustum: Frustum, area: Area) => HTMLElement} */
export function vertexTable({ marks }, probe, rest, frustum, area) {
  const [{ position, normal }] = probe.vertices([rest]);
  /** @type {Record<string, Vector>} */
  let rows = { rest: lift(rest), position, normal: normalize(normal) };
  if (marks.spaces) {
    const clip = transform(frustum.viewProjection, position);
    rows = {
      object: untransformPoint(probe.toWorld, position),
      world: position,
      view: transform(frustum.view, position).slice(0, 3),
      clip,
      device: scale(clip.slice(0, 3), 1 / clip[3]),
      pixel: frustum.toPixel(position, area),
    };
  }
  const table = element("table", "vertex-table");
  for (const [name, numbers] of Object.entries(rows)) {
    const decimals = name === "pixel" ? 0 : 2;
    const cells = numbers.map((number) => element("td", "", (Number(number.toFixed(decimals)) + 0).toFixed(decimals)));
    table.append(element("tr", "", element("th", "", name), ...cells));
  }
  return table;
}
