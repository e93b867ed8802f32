// What each of a scene's keys, such as `wave.0.amplitude`, means in a pane. src/export/web/sliders.rs lists the same keys.
import { initialValues } from "player/glsl/wrap.js";
import { TAU } from "player/vectors.js";
/** @import { Drawing } from "player/data.js" */

/** @typedef {{ get: () => number | undefined, set: (value: number) => void }} Key */

const GRAVITY = 9.8;
/** @type {Record<string, string>} */
const WAVE_UNIFORMS = { wavelength: "L", amplitude: "A", speed: "S", steepness: "Q", phase: "phase" };

/** `set` replaces the list, which other panes may share. @type {(values: Record<string, number[]>, name: string, index: number) => Key} */
function inList(values, name, index) {
  return {
    get: () => values[name]?.[index],
    set: (value) => (values[name] = values[name]?.map((old, other) => (other === index ? value : old))),
  };
}

/** Null if a page cannot change it. @type {(drawing: Drawing, key: string) => Key | null} */
export function keyIn(drawing, key) {
  const [table, second, third] = key.split(".");
  const { values, grid } = drawing;
  const sea = drawing.sea?.values ?? {};
  if (key === "k") return inList(values, "k", 0);
  if (key === "sky.clouds") return inList(sea, "clouds", 0);
  if (key === "seabed.calm_depth") return inList(sea, "bedCalmDepth", 0);
  if (/^seabed\.region\.\d+\.radius$/.test(key)) return inList(sea, "regionDiscs", 4 * Number(third) + 2);
  if (key === "difference_step") return { get: () => drawing.step, set: (value) => (drawing.step = value) };
  if (key === "grid.vertices") return { get: () => grid.vertices, set: (value) => (grid.vertices = value) };
  if (table === "uniforms") {
    const [vertex, fragment] = drawing.shaders.map(({ text }) => initialValues(text));
    const numbers = drawing.uniforms[second] ?? vertex[second] ?? fragment[second] ?? [0];
    const index = Number(third ?? 0);
    return {
      get: () => numbers[index],
      set: (value) => (drawing.uniforms[second] = numbers.map((old, other) => (other === index ? value : old))),
    };
  }
  if (table !== "wave" || !(third in WAVE_UNIFORMS)) return null;

  const wave = Number(second);
  const own = inList(values, WAVE_UNIFORMS[third], wave);
  /** @param {number} value */
  const set = (value) => {
    own.set(value);
    if (third === "speed") drawing.isDeepWater = drawing.isDeepWater.map((isDeep, other) => isDeep && other !== wave);
    // Equation 13.
    if (third === "wavelength" && drawing.isDeepWater[wave])
      inList(values, "S", wave).set(Math.sqrt((GRAVITY * value) / TAU));
  };
  return { get: own.get, set };
}
