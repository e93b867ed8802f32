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

/** Splits a formula at each wide space, and before each `=`, `+` or `-` outside brackets. The pieces then wrap as words do. @param {Element} formula */
function breakIntoPieces(formula) {
  let row = formula;
  while (row.children.length === 1 && row.children[0].tagName === "mrow") row = row.children[0];
  const pieces = element("div", "formula-pieces");
  let depth = 0;
  for (const part of [...row.children]) {
    const sign = part.tagName === "mo" ? (part.textContent ?? "") : "";
    const isWideSpace = part.tagName === "mspace" && parseFloat(part.getAttribute("width") ?? "") >= 1;
    if (!pieces.lastChild || (depth === 0 && (isWideSpace || /^[=+−≈]$/.test(sign)))) {
      const piece = document.createElementNS(formula.namespaceURI, "math");
      piece.setAttribute("displaystyle", "true");
      pieces.append(piece);
      // At the start of a row, a sign would lose the space around it.
      if (sign) part.setAttribute("form", "infix");
    }
    depth += Number(sign === "(") - Number(sign === ")");
    pieces.lastChild?.appendChild(part);
  }
  formula.replaceWith(pieces);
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
