// Says which of a shader's names the page does not know. The desktop program can guess more of them.
import { variablesOf } from "player/glsl/declarations.js";
import { tokenize } from "player/glsl/tokens.js";
/** @import { Drawing, Source } from "player/data.js" */

const ALSO_FILLED = [
  "projection",
  "view",
  "model",
  "viewProjection",
  "viewport",
  "rippleTile",
  "skyMap",
  "rippleMap",
  "reflectionMap",
  "refractionMap",
];
/** @type {[RegExp, string][]} What a name suggests, and the page's name for that. */
const LIKELY = [
  [/^dir/i, "The waves' directions are called `direction`."],
  [/time/i, "The time is called `iTime`."],
  [/cam|eye|view_?pos/i, "The camera's position is called `eye`."],
  [/proj|mvp|matrix|view|model/i, "The matrices are called `projection`, `view` and `model`."],
];

/** One sentence for each uniform that the shader uses and that nothing fills. @type {(file: Source, drawing: Drawing) => string[]} */
export function unfilledUniforms(file, { values, uniforms, textures }) {
  const filled = [
    ...ALSO_FILLED,
    ...Object.keys({ ...values, ...uniforms, ...textures }).map((key) => key.split(/[[.]/)[0]),
  ];
  const words = tokenize(file.text).map((token) => token.text);
  const sentences = [];
  for (const { name, initialiser } of variablesOf(file.text, "uniform")) {
    const isUsed = words.indexOf(name) !== words.lastIndexOf(name);
    if (!isUsed || initialiser.length > 0 || filled.includes(name)) continue;
    const advice =
      LIKELY.find(([pattern]) => pattern.test(name))?.[1] ??
      "To give it a value, write `=` and the value after its name.";
    sentences.push(`The page does not fill the uniform \`${name}\`, so it is 0. ${advice}`);
  }
  return sentences;
}
