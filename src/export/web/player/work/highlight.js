// Colours GLSL for the editor, and finds the lines that belong to an exercise.
import { element } from "player/dom.js";
import { COMMENT } from "player/glsl/tokens.js";
import { sectionsOf } from "player/work/reset.js";

const KINDS = {
  comment: `${COMMENT.source}|/\\*[^]*`,
  keyword: String.raw`#\w+|\b(?:in|out|inout|uniform|const|layout|flat|if|else|for|while|do|break|continue|return|discard|struct|true|false)\b`,
  type: String.raw`\b(?:void|bool|u?int|float|[biu]?vec[234]|mat[234]|sampler\w+)\b`,
  call: String.raw`\b[A-Za-z_]\w*(?=\()`,
  number: String.raw`(?:\b\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?`,
};
const PIECE = new RegExp(
  Object.entries(KINDS)
    .map(([kind, pattern]) => `(?<${kind}>${pattern})`)
    .join("|") + "|\\w+|[^]",
  "g",
);

/** One element for each line. @param {string} text */
export function coloredLines(text) {
  const lines = [element("div", "line")];
  for (const match of text.matchAll(PIECE)) {
    const kind = Object.keys(KINDS).find((kind) => match.groups?.[kind] !== undefined);
    for (const [index, part] of match[0].split("\n").entries()) {
      if (index > 0) lines.push(element("div", "line"));
      lines[lines.length - 1].append(kind ? element("span", kind, part) : part);
    }
  }
  for (const line of lines) line.normalize();
  return lines;
}

/**
 * The indices of the lines from each comment of this exercise to the next empty line.
 * Without a number, those of a homework's gaps.
 * @type {(text: string, number: string | undefined) => number[]}
 */
export function taskLines(text, number) {
  const indices = [];
  let first = 0;
  for (const section of number ? sectionsOf(text) : []) {
    const lines = section.text.split("\n");
    for (const [index, line] of section.exercise === number ? lines.entries() : []) {
      if (line.trim() === "" || line.startsWith("}")) break;
      indices.push(first + index);
    }
    first += lines.length - 1;
  }
  for (const [index, line] of number ? [] : text.split("\n").entries()) {
    if (line.includes("Your code goes here")) indices.push(index);
  }
  return indices;
}
