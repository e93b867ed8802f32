// One piece of running water, with its buttons, sliders and editors.
import { markFragmentShader } from "./colors.js";
import { page } from "./data.js";
import { drawPane, tryShaders } from "./draw.js";
import { editorOf, scrollToTask } from "./editor.js";
import { button, element, sliderElement } from "./elements.js";
import { ShaderError } from "./errors.js";
import { ShaderFile } from "./file.js";
import { Gpu } from "./gpu.js";
import { markVertexShader, withDefinedClamps } from "./marking.js";
import { Orbit } from "./orbit.js";
import { withoutExercise } from "./reset.js";
import { resultElements } from "./results.js";

/** Milliseconds without typing, after which an edit is tried. */
const TYPING_PAUSE = 250;
/** @type {Record<string, string>} */
const LEGENDS = {
  "normal-error": "Dark blue: the normal is exact. Yellow: it is 10 degrees off or more.",
  compression: "White: the surface is squeezed to no area. Red: it has folded over.",
};

/** @type {Map<string, ShaderFile>} */
const openFiles = new Map();

/** @type {(pane: import("./data.js").Pane, slider: import("./data.js").Slider) => number} */
const valueIn = (pane, { uniform, index, start }) => (pane.values[uniform] ?? start)[index];

export class Player {
  /**
   * @param {HTMLElement} place
   * @param {import("./data.js").Water} water
   */
  constructor(place, water) {
    this.water = water;
    this.panes = water.panes;
    this.mode = water.mode;
    this.time = water.time;
    this.needsDrawing = true;
    /** @type {Record<string, boolean>} What the reader has switched on or off. */
    this.switches = { Pause: water.isStill || matchMedia("(prefers-reduced-motion)").matches };
    /** @type {Map<import("./data.js").Slider, number>} */
    this.tuned = new Map();
    /** @type {Map<ShaderFile, string>} The last text of each file that could be drawn. */
    this.goodTexts = new Map();
    this.editTimer = 0;

    this.canvas = element("canvas", "");
    this.canvas.tabIndex = 0;
    this.canvas.ariaLabel = "Water. Drag to turn it.";
    this.canvas.addEventListener("keydown", (event) => this.#onKey(event));
    this.orbit = new Orbit(this.canvas, () => (this.needsDrawing = true));
    this.labels = element("div", "labels");
    this.buttons = element("div", "buttons");
    this.sliders = element("div", "sliders");
    this.editors = element("div", "");
    this.status = element("div", "status");
    this.status.role = "status";
    /** What Reset or Download has done. */
    this.notice = element("p", "faint");
    this.notice.ariaLive = "polite";

    const actions = [button("Reset", () => this.#reset()), button("Download", () => this.#download())];
    if (water.exercise) actions.unshift(button("Check", () => this.#report(() => this.#check())));
    const isSolved = (/** @type {ShaderFile} */ { name }) => page.files.some((file) => file.isWork && file.name === name);
    const hasSolutions = !water.exercise && this.#shownFiles().some(isSolved);
    const title = hasSolutions ? "The finished shaders, which show the exercises' solutions" : "The shaders, to read and edit";
    const code = element("details", "", element("summary", "", title), this.editors, element("div", "buttons", ...actions), this.notice);
    code.open = water.showsCode;
    const legend = element("p", "faint", LEGENDS[water.panes[0].view] ?? "");
    const picture = element("div", "", element("div", "stage", this.canvas, this.labels), legend, this.buttons, this.sliders);
    place.replaceChildren(picture, element("div", "", code, this.status));
    place.classList.toggle("exercise", water.exercise !== null);
    this.#showSliders();
    this.#showMode();
  }

  /** @param {number} index */
  #file(index) {
    const owner = page.files[index].isWork ? "work" : this.water.name;
    const file = openFiles.get(`${owner} ${index}`) ?? new ShaderFile(page.files[index], owner);
    openFiles.set(`${owner} ${index}`, file);
    if (!this.goodTexts.has(file)) {
      this.goodTexts.set(file, file.original);
      file.listeners.push(() => {
        this.notice.replaceChildren();
        clearTimeout(this.editTimer);
        this.editTimer = window.setTimeout(() => (this.hasNewText = this.needsDrawing = true), TYPING_PAUSE);
      });
    }
    return file;
  }

  /** @param {import("./data.js").Pane} pane */
  #filesOf({ vertex, fragment }) {
    const mode = this.water.modes[this.mode];
    return [this.#file(vertex ?? mode.vertex), this.#file(fragment ?? mode.fragment)];
  }

  #shownFiles() {
    return [...new Set(this.panes.flatMap((pane) => this.#filesOf(pane)))];
  }

  /** An exercise shows no other file than its own, since the others may hold solutions. */
  #editableFiles() {
    const { exercise } = this.water;
    return exercise ? [this.#file(exercise.file)] : this.#shownFiles();
  }

  #showMode() {
    const { modes, exercise } = this.water;
    const toggles = modes.length > 1 ? modes.map(({ title }, index) => button(`${index + 1} ${title}`, () => this.#chooseMode(index))) : [];
    toggles.forEach((toggle, index) => (toggle.ariaPressed = String(index === this.mode)));
    for (const name of ["Pause", "Wireframe", "Normals"]) {
      const toggle = button(name, () => this.#switch(name));
      toggle.dataset.name = name;
      toggles.push(toggle);
    }
    this.buttons.replaceChildren(...toggles);
    this.editors.replaceChildren(...this.#editableFiles().map((file) => editorOf(file, exercise?.steps[0])));
    if (exercise) scrollToTask(this.editors, exercise.steps[0]);
    this.hasNewText = this.needsDrawing = true;
  }

  #showSliders() {
    const onChange = (/** @type {import("./data.js").Slider} */ slider) => (/** @type {number} */ value) => {
      this.tuned.set(slider, value);
      this.needsDrawing = true;
    };
    const first = (/** @type {import("./data.js").Slider} */ slider) => this.tuned.get(slider) ?? valueIn(this.panes[this.panes.length - 1], slider);
    this.sliders.replaceChildren(...this.water.sliders.map((slider) => sliderElement(slider, first(slider), onChange(slider))));
  }

  /** @param {import("./data.js").Slider} slider */
  #isSameInAllPanes(slider) {
    return new Set(this.panes.map((pane) => valueIn(pane, slider))).size === 1;
  }

  /** @param {number} mode */
  #chooseMode(mode) {
    this.mode = mode;
    this.#showMode();
  }

  /** @param {string} name */
  #isOn(name) {
    return this.switches[name] ?? this.panes.every((pane) => (name === "Wireframe" ? pane.wireframe : pane.arrows));
  }

  /** @param {string} name */
  #switch(name) {
    this.switches[name] = !this.#isOn(name);
    this.needsDrawing = true;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const name = { " ": "Pause", w: "Wireframe", o: "Normals" }[event.key.toLowerCase()];
    const mode = Number(/^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1]) - 1;
    if (name) this.#switch(name);
    else if (this.water.modes[mode]) this.#chooseMode(mode);
    else return;
    event.preventDefault();
  }

  /** @param {boolean} isRevealed Whether the lesson's answer shows. */
  reveal(isRevealed) {
    this.panes = (isRevealed && this.water.revealedPanes) || this.water.panes;
    if (isRevealed && this.water.isStill) this.switches.Pause = false;
    this.#showSliders();
    this.needsDrawing = true;
  }

  #reset() {
    const { exercise } = this.water;
    if (exercise) {
      const file = this.#file(exercise.file);
      const { text, restored } = withoutExercise(file, exercise.steps[0]);
      this.#restore([{ file, text }], restored);
      if (this.notice.textContent === "" && file.text !== file.original) {
        const restoreAll = () => this.#restore([{ file, text: file.original }], `all of ${file.name}`);
        this.notice.append("This exercise has no changes of its own. ", button("Reset the whole file", restoreAll));
      }
    } else {
      this.#restore(this.#shownFiles().map((file) => ({ file, text: file.original })), "the shaders");
    }
    Object.assign(this.orbit, { turn: 0, rise: 0, zoom: 1 });
    this.tuned.clear();
    this.#showSliders();
    this.hasNewText = this.needsDrawing = true;
  }

  /**
   * @param {{ file: ShaderFile, text: string }[]} texts
   * @param {string} restored What that restores, in words.
   */
  #restore(texts, restored) {
    const changes = texts.filter(({ file, text }) => text !== file.text);
    this.notice.replaceChildren();
    for (const { file, text } of changes) file.change(text);
    if (changes.length === 0) return;
    const undo = () => changes.forEach(({ file }) => file.undo());
    this.notice.append(`Reset has restored ${restored}. `, button("Undo", undo));
  }

  #download() {
    for (const file of this.#editableFiles()) file.download();
    // A page cannot find out whether its frame allows downloads.
    if (window.self !== window.top) {
      this.notice.textContent =
        "If no file arrived, the site around this page blocks downloads. " +
        "Copy the editor's text into a file of the same name, or open this page in a tab of its own.";
    }
  }

  #check() {
    const { file: index, steps } = this.water.exercise ?? { file: 0, steps: [] };
    // The exercise's own mode is the one that has its file.
    if (!this.#shownFiles().includes(this.#file(index))) this.#chooseMode(this.water.mode);
    clearTimeout(this.editTimer);
    this.#takeNewTexts();
    const tasks = page.tasks.filter((task) => task.file === index && task.steps.some(({ name }) => steps.includes(name)));
    const [gpu, file] = [Gpu.get(), this.#file(index)];
    const mark = (/** @type {import("./draw.js").Text} */ text) =>
      tasks.flatMap((task) => (task.colorTrials.length > 0 ? markFragmentShader(gpu, task, text) : markVertexShader(gpu, task, text)));
    const results = withDefinedClamps(mark, file);
    if (gpu.gl.isContextLost()) throw new ShaderError("The browser restarted its graphics. Please press Check again.");
    this.status.replaceChildren(...resultElements(results.filter(({ name }) => steps.includes(name))));
    this.status.scrollIntoView({ block: "nearest" });
  }

  /** @param {() => void} action */
  #report(action) {
    try {
      action();
    } catch (error) {
      if (!(error instanceof ShaderError)) throw error;
      this.status.replaceChildren(element("pre", "failed", error.message));
    }
  }

  /** A broken edit throws, and so leaves the last good texts running. */
  #takeNewTexts() {
    this.hasNewText = false;
    const files = this.#shownFiles();
    if (files.some((file) => file.text !== this.goodTexts.get(file))) {
      for (const pane of this.panes) tryShaders(Gpu.get(), { ...this.#drawingOf(pane), shaders: this.#filesOf(pane) });
    }
    for (const file of files) this.goodTexts.set(file, file.text);
    const warning = "This browser does not let the page keep your work. Press Download before you leave.";
    this.status.replaceChildren(files.every((file) => file.isKept) ? "" : warning);
  }

  /**
   * The pane with all that the reader has changed.
   * @type {(pane: import("./data.js").Pane) => import("./draw.js").Drawing}
   */
  #drawingOf(pane) {
    /** @type {import("./data.js").Values} */
    const values = { ...pane.values, iTime: [this.time] };
    for (const [slider, value] of this.tuned) {
      // Where the panes compare two values, the slider moves only the last one.
      if (pane !== this.panes.at(-1) && !this.#isSameInAllPanes(slider)) continue;
      const { uniform, index, start } = slider;
      values[uniform] = (values[uniform] ?? start).map((old, other) => (other === index ? value : old));
    }
    // Equation 13.
    values.S = values.S.map((speed, wave) => (pane.isDeepWater[wave] ? Math.sqrt((9.8 * values.L[wave]) / (2 * Math.PI)) : speed));
    values.iClick = [values.iClick[0], values.iClick[1], values.iClick[2] + this.time - this.water.time];
    const shaders = this.#filesOf(pane).map((file) => ({ name: file.name, text: this.goodTexts.get(file) ?? "" }));
    const [wireframe, arrows] = [this.switches.Wireframe ?? pane.wireframe, this.switches.Normals ?? pane.arrows];
    return { ...pane, values, shaders, wireframe, arrows, camera: this.orbit.moved(pane.camera) };
  }

  /** @param {number} seconds Since the last frame. */
  advance(seconds) {
    if (this.switches.Pause && !this.needsDrawing) return;
    this.time += this.switches.Pause ? 0 : seconds;
    if (this.hasNewText) this.#report(() => this.#takeNewTexts());
    // On a phone the panes stand one above the other.
    const columns = this.canvas.clientWidth < 520 ? 1 : this.panes.length === 4 ? 2 : this.panes.length;
    if (this.needsDrawing) this.#showState(columns);
    this.needsDrawing = false;
    this.#report(() => this.#draw(columns));
  }

  /** @param {number} columns */
  #showState(columns) {
    const rows = Math.ceil(this.panes.length / columns);
    this.canvas.style.aspectRatio = String(columns === 1 && this.canvas.clientWidth < 520 ? 1.6 / rows : 2.2 / Math.sqrt(rows));
    for (const toggle of this.buttons.querySelectorAll("button")) {
      if (toggle.dataset.name) toggle.ariaPressed = String(this.#isOn(toggle.dataset.name));
    }
    // A figure was measured for the lesson's own values, and a label may name the value that a slider has replaced.
    const isChanged = this.tuned.size > 0 || this.mode !== this.water.mode || this.#shownFiles().some((file) => file.text !== file.original);
    const isLastReplaced = [...this.tuned.keys()].some((slider) => this.panes.length === 1 || !this.#isSameInAllPanes(slider));
    const labelOf = (/** @type {import("./data.js").Pane} */ pane) => pane.label.map(({ text, isMeasured }) => {
      const isOld = (isMeasured && isChanged) || (isLastReplaced && pane === this.panes.at(-1));
      return isOld ? element("span", "faint", `at first: ${text}`) : element("span", "", text);
    });
    this.labels.style.gridTemplateColumns = `repeat(${columns}, 1fr)`;
    this.labels.replaceChildren(...this.panes.map((pane) => element("div", "", ...labelOf(pane))));
  }

  /** @param {number} columns */
  #draw(columns) {
    const [gpu, rows] = [Gpu.get(), Math.ceil(this.panes.length / columns)];
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight].map((side) => Math.max(8, Math.round(side * Math.min(devicePixelRatio, 2))));
    // The shared canvas only grows, since a new size costs time.
    if (gpu.canvas.width < width) gpu.canvas.width = width;
    if (gpu.canvas.height < height) gpu.canvas.height = height;
    const [paneWidth, paneHeight] = [Math.ceil(width / columns), Math.ceil(height / rows)];
    for (const [index, pane] of this.panes.entries()) {
      const [column, row] = [index % columns, rows - 1 - Math.floor(index / columns)];
      drawPane(gpu, this.#drawingOf(pane), [column * paneWidth, row * paneHeight, paneWidth, paneHeight]);
    }
    if (gpu.gl.isContextLost()) this.needsDrawing = true;
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    this.canvas.getContext("2d")?.drawImage(gpu.canvas, 0, gpu.canvas.height - height, width, height, 0, 0, width, height);
  }
}
