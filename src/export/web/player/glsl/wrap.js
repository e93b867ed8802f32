// Puts the player's own code around a user's shader. The user's `main` becomes a function, so that it can run at other points too.
import { page } from "player/data.js";
import { declarationsOf, literalValue, variablesOf } from "player/glsl/declarations.js";
import { ES_HEADER, toEs } from "player/glsl/es.js";
import { closingOf, edited, globalStatements, joinTokens, replacing, split, tokenize } from "player/glsl/tokens.js";
/** @import { Values } from "player/data.js" */
/** @import { Edit } from "player/glsl/tokens.js" */

/** As in the program. A loop that runs longer is taken to be endless. */
export const LOOP_BUDGET = 50000;
export const WAVE_ARRAYS = ["L", "S", "A", "Q", "phase", "direction", "D", "circular", "center"];

/**
 * @typedef {object} Options
 * @property {string[]} defines Each is a name and perhaps a value. The player's own code tests them.
 * @property {number} waveSlots The arrays of 64 waves are cut to this length, since a phone has little room for uniforms.
 * @property {string[]} setNames The uniforms that get a value from outside the shader.
 * @property {boolean} [countsLoops]
 * @property {Record<string, string>} [functions] For some of GLSL's functions: the one in prelude.glsl that takes its place.
 * @property {boolean} [isView] The fragment shader is the player's, so it takes none of the user's outputs.
 */

const ATTRIBUTES = ["aPos", "aTexCoords", "aNormal"];
const ATTRIBUTE_VALUES = ["vec4(pageAt, 1.0)", "vec4(pageAtUv, 0.0, 1.0)", "vec4(pageUp, 1.0)"];
/** @type {[RegExp, string][]} The inputs that any fragment shader may read, and the output of main.vert for each. */
const SUPPLIED = [
  [/^vRest$/, "pageWorldRest"],
  [/^vCompression$/, "pageCompression"],
  [/^vDepth$/, "pageDepth"],
  [/^vHeight$/, "pageHeight"],
  [/^vNormalError$/, "pageNormalError"],
  [/^vUv$/, "pageUv"],
  [/normal/i, "pageNormal"],
  [/pos/i, "pagePosition"],
];

/** A built-in shader with the text of the files that it includes. @type {(name: string, seen?: Set<string>) => string} */
export function builtIn(name, seen = new Set()) {
  if (seen.has(name)) return "";
  seen.add(name);
  return page.shaders[name].replace(/^#include "(.*)"/gm, (_, other) => builtIn(other, seen));
}

/** @type {(text: string) => boolean} */
export const hasFade = (text) => joinTokens(tokenize(text)).includes("# ifndef FADE");

/** The values that a shader's own initialisers give its uniforms. @param {string} text */
export function initialValues(text) {
  /** @type {Values} */
  const values = {};
  for (const variable of variablesOf(text, "uniform")) {
    const numbers = literalValue(variable.type, variable);
    if (numbers) values[variable.name] = numbers;
  }
  return values;
}

/** The outputs that hold a vertex shader's position and normal, as `toEs` names them. @param {string} text */
export function surfaceOutputs(text) {
  const names = variablesOf(toEs(text), "out")
    .filter(({ type }) => type === "vec3")
    .map(({ name }) => name);
  const find = (/** @type {RegExp} */ pattern) => names.find((name) => pattern.test(name));
  return {
    position: find(/^(\w+_Position|vPosition|FragPos)$/) ?? find(/^v?_?world_?pos/i),
    normal: find(/^(\w+_Normal|vNormal|Normal)$/) ?? find(/normal/i),
  };
}

/**
 * The player cannot work out an initialiser such as `2.0 * PI`, so that uniform becomes a constant.
 * @type {(text: string, options: Options) => string}
 */
export function withPlainUniforms(text, { setNames, waveSlots }) {
  const edits = [];
  for (const { statement, storage, type, variables, members } of declarationsOf(text)) {
    if (storage !== "uniform" || members) continue;
    const plain = [];
    for (const variable of variables) {
      const { name, size, initialiser } = variable;
      const isConstant = initialiser.length > 0 && !literalValue(type, variable) && !setNames.includes(name);
      const brackets = WAVE_ARRAYS.includes(name) && size[1]?.text === "64" ? `[${waveSlots}]` : joinTokens(size);
      plain.push(`${isConstant ? "const" : "uniform"} ${type} ${name}${brackets} ${joinTokens(initialiser)}`);
    }
    edits.push(replacing(statement, plain.join("; ")));
  }
  return edited(text, edits);
}

/** Each loop ends when the budget is used up, and leaves its line in `pageEndless`. @param {string} code */
function withCountedLoops(code) {
  const tokens = tokenize(code);
  /** @type {Edit[]} */
  const edits = [];
  const insert = (/** @type {number} */ place, /** @type {string} */ text) =>
    edits.push({ start: place, end: place, text });
  for (const [index, { text, line }] of tokens.entries()) {
    if (text !== "for" && text !== "while") continue;
    const parts = split(tokens.slice(index + 2, closingOf(tokens, index + 1)), ";");
    const condition = parts[text === "for" ? 1 : 0] ?? [];
    if (condition.length > 0) {
      insert(condition[0].start, `pageGoesOn(${line}) && (`);
      insert(condition[condition.length - 1].end, ")");
    } else {
      insert(tokens[index + 2 + parts[0].length].end, `pageGoesOn(${line})`);
    }
  }
  return edited(code, edits);
}

/** @type {(code: string, functions: Record<string, string>) => string} */
function withOtherFunctions(code, functions) {
  const tokens = tokenize(code);
  // A constant may call only GLSL's own functions.
  const globals = new Set(globalStatements(tokens).flat());
  const edits = [];
  let isInConstant = false;
  for (const [index, token] of tokens.entries()) {
    if (token.text === "const" || ";{".includes(token.text)) isInConstant = token.text === "const";
    if (token.text === "main") edits.push(replacing([token], "pageUsersMain"));
    if (!Object.hasOwn(functions, token.text) || isInConstant || globals.has(token)) continue;
    // Compilers turn a small whole power into a product, which is defined for a negative base too.
    const last = split(tokens.slice(index + 2, closingOf(tokens, index + 1)), ",").at(-1) ?? [];
    if (token.text === "pow" && [1, 2].includes(Number(joinTokens(last)))) {
      edits.push(replacing([token], "pageWholePower"));
    } else {
      edits.push(replacing([token], functions[token.text]));
    }
  }
  return edited(code, edits);
}

/** @type {(text: string, options: Options) => string} */
function usersCode(text, options) {
  const code = toEs(withPlainUniforms(text, options));
  return withOtherFunctions(options.countsLoops ? withCountedLoops(code) : code, options.functions ?? {});
}

/** @type {(defines: string[]) => string} */
export function header(defines) {
  const lines = defines.map((define) => `#define ${define}\n`).join("");
  return `${ES_HEADER}precision highp sampler2D;\nprecision highp samplerCube;\n${lines}`;
}

/** @type {(options: Options, defines: string[]) => string} */
function prelude(options, defines) {
  return (
    header([...options.defines, `PAGE_LOOP_BUDGET ${LOOP_BUDGET}`, ...defines]) + builtIn("player/glsl/prelude.glsl")
  );
}

/**
 * The two shaders as WebGL gets them.
 * @type {(vertex: string, fragment: string, options: Options) => string[]}
 */
export function wrappedSources(vertex, fragment, options) {
  // The attributes become plain variables, which main.vert sets before each run.
  const code = usersCode(vertex, options);
  const edits = [];
  let setAttributes = "";
  for (const { statement, storage, type, location, variables } of declarationsOf(code)) {
    if (storage !== "in") continue;
    for (const { name } of variables) {
      const index = ATTRIBUTES.includes(name) ? ATTRIBUTES.indexOf(name) : (location ?? 0);
      setAttributes += `${name} = ${type}(${ATTRIBUTE_VALUES[index] ?? "vec4(0.0, 0.0, 0.0, 1.0)"}); `;
    }
    edits.push(replacing(statement, `${type} ${variables.map(({ name }) => name).join(", ")}`));
  }
  const { position, normal } = surfaceOutputs(vertex);
  const ofVertex = [`PAGE_SET_ATTRIBUTES ${setAttributes}`];
  if (position) ofVertex.push(`PAGE_POSITION ${position}`);
  if (normal) ofVertex.push(`PAGE_NORMAL ${normal}`);
  if (hasFade(vertex)) ofVertex.push("FADE(wavelength) pageFade(wavelength)", "PAGE_HAS_FADE");

  const fragmentCode = usersCode(fragment, options);
  const outputs = options.isView ? [] : variablesOf(code, "out").map(({ name }) => name);
  const ofFragment = [];
  for (const { name } of variablesOf(fragmentCode, "in")) {
    const supplied = SUPPLIED.find(([pattern]) => pattern.test(name))?.[1];
    if (!supplied || outputs.includes(name)) continue;
    ofFragment.push(`${name} ${supplied}`);
    if (supplied === "pageCompression" || supplied === "pageNormalError") ofVertex.push("PAGE_TANGENTS");
  }
  const [color] = variablesOf(fragmentCode, "out");
  let report = "";
  if (options.defines.includes("PAGE_SHOWS_ENDLESS") && color) {
    report = `${color.name} = ${color.type}(vec4(pageEndless & 255, pageEndless >> 8, 0, 255) / 255.0);`;
  }
  return [
    `${prelude(options, ofVertex)}\n${edited(code, edits)}\n${builtIn("player/glsl/main.vert")}`,
    `${prelude(options, ofFragment)}\n${fragmentCode}\nvoid main() { pageUsersMain(); ${report} }`,
  ];
}
