// Turning the camera and clicking the water, by mouse and by touch. Scrolling never moves the camera.
/** @import { Figure } from "player/figure/figure.js" */

const RADIANS_PER_PIXEL = 0.006;
/** Pixels. A shorter drag is a click. */
const LEAST_DRAG = 5;

/** @type {(canvas: HTMLCanvasElement, figure: Figure) => void} */
export function followPointer(canvas, figure) {
  const { state } = figure;
  /** @type {{ event: PointerEvent, orbit: typeof state.orbit, isDrag: boolean } | null} */
  let start = null;
  canvas.addEventListener("pointerdown", (event) => {
    start = { event, orbit: state.orbit, isDrag: false };
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (start?.event.pointerId !== event.pointerId) return;
    const right = event.x - start.event.x;
    // A finger that moves up or down scrolls the page.
    const down = event.pointerType === "touch" ? 0 : event.y - start.event.y;
    start.isDrag ||= Math.hypot(right, down) >= LEAST_DRAG;
    if (!start.isDrag) return;
    const { turn, tilt, zoom } = start.orbit;
    state.orbit = { turn: turn - right * RADIANS_PER_PIXEL, tilt: tilt + down * RADIANS_PER_PIXEL, zoom };
    figure.redraw();
  });
  canvas.addEventListener("pointerup", (event) => {
    if (start?.isDrag) figure.changed();
    else if (start) figure.click([event.offsetX, event.offsetY]);
    start = null;
  });
  // The browser has taken the touch for a scroll.
  canvas.addEventListener("pointercancel", () => {
    if (start) state.orbit = start.orbit;
    start = null;
    figure.redraw();
  });
}
