// The meshes that a page draws, and their buffers.
import { bytesOf, page, recordsOf } from "player/data.js";
import { TAU, UP } from "player/vectors.js";
/** @import { Vector } from "player/data.js" */
/** @import { Gpu } from "player/gl/gpu.js" */

/**
 * @typedef {object} Point One vertex's attributes.
 * @property {Vector} position
 * @property {Vector} uv
 * @property {Vector} normal
 * @property {Vector} [neighbours] On a mesh: those three again for each of two points close by, for finite differences.
 */
/** @typedef {{ points: Point[], indices: ArrayLike<number> }} Mesh */
/** @typedef {{ vertexArray: WebGLVertexArrayObject, triangles: WebGLBuffer, edges: WebGLBuffer, mesh: Mesh }} Buffers */

export const POINT_SIZES = { position: 3, uv: 2, normal: 3 };

/** Two triangles for each cell, counter-clockwise from above. @type {(columns: number, rows: number) => number[]} */
function gridIndices(columns, rows) {
  const indices = [];
  for (let row = 0; row < rows - 1; row++) {
    for (let column = 0; column < columns - 1; column++) {
      const leftBottom = column + row * columns;
      const leftTop = leftBottom + columns;
      indices.push(leftTop, leftBottom, leftTop + 1);
      indices.push(leftBottom, leftBottom + 1, leftTop + 1);
    }
  }
  return indices;
}

/** RenderPlane: `width` vertices a side, centred in x, from z = 0 to -length. @type {(width: number, length: number) => Mesh} */
export function plane(width, length) {
  const points = [];
  for (let row = 0; row < width; row++) {
    for (let column = 0; column < width; column++) {
      const u = column / (width - 1);
      const v = row / (width - 1);
      points.push({ position: [length * (u - 0.5), 0, -length * v], uv: [u, v], normal: UP });
    }
  }
  return { points, indices: gridIndices(width, width) };
}

/**
 * Rings around the origin that get further apart with distance, in place of the program's tiles.
 * Each vertex has the length of its edges as its u.
 * @type {(nearestEdge: number, radius: number) => Mesh}
 */
export function disc(nearestEdge, radius) {
  const SPOKES = 192;
  const points = [];
  let rings = 0;
  for (let distance = 0; distance < radius; rings++) {
    const edge = Math.max(nearestEdge, (distance * TAU) / SPOKES);
    for (let spoke = 0; spoke <= SPOKES; spoke++) {
      const angle = (TAU * (spoke % SPOKES)) / SPOKES;
      points.push({ position: [distance * Math.cos(angle), 0, distance * Math.sin(angle)], uv: [edge, 0], normal: UP });
    }
    distance += edge;
  }
  return { points, indices: gridIndices(SPOKES + 1, rings) };
}

/** @type {Mesh[]} */
const unpacked = [];

/** @param {number} index */
export function storedMesh(index) {
  const { vertices, indices } = page.meshes[index];
  unpacked[index] ??= {
    points: recordsOf(vertices, { ...POINT_SIZES, neighbours: 16 }),
    indices: new Uint32Array(bytesOf(indices)),
  };
  return unpacked[index];
}

/**
 * Fills a new buffer, and describes it to the vertex array that is bound. A divisor of 1 gives each instance one point.
 * @type {(gl: WebGL2RenderingContext, points: Point[], divisor?: number) => WebGLBuffer}
 */
export function uploadPoints(gl, points, divisor = 0) {
  const own = Object.values(POINT_SIZES);
  const sizes = points[0]?.neighbours ? [...own, ...own, ...own] : own;
  const floats = [];
  for (const { position, uv, normal, neighbours = [] } of points)
    floats.push(...position, ...uv, ...normal, ...neighbours);
  const buffer = gl.createBuffer();
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(floats), gl.STATIC_DRAW);

  const stride = (4 * floats.length) / points.length;
  let offset = 0;
  for (const [location, size] of sizes.entries()) {
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, size, gl.FLOAT, false, stride, offset);
    gl.vertexAttribDivisor(location, divisor);
    offset += 4 * size;
  }
  return buffer;
}

/** @type {(gl: WebGL2RenderingContext, indices: ArrayLike<number>) => WebGLBuffer} */
function uploadIndices(gl, indices) {
  const buffer = gl.createBuffer();
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffer);
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint32Array(indices), gl.STATIC_DRAW);
  return buffer;
}

/** The two ends of each edge of each triangle. @param {ArrayLike<number>} indices */
function edgeIndices(indices) {
  const ends = [];
  for (let first = 0; first < indices.length; first += 3) {
    for (let corner = 0; corner < 3; corner++) {
      ends.push(indices[first + corner], indices[first + ((corner + 1) % 3)]);
    }
  }
  return ends;
}

/**
 * One VAO, one VBO, and an IBO each for the triangles and for their edges. They are made once for each `key`.
 * @type {(gpu: Gpu, key: string, make: () => Mesh, divisor?: number) => Buffers}
 */
export function bindMesh({ gl, meshes }, key, make, divisor = 0) {
  const buffers = meshes.get(key, () => {
    const mesh = make();
    const vertexArray = gl.createVertexArray();
    gl.bindVertexArray(vertexArray);
    uploadPoints(gl, mesh.points, divisor);
    return {
      vertexArray,
      edges: uploadIndices(gl, edgeIndices(mesh.indices)),
      triangles: uploadIndices(gl, mesh.indices),
      mesh,
    };
  });
  gl.bindVertexArray(buffers.vertexArray);
  return buffers;
}

/** @type {(gl: WebGL2RenderingContext, buffers: Buffers) => void} */
export function drawTriangles(gl, { triangles, mesh }) {
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, triangles);
  gl.drawElements(gl.TRIANGLES, mesh.indices.length, gl.UNSIGNED_INT, 0);
}

/** @type {(gl: WebGL2RenderingContext, buffers: Buffers) => void} */
export function drawEdges(gl, { edges, mesh }) {
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, edges);
  gl.drawElements(gl.LINES, 2 * mesh.indices.length, gl.UNSIGNED_INT, 0);
}
