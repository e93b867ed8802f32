// Builds and uses the programs: a user's two shaders inside the player's code, or two built-in shaders.
import { page } from "player/data.js";
import { variablesOf } from "player/glsl/declarations.js";
import { ShaderError, compileError, requireMain } from "player/glsl/errors.js";
import { toEs } from "player/glsl/es.js";
import { tokenize } from "player/glsl/tokens.js";
import {
  WAVE_ARRAYS,
  builtIn,
  header,
  initialValues,
  surfaceOutputs,
  withPlainUniforms,
  wrappedSources,
} from "player/glsl/wrap.js";
import { IDENTITY } from "player/vectors.js";
/** @import { Source, Surface, Values } from "player/data.js" */
/** @import { Gpu } from "player/gl/gpu.js" */
/** @import { Options } from "player/glsl/wrap.js" */

/** The outputs of main.vert that can be read back, in order, with the count of numbers in each. */
export const CAPTURED = { pagePosition: 3, pageNormal: 3, gl_Position: 4, pageEndlessLine: 1 };
export const INK = { name: "ink.frag", text: page.shaders["player/glsl/ink.frag"] };
/** A shader's own initialiser wins over these. */
const LIGHTS = ["sunDirection", "sunColor", "skyColor", "hazeColor"];

/** Throws unless the file compiles with nothing around it. So the message is about the user's own text. @type {(gpu: Gpu, file: Source, isVertex: boolean) => void} */
export function compileAlone(gpu, file, isVertex) {
  const code = toEs(withPlainUniforms(file.text, { defines: [], waveSlots: 64, setNames: [] }));
  const { log } = gpu.compile(`${header([])}#line 1\n${code}\n`, isVertex);
  if (log === null || /Missing main/.test(log) || code.trim() === "") requireMain(file);
  if (log !== null) throw compileError(file, log);
}

/** @type {(gpu: Gpu, shaders: Source[], options: Options) => ReturnType<typeof describe> & { program: import("player/gl/gpu.js").Program }} */
function buildUsers(gpu, [vertex, fragment], options) {
  const program = gpu.link(wrappedSources(vertex.text, fragment.text, options), Object.keys(CAPTURED));
  if (typeof program !== "string") return { program, ...describe(vertex, fragment) };

  compileAlone(gpu, vertex, true);
  compileAlone(gpu, fragment, false);
  const outputs = variablesOf(toEs(vertex.text), "out").map(({ name }) => name);
  const missing = variablesOf(toEs(fragment.text), "in").find(
    ({ name }) => !outputs.includes(name) && program.includes(name),
  );
  if (missing) {
    throw new ShaderError(
      `\`${missing.name}\` comes in here, but ${vertex.name} has no output of that name.`,
      fragment,
      missing.line,
    );
  }
  throw new ShaderError(`${vertex.name} and ${fragment.name} do not fit together: ${program.trim()}`);
}

/** What the player must know about two shaders to set their uniforms. @param {Source} vertex @param {Source} fragment */
function describe(vertex, fragment) {
  const uniforms = [...variablesOf(vertex.text, "uniform"), ...variablesOf(fragment.text, "uniform")];
  const uses = (/** @type {string} */ name) => tokenize(vertex.text).filter((token) => token.text === name).length;
  const cameraNames = ["projection", "view", "viewProjection"];
  const isCameraPlain = cameraNames.every((name) => uses(name) <= 2 && !fragment.text.includes(`mat4 ${name}`));
  return {
    initial: { ...initialValues(fragment.text), ...initialValues(vertex.text) },
    /** A plain `float A` is the user's own, and not the waves' array. */
    ownNames: uniforms
      .filter(({ name, size }) => WAVE_ARRAYS.includes(name) && size.length === 0)
      .map(({ name }) => name),
    /** The position must come from gl_Position. That is most exact if the shader gets no camera. */
    takesNoCamera: !surfaceOutputs(vertex.text).position && isCameraPlain,
  };
}

/** The sea bed's regions set the length of a loop. @type {(surface: Surface) => string} */
const regionCount = ({ sea }) => `REGION_NUM ${(sea?.values.regionDiscs?.length ?? 0) / 4}`;

/**
 * Makes the user's two shaders the program in use. `values` has the camera, the plane, and what else this draw needs.
 * @type {(gpu: Gpu, shaders: Source[], surface: Surface, options: Partial<Options>, values: Values, textures: Record<string, WebGLTexture>) => void}
 */
export function useUsersShaders(gpu, shaders, surface, someOptions, values, textures) {
  const defines = [...(someOptions.defines ?? [])];
  if (surface.sea?.hasBed) defines.push("PAGE_SEABED", regionCount(surface));
  const setNames = Object.keys(surface.uniforms).map((key) => key.split(/[[.]/)[0]);
  const options = { ...someOptions, defines, setNames, waveSlots: surface.values.L.length };
  const key = JSON.stringify(options) + shaders[0].text + shaders[1].text;
  const { program, initial, ownNames, takesNoCamera } = gpu.programs.get(key, () => buildUsers(gpu, shaders, options));

  /** @type {Values} */
  const all = { ...initial, ...surface.uniforms };
  for (const [name, numbers] of Object.entries(surface.values)) {
    if (!ownNames.includes(name) && !(LIGHTS.includes(name) && name in all)) all[name] = numbers;
  }
  for (const [name, numbers] of Object.entries(surface.sea?.values ?? {})) {
    if (/^(bed|region|rippleTile)/.test(name)) all[name] = numbers;
  }
  const { length, vertices } = surface.grid;
  all.rippleTile ??= [1];
  all.pageNan = [NaN];
  all.pageStep = [surface.step];
  all.pageLength = [length];
  all.pageEdge = [surface.isFiltered ? length / (vertices - 1) : 0];
  all.pageLongestWave = [Math.max(...surface.values.L)];
  Object.assign(all, values);
  all.pageShadersCamera = takesNoCamera ? IDENTITY : values.pageCamera;
  if (takesNoCamera) all.projection = all.view = all.viewProjection = IDENTITY;
  gpu.use(program, all, textures);
}

/**
 * Makes two built-in shaders the program in use.
 * @type {(gpu: Gpu, names: string[], surface: Surface, values: Values, textures?: Record<string, WebGLTexture>) => void}
 */
export function useBuiltIn(gpu, names, surface, values, textures) {
  const { sea } = surface;
  const defines = [
    "SHADOWS 0",
    `SKY ${Number(sea?.hasSky ?? false)}`,
    `RIPPLE_NUM ${sea?.ripples.length ?? 0}`,
    regionCount(surface),
  ];
  const build = () => gpu.link(names.map((name) => header(defines) + toEs(builtIn(name))));
  const program = gpu.programs.get([...names, ...defines].join(), build);
  if (typeof program === "string") throw new ShaderError(`This browser cannot run ${names[1]}: ${program}`);
  gpu.use(program, { ...sea?.values, ...values }, textures);
}
