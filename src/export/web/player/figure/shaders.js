// The shaders that one figure runs. A broken edit leaves the last good text running.
import { page } from "player/data.js";
import { tryShaders } from "player/gl/draw.js";
import { Gpu } from "player/gl/gpu.js";
import { INK } from "player/gl/programs.js";
import { ShaderError } from "player/glsl/errors.js";
import { openFile } from "player/work/file.js";
/** @import { Drawing, Source } from "player/data.js" */
/** @import { ShaderFile } from "player/work/file.js" */

/** For a file that has never had a good text. */
const STAND_INS = [
  {
    name: "flat.vert",
    text: "in vec3 aPos; uniform mat4 viewProjection; void main() { gl_Position = viewProjection * vec4(aPos, 1.0); }",
  },
  INK,
];

export class RunningShaders {
  /** @type {Map<ShaderFile, string | null>} */
  #good = new Map();
  /** @type {Map<ShaderFile, string>} */
  #tried = new Map();
  /** @type {Map<ShaderFile, ShaderError>} */
  errors = new Map();

  /**
   * @param {string} owner The figure's name.
   * @param {() => void} onEdit
   */
  constructor(owner, onEdit) {
    this.owner = owner;
    this.onEdit = onEdit;
  }

  /** @param {number} index Into the page's files. */
  file(index) {
    const file = openFile(index, this.owner);
    if (!this.#good.has(file)) {
      // A starter need not compile.
      const isTrusted = !page.files[index].isWork;
      this.#good.set(file, isTrusted ? file.original : null);
      if (isTrusted) this.#tried.set(file, file.original);
      file.listeners.push(this.onEdit);
    }
    return file;
  }

  /** @type {(files: ShaderFile[]) => Source[]} */
  sourcesOf(files) {
    return files.map((file, stage) => {
      const text = this.#good.get(file);
      return text ? { name: file.name, text } : STAND_INS[stage];
    });
  }

  /** Tries the new texts of a pane's two files. @type {(files: ShaderFile[], drawing: Drawing) => void} */
  takeEdits(files, drawing) {
    if (files.every((file) => this.#tried.get(file) === file.text)) return;
    const attempt = (/** @type {Source[]} */ shaders) => {
      try {
        tryShaders(Gpu.get(), { ...drawing, shaders });
        return null;
      } catch (error) {
        if (error instanceof ShaderError) return error;
        throw error;
      }
    };
    // A new output and its input work only together, so both texts are tried first.
    const together = attempt(files);
    for (const [stage, file] of files.entries()) {
      const withText = (/** @type {string} */ text) =>
        this.sourcesOf(files).map((source, other) => (other === stage ? { name: file.name, text } : source));
      const error = together && file.text !== this.#good.get(file) ? attempt(withText(file.text)) : null;
      this.#tried.set(file, file.text);
      if (error) this.errors.set(file, error);
      else this.errors.delete(file);
      if (!error) this.#good.set(file, file.text);
      else if (this.#good.get(file) === null && !attempt(withText(file.original))) this.#good.set(file, file.original);
    }
  }
}
