// The cross-section: the running shader along a line of rest points, as a plot.
import { Plot } from "player/figure/sketch.js";
import {
  distance,
  dot,
  lift,
  mix,
  normalize,
  range,
  stepped,
  subtract,
  transformPoint,
  untransformPoint,
  xz,
} from "player/vectors.js";
/** @import { Drawing, Section, Vector } from "player/data.js" */
/** @import { Probe } from "player/gl/capture.js" */

const CURVE_POINTS = 480;
const ORBIT_POINTS = 40;
const MOST_DOTS = 160;

export class SectionPlot {
  /** @type {Vector[] | null} One vertex over a period. It takes many draws, so it is kept until something changes. */
  #orbit = null;
  /** @type {number[]} It only grows, so that the scale holds still. */
  #heights = [Infinity, -Infinity];

  /** Call this when anything but the time has changed. */
  forget() {
    this.#orbit = null;
    this.#heights = [Infinity, -Infinity];
  }

  /** @type {(drawing: Drawing, section: Section, probe: Probe, width: number, height: number) => { svg: SVGElement, cut: Vector[] }} */
  draw(drawing, section, probe, width, height) {
    const way = normalize(subtract(section.to, section.from));
    const flat = (/** @type {Vector} */ position) => [dot(xz(position), way), position[1]];
    const rests = range(CURVE_POINTS + 1).map((index) => mix(section.from, section.to, index / CURVE_POINTS));
    const cut = probe.positions(rests);
    const curve = cut.map(flat);

    const [low, high] = Plot.rangeOf([...curve, [0, 0]], 1);
    const headroom = drawing.marks.wave ? 0.35 * (high - low) : 0;
    this.#heights = [Math.min(this.#heights[0], low), Math.max(this.#heights[1], high + headroom)];
    let xRange = [dot(section.from, way), dot(section.to, way)];
    let yRange = this.#heights;
    // An orbit has its true shape only if a metre is equally long on both axes.
    if (cut.some((position, index) => distance(xz(position), rests[index]) > 0.01)) {
      const [innerWidth, innerHeight] = Plot.innerSize(width, height);
      const perPixel = Math.max((yRange[1] - yRange[0]) / innerHeight, 1e-3);
      const middle = (xRange[0] + xRange[1]) / 2;
      xRange = [middle - (perPixel * innerWidth) / 2, middle + (perPixel * innerWidth) / 2];
      yRange = [yRange[0], yRange[0] + perPixel * innerHeight];
    }
    const plot = new Plot(width, height, xRange, yRange, "height, m", way[0] > 0.999 ? "x, m" : "metres along the cut");
    plot.svg.classList.add("section");

    const count = drawing.values.waveNum[0];
    for (const wave of section.waves && count > 1 ? range(Math.min(count, 8)) : []) {
      const A = drawing.values.A.map((amplitude, other) => (other === wave ? amplitude : 1e-20));
      plot.line(probe.with({ A }).positions(rests).map(flat), `each-wave wave-${wave % 5}`);
    }
    plot.line(curve, "surface");

    const onMesh = meshRests(drawing, section, probe);
    if (onMesh.length > 0 && (section.vertices || section.arrows)) {
      const vertices = probe.positions(onMesh).map(flat);
      if (section.vertices) plot.line(vertices, "mesh");
      for (const [index, vertex] of vertices.entries()) {
        if (section.arrows) plot.arrow(flat(lift(onMesh[index])), vertex, "shift");
        if (section.vertices) plot.dot(vertex, "vertex", 2.5);
      }
    }
    if (section.orbit) {
      const middle = rests[CURVE_POINTS / 2];
      const { L, S } = drawing.values;
      const at = (/** @type {number} */ step) =>
        probe.with({ iTime: [((L[0] / Math.abs(S[0] || 1)) * step) / ORBIT_POINTS] });
      this.#orbit ??= range(ORBIT_POINTS + 1).map((step) => flat(at(step).positions([middle])[0]));
      plot.line(this.#orbit, "orbit");
      plot.dot(curve[CURVE_POINTS / 2], "orbit", 5);
    }
    if (drawing.marks.wave) markWave(plot, curve);
    return { svg: plot.svg, cut };
  }
}

/** The points at which the line crosses the mesh's columns. None if they are too many to tell apart. @type {(drawing: Drawing, section: Section, probe: Probe) => Vector[]} */
function meshRests({ grid }, { from, to }, probe) {
  const start = untransformPoint(probe.toWorld, lift(from));
  const way = subtract(untransformPoint(probe.toWorld, lift(to)), start);
  const rests = [];
  for (const column of range(grid.vertices)) {
    const share = (grid.length * (column / (grid.vertices - 1) - 0.5) - start[0]) / way[0];
    if (share >= 0 && share <= 1) rests.push(xz(transformPoint(probe.toWorld, stepped(start, way, share))));
  }
  return rests.length <= MOST_DOTS ? rests : [];
}

/** Measures L and A on the curve, and marks them. @type {(plot: Plot, curve: Vector[]) => void} */
function markWave(plot, curve) {
  const heights = curve.map(([, y]) => y);
  const crests = [];
  for (let index = 1; index + 1 < curve.length; index++) {
    const [before, here, after] = heights.slice(index - 1, index + 2);
    if (!(here > before && here >= after)) continue;
    // The top of the parabola through these three points.
    const shift = (after - before) / (2 * (2 * here - before - after));
    crests.push(curve[index][0] + shift * (curve[index + 1][0] - curve[index][0]));
  }
  const top = Math.max(...heights);
  const amplitude = (top - Math.min(...heights)) / 2;
  if (crests.length === 0 || amplitude < 1e-3) return;

  const first = crests[crests.length > 2 ? 1 : 0];
  const second = crests[crests.indexOf(first) + 1];
  if (second !== undefined) {
    const middle = [(first + second) / 2, top + 0.2 * amplitude];
    plot.arrow(middle, [first, middle[1]], "measure");
    plot.arrow(middle, [second, middle[1]], "measure");
    plot.text(middle, `L = ${(second - first).toFixed(1)} m`, "measure wavelength", [0, -5]);
  }
  plot.line(
    [curve[0], curve[curve.length - 1]].map(([x]) => [x, top - amplitude]),
    "level",
  );
  plot.arrow([first, top - amplitude], [first, top], "measure");
  plot.text([first, top - amplitude], `A = ${amplitude.toFixed(2)} m`, "measure amplitude", [0, 15]);
}
