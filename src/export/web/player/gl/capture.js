// Runs a vertex shader at chosen points, and reads its outputs back. Every instrument and every check starts here.
import { recordsOf } from "player/data.js";
import { Gpu } from "player/gl/gpu.js";
import { uploadPoints } from "player/gl/meshes.js";
import { CAPTURED, INK, useUsersShaders } from "player/gl/programs.js";
import { imagesOf } from "player/gl/textures.js";
import { ShaderError } from "player/glsl/errors.js";
import { LOOP_BUDGET } from "player/glsl/wrap.js";
import * as vectors from "player/vectors.js";
import {
  UP,
  cross,
  lift,
  multiply,
  normalizeOrZero,
  subtract,
  sum,
  transformPoint,
  untransformPoint,
} from "player/vectors.js";
/** @import { NormalMethod, Source, Surface, Values, Vector } from "player/data.js" */
/** @import { Point } from "player/gl/meshes.js" */

/** @typedef {{ position: Vector, normal: Vector, drawn: Vector }} Vertex All in world space. `drawn` is where gl_Position puts it. */

export const EXACT_SINES = { sin: "pageSin", cos: "pageCos" };
// A camera that is easy to undo, and that still shows a matrix that is missing or out of order.
const TEST_SHIFT = [1, 2, 3];
const TEST_VIEW = vectors.translation(TEST_SHIFT);
const TEST_PROJECTION = vectors.fromColumns([2, 0, 0], [0, 2, 0], [0, 0, 2]);
const TEST_CAMERA = multiply(TEST_PROJECTION, TEST_VIEW);

/** @type {(method: NormalMethod | "raw") => string} */
export const normalsDefine = (method) => `PAGE_${method.toUpperCase().replace("-", "_")}_NORMALS`;

/** @type {(file: Source, line: number) => ShaderError} */
export function endlessLoop(file, line) {
  return new ShaderError(
    `This loop was still running after ${LOOP_BUDGET} rounds, so check its condition and its counter.`,
    file,
    line,
  );
}

/** A vertex shader on one surface. */
export class Probe {
  /**
   * @param {Source} file
   * @param {Surface} surface
   * @param {NormalMethod | "raw"} normals With "raw", a shader that gives no normal keeps the normal at rest.
   * @param {Record<string, string>} functions
   */
  constructor(file, surface, normals, functions = EXACT_SINES) {
    this.file = file;
    this.surface = surface;
    this.normals = normals;
    this.functions = functions;
    /** Takes the first plane's vertices to their rest positions in world space. */
    this.toWorld = multiply(surface.planes[0].model, surface.planes[0].before);
  }

  /** The same, with other values for some of the program's uniforms. @param {Values} values */
  with(values) {
    const surface = { ...this.surface, values: { ...this.surface.values, ...values } };
    return new Probe(this.file, surface, this.normals, this.functions);
  }

  /** @param {NormalMethod} normals */
  withNormals(normals) {
    return new Probe(this.file, this.surface, normals, this.functions);
  }

  /** @type {(points: Point[]) => Vertex[]} */
  run(points) {
    const gpu = Gpu.get();
    const [{ before, model }] = this.surface.planes;
    const defines = [normalsDefine(this.normals)];
    if (points[0].neighbours) defines.push("PAGE_MESH");
    const camera = {
      projection: TEST_PROJECTION,
      view: TEST_VIEW,
      viewProjection: TEST_CAMERA,
      pageCamera: TEST_CAMERA,
    };
    const values = { ...camera, model, pageModel: model, pageBefore: before };
    const options = { defines, countsLoops: true, functions: this.functions };
    useUsersShaders(gpu, [this.file, INK], this.surface, options, values, imagesOf(gpu, this.surface));

    const vertices = [];
    for (const outputs of recordsOf(transformFeedback(gpu.gl, points), CAPTURED)) {
      if (outputs.pageEndlessLine[0] > 0) throw endlessLoop(this.file, outputs.pageEndlessLine[0]);
      const [x, y, z, w] = outputs.gl_Position;
      const drawn = subtract(vectors.scale([x, y, z], 0.5 / w), TEST_SHIFT);
      vertices.push({ position: outputs.pagePosition, normal: outputs.pageNormal, drawn });
    }
    return vertices;
  }

  /** `rests` are the (x, z) of points on the plane, in world space. @param {Vector[]} rests */
  vertices(rests) {
    const side = this.surface.grid.length;
    const points = [];
    for (const rest of rests) {
      const position = untransformPoint(this.toWorld, lift(rest));
      points.push({ position, uv: [position[0] / side + 0.5, -position[2] / side], normal: UP });
    }
    return this.run(points);
  }

  /** @param {Vector[]} rests */
  positions(rests) {
    return this.vertices(rests).map((vertex) => vertex.position);
  }

  /** The derivatives of the position along x and along z, by central differences. @param {Vector[]} rests */
  tangents(rests) {
    const STEP = 0.02;
    /** @param {Vector} direction */
    const along = (direction) => {
      const ahead = this.positions(rests.map((rest) => vectors.stepped(rest, direction, STEP)));
      const behind = this.positions(rests.map((rest) => vectors.stepped(rest, direction, -STEP)));
      return ahead.map((position, index) => vectors.scale(subtract(position, behind[index]), 0.5 / STEP));
    };
    const alongZ = along([0, 1]);
    return along([1, 0]).map((B, index) => ({ B, T: alongZ[index] }));
  }

  /** The normals of the shader's own surface. @param {Vector[]} rests */
  trueNormals(rests) {
    return this.tangents(rests).map(({ B, T }) => normalizeOrZero(cross(T, B)));
  }

  /** Rest points that are spread evenly over the plane, in no pattern that a wave could hide in. @param {number} count */
  lattice(count) {
    const side = this.surface.grid.length;
    const rests = [];
    for (let index = 0; index < count; index++) {
      const x = ((0.754877666 * index + 0.5) % 1) - 0.5;
      const z = ((0.569840291 * index + 0.5) % 1) - 1;
      rests.push(vectors.xz(transformPoint(this.toWorld, [side * x, 0, side * z])));
    }
    return rests;
  }
}

/** Runs the program in use once for each point, and draws nothing. @type {(gl: WebGL2RenderingContext, points: Point[]) => Float32Array} */
function transformFeedback(gl, points) {
  const outputs = new Float32Array(points.length * sum(Object.values(CAPTURED)));
  const vertexArray = gl.createVertexArray();
  gl.bindVertexArray(vertexArray);
  const input = uploadPoints(gl, points);
  const output = gl.createBuffer();
  gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, output);
  gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, outputs.byteLength, gl.STREAM_COPY);
  gl.enable(gl.RASTERIZER_DISCARD);
  gl.beginTransformFeedback(gl.POINTS);
  gl.drawArrays(gl.POINTS, 0, points.length);
  gl.endTransformFeedback();
  gl.disable(gl.RASTERIZER_DISCARD);
  gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, outputs);
  gl.deleteBuffer(input);
  gl.deleteBuffer(output);
  gl.deleteVertexArray(vertexArray);
  return outputs;
}
