// One lesson's running figure. It joins the state, the picture and the controls.
import { element } from "player/dom.js";
import { Controls, commandsOf } from "player/figure/controls.js";
import { LiveNumbers } from "player/figure/numbers.js";
import { followPointer } from "player/figure/pointer.js";
import { Stage } from "player/figure/stage.js";
import { FigureState } from "player/figure/state.js";
import { Gpu } from "player/gl/gpu.js";
import { ShaderError } from "player/glsl/errors.js";
/** @import { FigureData, Vector } from "player/data.js" */
/** @import { Command } from "player/figure/controls.js" */

/** Milliseconds without typing, after which an edit is tried. */
const TYPING_PAUSE = 60;
/** Seconds between two measurements of the live numbers, while the water moves. */
const MEASURING_PERIOD = 0.7;

export class Figure {
  /** @type {(() => void)[]} Each is called when the shown files or their errors may have changed. */
  listeners = [];
  needsDrawing = true;
  #hasEdits = true;
  #editTimer = 0;
  #measuredAt = -Infinity;
  #stage = new Stage();
  /** Why the water cannot be drawn. */
  #problem = element("p", "failed");
  #expectedPicture = element("img", "expected-picture");

  /**
   * @param {HTMLElement} place
   * @param {FigureData} data
   */
  constructor(place, data) {
    this.data = data;
    this.lesson = place.closest("section") ?? place;
    this.state = new FigureState(data, () => {
      clearTimeout(this.#editTimer);
      this.#editTimer = window.setTimeout(() => this.changed(), TYPING_PAUSE);
    });
    this.controls = new Controls(this);

    const { canvas, water, root } = this.#stage;
    canvas.tabIndex = 0;
    canvas.ariaLabel = "The running water. Drag it sideways to turn it.";
    followPointer(canvas, this);
    if (data.exercise?.expected?.kind === "picture") {
      this.#expectedPicture.src = data.exercise.expected.address;
      this.#expectedPicture.alt = "The expected water";
      this.#expectedPicture.hidden = true;
      water.append(this.#expectedPicture);
    }
    this.#problem.role = "status";
    place.classList.add("is-running");
    place.append(root, this.#problem, this.controls.root);
    this.#stage.arrange(this.state.drawings());
    this.controls.show();

    const answer = this.lesson.querySelector("details.reveal");
    if (answer instanceof HTMLDetailsElement) answer.addEventListener("toggle", () => this.#reveal(answer.open));
  }

  /** Call this when anything but the time has changed. */
  redraw() {
    this.needsDrawing = true;
  }

  /** The same, if the controls or the shaders must follow too. */
  changed() {
    this.#hasEdits = true;
    this.redraw();
  }

  /** @param {Command} command */
  run(command) {
    command.run();
    this.takeChanges();
  }

  /** Whether the figure has this key. @param {string} key */
  press(key) {
    const command = commandsOf(this.state).find((command) => command.key === key);
    if (command) this.run(command);
    return command !== undefined;
  }

  /** @param {Vector} pixel */
  click(pixel) {
    const { state } = this;
    const drawings = state.drawings();
    const rest = this.#stage.restAt(drawings, pixel);
    if (!rest) return;
    if (drawings[0].shaders.some(({ text }) => text.includes("iClick"))) state.choices.click = [...rest, state.time];
    else state.choices.marked = rest;
    this.changed();
  }

  /** The answer's picture has the lesson's own values. @param {boolean} isRevealed */
  #reveal(isRevealed) {
    this.state.isRevealed = isRevealed;
    if (isRevealed && !this.data.exercise) this.state.putBack();
    this.changed();
  }

  /** Tries the reader's edits now, and brings the controls up to date. */
  takeChanges() {
    clearTimeout(this.#editTimer);
    this.#hasEdits = false;
    this.redraw();
    this.state.takeEdits();
    this.controls.show();
    this.#expectedPicture.hidden = !this.state.choices.expected;
    for (const listener of this.listeners) listener();
  }

  /** @param {number} seconds Since the last frame. With 0, it draws only after a change. */
  advance(seconds) {
    const { state } = this;
    if ((state.isPaused || seconds === 0) && !this.needsDrawing) return;
    if (!state.isPaused) state.time += seconds;
    try {
      if (this.#hasEdits) this.takeChanges();
      const drawings = state.drawings();
      if (this.needsDrawing) this.#stage.arrange(drawings);
      if (this.needsDrawing || Math.abs(state.time - this.#measuredAt) > MEASURING_PERIOD) {
        this.#measuredAt = state.time;
        this.#stage.measure(drawings);
        this.#showNumbersInText();
      }
      const { gl } = Gpu.get();
      this.#stage.draw(drawings);
      this.needsDrawing = gl.isContextLost();
      this.#problem.textContent = "";
    } catch (error) {
      this.needsDrawing = false;
      if (!(error instanceof ShaderError)) throw error;
      if (this.#problem.textContent !== error.message) this.#problem.textContent = error.message;
    }
  }

  #showNumbersInText() {
    const numbers = new LiveNumbers(this.state.drawingOf(this.data.whole));
    for (const span of this.lesson.querySelectorAll("span[data-number]")) {
      if (span.closest("details:not([open])")) continue;
      const text = numbers.text(span.getAttribute("data-number") ?? "");
      if (text !== null && text !== span.textContent) span.textContent = text;
    }
  }
}
