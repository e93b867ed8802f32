// A lesson's editors, with their buttons and their messages.
import { mark } from "player/check/marker.js";
import { OWN_NORMAL, checkOwnNormal } from "player/check/own_normal.js";
import { resultElements } from "player/check/results.js";
import { page } from "player/data.js";
import { button, download, downloadNotice, element, paragraph } from "player/dom.js";
import { Gpu } from "player/gl/gpu.js";
import { ShaderError } from "player/glsl/errors.js";
import { recordVerdict } from "player/progress.js";
import { Editor } from "player/work/editor.js";
import { unfilledUniforms } from "player/work/names.js";
import { withoutExercise } from "player/work/reset.js";
import { savedPage } from "player/work/saved_page.js";
/** @import { Report } from "player/check/judge.js" */
/** @import { Figure } from "player/figure/figure.js" */
/** @import { ShaderFile } from "player/work/file.js" */

export class Workbench {
  /** @type {Map<ShaderFile, Editor>} */
  #editors = new Map();
  #editorsPlace = element("div", "");
  #status = element("div", "status");
  /** What Reset or Download has done. */
  #notice = element("p", "faint notice");
  /** @type {string[]} The texts that the status is about. */
  #reportedTexts = [];

  /**
   * @param {HTMLElement} place
   * @param {Figure} figure
   */
  constructor(place, figure) {
    this.figure = figure;
    this.exercise = figure.data.exercise;
    this.steps = this.exercise?.steps ?? [];
    this.#status.role = "status";
    this.#notice.ariaLive = "polite";

    const buttons = element(
      "div",
      "buttons",
      button("Reset", () => this.#reset()),
      button("Download", () => this.#download()),
    );
    if (this.steps.length > 0) {
      buttons.prepend(button("Check", () => this.#check()));
      buttons.children[0].className = "main";
    }
    // A homework's answer is not for sending on.
    if (!this.exercise?.expected) buttons.append(button("Save as a page", () => this.#savePage()));
    const parts = [this.#editorsPlace, buttons, this.#notice, this.#status];

    const isFinished = (/** @type {ShaderFile} */ file) =>
      page.files.some(({ name, isWork }) => isWork && name === file.name);
    const title = this.#files().some(isFinished)
      ? "Edit this figure's shaders, which show the exercises' solutions"
      : "Edit this figure's shaders";
    this.fold = element("details", "", element("summary", "", this.exercise ? "Edit your shaders" : title), ...parts);
    this.fold.open = this.exercise !== null || figure.lesson.classList.contains("alone");
    this.fold.addEventListener("toggle", () => this.#show());
    place.append(...(this.steps.length > 0 ? parts : [this.fold]));
    figure.listeners.push(() => this.#show());
    this.#show();
  }

  /** An exercise shows no other file than its own, since the others may hold solutions. */
  #files() {
    const { state } = this.figure;
    if (!this.exercise) return [...new Set(state.panes().flatMap((pane) => state.filesOf(pane)))];
    return this.exercise.files.map((name) =>
      state.shaders.file(page.files.findIndex((file) => file.isWork && file.name === name)),
    );
  }

  #show() {
    const files = this.#files();
    const editors = this.fold.open ? files.map((file) => this.#editorOf(file)) : [];
    const roots = editors.map(({ root }) => root);
    if (roots.some((root) => !root.isConnected) || roots.length !== this.#editorsPlace.children.length) {
      this.#editorsPlace.replaceChildren(...roots);
      // The editors must first get their places in the page.
      requestAnimationFrame(() => editors.forEach((editor) => editor.scrollToTask()));
    }
    const { errors } = this.figure.state.shaders;
    for (const editor of editors) {
      const error = errors.get(editor.file);
      editor.markError(error?.fileName === editor.file.name ? error.line : undefined);
    }
    // A verdict stays until its text changes.
    const texts = files.map((file) => file.text + errors.get(file)?.message);
    if (texts.join() !== this.#reportedTexts.join()) this.#showMessages([]);
    this.#reportedTexts = texts;
  }

  /** @param {ShaderFile} file */
  #editorOf(file) {
    let editor = this.#editors.get(file);
    if (!editor) {
      editor = new Editor(file, this.steps[0], () => this.steps.length > 0 && this.#check());
      editor.area.addEventListener("input", () => this.#onTyping());
      this.#editors.set(file, editor);
    }
    return editor;
  }

  /** The figure must show the file that is being written. */
  #onTyping() {
    const { state, data } = this.figure;
    this.#notice.replaceChildren();
    state.choices.expected = false;
    if (this.exercise) state.mode = data.mode;
  }

  /** Shows the files' errors and warnings, and after them `results`. @param {Element[]} results */
  #showMessages(results) {
    const { state } = this.figure;
    const messages = [];
    for (const file of this.#files()) {
      const error = state.shaders.errors.get(file);
      if (error) messages.push(paragraph("failed error", error.message));
      else if (file.text !== file.original)
        messages.push(...unfilledUniforms(file, state.drawings()[0]).map((words) => paragraph("warning", words)));
    }
    if (this.#files().some((file) => !file.isKept)) {
      messages.push(
        paragraph("warning", "This browser does not let the page keep your work. Press Download before you leave."),
      );
    }
    this.#status.classList.toggle("is-short", results.length === 0);
    this.#status.replaceChildren(...messages, ...results);
  }

  #check() {
    const { figure } = this;
    const [file] = this.#files();
    try {
      this.#onTyping();
      figure.takeChanges();
      const { gl } = Gpu.get();
      const reports = figure.state.shaders.errors.has(file) ? [] : this.#reports(file);
      if (gl.isContextLost()) throw new ShaderError("The browser restarted its graphics. Please press Check again.");
      recordVerdict(
        figure.data.name,
        this.steps.every((name) => reports.some(({ step, passed }) => step === name && passed)),
      );
      this.#showMessages(resultElements(reports, this.steps, file.name, this.#status.clientWidth));
    } catch (error) {
      if (!(error instanceof ShaderError)) throw error;
      this.#showMessages([paragraph("failed error", error.message)]);
    }
    (this.#status.querySelector(".finding") ?? this.#status).scrollIntoView({ block: "nearest" });
  }

  /** Those of the file's steps, up to the exercise's own. @type {(file: ShaderFile) => Report[]} */
  #reports(file) {
    const { figure } = this;
    if (this.steps[0] === OWN_NORMAL) {
      const report = checkOwnNormal(figure.state.drawings()[0]);
      // The colours show where the normal is wrong.
      figure.state.choices.view = report.passed ? undefined : "normal-error";
      figure.state.choices.normals = undefined;
      figure.takeChanges();
      return [report];
    }
    /** @type {Report[]} */
    const reports = [];
    for (const task of page.tasks.filter((task) => page.files[task.file].name === file.name)) {
      if (this.steps.every((name) => reports.some(({ step }) => step === name))) break;
      reports.push(...mark(task, file));
    }
    return reports;
  }

  #reset() {
    const files = this.#files();
    if (this.steps.length === 0) {
      const names = files.filter((file) => file.text !== file.original).map((file) => file.name);
      return this.#restore(
        files.map((file) => ({ file, text: file.original })),
        `all of ${names.join(" and ")}`,
      );
    }
    const [file] = files;
    const { text, restored } = withoutExercise(file, this.steps[0]);
    this.#restore([{ file, text }], restored);
    if (this.#notice.textContent === "" && file.text !== file.original) {
      const restoreAll = () => this.#restore([{ file, text: file.original }], `all of ${file.name}`);
      this.#notice.append("This exercise has no changes of its own. ", button("Reset the whole file", restoreAll));
    }
  }

  /**
   * @param {{ file: ShaderFile, text: string }[]} texts
   * @param {string} restored What that restores, in words.
   */
  #restore(texts, restored) {
    const changes = texts.filter(({ file, text }) => text !== file.text);
    this.#notice.replaceChildren();
    if (changes.length === 0) return;
    for (const { file, text } of changes) file.change(text);
    recordVerdict(this.figure.data.name, false);
    const undo = () => {
      for (const { file } of changes) file.undo();
      this.#notice.replaceChildren();
    };
    this.#notice.append(`Reset has restored ${restored}. `, button("Undo", undo));
  }

  #download() {
    for (const file of this.#files()) download(file.name, file.text);
    this.#notice.textContent = downloadNotice();
  }

  #savePage() {
    this.figure.takeChanges();
    if (this.#files().some((file) => this.figure.state.shaders.errors.has(file))) {
      this.#notice.textContent = "Mend the error first, so that the saved page can run.";
      return;
    }
    download("my-water.html", savedPage(this.figure.state));
    this.#notice.textContent = downloadNotice();
  }
}
