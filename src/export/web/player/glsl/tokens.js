// Splits GLSL into tokens and statements, and edits it without moving any line.

/** @typedef {{ text: string, start: number, end: number, line: number, isDirective: boolean }} Token */
/** @typedef {{ start: number, end: number, text: string }} Edit */

export const COMMENT = /\/\/.*|\/\*[^]*?\*\//g;
const TOKEN = /\n|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?\w*|\w+|[-+*/<>=!&|^]=|\+\+|--|&&|\|\||\S/gu;

/** Each character of a comment becomes a space, so that the rest keeps its place. @type {(text: string) => string} */
export const withoutComments = (text) => text.replace(COMMENT, (comment) => comment.replace(/[^\n]/g, " "));

/** @type {(token: Token | undefined) => boolean} */
export const isName = (token) => token !== undefined && /^[A-Za-z_]/.test(token.text);
/** @type {(token: Token | undefined) => boolean} */
export const isNumber = (token) => token !== undefined && /^\.?\d/.test(token.text);

/** @param {string} text */
export function tokenize(text) {
  /** @type {Token[]} */
  const tokens = [];
  let line = 1;
  let isDirective = false;
  for (const match of withoutComments(text).matchAll(TOKEN)) {
    if (match[0] === "\n") {
      line++;
      isDirective &&= tokens.at(-1)?.text === "\\";
      continue;
    }
    isDirective ||= match[0] === "#";
    tokens.push({ text: match[0], start: match.index, end: match.index + match[0].length, line, isDirective });
  }
  return tokens;
}

/** Whether two texts differ only in their comments and spaces. @type {(a: string, b: string) => boolean} */
export function isSameCode(a, b) {
  const joined = (/** @type {string} */ text) => tokenize(text).map((token) => token.text);
  return joined(a).join(" ") === joined(b).join(" ");
}

/** @type {(token: Token) => number} */
const depthChange = ({ text }) => Number("([{".includes(text)) - Number(")]}".includes(text));

/** The index of the bracket that closes the one at `opening`. @type {(tokens: Token[], opening: number) => number} */
export function closingOf(tokens, opening) {
  let depth = 0;
  for (let index = opening; index < tokens.length; index++) {
    depth += depthChange(tokens[index]);
    if (depth === 0) return index;
  }
  return tokens.length - 1;
}

/** The parts between each `separator` that is outside all brackets. @type {(tokens: Token[], separator: string) => Token[][]} */
export function split(tokens, separator) {
  /** @type {Token[][]} */
  const parts = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += depthChange(token);
    if (token.text === separator && depth === 0) parts.push([]);
    else parts[parts.length - 1].push(token);
  }
  return parts;
}

/** The statements outside all functions, each without its `;`. @type {(tokens: Token[]) => Token[][]} */
export function globalStatements(tokens) {
  const code = tokens.filter((token) => !token.isDirective);
  const statements = [];
  let start = 0;
  for (let index = 0; index < code.length; index++) {
    if (code[index].text === "{") {
      const isFunction = code[index - 1]?.text === ")";
      index = closingOf(code, index);
      if (isFunction) start = index + 1;
    } else if (code[index].text === ";") {
      if (index > start) statements.push(code.slice(start, index));
      start = index + 1;
    }
  }
  return statements;
}

/** @type {(tokens: Token[]) => string} */
export const joinTokens = (tokens) => tokens.map((token) => token.text).join(" ");

/** Replaces the text from the first of `tokens` to the last. @type {(tokens: Token[], text: string) => Edit} */
export const replacing = (tokens, text) => ({ start: tokens[0].start, end: tokens[tokens.length - 1].end, text });

/** The edits must not overlap. The line breaks that an edit removes come back after it. @type {(text: string, edits: Edit[]) => string} */
export function edited(text, edits) {
  let result = "";
  let next = 0;
  for (const edit of [...edits].sort((a, b) => a.start - b.start || a.end - b.end)) {
    const lineBreaks = text.slice(edit.start, edit.end).replace(/[^\n]/g, "");
    result += text.slice(next, edit.start) + edit.text + lineBreaks;
    next = edit.end;
  }
  return result + text.slice(next);
}
