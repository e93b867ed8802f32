// The page's data, which the Rust files of src/export/web write. Lengths are in metres, and times in seconds.

/** @typedef {number[]} Vector */
/** @typedef {Record<string, number[]>} Values Each uniform's numbers, by its name. */
/** @typedef {{ name: string, text: string }} Source A shader's file. */
/** @typedef {{ eye: Vector, target: Vector, fov: number }} Camera */
/** @typedef {{ image: number, repeats: boolean[] }} Texture */
/** @typedef {{ text: string, number: string | null }} TextPiece Plain text, or a live number with its first value. */
/** @typedef {"tutorial" | "finite-difference" | "exact" | "rest"} NormalMethod */
/** @typedef {"lit" | "normals" | "normal-error" | "height" | "compression" | "uv"} View */
/** @typedef {"position" | "normal" | "color"} Quantity */

/**
 * @typedef {object} Sea
 * @property {Values} values The uniforms of the built-in shaders for the sky, the ripples and the sea bed.
 * @property {boolean} hasSky
 * @property {boolean} hasBed
 * @property {{ repeats: Vector, phase: number, rate: number }[]} ripples
 * @property {{ range: number, edge: number } | null} tiles With these, the water reaches the horizon.
 */

/**
 * What a vertex shader runs on.
 * @typedef {object} Surface
 * @property {Values} values The program's own uniforms.
 * @property {Values} uniforms The scene's values for the shaders' own uniforms.
 * @property {{ vertices: number, length: number }} grid
 * @property {number} step For finite differences.
 * @property {boolean} isFiltered Whether FADE takes out the waves that are too short for the mesh.
 * @property {Sea | null} sea
 * @property {Record<string, Texture>} textures
 * @property {number | null} mesh An index into the page's meshes. Without one, the surface is the grid.
 * @property {{ before: number[], model: number[] }[]} planes `before` acts on the vertices before the shader runs.
 */

/**
 * @typedef {object} Section A line of rest points, and what its plot shows.
 * @property {Vector} from
 * @property {Vector} to
 * @property {boolean} waves
 * @property {boolean} vertices
 * @property {boolean} arrows
 * @property {boolean} orbit
 */

/**
 * docs/scenes.md describes the keys of the same names.
 * @typedef {object} PaneParts
 * @property {TextPiece[][]} label Line by line.
 * @property {number | null} vertex An index into the page's files. Without one, the pane follows the figure's mode.
 * @property {number | null} fragment
 * @property {string[]} fixedKeys The sliders with these keys do not change this pane.
 * @property {boolean[]} isDeepWater For each wave: whether its speed follows from its length.
 * @property {Values[]} windFrames The waves at each half second, if the wind changes them.
 * @property {NormalMethod} normals
 * @property {View} view
 * @property {boolean} wireframe
 * @property {boolean} arrows
 * @property {number} arrowsPerRow
 * @property {Camera} camera
 * @property {Camera} eyeLevel
 * @property {Vector} background
 * @property {Section | null} section
 * @property {{ wave?: boolean, corners?: boolean, spaces?: boolean, shifts?: boolean, sphere?: boolean, tangents?: Vector | null }} marks
 * @property {Vector | null} inspect
 * @property {boolean} travel
 * @property {{ at: Vector, size: number, fixed?: boolean }[]} buoys
 * @property {boolean} naive
 * @property {boolean} showsRipples
 */

/** @typedef {Surface & PaneParts} Pane */
/** @typedef {Pane & { shaders: Source[] }} Drawing A pane as it is now, with its vertex and fragment shader. */
/** @typedef {{ key: string, label: string, range: number[], isLogarithmic: boolean, isWhole: boolean }} Slider */

/**
 * @typedef {object} Exercise
 * @property {string[]} files The names of those that the reader edits.
 * @property {string[]} steps
 * @property {{ kind: "shader", text: string, hasNormal: boolean, isBeside: boolean } | { kind: "picture", address: string } | null} expected
 */

/**
 * @typedef {object} FigureData
 * @property {string} name
 * @property {{ title: string, vertex: number, fragment: number }[]} modes
 * @property {number} mode
 * @property {Pane} whole The scene without the panes' changes. The numbers in the lesson's text belong to it.
 * @property {Pane[]} panes
 * @property {Pane[] | null} revealedPanes
 * @property {Slider[]} sliders
 * @property {Record<string, number>} [tuned] The sliders' values in a page that a reader has saved.
 * @property {number} time
 * @property {boolean} isStill Whether the clock waits for the lesson's answer.
 * @property {Exercise | null} exercise
 */

/**
 * One wave, as measured. src/check/diagnosis/profile.rs describes each field.
 * @typedef {{ direction: Vector, wavelength: number, phase: number, rate: number, early_rate: number, offsets: Vector[] }} Profile
 */
/** @typedef {{ wave?: Profile, still?: Vector }} Measured It has neither field if the surface is irregular. */
/** @typedef {{ position: Vector, normal: Vector, derivatives: Vector[], rest: Vector }} Sample What one pixel is given. */

/**
 * src/check/marking/task.rs describes the fields that have no comment here.
 * @typedef {object} Trial
 * @property {string} name
 * @property {string | null} step
 * @property {boolean} needsEarlierSteps
 * @property {boolean} refusesNan
 * @property {string | null} hint
 * @property {"one-wave" | "later" | "speed" | "phase" | "bound" | "sum" | "fade" | "ring" | "scene"} purpose
 * @property {string} heading The first line of its simplest case.
 * @property {string} conditions What it has that the first trial lacks.
 * @property {[string, number][]} factors The formula's own factors, each with its name.
 * @property {number | null} atTimeZero The index of the trial that has the same scene at time 0.
 * @property {Surface} surface
 * @property {boolean} hasMesh
 * @property {number} waveCount
 * @property {boolean} movesSideways
 * @property {Values | null} withoutFade For a shader that has no FADE: the waves, already faded.
 * @property {[string, Values] | null} optional An input that a shader may ignore, and the uniforms with another value of it.
 * @property {number} points An index into the page's lists of points.
 * @property {string} answers Packed: the position, the formula's normal and the exact normal for each point.
 * @property {number[]} vertices Each point's number.
 * @property {number} onSection
 * @property {number[]} tolerances
 * @property {Measured | "irregular" | null} wave
 * @property {{ samples: Sample[], answers: Vector[][], alphas: number[], tolerance: number } | null} colors
 * @property {Vector[]} surfaceInputs vCompression and vDepth for each sample.
 * @property {{ name: string, quantity: Quantity, values: Vector[] }[]} mistakes
 * @property {{ group: string, stride: number, right: string, wrong: (string | null)[] } | null} modelled
 *   Packed positions and normals at one point in each `stride`: the right ones, and those of each of the page's mistakes.
 */

/** @typedef {{ name: string, message: string }} Mistake */
/** @typedef {{ name: string, quantities: Quantity[], mistakes: Mistake[] }} Step */
/** @typedef {{ file: number, isModelled: boolean, steps: Step[], trials: Trial[] }} Task */
/** @typedef {{ number: number, title: string, palette: Vector[], scale: number[] }} Legend */

/**
 * @typedef {object} PageData
 * @property {string | null} id
 * @property {(Source & { isWork: boolean })[]} files A file of work is shared by all the figures.
 * @property {{ vertices: string, indices: string }[]} meshes
 * @property {{ size: number[], channels: number, texels: string }[]} images
 * @property {string[]} points Each list is packed, and has aPos, aTexCoords and aNormal for each point.
 * @property {FigureData[]} figures
 * @property {Task[]} tasks
 * @property {Record<string, string>} shaders The built-in ones that the player runs, by their names.
 * @property {Record<string, string>} sentences Those of `check`, by their names.
 * @property {(Mistake & { group: string })[]} mistakes Those that the model of the waves can make. The last is for a NaN.
 * @property {{ legends: Partial<Record<View, Legend>>, fold: Vector }} colors
 */

/** @type {PageData} */
export const page = JSON.parse(document.getElementById("data")?.textContent ?? "{}");

/** @param {string} packed In base 64. */
export function bytesOf(packed) {
  const characters = atob(packed);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) {
    bytes[index] = characters.charCodeAt(index);
  }
  return bytes.buffer;
}

/**
 * Reads numbers that lie one record after another. `sizes` gives each field's name and its count of numbers, in order.
 * @template {string} Field
 * @param {Float32Array | string} floats They may still be packed.
 * @param {Record<Field, number>} sizes
 * @returns {Record<Field, Vector>[]}
 */
export function recordsOf(floats, sizes) {
  const numbers = typeof floats === "string" ? new Float32Array(bytesOf(floats)) : floats;
  const records = [];
  let next = 0;
  while (next < numbers.length) {
    const record = /** @type {Record<Field, Vector>} */ ({});
    for (const field in sizes) {
      record[field] = [];
      for (let part = 0; part < sizes[field]; part++) record[field].push(numbers[next++]);
    }
    records.push(record);
  }
  return records;
}
