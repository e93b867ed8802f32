// Makes the page's elements. Text always goes in as text, and never as HTML.
/** @import { Slider } from "player/data.js" */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @type {(name: string, onClick: () => void) => HTMLButtonElement} */
export function button(name, onClick) {
  const made = element("button", "", name);
  made.addEventListener("click", onClick);
  return made;
}

/** A paragraph in which the words between backticks are code. @type {(className: string, text: string) => HTMLElement} */
export function paragraph(className, text) {
  const pieces = text.split("`").map((piece, index) => (index % 2 === 1 ? element("code", "", piece) : piece));
  return element("p", className, ...pieces);
}

/** @type {(slider: Slider, first: number, onChange: (value: number) => void) => HTMLElement} */
export function sliderElement({ label, range, isLogarithmic, isWhole }, first, onChange) {
  const toPlace = isLogarithmic && first > 0 ? Math.log : Number;
  const fromPlace = isLogarithmic && first > 0 ? Math.exp : Number;
  const rounded = (/** @type {number} */ value) => (isWhole ? Math.round(value) : Number(value.toPrecision(3)));

  const input = element("input", "");
  input.type = "range";
  input.min = String(toPlace(Math.min(range[0], first)));
  input.max = String(toPlace(Math.max(range[1], first)));
  input.step = isWhole && !isLogarithmic ? "1" : "any";
  input.valueAsNumber = toPlace(first);
  const shown = element("span", "value", String(rounded(first)));
  input.addEventListener("input", () => {
    const value = rounded(fromPlace(input.valueAsNumber));
    shown.textContent = input.ariaValueText = String(value);
    onChange(value);
  });
  return element("label", "slider", element("span", "", label), input, shown);
}

/** @type {(name: string, content: BlobPart) => void} */
export function download(name, content) {
  const link = element("a", "");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
}

/** What to tell the reader after a download. A page cannot find out whether its frame allows one. */
export function downloadNotice() {
  if (window.self === window.top) return "";
  return "If no file arrived, the site around this page blocks downloads. Copy the editor's text into a file of the same name, or open this page in a tab of its own.";
}
