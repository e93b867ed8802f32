// What the program writes into a page. The Rust files in the folder above make it.

/** @typedef {Record<string, number[]>} Values Each uniform's numbers, by its name. */
/** @typedef {{ image: number, repeats: boolean[] }} Texture */
/** @typedef {{ eye: number[], target: number[], fov: number }} Camera */

/**
 * @typedef {object} Surface What a vertex shader runs on.
 * @property {Values} values
 * @property {Record<string, Texture>} textures
 * @property {number | null} mesh An index into the page's meshes. Without one, it is RenderPlane's grid.
 * @property {{ before: number[], model: number[] }[]} planes One matrix acts before the shader, and it gets the other.
 */

/**
 * @typedef {object} PaneLook
 * @property {{ text: string, isMeasured: boolean }[]} label
 * @property {number | null} vertex An index into the page's files. Without one, the pane follows the mode.
 * @property {number | null} fragment
 * @property {boolean[]} isDeepWater For each wave: whether its speed follows from its wavelength.
 * @property {"tutorial" | "exact" | "finite-difference" | "rest"} normals
 * @property {string} view
 * @property {boolean} wireframe
 * @property {boolean} arrows
 * @property {Camera} camera
 * @property {number[]} background
 */
/** @typedef {Surface & PaneLook} Pane */

/**
 * @typedef {object} Slider
 * @property {string} label
 * @property {string} uniform
 * @property {number} index
 * @property {number[]} start All of the uniform's numbers.
 * @property {number[]} range
 * @property {boolean} isLogarithmic
 * @property {boolean} isWhole
 */

/**
 * @typedef {object} Water One player.
 * @property {string} name
 * @property {{ title: string, vertex: number, fragment: number }[]} modes
 * @property {number} mode
 * @property {Pane[]} panes
 * @property {Pane[] | null} revealedPanes What shows with the lesson's answer, if that differs.
 * @property {Slider[]} sliders
 * @property {number} time
 * @property {boolean} isStill
 * @property {boolean} showsCode
 * @property {{ file: number, steps: string[] } | null} exercise
 */

/**
 * @typedef {object} Trial The strings named here are lists of 32-bit floats, in base 64.
 * @property {string} setting
 * @property {Surface} surface
 * @property {Values | null} withoutFade The values for a shader that has no FADE.
 * @property {Values | null} optional Other values of an input that a shader may ignore.
 * @property {boolean} looksBeyond The arrays hold another wave, after the last one.
 * @property {string} points aPos, aTexCoords and aNormal.
 * @property {string} answers The position and the two right normals. A normal of no length is not marked.
 * @property {number[]} onSection The step along the cross-section of each of the first points.
 * @property {number[]} tolerances
 * @property {number[]} gains
 * @property {{ group: "waves" | "rings", stride: number, right: string, wrong: (string | null)[] } | null} mistakes
 */

/**
 * @typedef {object} ColorTrial
 * @property {string} step
 * @property {string} setting
 * @property {Surface} surface
 * @property {{ position: number[], normal: number[], derivatives: number[][] }[]} samples
 * @property {number[][][]} answers Each has a colour for each sample, and any one of them is right.
 * @property {number[]} alphas
 * @property {boolean} needsEarlierSteps
 * @property {number} tolerance
 * @property {string} hint
 * @property {{ name: string, sentence: string, colors: number[][] }[]} mistakes
 */

/**
 * @typedef {object} Task
 * @property {number} file
 * @property {{ name: string, quantities: ("position" | "normal")[] }[]} steps
 * @property {Trial[]} trials
 * @property {ColorTrial[]} colorTrials
 */

/**
 * @typedef {object} PageData
 * @property {{ name: string, text: string, isWork: boolean }[]} files A student's work is shared by all players.
 * @property {{ vertices: string, indices: string }[]} meshes
 * @property {{ size: number[], channels: number, texels: string }[]} images Each channel has 16 bits.
 * @property {Water[]} waters
 * @property {Task[]} tasks
 * @property {{ group: "waves" | "rings", sentence: string }[]} mistakes
 * @property {string | null} nanSentence
 * @property {string} clampSentence
 * @property {string} alphaSentence
 * @property {string | null} id The reader's work is kept under it. Without one, it is kept under the page's address.
 * @property {string} mainVertex The text of main.vert.
 * @property {string} linesFragment The text of lines.frag.
 */

/** @type {PageData} */
export const page = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes.buffer;
}

/** @param {string} base64 */
export function floatsOf(base64) {
  return new Float32Array(bytesOf(base64));
}
