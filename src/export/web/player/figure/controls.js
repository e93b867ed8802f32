// The buttons, keys and sliders of a figure. Each key does what it does in the program's window.
import { button, element, sliderElement } from "player/dom.js";
import { keyIn } from "player/figure/keys.js";
import { degrees } from "player/vectors.js";
/** @import { NormalMethod, View } from "player/data.js" */
/** @import { Figure } from "player/figure/figure.js" */
/** @import { FigureState } from "player/figure/state.js" */

/**
 * @typedef {object} Command
 * @property {string} key
 * @property {string} name
 * @property {() => void} run
 * @property {boolean} [isOn]
 * @property {boolean} [isRare] Its button is under "More controls", unless the lesson mentions its key.
 */

/** @type {View[]} */
const VIEWS = ["lit", "normals", "normal-error", "height", "compression", "uv"];
/** @type {NormalMethod[]} */
const NORMAL_METHODS = ["tutorial", "exact", "finite-difference", "rest"];

/** @type {<Item>(items: Item[], item: Item) => Item} */
const after = (items, item) => items[(items.indexOf(item) + 1) % items.length];

/** @type {(state: FigureState) => Command[]} */
export function commandsOf(state) {
  const { data, choices } = state;
  const shown = state.drawingOf(state.panes()[state.panes().length - 1]);
  /** @type {Command[]} */
  const commands = [];
  for (const [index, { title }] of data.modes.length > 1 ? data.modes.entries() : []) {
    commands.push({
      key: String(index + 1),
      name: `${index + 1} ${title}`,
      isOn: index === state.mode,
      run: () => (state.mode = index),
    });
  }
  for (const [index, { label }] of state.hasShapes ? data.panes.entries() : []) {
    commands.push({
      key: "",
      name: label[0]?.[0].text ?? "shape",
      isOn: index === state.shape,
      run: () => (state.shape = index),
    });
  }
  const expected = data.exercise?.expected;
  if (expected && !(expected.kind === "shader" && expected.isBeside)) {
    const run = () => {
      choices.expected = !choices.expected;
      state.mode = data.mode;
    };
    commands.push({ key: "", name: "Expected", isOn: choices.expected ?? false, run });
  }
  commands.push(
    { key: " ", name: state.isPaused ? "Play" : "Pause", run: () => (state.isPaused = !state.isPaused) },
    { key: "r", name: "R put back", run: () => state.putBack() },
    {
      key: "w",
      name: "W wireframe",
      isRare: true,
      isOn: shown.wireframe,
      run: () => (choices.wireframe = !shown.wireframe),
    },
    { key: "o", name: "O arrows", isRare: true, isOn: shown.arrows, run: () => (choices.arrows = !shown.arrows) },
    { key: "v", name: `V view: ${shown.view}`, isRare: true, run: () => (choices.view = after(VIEWS, shown.view)) },
    {
      key: "n",
      name: `N normals: ${shown.normals}`,
      isRare: true,
      run: () => (choices.normals = after(NORMAL_METHODS, shown.normals)),
    },
  );
  if (shown.mesh === null) {
    commands.push(
      {
        key: "x",
        name: "X cross-section",
        isRare: true,
        isOn: shown.section !== null,
        run: () => (choices.section = !shown.section),
      },
      {
        key: "e",
        name: "E eye level",
        isRare: true,
        isOn: choices.eyeLevel ?? false,
        run: () => (choices.eyeLevel = !choices.eyeLevel),
      },
    );
  }
  return commands;
}

export class Controls {
  /** The lesson's text. */
  #words;
  #buttons = element("div", "buttons");
  #sliders = element("div", "sliders");
  #rareButtons = element("div", "buttons");
  #rareSliders = element("div", "sliders");
  #more = element("details", "more", element("summary", "", "More controls"), this.#rareButtons, this.#rareSliders);
  root = element("div", "controls", this.#sliders, this.#buttons, this.#more);

  /** @param {Figure} figure */
  constructor(figure) {
    this.figure = figure;
    this.#words = figure.lesson.textContent ?? "";
  }

  /** Shows the figure's state. The button that had the focus keeps it. */
  show() {
    const { figure } = this;
    const { state } = figure;
    const focused = [...this.root.querySelectorAll("button")].findIndex((button) => button === document.activeElement);
    this.#buttons.replaceChildren();
    this.#rareButtons.replaceChildren();
    for (const command of commandsOf(state)) {
      const made = button(command.name, () => figure.run(command));
      if (command.isOn !== undefined) made.ariaPressed = String(command.isOn);
      if (command.key) made.ariaKeyShortcuts = command.key === " " ? "Space" : command.key;
      const isMentioned = new RegExp(`[Pp]ress\\s+${command.key.toUpperCase()}\\b`).test(this.#words);
      (command.isRare && !isMentioned ? this.#rareButtons : this.#buttons).append(made);
    }
    this.root.querySelectorAll("button")[focused]?.focus({ preventScroll: true });

    this.#sliders.replaceChildren();
    for (const slider of state.sliders()) {
      const pane = state.panes().findLast(({ fixedKeys }) => !fixedKeys.includes(slider.key)) ?? state.data.whole;
      const onChange = (/** @type {number} */ value) => {
        state.tuned.set(slider.key, value);
        figure.redraw();
      };
      this.#sliders.append(sliderElement(slider, keyIn(state.drawingOf(pane), slider.key)?.get() ?? 0, onChange));
    }
    this.#showRareSliders();
  }

  /** All that a drag or a click can do, for a keyboard or a finger. */
  #showRareSliders() {
    const { figure } = this;
    const { state } = figure;
    this.#rareSliders.replaceChildren();
    /** @type {(label: string, range: number[], first: number, set: (value: number) => void) => void} */
    const add = (label, range, first, set) => {
      const onChange = (/** @type {number} */ value) => {
        set(value);
        figure.redraw();
      };
      this.#rareSliders.append(
        sliderElement({ key: "", label, range, isLogarithmic: false, isWhole: false }, first, onChange),
      );
    };
    add("turn, degrees", [-180, 180], degrees(state.orbit.turn), (value) => (state.orbit.turn = value / degrees(1)));
    add("tilt, degrees", [-60, 60], degrees(state.orbit.tilt), (value) => (state.orbit.tilt = value / degrees(1)));
    add("distance", [0.3, 3], state.orbit.zoom, (value) => (state.orbit.zoom = value));

    const { marks, inspect, grid } = state.drawingOf(state.panes()[0]);
    const marked = marks.tangents ?? inspect;
    for (const [axis, name] of marked ? ["x", "z"].entries() : []) {
      const first = marked?.[axis] ?? 0;
      const set = (/** @type {number} */ value) =>
        (state.choices.marked = (state.choices.marked ?? marked ?? []).map((old, other) =>
          other === axis ? value : old,
        ));
      add(`marked ${name}`, [first - grid.length / 3, first + grid.length / 3], first, set);
    }
  }
}
