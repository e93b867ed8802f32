// Reads a shader's inputs, outputs and uniforms.
import { closingOf, globalStatements, isNumber, split, tokenize } from "player/glsl/tokens.js";
/** @import { Token } from "player/glsl/tokens.js" */

/**
 * @typedef {object} Variable
 * @property {string} name
 * @property {number} line
 * @property {Token[]} size The brackets after the name of an array, and what is between them.
 * @property {Token[]} initialiser From its `=` on.
 */

/**
 * @typedef {object} Declaration
 * @property {Token[]} statement
 * @property {string} storage `in`, `out`, `uniform`, or nothing.
 * @property {string} interpolation Such as `flat`, or nothing.
 * @property {number | null} location
 * @property {string} type For a block, its name.
 * @property {Variable[]} variables For a block, its instance.
 * @property {Declaration[] | null} members Only a block has them.
 */

const STORAGES = ["in", "out", "uniform"];
const INTERPOLATIONS = ["flat", "smooth", "noperspective", "centroid"];
const OTHER_QUALIFIERS = ["highp", "mediump", "lowp", "invariant"];

/** @type {(statement: Token[]) => Declaration} */
function parse(statement) {
  /** @type {Declaration} */
  const declaration = {
    statement,
    storage: "",
    interpolation: "",
    location: null,
    type: "",
    variables: [],
    members: null,
  };
  let next = 0;
  for (; next < statement.length && !declaration.type; next++) {
    const word = statement[next].text;
    if (word === "layout") {
      const end = closingOf(statement, next + 1);
      const number = statement.slice(next, end).find(isNumber);
      declaration.location = number ? Number(number.text) : null;
      next = end;
    } else if (STORAGES.includes(word)) declaration.storage = word;
    else if (INTERPOLATIONS.includes(word)) declaration.interpolation += `${word} `;
    else if (!OTHER_QUALIFIERS.includes(word)) declaration.type = word;
  }
  if (statement[next]?.text === "{") {
    const end = closingOf(statement, next);
    declaration.members = split(statement.slice(next + 1, end), ";").map(parse);
    next = end + 1;
  }
  // The size of an array may also follow its type, as in `float[3] a`.
  const sharedSize = statement[next]?.text === "[" ? statement.slice(next, closingOf(statement, next) + 1) : [];
  for (const part of split(statement.slice(next + sharedSize.length), ",")) {
    if (part.length === 0) continue;
    const equals = part.findIndex((token) => token.text === "=");
    const end = equals < 0 ? part.length : equals;
    const size = [...sharedSize, ...part.slice(1, end)];
    declaration.variables.push({ name: part[0].text, line: part[0].line, size, initialiser: part.slice(end) });
  }
  return declaration;
}

/** @type {(text: string) => Declaration[]} */
export function declarationsOf(text) {
  return globalStatements(tokenize(text))
    .map(parse)
    .filter((declaration) => declaration.storage !== "");
}

/** @type {(text: string, storage: string) => (Variable & { type: string })[]} */
export function variablesOf(text, storage) {
  const declarations = declarationsOf(text).filter((declaration) => declaration.storage === storage);
  return declarations.flatMap(({ type, variables }) => variables.map((variable) => ({ ...variable, type })));
}

/**
 * The numbers of an initialiser such as `= vec3(0.5, -1, 2)`. Null if it has anything else, such as a sum or a name.
 * @type {(type: string, variable: Variable) => number[] | null}
 */
export function literalValue(type, { size, initialiser }) {
  const text = initialiser.map((token) => token.text).join("");
  const list = text.startsWith(`=${type}(`) && text.endsWith(")") ? text.slice(type.length + 2, -1) : text.slice(1);
  const count = Number(/^[iub]?vec(\d)$/.exec(type)?.[1] ?? 1);
  const numbers = [];
  for (const item of list.split(",")) {
    numbers.push(item === "true" ? 1 : item === "false" ? 0 : Number(item.replace(/[fu]$/i, "")));
  }
  if (list === "" || size.length > 0 || type.startsWith("mat") || numbers.some(Number.isNaN)) return null;
  return numbers.length === 1 ? Array(count).fill(numbers[0]) : numbers;
}
