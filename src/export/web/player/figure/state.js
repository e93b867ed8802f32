// All that the reader can change in a figure, and the panes that follow from it.
import { OWN_NORMAL } from "player/check/own_normal.js";
import { keyIn } from "player/figure/keys.js";
import { RunningShaders } from "player/figure/shaders.js";
import { slidersOf } from "player/figure/sliders.js";
import { clamp, length, mix, stepped, subtract } from "player/vectors.js";
/** @import { Camera, Drawing, FigureData, NormalMethod, Pane, TextPiece, Values, Vector, View } from "player/data.js" */

/**
 * Each takes the place of the panes' own value.
 * @typedef {object} Choices
 * @property {boolean} [wireframe]
 * @property {boolean} [arrows]
 * @property {boolean} [section]
 * @property {boolean} [eyeLevel]
 * @property {boolean} [expected]
 * @property {View} [view]
 * @property {NormalMethod} [normals]
 * @property {Vector} [marked] The rest point that was clicked.
 * @property {Vector} [click] For a shader that reads iClick: x, z and the time.
 */

/** Radians. */
const STEEPEST = 1.55;
const WIND_FRAMES_PER_SECOND = 2;

/** @type {(words: string) => TextPiece[][]} */
const plainLabel = (words) => [[{ text: words, number: null }]];

export class FigureState {
  /** @type {Choices} */
  choices = {};
  /** @type {Map<string, number>} The sliders that were moved, by their keys. */
  tuned = new Map();
  orbit = { turn: 0, tilt: 0, zoom: 1 };
  mode = 0;
  time = 0;
  /** In a lesson with no set answer, the panes are shapes to choose from. */
  shape = 0;
  isPaused = false;
  isRevealed = false;

  /**
   * @param {FigureData} data
   * @param {() => void} onEdit
   */
  constructor(data, onEdit) {
    this.data = data;
    this.shaders = new RunningShaders(data.name, onEdit);
    this.hasShapes = data.exercise?.steps[0] === OWN_NORMAL;
    this.putBack();
  }

  putBack() {
    const { data } = this;
    this.choices = {};
    this.tuned = new Map(Object.entries(data.tuned ?? {}));
    this.orbit = { turn: 0, tilt: 0, zoom: 1 };
    this.mode = data.mode;
    this.time = data.time;
    this.isPaused = (data.isStill && !this.isRevealed) || matchMedia("(prefers-reduced-motion)").matches;
  }

  /** An exercise shows one pane, so that the student's water is large. */
  panes() {
    const { panes, revealedPanes, exercise } = this.data;
    if (!exercise) return (this.isRevealed && revealedPanes) || panes;
    return [panes[this.hasShapes ? this.shape : panes.length - 1]];
  }

  /** @param {Pane} pane */
  filesOf({ vertex, fragment }) {
    const mode = this.data.modes[this.mode];
    return [this.shaders.file(vertex ?? mode.vertex), this.shaders.file(fragment ?? mode.fragment)];
  }

  sliders() {
    return slidersOf(this);
  }

  takeEdits() {
    for (const pane of this.panes()) this.shaders.takeEdits(this.filesOf(pane), this.drawingOf(pane));
  }

  /** What is to be drawn now, pane by pane. @returns {Drawing[]} */
  drawings() {
    const drawings = this.panes().map((pane) => this.drawingOf(pane));
    const { exercise } = this.data;
    if (!exercise) return drawings;

    const [yours] = drawings;
    const { expected, files } = exercise;
    yours.label = [];
    if (expected?.kind !== "shader") return drawings;
    const shaders = yours.shaders.map((source, stage) =>
      this.filesOf(this.panes()[0])[stage].name === files[0] ? { name: "the goal", text: expected.text } : source,
    );
    const goal = { ...yours, shaders, normals: expected.hasNormal ? yours.normals : "rest" };
    if (expected.isBeside)
      return [
        { ...yours, label: plainLabel("yours") },
        { ...goal, label: plainLabel("the goal") },
      ];
    return [this.choices.expected ? { ...goal, label: plainLabel("expected") } : yours];
  }

  /** The pane with all that the reader has changed. @type {(pane: Pane) => Drawing} */
  drawingOf(pane) {
    const { choices, time } = this;
    const camera = this.#moved(choices.eyeLevel ? pane.eyeLevel : pane.camera);
    const [x, z, age] = pane.values.iClick;
    const iClick = choices.click
      ? [choices.click[0], choices.click[1], time - choices.click[2]]
      : [x, z, age + time - this.data.time];
    const hasTangents = Boolean(pane.marks.tangents);
    /** @type {Drawing} */
    const drawing = {
      ...pane,
      shaders: this.shaders.sourcesOf(this.filesOf(pane)),
      values: { ...pane.values, iTime: [time], iClick, eye: camera.eye, ...windAt(pane, time) },
      uniforms: { ...pane.uniforms },
      grid: { ...pane.grid },
      sea: pane.sea && { ...pane.sea, values: { ...pane.sea.values } },
      camera,
      wireframe: choices.wireframe ?? pane.wireframe,
      arrows: choices.arrows ?? pane.arrows,
      view: choices.view ?? pane.view,
      normals: choices.normals ?? pane.normals,
      marks: { ...pane.marks, tangents: hasTangents ? (choices.marked ?? pane.marks.tangents) : null },
      inspect: hasTangents ? null : (choices.marked ?? pane.inspect),
      section: choices.section === false ? null : (pane.section ?? (choices.section ? sectionAcross(pane) : null)),
    };
    if (drawing.normals !== pane.normals)
      drawing.label = [...pane.label, ...plainLabel(`now with ${drawing.normals} normals`)];
    for (const [key, value] of this.tuned) {
      if (!pane.fixedKeys.includes(key)) keyIn(drawing, key)?.set(value);
    }
    return drawing;
  }

  /** @type {(camera: Camera) => Camera} */
  #moved(camera) {
    const arm = subtract(camera.eye, camera.target);
    const { turn, tilt, zoom } = this.orbit;
    if (turn === 0 && tilt === 0 && zoom === 1) return camera;
    const heading = Math.atan2(arm[0], arm[2]) + turn;
    const elevation = clamp(Math.asin(arm[1] / length(arm)) + tilt, -STEEPEST, STEEPEST);
    const way = [Math.sin(heading) * Math.cos(elevation), Math.sin(elevation), Math.cos(heading) * Math.cos(elevation)];
    return { ...camera, eye: stepped(camera.target, way, length(arm) * zoom) };
  }
}

/** The waves that the wind has at this time. @type {(pane: Pane, time: number) => Values} */
function windAt({ windFrames }, time) {
  if (windFrames.length === 0) return {};
  const place = (time * WIND_FRAMES_PER_SECOND) % windFrames.length;
  const now = windFrames[Math.floor(place)];
  const next = windFrames[Math.floor(place) + 1] ?? now;
  // A wave that is replaced before the next frame fades to nothing.
  const nextA = next.A.map((amplitude, wave) => (next.L[wave] === now.L[wave] ? amplitude : 0));
  return { ...now, A: mix(now.A, nextA, place % 1) };
}

/** Along the middle of the first plane. @type {(pane: Pane) => Drawing["section"]} */
function sectionAcross({ grid, planes, mesh }) {
  if (mesh !== null) return null;
  const [{ before, model }] = planes;
  const x = before[12] + model[12];
  const z = before[14] + model[14] - grid.length / 2;
  return {
    from: [x - grid.length / 2, z],
    to: [x + grid.length / 2, z],
    waves: true,
    vertices: false,
    arrows: false,
    orbit: false,
  };
}
