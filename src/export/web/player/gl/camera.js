// A camera's matrices for one pane.
import {
  UP,
  cross,
  distance,
  dot,
  fromColumns,
  multiply,
  normalize,
  scale,
  subtract,
  transform,
} from "player/vectors.js";
/** @import { Drawing, Vector } from "player/data.js" */

/** @typedef {{ x: number, y: number, width: number, height: number }} Area In pixels. */

/** A pane that is narrower than this looks further up and down, so as not to cut off the sides. */
const NARROWEST_VIEW = 1.35;

export class Frustum {
  /**
   * @param {Drawing} drawing
   * @param {number} aspect The pane's width divided by its height.
   */
  constructor({ camera, grid, sea }, aspect) {
    const { eye, target, fov } = camera;
    const away = distance(eye, target);
    this.eye = eye;
    this.near = 0.02 * Math.min(away, Math.abs(eye[1]) + 5);
    const far = 4 * (away + grid.length) + 2 * (sea?.tiles?.range ?? 0);
    const tallness = Math.tan((fov * Math.PI) / 360) * Math.max(1, NARROWEST_VIEW / aspect);

    const back = normalize(subtract(eye, target));
    // Looking straight down, x runs to the right.
    const right = Math.hypot(back[0], back[2]) < 1e-9 ? [1, 0, 0] : normalize(cross(UP, back));
    const up = cross(back, right);
    const axes = [right, up, back];
    const column = (/** @type {number} */ index) => axes.map((axis) => axis[index]);
    const shift = axes.map((axis) => -dot(axis, eye));
    this.view = fromColumns(column(0), column(1), column(2), shift);
    // prettier-ignore
    this.projection = [
      1 / (tallness * aspect), 0, 0, 0,
      0, 1 / tallness, 0, 0,
      0, 0, (far + this.near) / (this.near - far), -1,
      0, 0, (2 * far * this.near) / (this.near - far), 0,
    ];
    this.viewProjection = multiply(this.projection, this.view);
    this.screenToRay = fromColumns(scale(right, tallness * aspect), scale(up, tallness), scale(back, -1));
  }

  uniforms() {
    const { projection, view, viewProjection, eye } = this;
    return { projection, view, viewProjection, pageCamera: viewProjection, eye, pageEye: eye, pageNear: [this.near] };
  }

  /** Pixels from the pane's top left corner. They are NaN behind the camera. @type {(point: Vector, area: Area) => Vector} */
  toPixel(point, { width, height }) {
    const [x, y, , w] = transform(this.viewProjection, point);
    return w > 0 ? [((x / w + 1) / 2) * width, ((1 - y / w) / 2) * height] : [NaN, NaN];
  }
}
