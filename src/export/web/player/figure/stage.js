// A figure's picture: the panes in one canvas, and over and under them the labels, the marks and the plots.
import { page } from "player/data.js";
import { element } from "player/dom.js";
import { buoysOf } from "player/figure/buoys.js";
import { drawMarks, vertexTable } from "player/figure/marks.js";
import { LiveNumbers } from "player/figure/numbers.js";
import { SectionPlot } from "player/figure/section.js";
import { Sketch } from "player/figure/sketch.js";
import { Frustum } from "player/gl/camera.js";
import { Probe } from "player/gl/capture.js";
import { drawPane } from "player/gl/draw.js";
import { Gpu } from "player/gl/gpu.js";
import { plane } from "player/gl/meshes.js";
import { distance, maxBy, transformPoint, xz } from "player/vectors.js";
/** @import { Drawing, Legend, Vector } from "player/data.js" */
/** @import { Area } from "player/gl/camera.js" */

/** Pixels between two panes. */
const GAP = 3;

/** @type {(drawing: Drawing) => Probe} */
const probeOf = (drawing) => new Probe(drawing.shaders[0], drawing, drawing.normals);

export class Stage {
  canvas = element("canvas", "");
  overlay = element("div", "overlay");
  water = element("div", "water", this.canvas, this.overlay);
  #plotPlace = element("div", "section-place");
  #legendPlace = element("div", "legend-place");
  root = element("div", "stage", this.water, this.#plotPlace, this.#legendPlace);
  #sectionPlot = new SectionPlot();
  /** @type {HTMLElement[]} */
  #labels = [];
  /** @type {Legend | null} */
  #legend = null;

  /** Gives the figure its size. Call this when anything but the time has changed. @param {Drawing[]} drawings */
  arrange(drawings) {
    this.root.classList.toggle(
      "has-section",
      drawings.some(({ section }) => section),
    );
    this.root.classList.toggle("has-two-rows", drawings.length > 2);
    this.root.classList.toggle("has-two-panes", drawings.length === 2);
    this.#sectionPlot.forget();
  }

  /** Two panes in a row. A last one that is alone gets the whole row. @type {(count: number) => Area[]} */
  #areas(count) {
    const { clientWidth, clientHeight } = this.canvas;
    const rows = Math.ceil(count / 2);
    const height = (clientHeight - GAP * (rows - 1)) / rows;
    const areas = [];
    for (let index = 0; index < count; index++) {
      const isAlone = index === count - 1 && index % 2 === 0;
      const width = isAlone ? clientWidth : (clientWidth - GAP) / 2;
      areas.push({ x: (index % 2) * (width + GAP), y: Math.floor(index / 2) * (height + GAP), width, height });
    }
    return areas;
  }

  /** Works out the labels' numbers and the colour key again. That is too slow for every frame. @param {Drawing[]} drawings */
  measure(drawings) {
    this.#labels = drawings.map((drawing) => {
      const numbers = new LiveNumbers(drawing);
      const lines = drawing.label.map((pieces) =>
        pieces.map(({ text, number }) => (number && numbers.text(number)) ?? text).join(""),
      );
      return element("div", "label", ...lines.map((line) => element("span", "", line)));
    });
    this.#legend = legendOf(drawings.find(({ view }) => view !== "lit"));
    this.#legendPlace.replaceChildren(...(this.#legend ? [legendElement(this.#legend)] : []));
  }

  /** @param {Drawing[]} drawings */
  draw(drawings) {
    const gpu = Gpu.get();
    const ratio = Math.min(devicePixelRatio, gpu.isSoftware ? 1 : 2);
    const width = Math.max(8, Math.round(this.canvas.clientWidth * ratio));
    const height = Math.max(8, Math.round(this.canvas.clientHeight * ratio));
    // The shared canvas only grows, since a new size costs time.
    if (gpu.canvas.width < width) gpu.canvas.width = width;
    if (gpu.canvas.height < height) gpu.canvas.height = height;
    const areas = this.#areas(drawings.length);

    // All measuring comes first, since a read-back waits for whatever was drawn before it.
    const balls = drawings.map((drawing) => buoysOf(drawing, probeOf(drawing)));
    this.#plotPlace.replaceChildren();
    this.overlay.replaceChildren(
      ...drawings.map((drawing, index) => this.#overlayOf(drawing, areas[index], balls[index], index)),
    );

    const parts = areas.map((area) => {
      const [x, top, partWidth, partHeight] = [area.x, area.y, area.width, area.height].map((side) =>
        Math.max(0, Math.round(side * ratio)),
      );
      return { x, top, y: height - top - partHeight, width: partWidth, height: partHeight };
    });
    for (const [index, drawing] of drawings.entries())
      drawPane(gpu, drawing, parts[index], drawing.view === "lit" ? null : this.#legend, balls[index]);

    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    const context = this.canvas.getContext("2d");
    context?.clearRect(0, 0, width, height);
    for (const part of parts) {
      const sourceTop = gpu.canvas.height - part.y - part.height;
      context?.drawImage(
        gpu.canvas,
        part.x,
        sourceTop,
        part.width,
        part.height,
        part.x,
        part.top,
        part.width,
        part.height,
      );
    }
  }

  /** @type {(drawing: Drawing, area: Area, balls: ReturnType<typeof buoysOf>, index: number) => HTMLElement} */
  #overlayOf(drawing, area, balls, index) {
    const probe = probeOf(drawing);
    const frustum = new Frustum(drawing, area.width / area.height);
    const sketch = new Sketch(area.width, area.height, (point) => frustum.toPixel(point, area));
    if (drawing.section && !this.#plotPlace.firstChild) {
      const { clientWidth, clientHeight } = this.#plotPlace;
      const { svg, cut } = this.#sectionPlot.draw(drawing, drawing.section, probe, clientWidth, clientHeight);
      this.#plotPlace.append(svg);
      sketch.line(cut, "cut");
    }
    drawMarks(sketch, drawing, probe, balls);

    const pane = element("div", "pane", sketch.svg, this.#labels[index] ?? "");
    if (drawing.inspect && drawing.mesh === null)
      pane.append(vertexTable(drawing, probe, drawing.inspect, frustum, area));
    pane.style.cssText = `left: ${area.x}px; top: ${area.y}px; width: ${area.width}px; height: ${area.height}px`;
    return pane;
  }

  /** The rest point of the vertex that is drawn nearest to a pixel of the canvas. @type {(drawings: Drawing[], pixel: Vector) => Vector | null} */
  restAt(drawings, [x, y]) {
    const MOST_PER_SIDE = 76;
    const areas = this.#areas(drawings.length);
    const index = areas.findIndex((area) => x <= area.x + area.width && y <= area.y + area.height);
    const drawing = drawings[index];
    if (!drawing || drawing.mesh !== null || drawing.sea?.tiles) return null;

    const area = areas[index];
    const probe = probeOf(drawing);
    const frustum = new Frustum(drawing, area.width / area.height);
    const { points } = plane(Math.min(drawing.grid.vertices, MOST_PER_SIDE), drawing.grid.length);
    const vertices = probe.run(points);
    const nearest = maxBy(
      vertices,
      ({ position }) => -distance(frustum.toPixel(position, area), [x - area.x, y - area.y]),
    );
    return xz(transformPoint(probe.toWorld, points[vertices.indexOf(nearest)].position));
  }
}

/** @type {(drawing: Drawing | undefined) => Legend | null} */
function legendOf(drawing) {
  const legend = drawing && page.colors.legends[drawing.view];
  if (!legend || drawing.view !== "height") return legend ?? null;
  // Measured heights change with each frame. Rounded outward, they make a scale that holds still.
  const numbers = new LiveNumbers(drawing);
  const [low, high] =
    drawing.mesh === null ? ["lowest", "highest"].map((name) => Number(numbers.text(name)) || 0) : [-2, 2];
  const step = 2 ** Math.floor(Math.log2(Math.max(high - low, 1) / 2));
  return { ...legend, scale: [Math.floor(low / step) * step, Math.max(Math.ceil(high / step), 1) * step] };
}

/** @param {Legend} legend */
function legendElement({ title, palette, scale }) {
  const css = (/** @type {Vector} */ color) => `rgb(${color.map((level) => 255 * level).join(" ")})`;
  const bar = element("span", "bar");
  const isFalling = scale[0] > scale[1];
  bar.style.background = `linear-gradient(to ${isFalling ? "left" : "right"}, ${palette.map(css).join()})`;
  const legend = element("p", "legend", `${title}: `, String(Math.min(...scale)), bar, String(Math.max(...scale)));
  if (title === page.colors.legends.compression?.title) {
    const fold = element("span", "swatch");
    fold.style.background = `repeating-linear-gradient(45deg, black 0 2px, ${css(page.colors.fold)} 2px 6px)`;
    legend.append(fold, "folded over");
  }
  return legend;
}
