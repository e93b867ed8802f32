// Makes the lessons' text fit the page: mentions of lessons become links, and wide formulas break into lines.
import { element } from "player/dom.js";

/** A lesson's title in quotes, or `exercise 4`, or the second number of `exercises 4 and 5`. */
const MENTION = /(?<=lesson\s+)["“]([^"”]+)["”]|\b[Ee]xercises?\s+(\d+)|(?<=[Ee]xercises\s+\d+\s+(?:and|to)\s+)(\d+)/g;

export function linkMentions() {
  const links = [...document.querySelectorAll("#contents a")];
  for (const text of document.querySelectorAll("section.lesson .text")) {
    const walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(/** @type {Text} */ (walker.currentNode));
    for (const node of nodes.filter((node) => !node.parentElement?.closest("a, code, pre, math"))) {
      // From the last to the first, so that the places of the earlier ones stay.
      for (const match of [...node.data.matchAll(MENTION)].reverse()) {
        const [whole, title, first, second] = match;
        const start = title?.replace(/\s+/g, " ") ?? `Exercise ${first ?? second}:`;
        const address = links.find((link) => link.textContent?.startsWith(start))?.getAttribute("href");
        if (!address) continue;
        const words = node.splitText(match.index);
        words.splitText(whole.length);
        const link = element("a", "", whole);
        link.href = address;
        words.replaceWith(link);
      }
    }
  }
}

/**
 * Gives a new formula for each run of parts. The new ones wrap as words do.
 * @type {(formula: Element, startsPiece: (part: Element) => boolean) => Element[]}
 */
function piecesOf(formula, startsPiece) {
  let row = formula;
  while (row.children.length === 1 && row.children[0].tagName === "mrow") row = row.children[0];
  const pieces = [];
  let depth = 0;
  for (const part of [...row.children]) {
    if (pieces.length === 0 || (depth === 0 && startsPiece(part))) {
      pieces.push(document.createElementNS(formula.namespaceURI, "math"));
      pieces[pieces.length - 1].setAttribute("displaystyle", "true");
      // At the start of a row, a sign would lose the space around it.
      part.setAttribute("form", "infix");
    }
    depth += Number(part.textContent === "(") - Number(part.textContent === ")");
    pieces[pieces.length - 1].append(part);
  }
  return pieces;
}

/** Breaks it between its equations. An equation that is still too wide also breaks before each `=`, `+` or `-`. @param {Element} formula */
function breakIntoPieces(formula) {
  const isWideSpace = (/** @type {Element} */ part) =>
    part.tagName === "mspace" && parseFloat(part.getAttribute("width") ?? "") >= 1;
  const isSign = (/** @type {Element} */ part) => part.tagName === "mo" && /^[=+−≈]$/.test(part.textContent ?? "");
  const pieces = element("div", "formula-pieces", ...piecesOf(formula, isWideSpace));
  formula.replaceWith(pieces);
  for (const piece of [...pieces.children]) {
    if (piece.scrollWidth > pieces.clientWidth) piece.replaceWith(...piecesOf(piece, isSign));
  }
}

/** What is still too wide after that gets smaller letters. */
export function fitFormulas() {
  const isTooWide = (/** @type {Element} */ formula) => formula.scrollWidth > formula.clientWidth + 1;
  [...document.querySelectorAll('math[display="block"]')].filter(isTooWide).forEach(breakIntoPieces);

  const pieces = /** @type {MathMLElement[]} */ ([...document.querySelectorAll(".text math:not([display='block'])")]);
  for (const piece of pieces) piece.style.fontSize = "";
  const shares = pieces.map(
    (piece) => (piece.closest(".text")?.clientWidth ?? 0) / piece.getBoundingClientRect().width,
  );
  for (const [index, piece] of pieces.entries()) {
    if (shares[index] < 1) piece.style.fontSize = `${1.06 * shares[index]}em`;
  }
}
