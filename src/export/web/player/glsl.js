// Turns a GLSL 330 file into the GLSL ES 300 that WebGL 2 wants. Every line keeps its number.

const ATTRIBUTES = ["aPos", "aTexCoords", "aNormal"];
const STANDARD_INPUTS = { VS_OUT_Position: "pagePosition", vPosition: "pagePosition", VS_OUT_Normal: "pageNormal", vNormal: "pageNormal" };
/** As in the program. A loop that runs longer is taken to be endless. */
export const LOOP_BUDGET = 50000;

/** @type {(text: string) => string} */
const onlyLineBreaks = (text) => text.replace(/[^\n]/g, "");

/** @type {(text: string) => string} */
export const withoutComments = (text) => text.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, (comment) => " " + onlyLineBreaks(comment));

/**
 * The parts between each `separator` that is outside all brackets.
 * @type {(text: string, separator: string) => string[]}
 */
function split(text, separator) {
  const parts = [""];
  let depth = 0;
  for (const character of text) {
    depth += Number("([".includes(character)) - Number(")]".includes(character));
    if (character === separator && depth === 0) parts.push("");
    else parts[parts.length - 1] += character;
  }
  return parts;
}

/**
 * WebGL has no blocks of inputs or outputs, so each member becomes a variable, such as `VS_OUT_Normal`.
 * @param {string} code
 */
function withoutBlocks(code) {
  for (const [block, storage, name, members, instance] of code.matchAll(/\b(in|out)\s+(\w+)\s*\{([^}]*)\}\s*(\w+)\s*;/g)) {
    const declaration = /((?:flat\s+)?)(\w+)\s+(\w[\w\s,]*);/g;
    const loose = members.replace(declaration, (_, flat, type, names) => `${flat}${storage} ${type} ${names.replace(/\w+/g, `${name}_$&`)};`);
    code = code.replace(block, loose.replaceAll("\n", " ") + onlyLineBreaks(block));
    code = code.replace(new RegExp(`\\b${instance}\\.`, "g"), `${name}_`);
  }
  return code;
}

/**
 * WebGL has no initialisers for uniforms. Such a uniform becomes a constant, unless `values` sets it.
 * A phone has little room for uniforms, so the arrays of 64 waves are cut to what the scene needs.
 * @type {(code: string, values: import("./data.js").Values) => string}
 */
function withPlainUniforms(code, values) {
  return code.replace(/\buniform\s+((?:\w+p\s+)?\w+)\s+([^;{]+);/g, (statement, type, declarators) => {
    let plain = "";
    for (const declarator of split(declarators, ",")) {
      const [variable, initialiser] = declarator.replaceAll("\n", " ").split(/=(.*)/);
      const name = variable.trim().split("[")[0];
      const sized = name in values ? variable.replace("[64]", `[${values.L?.length ?? 64}]`) : variable;
      const isSet = Object.keys(values).some((key) => key.split(/[[.]/)[0] === name);
      plain += initialiser && !isSet ? `const ${type} ${variable} = ${initialiser}; ` : `uniform ${type} ${sized}; `;
    }
    return plain + onlyLineBreaks(statement);
  });
}

/**
 * Each loop ends when the budget is used up, and leaves its line in `pageEndless`.
 * @param {string} code
 */
function withCountedLoops(code) {
  const loops = [...code.matchAll(/\b(for|while)\s*\(/g)];
  for (const loop of loops.reverse()) {
    const start = loop.index + loop[0].length;
    let end = start;
    for (let depth = 1; end < code.length; end++) {
      depth += Number(code[end] === "(") - Number(code[end] === ")");
      if (depth === 0) break;
    }
    const parts = code.slice(start, end).split(";");
    const condition = Math.min(1, parts.length - 1);
    const line = code.slice(0, start).split("\n").length;
    parts[condition] = `(${parts[condition].trim() ? "" : "true"}${parts[condition]}) && pageGoesOn(${line})`;
    code = code.slice(0, start) + parts.join(";") + code.slice(end);
  }
  return code;
}

const LOOP_COUNTER = `int pageLoops = 0, pageEndless = 0;
bool pageGoesOn(int line) {
    if (++pageLoops == ${LOOP_BUDGET}) pageEndless = line;
    return pageLoops < ${LOOP_BUDGET};
}`;

/** The same as `clamp`, unless the lower limit is above the upper one. */
const OTHER_CLAMP = "#define pageOtherClamp(x, low, high) max(min(x, high), low)";

/**
 * @typedef {object} Options
 * @property {import("./data.js").Values} values
 * @property {string[]} [defines] Names that the code after the user's tests with `#ifdef`.
 * @property {boolean} [countsLoops]
 */

/** @type {(text: string, options: Options, prelude: string) => string} */
function toEs(text, { values, defines = [], countsLoops }, prelude) {
  let code = withoutComments(text).replace(/^[ \t]*#[ \t]*version.*/m, "");
  code = withPlainUniforms(withoutBlocks(code), values);
  code = (countsLoops ? withCountedLoops(code) : code).replace(/\bmain\b/g, "pageUsersMain");
  const head = ["#version 300 es", "precision highp float; precision highp int; precision highp sampler2D;"];
  head.push(...defines.map((name) => `#define ${name}`), LOOP_COUNTER, OTHER_CLAMP, prelude);
  return `${head.join("\n")}\n#line 1\n${code}\n#line 100000\n`;
}

/**
 * The world position and normal reach a fragment shader under any of their names, whichever `vertex` has.
 * @type {(text: string, options: Options, vertex: string) => string}
 */
export function fragmentSource(text, options, vertex) {
  const missing = Object.entries(STANDARD_INPUTS).filter(([name]) => !vertex.includes(name));
  const code = toEs(text, options, missing.map(([name, output]) => `#define ${name} ${output}`).join("\n"));
  const [, type, color] = /\bout\s+(vec[34])\s+(\w+)\s*;/.exec(code) ?? [];
  const report = `${color} = ${type}(vec4(pageEndless & 255, pageEndless >> 8, 0, 255) / 255.0);`;
  return `${code}void main() { pageUsersMain(); ${options.countsLoops && color ? report : ""} }`;
}

/** @type {(text: string) => boolean} */
export const hasFade = (text) => /#\s*ifndef\s+FADE\b/.test(withoutComments(text));

/** Section 1.3.3: a wave is whole at four edges of the mesh per wavelength, and gone at two. */
const FADE = `uniform float pageEdge;
#define FADE(wavelength) (pageEdge > 0.0 ? clamp((wavelength) * 0.5 / pageEdge - 1.0, 0.0, 1.0) : 1.0)`;

/**
 * The user's `main` becomes a function, so that main.vert can run it at other points too.
 * @type {(text: string, options: Options, main: string) => string}
 */
export function vertexSource(text, options, main) {
  let setAttributes = "";
  const attribute = /(?:layout\s*\(\s*location\s*=\s*(\d+)\s*\)\s*)?\bin\s+(vec[234])\s+([\w\s,]+);/g;
  const code = toEs(text, options, hasFade(text) ? FADE : "").replace(attribute, (statement, location, type, names) => {
    for (const name of names.match(/\w+/g)) {
      const index = ATTRIBUTES.includes(name) ? ATTRIBUTES.indexOf(name) : Number(location ?? 0);
      const value = ["vec4(pageAt, 1.0)", "vec4(pageUv, 0.0, 1.0)", "vec4(pageUp, 1.0)"][index];
      setAttributes += `${name} = ${type}(${value}); `;
    }
    return `${type} ${names.replaceAll("\n", " ")};${onlyLineBreaks(statement)}`;
  });

  /** @type {(names: string) => string | undefined} */
  const output = (names) => new RegExp(`\\bout\\s+vec3\\s+(?:\\w+\\s*,\\s*)*((?:\\w+_)?(?:${names}))\\b`).exec(code)?.[1];
  const [position, normal] = [output("Position|vPosition|FragPos"), output("Normal|vNormal")];
  const names = [`#define SET_ATTRIBUTES ${setAttributes}`];
  if (position) names.push(`#define POSITION ${position}`);
  if (normal) names.push(`#define NORMAL ${normal}`);
  return `${code}${names.join("\n")}\n${main}`;
}
