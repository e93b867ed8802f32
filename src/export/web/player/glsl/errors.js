// Says in one sentence why a shader does not compile. WebGL's own message often names a later line, or no cause.
import { closingOf, isName, isNumber, split, tokenize, withoutComments } from "player/glsl/tokens.js";
/** @import { Source } from "player/data.js" */
/** @import { Token } from "player/glsl/tokens.js" */
/** @typedef {{ line: number, sentence: string }} Slip */

/** An error in a user's shader, worded for that user. */
export class ShaderError extends Error {
  /**
   * @param {string} sentence
   * @param {Source} [file]
   * @param {number} [line]
   */
  constructor(sentence, file, line) {
    super(file ? `${file.name}${line ? `:${line}` : ""}: ${sentence}` : sentence);
    this.fileName = file?.name;
    this.line = line;
  }
}

/** @type {Record<string, string>} Characters that come with text that was pasted from a formula. */
const REPLACEMENTS = { "−": "-", "–": "-", "×": "*", "·": "*", π: "PI", θ: "theta", φ: "phi", "²": "x * x" };
const FUNCTIONS =
  "sin cos tan asin acos atan pow exp exp2 log log2 sqrt inversesqrt abs sign floor ceil round fract mod min max clamp mix step smoothstep length distance dot cross normalize reflect refract radians degrees texture inverse transpose fwidth";
const NO_CONVERSION = "WebGL does not turn a whole number into a float here, so write";

/** @type {(text: string, tokens: Token[]) => Slip | undefined} */
function wrongCharacter(text, tokens) {
  const code = withoutComments(text);
  if (code.includes("/*")) {
    const line = code.slice(0, code.indexOf("/*")).split("\n").length;
    return { line, sentence: "The comment that starts with `/*` on this line has no `*/` to end it." };
  }
  const foreign = tokens.find((token) => /[^ -~]|["'$@`]/.test(token.text));
  const include = tokens.find((token) => token.isDirective && token.text === "include");
  if (include)
    return {
      line: include.line,
      sentence: "A page cannot read other files, so paste that file's text in place of this line.",
    };
  if (!foreign) return undefined;
  const advice = REPLACEMENTS[foreign.text] ? `write \`${REPLACEMENTS[foreign.text]}\`` : "take it out";
  return { line: foreign.line, sentence: `GLSL does not know the character ${foreign.text}, so ${advice}.` };
}

/** @type {(text: string, tokens: Token[]) => Slip | undefined} */
function unmatchedBracket(text, tokens) {
  const lines = text.split("\n");
  const indentOf = (/** @type {Token} */ token) => lines[token.line - 1].search(/\S/);
  /** @type {{ token: Token, isLoop: boolean }[]} */
  const open = [];
  /** @type {Token[][]} The pairs of braces whose two lines are indented differently. */
  const uneven = [];
  for (const [index, token] of tokens.entries()) {
    const last = open.at(-1);
    const isInBrackets = last !== undefined && last.token.text !== "{";
    if (isInBrackets && ("{}".includes(token.text) || (token.text === ";" && !last.isLoop))) {
      return { line: last.token.line, sentence: `A \`${last.token.text}\` on this line is never closed.` };
    }
    if ("([{".includes(token.text)) open.push({ token, isLoop: tokens[index - 1]?.text === "for" });
    if (!")]}".includes(token.text)) continue;
    const opening = "([{"[")]}".indexOf(token.text)];
    if (last?.token.text !== opening) {
      const extra = token.text === "}" ? (uneven[0]?.[1] ?? token) : token;
      return { line: extra.line, sentence: `A \`${token.text}\` on this line has no \`${opening}\` before it.` };
    }
    if (opening === "{" && indentOf(last.token) !== indentOf(token)) uneven.push([last.token, token]);
    open.pop();
  }
  const unclosed = uneven[0]?.[0] ?? open.at(-1)?.token;
  if (open.length === 0 || !unclosed) return undefined;
  return { line: unclosed.line, sentence: `The \`${unclosed.text}\` on this line is never closed.` };
}

/** @type {(tokens: Token[], line: number, word: string) => Slip} */
function syntaxError(tokens, line, word) {
  const code = tokens.filter((token) => !token.isDirective);
  const endsValue = (/** @type {Token | undefined} */ token) =>
    isName(token) || isNumber(token) || token?.text === ")" || token?.text === "]";
  const first = code.findIndex((token) => token.line === line);
  if (code[first]?.text === word && endsValue(code[first - 1]) && (isName(code[first]) || word === "}")) {
    return { line: code[first - 1].line, sentence: "This line needs a `;` at its end." };
  }
  for (const [index, token] of code.entries()) {
    const before = code[index - 1];
    if (token.line !== line || token.text !== word) continue;
    if (word === "*" && before?.text === "*")
      return { line, sentence: "GLSL has no `**`, so write `pow(x, y)` for a power." };
    if (/^(float|int|vec\d|mat\d)$/.test(before?.text)) {
      return { line, sentence: `GLSL needs a name of your own after \`${before.text}\`, and \`${word}\` is not one.` };
    }
    if (endsValue(before) && (isName(token) || isNumber(token) || word === "(")) {
      return {
        line,
        sentence: `Something is missing between \`${before.text}\` and \`${word}\`, such as an operator, a comma or a \`;\`.`,
      };
    }
  }
  return { line, sentence: `GLSL does not expect \`${word}\` here, so look at what comes just before it.` };
}

/** @type {(tokens: Token[], line: number, name: string) => string} */
function wrongCall(tokens, line, name) {
  const isDefined = tokens.some(
    (token, index) => token.text === name && /^(void|float|int|bool|vec\d)$/.test(tokens[index - 1]?.text),
  );
  if (!isDefined && !FUNCTIONS.split(" ").includes(name))
    return `There is no function called \`${name}\`, so check its spelling.`;
  for (const [index, token] of tokens.entries()) {
    if (token.text !== name || token.line !== line) continue;
    for (const argument of split(tokens.slice(index + 2, closingOf(tokens, index + 1)), ",")) {
      const text = argument.map((part) => part.text).join("");
      if (/^-?\d+$/.test(text)) return `${NO_CONVERSION} \`${text}.0\` for the \`${text}\` that \`${name}\` gets.`;
    }
  }
  const example = name === "pow" ? ", which must both have the same type, as in `pow(color, vec3(2.0))`" : "";
  return `The function \`${name}\` gets the wrong number or the wrong types of arguments${example}.`;
}

/** @type {(tokens: Token[], line: number, word: string, message: string) => string} */
function typeError(tokens, line, word, message) {
  if (word === "^") return "In GLSL `^` is not a power, so write `pow(x, y)`.";
  const types = [];
  for (const [, type] of message.matchAll(/'([^']*\b(?:float|int|bool)\b[^']*)'/g)) {
    const size = /(\d)-component/.exec(type)?.[1];
    const plain = /matrix/.test(type) ? "matrix" : size ? `vec${size}` : (/\b(float|int|bool)\b/.exec(type)?.[1] ?? "");
    types.push(plain);
  }
  if (types.includes("int") && !types.includes("bool")) {
    // An index may stay a whole number.
    const isOperand = (/** @type {Token} */ token, /** @type {number} */ index) =>
      token.line === line &&
      tokens[index - 1]?.text !== "[" &&
      [tokens[index - 1]?.text, tokens[index + 1]?.text].includes(word);
    const whole = tokens.filter(isOperand).find((token) => /^(\d+|waveNum|i)$/.test(token.text))?.text;
    if (!whole) return `${NO_CONVERSION} \`2.0\` for \`2\`, and \`float(i)\` for a variable \`i\`.`;
    return `${NO_CONVERSION} \`${/^\d/.test(whole) ? `${whole}.0` : `float(${whole})`}\` for \`${whole}\`.`;
  }
  if (/dimension mismatch/.test(message)) {
    return "The two sides of `=` have different types. A product of two vectors is a vector, and `dot(a, b)` gives one number.";
  }
  const named = types.length === 2 ? `: a ${types[0]} and a ${types[1]}` : "";
  return `The two sides of \`${word === "assign" ? "=" : word}\` have types that do not fit together${named}.`;
}

/** @type {[RegExp, string][]} What the compiler says, and the sentence for it. WORD stands for the word that it names. */
const SENTENCES = [
  [/undeclared identifier/, "`WORD` is not declared above this line, so check its spelling or declare it."],
  [/redefinition/, "`WORD` is declared already, so leave out the type here or use another name."],
  [
    /l-value required.*(input|uniform|const)/,
    "An attribute, a uniform or a constant cannot be changed, so copy it into a variable of your own.",
  ],
  [
    /array \/ non-array mismatch|operation not allowed on arrays|Invalid operation for arrays/i,
    "An array needs an index here, as in `A[i]`.",
  ],
  [/reserved word/, "WebGL keeps the word `WORD` for itself, so use another name."],
  [
    /global variable initializers/,
    "In WebGL a variable outside a function must start as a constant, so set this one inside `main`.",
  ],
  [/field selection/, "`.WORD` asks for a part that this value does not have."],
  [/not enough data|too many arguments/, "A vector on this line gets too few or too many numbers."],
  [/left of '\['/, "The value before a `[` on this line is not an array, so it takes no index."],
  [
    /function name expected|not a function/,
    "`WORD` is a variable and not a function, so it needs a `*` before the bracket.",
  ],
];

/** Throws if there is no `main` to run. @param {Source} file */
export function requireMain(file) {
  const tokens = tokenize(file.text);
  if (tokens.length === 0)
    throw new ShaderError("The file is empty. Press Reset or Ctrl+Z to get its text back.", file);
  if (!tokens.some(({ text }) => text === "main"))
    throw new ShaderError("The shader needs a function `void main()`.", file);
}

/** @type {(file: Source, log: string) => ShaderError} */
export function compileError(file, log) {
  const tokens = tokenize(file.text);
  const code = tokens.filter((token) => !token.isDirective);
  let slip = wrongCharacter(file.text, tokens) ?? unmatchedBracket(file.text, code);
  // Later errors mostly follow from the first.
  const [, number, word, message] = /^ERROR: \d+:(\d+): '(.*?)' : (.*)/m.exec(log) ?? [];
  if (!slip && !message) return new ShaderError(`WebGL does not accept this shader: ${log.trim()}`, file);

  const line = Number(number);
  const known = SENTENCES.find(([pattern]) => pattern.test(message))?.[1];
  if (known) slip ??= { line, sentence: known.replace("WORD", word) };
  if (/syntax error/.test(message)) slip ??= syntaxError(tokens, line, word);
  if (/invalid number|Invalid (float|integer)/i.test(message)) {
    slip ??= { line, sentence: `\`${word}\` is not a number, so put a \`*\` between a number and a name.` };
  }
  if (/no matching overloaded/.test(message)) slip ??= { line, sentence: wrongCall(tokens, line, word) };
  if (/operand|convert|dimension mismatch/.test(message))
    slip ??= { line, sentence: typeError(tokens, line, word, message) };
  slip ??= { line, sentence: `WebGL does not accept \`${word}\` here: ${message.trim()}.` };
  return new ShaderError(slip.sentence, file, slip.line);
}
