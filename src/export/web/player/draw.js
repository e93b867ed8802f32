// Draws one pane: a mesh, two shaders and a table of uniforms.
import { page } from "./data.js";
import { ShaderError } from "./errors.js";
import { LOOP_BUDGET, fragmentSource, vertexSource } from "./glsl.js";
import { CAPTURED_FLOATS, meshOf } from "./gpu.js";
import { plane } from "./plane.js";
import { IDENTITY, length, lookAt, multiply, perspective, subtract } from "./vectors.js";

/** @typedef {import("./gpu.js").Gpu} Gpu */
/** @typedef {import("./data.js").Values} Values */
/** @typedef {{ name: string, text: string }} Text */
/** @typedef {import("./data.js").Pane & { shaders: Text[] }} Drawing A pane as it is now, with its two shaders. */

export const LINES = { name: "lines.frag", text: page.linesFragment };
/** A narrower pane looks further up and down, so as not to cut off the sides. */
const NARROWEST_VIEW = 1.45;

/** @type {Map<string, string[]>} Turning a file into GLSL ES is too slow to do in every frame. */
const sources = new Map();

/** @type {(gpu: Gpu, shaders: Text[], options: import("./glsl.js").Options) => WebGLProgram} */
export function programOf(gpu, [vertex, fragment], options) {
  const { values, defines, countsLoops } = options;
  const key = [vertex.text, fragment.text, Object.keys(values), values.L?.length, defines, countsLoops].join("\0");
  if (sources.size > 200) sources.clear();
  const first = sources.get(key)?.[0] ?? vertexSource(vertex.text, options, page.mainVertex);
  const both = sources.get(key) ?? [first, fragmentSource(fragment.text, options, first)];
  sources.set(key, both);
  return gpu.program({ name: vertex.name, text: vertex.text, source: both[0] }, { name: fragment.name, text: fragment.text, source: both[1] });
}

/** @type {(camera: import("./data.js").Camera, aspect: number, size: number) => Values} */
function cameraValues({ eye, target, fov }, aspect, size) {
  const distance = length(subtract(eye, target));
  const spread = Math.tan((fov * Math.PI) / 360) * Math.max(1, NARROWEST_VIEW / aspect);
  const near = 0.02 * Math.min(distance, Math.abs(eye[1]) + 5);
  const projection = perspective(spread, aspect, near, 4 * (distance + size));
  const view = lookAt(eye, target);
  const viewProjection = multiply(projection, view);
  return { projection, view, viewProjection, pageCamera: viewProjection, eye, pageEye: eye, pageNear: [near] };
}

/** @type {(gpu: Gpu, pane: Drawing, isForArrows: boolean) => import("./gpu.js").Buffers} */
function bindGeometry(gpu, { mesh, values }, isForArrows) {
  const divisor = Number(isForArrows);
  if (mesh === null) {
    const width = isForArrows ? values.pageArrowsPerRow[0] : values.pageVertices[0];
    return gpu.geometry(`${width} ${values.pageLength} ${divisor}`, () => plane(width, values.pageLength[0]), 3, divisor);
  }
  const make = () => {
    const { vertices, indices } = meshOf(mesh);
    const stride = Math.ceil(vertices.length / 24 / 250) | 1;
    return isForArrows ? { vertices: vertices.filter((_, index) => Math.floor(index / 24) % stride === 0), indices } : { vertices, indices };
  };
  return gpu.geometry(`mesh ${mesh} ${divisor}`, make, 9, divisor);
}

/**
 * `area` is x, y, width and height in pixels. With `countsLoops`, a pixel's colour is the line of an endless loop, or 0.
 * @type {(gpu: Gpu, pane: Drawing, area: number[], countsLoops?: boolean) => void}
 */
export function drawPane(gpu, pane, [x, y, width, height], countsLoops = false) {
  const { gl } = gpu;
  gl.viewport(x, y, width, height);
  gl.scissor(x, y, width, height);
  gl.enable(gl.SCISSOR_TEST);
  gl.enable(gl.DEPTH_TEST);
  const [red, green, blue] = countsLoops ? [0, 0, 0] : pane.background;
  gl.clearColor(red, green, blue, 1);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);

  const asDefine = (/** @type {string} */ name) => name.toUpperCase().replaceAll("-", "_");
  const defines = [asDefine(`${pane.normals}-normals`), pane.mesh === null ? "PLANE" : "MESH"];
  const [vertex, fragment] = pane.shaders;
  const camera = cameraValues(pane.camera, width / height, pane.values.pageLength[0]);
  for (const { before, model } of pane.planes) {
    const values = { ...pane.values, ...camera, model, pageModel: model, pageBefore: before };
    /** @type {(shader: Text, define: string, pageInk: number[]) => void} */
    const use = (shader, define, pageInk) => {
      const program = programOf(gpu, [vertex, shader], { values, defines: [...defines, define], countsLoops });
      gpu.use(program, { ...values, pageInk }, pane.textures);
    };

    const { triangles, edges, count } = bindGeometry(gpu, pane, false);
    use(pane.view === "lit" || countsLoops ? fragment : LINES, asDefine(pane.view), []);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, triangles);
    gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_INT, 0);
    if (pane.wireframe && !countsLoops) {
      use(LINES, "WIREFRAME", [0.75, 0.85, 1]);
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, edges);
      gl.drawElements(gl.LINES, 2 * count, gl.UNSIGNED_INT, 0);
    }
    if (pane.arrows && !countsLoops) {
      use(LINES, "ARROWS", [1, 0.72, 0.1]);
      gl.drawArraysInstanced(gl.LINES, 0, 6, bindGeometry(gpu, pane, true).count);
    }
  }
}

/** @type {(file: Text, line: number) => ShaderError} */
const endlessLoop = (file, line) =>
  new ShaderError(`${file.name}:${line}: this loop was still running after ${LOOP_BUDGET} iterations. Check its condition and its counter.`);

/**
 * Throws unless the two shaders compile and their loops end. An endless loop would freeze the page, so a copy that
 * counts its iterations runs first, on a few vertices and pixels.
 * @type {(gpu: Gpu, pane: Drawing) => void}
 */
export function tryShaders(gpu, pane) {
  const [vertex, fragment] = pane.shaders;
  const camera = cameraValues(pane.camera, 1, pane.values.pageLength[0]);
  const values = { ...pane.values, ...camera, model: IDENTITY, pageModel: IDENTITY, pageBefore: IDENTITY };
  // The compiler's own messages are about the file as it is written, so that comes first.
  programOf(gpu, pane.shaders, { values, defines: [] });
  if (/\b(for|while)\b/.test(vertex.text)) {
    gpu.use(programOf(gpu, [vertex, LINES], { values, countsLoops: true }), values, pane.textures);
    const outputs = gpu.capture(plane(4, pane.values.pageLength[0]).vertices);
    const line = outputs.find((number, index) => index % CAPTURED_FLOATS === CAPTURED_FLOATS - 1 && number > 0);
    if (line) throw endlessLoop(vertex, line);
  }
  if (/\b(for|while)\b/.test(fragment.text)) {
    const pixels = new Uint8Array(4 * 8 * 8);
    drawPane(gpu, { ...pane, values: { ...pane.values, pageVertices: [4] } }, [0, 0, 8, 8], true);
    gpu.gl.readPixels(0, 0, 8, 8, gpu.gl.RGBA, gpu.gl.UNSIGNED_BYTE, pixels);
    const line = new Uint16Array(pixels.buffer).find((number, index) => index % 2 === 0 && number > 0);
    if (line) throw endlessLoop(fragment, line);
  }
}
