// The live numbers in labels and in a lesson's text, such as `{mean_error}`. Twin: src/course/figures.rs.
import { restsUnder } from "player/figure/buoys.js";
import { keyIn } from "player/figure/keys.js";
import { Probe } from "player/gl/capture.js";
import { storedMesh } from "player/gl/meshes.js";
import { degreesBetween, distance, dot, mean, range, stepped, subtract, sum, xz } from "player/vectors.js";
/** @import { Drawing } from "player/data.js" */

const LATTICE_POINTS = 2000;

/** Measures only when a number needs it, and then once. */
export class LiveNumbers {
  /** @type {import("player/gl/capture.js").Vertex[] | undefined} */
  #drawn;
  /** @type {number[] | undefined} */
  #errors;

  /** @param {Drawing} drawing */
  constructor(drawing) {
    this.drawing = drawing;
    this.probe = new Probe(drawing.shaders[0], drawing, drawing.normals);
  }

  /** Null if the page cannot work it out. It then keeps its first value. @param {string} name */
  text(name) {
    if (name.startsWith("scene.")) {
      const value = keyIn(this.drawing, name.slice("scene.".length))?.get();
      return value === undefined ? null : String(Number(value.toPrecision(4)));
    }
    if (name === "crests") {
      const squeeze = this.#squeeze();
      return squeeze < 0.995 ? "round crests" : squeeze < 1.005 ? "cusps" : "loops";
    }
    const found = this.#number(name);
    if (!found) return null;
    const [value, decimals] = found;
    // Rounding first, and adding 0, keeps "-0.00" off the screen.
    return Number.isFinite(value) ? (Number(value.toFixed(decimals)) + 0).toFixed(decimals) : "-";
  }

  /** Its value, and its count of decimals. @type {(name: string) => number[] | null} */
  #number(name) {
    const { grid, mesh, values, sea } = this.drawing;
    const { L, S, A, waveNum } = values;
    const edge = sea?.tiles?.edge ?? grid.length / (grid.vertices - 1);
    switch (name) {
      case "vertices":
        return [mesh === null ? grid.vertices ** 2 : storedMesh(mesh).points.length, 0];
      case "triangles":
        return [mesh === null ? 2 * (grid.vertices - 1) ** 2 : storedMesh(mesh).indices.length / 3, 0];
      case "edge":
        return [edge, 2];
      case "vertices_per_wavelength":
        return [Math.min(...L.slice(0, waveNum[0])) / edge, 1];
      case "false_wavelength":
        return [edge / Math.abs(edge / L[0] - Math.round(edge / L[0])), 1];
      case "speed":
        return [S[0], 1];
      case "period":
        return [L[0] / Math.abs(S[0]), 1];
      case "steepness_sum":
        return [this.#squeeze(), 2];
      case "first_q":
        return [this.#alone(0).sideways / A[0], 2];
      case "height_limit":
        return [sum(range(waveNum[0]).map((wave) => this.#alone(wave).highest)), 1];
      case "mean_level":
        return [mean(this.#levels()), 2];
      case "lowest":
        return [Math.min(...this.#levels()), 2];
      case "highest":
        return [Math.max(...this.#levels()), 2];
      case "mean_error":
        return [mean(this.#normalErrors()), 1];
      case "worst_error":
        return [Math.max(...this.#normalErrors()), 1];
      case "naive_error":
        return [100 * this.#naiveError(), 0];
      default:
        return null;
    }
  }

  /** @param {Probe} probe */
  #sample(probe) {
    const { mesh } = this.drawing;
    return mesh === null ? probe.vertices(probe.lattice(LATTICE_POINTS)) : probe.run(storedMesh(mesh).points);
  }

  #levels() {
    this.#drawn ??= this.#sample(this.probe);
    return this.#drawn.map(({ position }) => position[1]);
  }

  /** Degrees from the exact normal. */
  #normalErrors() {
    const drawn = (this.#drawn ??= this.#sample(this.probe));
    this.#errors ??= this.#sample(this.probe.withNormals("exact")).map(({ normal }, index) =>
      degreesBetween(normal, drawn[index].normal),
    );
    return this.#errors.filter(Number.isFinite);
  }

  /** One wave by itself, measured over one wavelength. @param {number} wave */
  #alone(wave) {
    const POINTS = 360;
    const { L, A, direction } = this.drawing.values;
    const D = direction.slice(2 * wave, 2 * wave + 2);
    const step = L[wave] / POINTS;
    const rests = range(POINTS + 1).map((index) => stepped([0, 0], D, index * step));
    const positions = this.probe
      .with({ A: A.map((amplitude, other) => (other === wave ? amplitude : 1e-20)) })
      .positions(rests);
    const stretches = range(POINTS).map((index) => dot(xz(subtract(positions[index + 1], positions[index])), D) / step);
    return {
      highest: Math.max(...positions.map((position) => position[1])),
      sideways: Math.max(...positions.map((position, index) => distance(xz(position), rests[index]))),
      squeeze: Math.max(1 - Math.min(...stretches), 0),
    };
  }

  /** The sum of q w A. */
  #squeeze() {
    return sum(range(this.drawing.values.waveNum[0]).map((wave) => this.#alone(wave).squeeze));
  }

  /** How far the height of the vertex that rests at a point can be from the water above that point. */
  #naiveError() {
    const places = this.probe.lattice(300);
    const right = this.probe.positions(restsUnder(this.probe, places));
    return Math.max(...this.probe.positions(places).map((position, index) => Math.abs(position[1] - right[index][1])));
  }
}
