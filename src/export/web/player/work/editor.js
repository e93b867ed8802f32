// The editor of one shader's file: a clear text area, with the coloured text behind it.
import { exerciseNumber } from "player/check/marker.js";
import { button, element } from "player/dom.js";
import { handleUndoKey } from "player/work/file.js";
import { coloredLines, taskLines } from "player/work/highlight.js";
/** @import { ShaderFile } from "player/work/file.js" */

const INDENT = "    ";
let editorCount = 0;

export class Editor {
  area = element("textarea", "");
  #lines = element("div", "lines");
  #scroller = element("div", "scroller", element("div", "sheet", this.#lines, this.area));
  /** @type {number | undefined} Counted from 1. */
  #errorLine;
  /** Escape lets the next Tab leave the editor. */
  #tabLeaves = false;

  /**
   * @param {ShaderFile} file
   * @param {string | undefined} step The step of the exercise that the editor is in.
   * @param {() => void} onCheck
   */
  constructor(file, step, onCheck) {
    this.file = file;
    this.number = step && exerciseNumber(step, file.original);
    const { area } = this;
    const label = element("label", "", file.name);
    area.id = label.htmlFor = `editor-${editorCount++}`;
    area.spellcheck = false;
    area.autocapitalize = "off";
    area.setAttribute("autocorrect", "off");
    this.#lines.ariaHidden = "true";
    const keys = element(
      "span",
      "faint keys",
      `${step ? "Ctrl+Enter checks. " : ""}Tab indents. To leave, press Esc and then Tab.`,
    );
    area.ariaDescription = keys.textContent;
    this.root = element("div", "editor", element("div", "title", label, keys), this.#scroller, earlierWorkOffer(file));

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
    area.addEventListener("keydown", (event) => this.#onKey(event, onCheck));
    // The text area is as tall as its text, so only the box around it may scroll.
    area.addEventListener("scroll", () => (area.scrollTop = 0));
    file.listeners.push(() => this.#show());
    this.#show();
  }

  #show() {
    showText(this.area, this.file.text);
    this.#lines.replaceChildren(...coloredLines(this.file.text));
    for (const index of taskLines(this.file.text, this.number)) this.#lines.children[index].classList.add("task");
    this.markError(this.#errorLine);
  }

  /** @param {number | undefined} line */
  markError(line) {
    this.#errorLine = line;
    this.#lines.querySelector(".error")?.classList.remove("error");
    if (line) this.#lines.children[line - 1]?.classList.add("error");
  }

  /** Shows the exercise's first lines, or else `main`. */
  scrollToTask() {
    const main = this.file.text.split("\n").findIndex((line) => /\bvoid\s+main\b/.test(line));
    const [first = main] = taskLines(this.file.text, this.number);
    const line = this.#lines.children[Math.max(0, first - 3)];
    const isShort = this.#scroller.scrollHeight < 1.3 * this.#scroller.clientHeight && !this.number;
    if (line instanceof HTMLElement && !isShort) this.#scroller.scrollTop = line.offsetTop;
  }

  /** @type {(event: KeyboardEvent, onCheck: () => void) => void} */
  #onKey(event, onCheck) {
    handleUndoKey(event, this.file);
    const tabLeaves = this.#tabLeaves;
    if (event.key !== "Shift") this.#tabLeaves = event.key === "Escape";
    if (event.isComposing) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) onCheck();
    else if (event.key === "Enter") this.#breakLine();
    else if (event.key === "Tab" && !tabLeaves) this.#indent(event.shiftKey);
    else return;
    event.preventDefault();
  }

  /** @type {(text: string, start: number, end: number, mode: SelectionMode) => void} */
  #replace(text, start, end, mode) {
    this.area.setRangeText(text, start, end, mode);
    this.area.dispatchEvent(new InputEvent("input", { inputType: "insertText" }));
  }

  /** A new line starts where the one above does, and further in after a `{`. */
  #breakLine() {
    const { value, selectionStart, selectionEnd } = this.area;
    const before = value.slice(0, selectionStart).split("\n");
    const line = before[before.length - 1];
    const indent = (/^[ \t]*/.exec(line)?.[0] ?? "") + (line.trimEnd().endsWith("{") ? INDENT : "");
    this.#replace(`\n${indent}`, selectionStart, selectionEnd, "end");
    this.#lines.children[before.length]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} isBackward */
  #indent(isBackward) {
    const { value, selectionStart, selectionEnd } = this.area;
    if (selectionStart === selectionEnd && !isBackward)
      return this.#replace(INDENT, selectionStart, selectionEnd, "end");
    const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
    const lines = value.slice(start, selectionEnd);
    const moved = isBackward ? lines.replace(/^( {1,4}|\t)/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
    this.#replace(moved, start, selectionEnd, selectionStart === selectionEnd ? "end" : "select");
  }
}

/** Replaces only the part that differs, so that the cursor ends up at the change. @type {(area: HTMLTextAreaElement, text: string) => void} */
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
  if (texts.length > 0)
    offer.append(
      `This browser has work on a file called ${file.name}. It may be from an earlier version of this page. `,
    );
  for (const [index, text] of texts.entries()) {
    const name = texts.length > 1 ? `Open earlier work ${index + 1}` : "Open the earlier work";
    offer.append(button(name, () => file.change(text)));
  }
  return offer;
}
