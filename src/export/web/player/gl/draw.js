// Draws one pane: the water with its lines, and then the buoys, the land and the sky.
import { page } from "player/data.js";
import { Frustum } from "player/gl/camera.js";
import { Probe, endlessLoop, normalsDefine } from "player/gl/capture.js";
import { bindMesh, disc, drawEdges, drawTriangles, plane, storedMesh } from "player/gl/meshes.js";
import { INK, compileAlone, useBuiltIn, useUsersShaders } from "player/gl/programs.js";
import { coverViewport, texturesOf } from "player/gl/textures.js";
import { IDENTITY, lift, translation, xz } from "player/vectors.js";
/** @import { Drawing, Legend, Source, Values, Vector } from "player/data.js" */
/** @import { Area } from "player/gl/camera.js" */
/** @import { Gpu } from "player/gl/gpu.js" */
/** @import { Options } from "player/glsl/wrap.js" */

/** @typedef {{ center: Vector, size: number, isSeeThrough: boolean }} Ball */

// The vertex shader may have a `view` too, which is its matrix.
const VIEWS = { name: "views.frag", text: page.shaders["inspect/views.frag"].replace(/\bview\b/g, "pageView") };
const MOST_ARROWS_ON_MESH = 250;

/** @type {(gpu: Gpu, drawing: Drawing) => ReturnType<typeof bindMesh>} */
function bindSurface(gpu, { mesh, grid, sea }) {
  const tiles = sea?.tiles;
  if (mesh !== null) return bindMesh(gpu, `mesh ${mesh}`, () => storedMesh(mesh));
  if (tiles) return bindMesh(gpu, `disc ${tiles.edge} ${tiles.range}`, () => disc(tiles.edge, tiles.range));
  return bindMesh(gpu, `plane ${grid.vertices} ${grid.length}`, () => plane(grid.vertices, grid.length));
}

/** One point for each arrow. @type {(gpu: Gpu, drawing: Drawing) => ReturnType<typeof bindMesh>} */
function bindArrows(gpu, { mesh, grid, arrowsPerRow }) {
  if (mesh === null)
    return bindMesh(gpu, `arrows ${arrowsPerRow} ${grid.length}`, () => plane(arrowsPerRow, grid.length), 1);
  const { points } = storedMesh(mesh);
  // An odd stride does not pick whole columns.
  const stride = Math.ceil(points.length / MOST_ARROWS_ON_MESH) | 1;
  return bindMesh(
    gpu,
    `arrows ${mesh}`,
    () => ({ points: points.filter((_, index) => index % stride === 0), indices: [] }),
    1,
  );
}

/** @type {(gl: WebGL2RenderingContext, area: Area, color: Vector) => void} */
export function clearArea(gl, { x, y, width, height }, [red, green, blue]) {
  gl.viewport(x, y, width, height);
  gl.scissor(x, y, width, height);
  gl.enable(gl.SCISSOR_TEST);
  gl.enable(gl.DEPTH_TEST);
  gl.depthFunc(gl.LEQUAL);
  gl.clearColor(red, green, blue, 1);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
}

/**
 * @param {Gpu} gpu
 * @param {Drawing} drawing
 * @param {Values} shared The camera's uniforms, and a view's.
 * @param {Record<string, WebGLTexture>} textures
 * @param {Partial<Options>} options
 */
function drawWater(gpu, drawing, shared, textures, options = {}) {
  const { gl } = gpu;
  const { shaders, sea } = drawing;
  const isToHorizon = Boolean(sea?.tiles) && drawing.mesh === null;
  const defines = [...(options.defines ?? []), normalsDefine(drawing.normals)];
  if (drawing.mesh !== null) defines.push("PAGE_MESH");
  if (drawing.isFiltered || sea?.hasBed) defines.push("PAGE_FADES");
  const surfaceDefines = isToHorizon ? [...defines, "PAGE_TO_HORIZON"] : defines;

  for (const { before, model } of isToHorizon ? [{ before: IDENTITY, model: IDENTITY }] : drawing.planes) {
    /** @type {(fragment: Source, defines: string[], values: Values) => void} */
    const use = (fragment, defines, values) => {
      const all = { ...shared, model, pageModel: model, pageBefore: before, ...values };
      useUsersShaders(
        gpu,
        [shaders[0], fragment],
        drawing,
        { ...options, defines, isView: fragment === VIEWS },
        all,
        textures,
      );
    };
    /** @type {Values} */
    const place = isToHorizon ? { pageBefore: translation(lift(xz(shared.eye))) } : {};
    const buffers = bindSurface(gpu, drawing);
    use(drawing.view === "lit" ? shaders[1] : VIEWS, surfaceDefines, place);
    drawTriangles(gl, buffers);
    if (drawing.wireframe) {
      use(INK, [...surfaceDefines, "PAGE_WIREFRAME"], { ...place, pageInk: [0.75, 0.85, 1] });
      drawEdges(gl, buffers);
    }
    if (drawing.arrows) {
      const length = drawing.mesh === null ? (0.7 * drawing.grid.length) / drawing.arrowsPerRow : 2;
      use(INK, [...defines, "PAGE_ARROWS"], { pageInk: [1, 0.6, 0], pageArrowLength: [length] });
      gl.drawArraysInstanced(gl.LINES, 0, 6, bindArrows(gpu, drawing).mesh.points.length);
    }
  }
}

/** `area` is measured from the bottom left. @type {(gpu: Gpu, drawing: Drawing, area: Area, legend: Legend | null, balls: Ball[]) => void} */
export function drawPane(gpu, drawing, area, legend, balls) {
  const { gl } = gpu;
  const { sea } = drawing;
  const textures = texturesOf(gpu, drawing);
  const frustum = new Frustum(drawing, area.width / area.height);
  /** @type {Values} */
  const shared = { ...frustum.uniforms(), viewport: [area.x, area.y, 1 / area.width, 1 / area.height] };
  if (legend) {
    const palette = legend.palette.flatMap((color) => [...color, 1]);
    Object.assign(shared, { pageView: [legend.number], palette, scale: legend.scale, foldColor: page.colors.fold });
  }
  clearArea(gl, area, drawing.background);

  if (sea?.hasBed) {
    useBuiltIn(gpu, ["player/glsl/bed.vert", "player/glsl/bed.frag"], drawing, {
      ...shared,
      pageBefore: translation(lift(xz(frustum.eye))),
    });
    drawTriangles(
      gl,
      bindMesh(gpu, "bed", () => disc(0.8, sea.tiles?.range ?? 2 * drawing.grid.length)),
    );
  }
  drawWater(gpu, drawing, shared, textures);
  for (const { center, size, isSeeThrough } of balls) {
    const values = { ...shared, ball: [...center, size / 2], isSeeThrough: [Number(isSeeThrough)] };
    useBuiltIn(gpu, ["player/glsl/buoy.vert", "player/glsl/buoy.frag"], drawing, values);
    drawTriangles(
      gl,
      bindMesh(gpu, "ball", () => plane(24, 1)),
    );
  }
  if (sea?.hasSky) {
    useBuiltIn(gpu, ["shared/screen.vert", "sea/sky.frag"], drawing, { screenToRay: frustum.screenToRay }, textures);
    coverViewport(gl);
  }
  if (drawing.showsRipples && textures.rippleMap) {
    const side = Math.round(area.height / 4);
    clearArea(
      gl,
      { x: area.x + area.width - side, y: area.y + area.height - side, width: side, height: side },
      [0, 0, 0],
    );
    useBuiltIn(gpu, ["shared/screen.vert", "player/glsl/ripple_inset.frag"], drawing, {}, textures);
    coverViewport(gl);
  }
}

/**
 * Throws unless the two shaders compile and their loops end. An endless loop would freeze the page, so a copy that
 * counts its rounds runs first, on a few vertices and pixels.
 * @type {(gpu: Gpu, drawing: Drawing) => void}
 */
export function tryShaders(gpu, drawing) {
  const { gl } = gpu;
  const [vertex, fragment] = drawing.shaders;
  const hasLoop = (/** @type {Source} */ file) => /\b(for|while)\s*\(/.test(file.text);
  compileAlone(gpu, vertex, true);
  compileAlone(gpu, fragment, false);
  if (hasLoop(vertex)) new Probe(vertex, drawing, drawing.normals).run(plane(4, drawing.grid.length).points);

  // This draw also shows whether the two shaders fit together.
  const sea = drawing.sea && { ...drawing.sea, tiles: null };
  /** @type {Drawing} */
  const small = {
    ...drawing,
    sea,
    grid: { ...drawing.grid, vertices: 4 },
    view: "lit",
    wireframe: false,
    arrows: false,
  };
  const SIDE = 8;
  clearArea(gl, { x: 0, y: 0, width: SIDE, height: SIDE }, [0, 0, 0]);
  const options = hasLoop(fragment) ? { countsLoops: true, defines: ["PAGE_SHOWS_ENDLESS"] } : {};
  drawWater(
    gpu,
    hasLoop(fragment) ? small : { ...small, sea: drawing.sea },
    new Frustum(small, 1).uniforms(),
    {},
    options,
  );
  if (!hasLoop(fragment)) return;

  const pixels = new Uint8Array(4 * SIDE * SIDE);
  gl.readPixels(0, 0, SIDE, SIDE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  for (let red = 0; red < pixels.length; red += 4) {
    const line = pixels[red] + 256 * pixels[red + 1];
    if (line > 0) throw endlessLoop(fragment, line);
  }
}
