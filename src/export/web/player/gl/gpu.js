// The one WebGL context that all figures share, since a page may keep only 16. It compiles programs and sets their uniforms.
import { ShaderError } from "player/glsl/errors.js";
/** @import { Values } from "player/data.js" */

/** @typedef {{ info: WebGLActiveInfo, location: WebGLUniformLocation | null }} Uniform */
/** @typedef {{ handle: WebGLProgram, uniforms: Uniform[] }} Program */

/** Keeps the things that were used last, and makes each only once. */
export class Cache {
  /** @type {Map<string, unknown>} */
  #items = new Map();

  /** @param {number} capacity */
  constructor(capacity) {
    this.capacity = capacity;
  }

  /**
   * The browser frees a WebGL object when nothing refers to it.
   * @template Item
   * @param {string} key
   * @param {() => Item} make
   */
  get(key, make) {
    const item = this.#items.has(key) ? /** @type {Item} */ (this.#items.get(key)) : make();
    // A map keeps its order, so its first key is the one that was used longest ago.
    this.#items.delete(key);
    this.#items.set(key, item);
    const [oldest] = this.#items.keys();
    if (this.#items.size > this.capacity) this.#items.delete(oldest);
    return item;
  }
}

export class Gpu {
  /** @type {Gpu | null} */
  static #current = null;

  /** A lost context takes all of its objects with it, so this then starts again. */
  static get() {
    if (!Gpu.#current || Gpu.#current.gl.isContextLost()) Gpu.#current = new Gpu();
    return Gpu.#current;
  }

  programs = new Cache(60);
  meshes = new Cache(24);
  textures = new Cache(12);

  constructor() {
    this.canvas = document.createElement("canvas");
    const gl = this.canvas.getContext("webgl2", { alpha: false });
    if (!gl) throw new ShaderError("This browser has no WebGL 2, so the water cannot run here.");
    this.gl = gl;
    const names = gl.getExtension("WEBGL_debug_renderer_info");
    /** Without a graphics card, each pixel costs far more. */
    this.isSoftware = /SwiftShader|llvmpipe/.test(gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
    this.hasFloatTargets = gl.getExtension("EXT_color_buffer_float") !== null;
    this.hasHalfFloatTargets = this.hasFloatTargets || gl.getExtension("EXT_color_buffer_half_float") !== null;
  }

  /** @type {(source: string, isVertex: boolean) => { shader: WebGLShader, log: string | null }} */
  compile(source, isVertex) {
    const { gl } = this;
    const shader = /** @type {WebGLShader} */ (gl.createShader(isVertex ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    const hasFailed = !gl.getShaderParameter(shader, gl.COMPILE_STATUS) && !gl.isContextLost();
    return { shader, log: hasFailed ? (gl.getShaderInfoLog(shader) ?? "") : null };
  }

  /**
   * `captured` names the outputs that can be read back. If it fails, it returns WebGL's message.
   * @type {(sources: string[], captured?: string[]) => Program | string}
   */
  link(sources, captured = []) {
    const { gl } = this;
    const handle = gl.createProgram();
    for (const [index, source] of sources.entries()) {
      const { shader, log } = this.compile(source, index === 0);
      if (log !== null) return log;
      gl.attachShader(handle, shader);
    }
    gl.transformFeedbackVaryings(handle, captured, gl.INTERLEAVED_ATTRIBS);
    gl.linkProgram(handle);
    if (!gl.getProgramParameter(handle, gl.LINK_STATUS) && !gl.isContextLost())
      return gl.getProgramInfoLog(handle) ?? "";
    const uniforms = [];
    for (let index = 0; index < gl.getProgramParameter(handle, gl.ACTIVE_UNIFORMS); index++) {
      const info = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(handle, index));
      uniforms.push({ info, location: gl.getUniformLocation(handle, info.name) });
    }
    return { handle, uniforms };
  }

  /**
   * Makes `program` the one in use, and sets all of its uniforms. One that has no value is 0, as in OpenGL.
   * @type {(program: Program, values: Values, textures?: Record<string, WebGLTexture>) => void}
   */
  use(program, values, textures = {}) {
    const { gl } = this;
    gl.useProgram(program.handle);
    let unit = 0;
    for (const { info, location } of program.uniforms) {
      const numbers = (/** @type {number} */ count) => numbersOf(info, count, values);
      if (info.type === gl.FLOAT) gl.uniform1fv(location, numbers(1));
      else if (info.type === gl.FLOAT_VEC2) gl.uniform2fv(location, numbers(2));
      else if (info.type === gl.FLOAT_VEC3) gl.uniform3fv(location, numbers(3));
      else if (info.type === gl.FLOAT_VEC4) gl.uniform4fv(location, numbers(4));
      else if (info.type === gl.FLOAT_MAT2) gl.uniformMatrix2fv(location, false, numbers(4));
      else if (info.type === gl.FLOAT_MAT3) gl.uniformMatrix3fv(location, false, numbers(9));
      else if (info.type === gl.FLOAT_MAT4) gl.uniformMatrix4fv(location, false, numbers(16));
      else if (info.type === gl.INT || info.type === gl.BOOL) gl.uniform1iv(location, numbers(1));
      else if (info.type === gl.INT_VEC2) gl.uniform2iv(location, numbers(2));
      else if (info.type === gl.INT_VEC3) gl.uniform3iv(location, numbers(3));
      else if (info.type === gl.INT_VEC4) gl.uniform4iv(location, numbers(4));
      else if (info.type === gl.UNSIGNED_INT) gl.uniform1uiv(location, numbers(1));
      else if (info.type === gl.SAMPLER_2D || info.type === gl.SAMPLER_CUBE) {
        const isCube = info.type === gl.SAMPLER_CUBE;
        const texture = textures[info.name] ?? this.#emptyTexture(isCube);
        gl.activeTexture(gl.TEXTURE1 + unit);
        gl.bindTexture(isCube ? gl.TEXTURE_CUBE_MAP : gl.TEXTURE_2D, texture);
        gl.uniform1i(location, ++unit);
        // Textures are made on unit 0, which no shader reads.
        gl.activeTexture(gl.TEXTURE0);
      }
    }
  }

  /** All four of its numbers are 0, as in the program. With no texture at all, WebGL would give an alpha of 1. @param {boolean} isCube */
  #emptyTexture(isCube) {
    const { gl } = this;
    return this.textures.get(`empty ${isCube}`, () => {
      const target = isCube ? gl.TEXTURE_CUBE_MAP : gl.TEXTURE_2D;
      const texture = gl.createTexture();
      gl.bindTexture(target, texture);
      gl.texStorage2D(target, 1, gl.RGBA8, 1, 1);
      return texture;
    });
  }
}

/** @type {(info: WebGLActiveInfo, count: number, values: Values) => number[]} */
function numbersOf({ name, size }, count, values) {
  const stem = name.replace(/\[0\]$/, "");
  const numbers = [];
  for (let item = 0; item < size; item++) {
    for (let part = 0; part < count; part++) {
      // A scene sets the items of a user's own array one by one.
      numbers.push(values[stem]?.[item * count + part] ?? values[`${stem}[${item}]`]?.[part] ?? 0);
    }
  }
  return numbers;
}
