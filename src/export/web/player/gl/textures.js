// The textures that a user's shaders may read: a scene's images, the sky's cube map, and the ripples' slopes.
import { bytesOf, page } from "player/data.js";
import { useBuiltIn } from "player/gl/programs.js";
import { ShaderError } from "player/glsl/errors.js";
import { TAU, fromColumns } from "player/vectors.js";
/** @import { Sea, Surface, Texture } from "player/data.js" */
/** @import { Gpu } from "player/gl/gpu.js" */

/** As in the program. */
const SKY_TEXELS = 512;
const RIPPLE_TEXELS = 256;
/** Each face's s, t and outward axes, as OpenGL lays out a cube map. */
// prettier-ignore
const FACES = [
  fromColumns([0, 0, -1], [0, -1, 0], [1, 0, 0]),
  fromColumns([0, 0, 1], [0, -1, 0], [-1, 0, 0]),
  fromColumns([1, 0, 0], [0, 0, 1], [0, 1, 0]),
  fromColumns([1, 0, 0], [0, 0, -1], [0, -1, 0]),
  fromColumns([1, 0, 0], [0, -1, 0], [0, 0, 1]),
  fromColumns([-1, 0, 0], [0, -1, 0], [0, 0, -1]),
];

/**
 * It may draw into textures, so call it before you choose where to draw.
 * `isForCheck` asks for the full size of the sky, however slow the browser is.
 * @type {(gpu: Gpu, surface: Surface, isForCheck?: boolean) => Record<string, WebGLTexture>}
 */
export function texturesOf(gpu, surface, isForCheck = false) {
  const textures = imagesOf(gpu, surface);
  const { sea } = surface;
  if (sea?.hasSky)
    textures.skyMap = sky(gpu, surface, sea, gpu.isSoftware && !isForCheck ? SKY_TEXELS / 2 : SKY_TEXELS);
  if (sea?.ripples.length) textures.rippleMap = ripples(gpu, surface, sea);
  return textures;
}

/** @type {(gpu: Gpu, surface: Surface) => Record<string, WebGLTexture>} */
export function imagesOf(gpu, surface) {
  /** @type {Record<string, WebGLTexture>} */
  const textures = {};
  for (const [name, texture] of Object.entries(surface.textures)) {
    textures[name] = gpu.textures.get(JSON.stringify(texture), () => uploadImage(gpu, texture));
  }
  return textures;
}

/** @type {(gpu: Gpu, texture: Texture) => WebGLTexture} */
function uploadImage({ gl, hasFloatTargets }, { image, repeats }) {
  const { size, channels, texels } = page.images[image];
  const levels = Float32Array.from(new Uint16Array(bytesOf(texels)), (level) => level / 65535);
  const rgba = [];
  for (let first = 0; first < levels.length; first += channels) {
    // A grey image has one channel for all three colours.
    const next = channels < 3 ? 0 : 1;
    const alpha = channels % 2 === 0 ? levels[first + channels - 1] : 1;
    rgba.push(levels[first], levels[first + next], levels[first + 2 * next], alpha);
  }
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  // Whole floats keep all of a 16-bit height map, but not every phone can blend between them.
  const format = gl.getExtension("OES_texture_float_linear") ? gl.RGBA32F : gl.RGBA16F;
  gl.texImage2D(gl.TEXTURE_2D, 0, format, size[0], size[1], 0, gl.RGBA, gl.FLOAT, new Float32Array(rgba));
  if (hasFloatTargets) gl.generateMipmap(gl.TEXTURE_2D);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, hasFloatTargets ? gl.LINEAR_MIPMAP_LINEAR : gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, repeats[0] ? gl.REPEAT : gl.MIRRORED_REPEAT);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, repeats[1] ? gl.REPEAT : gl.MIRRORED_REPEAT);
  return texture;
}

/** A square texture of half floats with mipmaps, which can be drawn into. @type {(gpu: Gpu, target: number, texels: number) => WebGLTexture} */
function floatTexture({ gl, hasHalfFloatTargets }, target, texels) {
  if (!hasHalfFloatTargets)
    throw new ShaderError("This browser cannot draw into a texture of floats, which the sky and the ripples need.");
  const texture = gl.createTexture();
  gl.bindTexture(target, texture);
  gl.texStorage2D(target, Math.log2(texels) + 1, gl.RGBA16F, texels, texels);
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
  return texture;
}

/** Draws one triangle that covers the viewport, with the program in use. @param {WebGL2RenderingContext} gl */
export function coverViewport(gl) {
  gl.bindVertexArray(null);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
}

/** Runs the program in use for each texel. @type {(gl: WebGL2RenderingContext, target: number, texture: WebGLTexture, texels: number) => void} */
function fill(gl, target, texture, texels) {
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, target, texture, 0);
  gl.viewport(0, 0, texels, texels);
  gl.disable(gl.SCISSOR_TEST);
  coverViewport(gl);
  gl.deleteFramebuffer(framebuffer);
}

/** @type {(gpu: Gpu, surface: Surface, sea: Sea, texels: number) => WebGLTexture} */
function sky(gpu, surface, { values }, texels) {
  const { gl } = gpu;
  return gpu.textures.get(["sky", texels, values.sunDirection, values.clouds, values.deepColor].join(), () => {
    const texture = floatTexture(gpu, gl.TEXTURE_CUBE_MAP, texels);
    for (const [face, faceToWorld] of FACES.entries()) {
      useBuiltIn(gpu, ["shared/screen.vert", "sea/sky_faces.frag"], surface, { faceToWorld });
      fill(gl, gl.TEXTURE_CUBE_MAP_POSITIVE_X + face, texture, texels);
    }
    gl.generateMipmap(gl.TEXTURE_CUBE_MAP);
    return texture;
  });
}

/** @type {(gpu: Gpu, surface: Surface, sea: Sea) => WebGLTexture} */
function ripples(gpu, surface, sea) {
  const { gl } = gpu;
  const texture = gpu.textures.get("ripples", () => floatTexture(gpu, gl.TEXTURE_2D, RIPPLE_TEXELS));
  const waves = [];
  for (const { repeats, phase, rate } of sea.ripples) {
    const angle = (phase + rate * surface.values.iTime[0]) % TAU;
    waves.push(...repeats, angle, angle);
  }
  useBuiltIn(gpu, ["shared/screen.vert", "sea/ripples.frag"], surface, { ripples: waves });
  fill(gl, gl.TEXTURE_2D, texture, RIPPLE_TEXELS);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.generateMipmap(gl.TEXTURE_2D);
  return texture;
}
