// The editor of a shader's file.
import { button, element } from "./elements.js";
import { handleUndoKey } from "./file.js";

/** @typedef {import("./file.js").ShaderFile} ShaderFile */

let editorCount = 0;

/**
 * A text area with line numbers.
 * @param {ShaderFile} file
 * @param {string} [step] The step of the exercise that the editor is in.
 */
export function editorOf(file, step) {
  const [numbers, area, label] = [element("pre", "numbers"), element("textarea", ""), element("label", "", file.name)];
  area.id = label.htmlFor = `editor-${editorCount++}`;
  Object.assign(area, { spellcheck: false, wrap: "off", autocapitalize: "off" });
  area.setAttribute("autocorrect", "off");
  numbers.ariaHidden = "true";
  const show = () => {
    showText(area, file.text);
    numbers.textContent = file.text.split("\n").map((_, index) => `${index + 1}\n`).join("") + "\n\n";
  };
  show();
  file.listeners.push(show);
  area.addEventListener("input", (event) => {
    if (step) file.work.beforeStep[step] ??= file.text;
    const isOneKey = event instanceof InputEvent && /^(insertText|deleteContent)/.test(event.inputType);
    file.change(area.value, isOneKey);
  });
  // A menu or a phone's gesture asks for undo with no key.
  area.addEventListener("beforeinput", (event) => {
    if (!event.inputType.startsWith("history")) return;
    event.preventDefault();
    if (event.inputType === "historyUndo") file.undo();
    else file.redo();
  });
  area.addEventListener("keydown", (event) => handleUndoKey(event, file));
  area.addEventListener("scroll", () => (numbers.scrollTop = area.scrollTop));
  area.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    // A new line starts where the one above does.
    const indent = /^ */.exec(area.value.slice(0, area.selectionStart).split("\n").at(-1) ?? "");
    if (document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
  });
  return element("div", "editor", label, element("div", "", numbers, area), earlierWorkOffer(file));
}

/**
 * Replaces only the part that differs, so that the cursor ends up at the change.
 * @param {HTMLTextAreaElement} area
 * @param {string} text
 */
function showText(area, text) {
  const old = area.value;
  if (old === text) return;
  const shorter = Math.min(old.length, text.length);
  let start = 0;
  while (start < shorter && old[start] === text[start]) start++;
  let tail = 0;
  while (tail < shorter - start && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  area.setRangeText(text.slice(start, text.length - tail), start, old.length - tail, "end");
}

/** @param {ShaderFile} file */
function earlierWorkOffer(file) {
  const offer = element("p", "faint");
  const texts = file.earlierTexts();
  if (texts.length > 0) {
    offer.append(`This browser has work on a file called ${file.name}. It may be from an earlier version of this page. `);
  }
  for (const [index, text] of texts.entries()) {
    const name = texts.length > 1 ? `Open earlier work ${index + 1}` : "Open the earlier work";
    offer.append(button(name, () => file.change(text)));
  }
  return offer;
}

/**
 * Scrolls the first editor to the comment that names this step, or else to the first place that is to be filled in.
 * @type {(editors: HTMLElement, step: string) => void}
 */
export function scrollToTask(editors, step) {
  const area = editors.querySelector("textarea");
  const lines = area?.value.split("\n") ?? [];
  const index = lines.findIndex((line) => line.includes(`, ${step}.`) || line.includes("Your code goes here"));
  area?.scrollTo(0, (area.scrollHeight * Math.max(0, index - 3)) / lines.length);
}
