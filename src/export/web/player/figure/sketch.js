// Draws lines, dots and words as SVG: over the water, or in a plot with scales.
import { svgElement } from "player/dom.js";
import { distance, isFinite, normalize, perpendicular, stepped, subtract } from "player/vectors.js";
/** @import { Vector } from "player/data.js" */

export class Sketch {
  /**
   * @param {number} width In pixels.
   * @param {number} height
   * @param {(point: Vector) => Vector} toPixel
   */
  constructor(width, height, toPixel) {
    this.svg = svgElement("svg", { class: "sketch", width, height, viewBox: `0 0 ${width} ${height}` });
    this.toPixel = toPixel;
  }

  /** A point that is not finite leaves a gap. @type {(pixels: Vector[], className: string) => void} */
  #path(pixels, className) {
    let steps = "";
    let command = "M";
    for (const pixel of pixels) {
      if (isFinite(pixel)) steps += `${command}${pixel[0].toFixed(1)} ${pixel[1].toFixed(1)}`;
      command = isFinite(pixel) ? "L" : "M";
    }
    this.svg.append(svgElement("path", { class: className, d: steps }));
  }

  /** @type {(points: Vector[], className: string) => void} */
  line(points, className) {
    this.#path(points.map(this.toPixel), className);
  }

  /** @type {(from: Vector, to: Vector, className: string) => void} */
  arrow(from, to, className) {
    const start = this.toPixel(from);
    const tip = this.toPixel(to);
    const way = normalize(subtract(tip, start));
    const size = Math.min(9, distance(start, tip) / 2);
    const corner = (/** @type {number} */ side) =>
      stepped(stepped(tip, way, -size), perpendicular(way), side * size * 0.45);
    this.#path([start, tip, corner(1), tip, corner(-1)], className);
  }

  /** @type {(point: Vector, className: string, radius?: number) => void} */
  dot(point, className, radius = 4) {
    const [cx, cy] = this.toPixel(point);
    if (isFinite([cx, cy])) this.svg.append(svgElement("circle", { class: className, cx, cy, r: radius }));
  }

  /** `shift` is in pixels. @type {(point: Vector, words: string, className: string, shift?: Vector) => void} */
  text(point, words, className, shift = [0, -8]) {
    const [x, y] = stepped(this.toPixel(point), shift, 1);
    if (isFinite([x, y])) this.svg.append(svgElement("text", { class: className, x, y }, words));
  }
}

const MARGINS = { left: 38, right: 10, top: 24, bottom: 32 };

/** Round numbers within a range, about `count` of them. @type {(range: number[], count: number) => number[]} */
function ticks([low, high], count) {
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((step) => step >= rough) ?? rough;
  const values = [];
  for (let index = Math.ceil(low / step); index * step <= high; index++)
    values.push(Number((index * step).toPrecision(6)));
  return values;
}

export class Plot extends Sketch {
  /** The pixels that the curves get. @type {(width: number, height: number) => Vector} */
  static innerSize = (width, height) => [width - MARGINS.left - MARGINS.right, height - MARGINS.top - MARGINS.bottom];

  /** A range that holds one coordinate of all the points that are not wild. @type {(points: Vector[], axis: number) => number[]} */
  static rangeOf(points, axis) {
    const values = points.map((point) => point[axis]).filter((value) => Math.abs(value) < 1e6);
    if (values.length === 0) return [-1, 1];
    const low = Math.min(...values);
    const high = Math.max(...values);
    const margin = high - low > 1e-3 ? (axis === 1 ? 0.08 * (high - low) : 0) : 1;
    return [low - margin, high + margin];
  }

  /**
   * @param {number} width
   * @param {number} height
   * @param {number[]} xRange
   * @param {number[]} yRange
   * @param {string} yLabel
   * @param {string} xLabel
   */
  constructor(width, height, xRange, yRange, yLabel, xLabel) {
    const [innerWidth, innerHeight] = Plot.innerSize(width, height);
    /** @type {(value: number, range: number[]) => number} */
    const share = (value, [low, high]) => (value - low) / (high - low);
    super(width, height, ([x, y]) => [
      MARGINS.left + innerWidth * share(x, xRange),
      MARGINS.top + innerHeight * (1 - share(y, yRange)),
    ]);
    this.svg.classList.add("plot");
    this.svg.role = "img";
    this.svg.ariaLabel = `A plot of ${yLabel}, against ${xLabel}`;

    for (const x of ticks(xRange, innerWidth / 60)) {
      this.line(
        yRange.map((y) => [x, y]),
        "grid",
      );
      this.text([x, yRange[0]], String(x), "scale", [0, 14]);
    }
    for (const y of ticks(yRange, innerHeight / 22)) {
      this.line(
        xRange.map((x) => [x, y]),
        y === 0 ? "grid zero" : "grid",
      );
      this.text([xRange[0], y], String(y), "scale end", [-5, 4]);
    }
    this.text([xRange[0], yRange[1]], yLabel, "scale start", [4 - MARGINS.left, -12]);
    this.text([xRange[1], yRange[0]], xLabel, "scale end", [0, 28]);
  }
}
