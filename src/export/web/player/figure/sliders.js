// Chooses the sliders that a figure shows.
import { literalValue, variablesOf } from "player/glsl/declarations.js";
/** @import { Slider } from "player/data.js" */
/** @import { FigureState } from "player/figure/state.js" */

/** The figure's own, and one for each float with a value that the reader has added to a shader. @type {(state: FigureState) => Slider[]} */
export function slidersOf(state) {
  const panes = state.panes();
  const sliders = new Map(state.data.sliders.map((slider) => [slider.key, slider]));
  const declared = new Set();
  const files = new Set(panes.flatMap((pane) => state.filesOf(pane)));
  for (const file of [...files].filter((file) => !state.shaders.errors.has(file))) {
    const atFirst = variablesOf(file.original, "uniform").map(({ name }) => name);
    const lines = file.text.split("\n");
    for (const variable of variablesOf(file.text, "uniform")) {
      const key = `uniforms.${variable.name}`;
      declared.add(variable.name);
      const [value] = (variable.type === "float" && literalValue("float", variable)) || [];
      const written = /\/\/\s*(-?[\d.]+?)\.\.(-?[\d.]*\d)/
        .exec(lines[variable.line - 1])
        ?.slice(1)
        .map(Number);
      const isNew = !atFirst.includes(variable.name);
      if (value === undefined || !(isNew || (state.hasShapes && written && sliders.has(key)))) continue;
      const range = written ?? [Math.min(0, 2 * value), Math.max(2 * value, Number(value === 0))];
      sliders.set(key, { key, label: variable.name, range, isLogarithmic: false, isWhole: false });
    }
  }
  const isGone = (/** @type {string} */ key) =>
    key.startsWith("uniforms.") && state.shaders.errors.size === 0 && !declared.has(key.split(".")[1]);
  return [...sliders.values()].filter(({ key }) => !isGone(key) && panes.some((pane) => !pane.fixedKeys.includes(key)));
}
