// Runs a fragment shader on chosen inputs, and says what is wrong with its colours. Twin: diagnosis/colors.rs.
import { finding, number, say } from "player/check/words.js";
import { page } from "player/data.js";
import { Gpu } from "player/gl/gpu.js";
import { uploadPoints } from "player/gl/meshes.js";
import { useUsersShaders } from "player/gl/programs.js";
import { texturesOf } from "player/gl/textures.js";
import { variablesOf } from "player/glsl/declarations.js";
import { ShaderError } from "player/glsl/errors.js";
import { IDENTITY, stepped } from "player/vectors.js";
/** @import { Outcome } from "player/check/outcome.js" */
/** @import { Finding } from "player/check/words.js" */
/** @import { Source, Trial, Vector } from "player/data.js" */

const SAMPLE = { name: "the page's vertex shader", text: page.shaders["player/glsl/sample.vert"] };
/** One triangle covers a sample's 2 x 2 pixels, since a GPU takes its derivatives within such a square. */
// prettier-ignore
const CORNERS = [[-1, -1], [3, -1], [-1, 3]];

/** Red, green, blue and alpha for each sample. @type {(file: Source, trial: Trial, functions: Record<string, string>) => Vector[]} */
export function sampleColors(file, { surface, colors, surfaceInputs }, functions) {
  const gpu = Gpu.get();
  const { gl } = gpu;
  const samples = colors?.samples ?? [];
  // Bytes would round each colour by half of the tolerance, and hide a NaN.
  if (!gpu.hasHalfFloatTargets)
    throw new ShaderError("This browser cannot measure colours exactly enough to check a fragment shader.");
  const textures = texturesOf(gpu, surface, true);
  const target = gl.createRenderbuffer();
  gl.bindRenderbuffer(gl.RENDERBUFFER, target);
  gl.renderbufferStorage(gl.RENDERBUFFER, gpu.hasFloatTargets ? gl.RGBA32F : gl.RGBA16F, 2 * samples.length, 2);
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, target);
  gl.disable(gl.SCISSOR_TEST);
  // A pixel that the shader discards stays magenta.
  gl.clearBufferfv(gl.COLOR, 0, [1, 0, 1, 1]);

  const pixels = new Float32Array(8 * samples.length);
  try {
    for (const [index, { position, normal, derivatives, rest }] of samples.entries()) {
      const values = {
        pageBefore: IDENTITY,
        pageModel: IDENTITY,
        pageCamera: IDENTITY,
        pageSamplePosition: position,
        pageSampleInputs: [...rest, ...surfaceInputs[index]],
      };
      useUsersShaders(gpu, [SAMPLE, file], surface, { defines: [], countsLoops: true, functions }, values, textures);
      // The middle of the first pixel gets the sample's own position.
      const moved = (/** @type {Vector} */ [x, y]) =>
        stepped(stepped(position, derivatives[0], x + 0.5), derivatives[1], y + 0.5);
      gl.bindVertexArray(gl.createVertexArray());
      const buffer = uploadPoints(
        gl,
        CORNERS.map((uv) => ({ position: moved(uv), uv, normal })),
      );
      gl.viewport(2 * index, 0, 2, 2);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      gl.deleteBuffer(buffer);
    }
    gl.readPixels(0, 0, 2 * samples.length, 1, gl.RGBA, gl.FLOAT, pixels);
  } finally {
    gl.deleteFramebuffer(framebuffer);
    gl.deleteRenderbuffer(target);
  }
  return samples.map((_, index) => [...pixels.slice(8 * index, 8 * index + 4)]);
}

/** `outcome` is the first that fails. A known mistake takes the place of the trial's hint. @type {(outcome: Outcome, hasKnownMistake: boolean) => Finding[]} */
export function colorFindings(outcome, hasKnownMistake) {
  const { hint, surface } = outcome.trial;
  const worst = outcome.worst("color");
  if (!outcome.hasRightAlpha && worst.error <= outcome.tolerance("color")) return [finding("colour", "wrong-alpha")];
  let message =
    hint && (!hasKnownMistake || worst.found.some(Number.isNaN)) ? hint : say("color-off", number(worst.error));
  if (worst.found.every((level) => level === 0) && !hasKnownMistake) message += say("exactly-black");

  const declared = variablesOf(outcome.probe.file.text, "uniform").map(({ name }) => name);
  const unknown = Object.keys(surface.uniforms).filter((name) => !declared.includes(name));
  const findings = unknown.length > 0 ? [finding("runs", "unknown-uniforms", unknown.join(", "))] : [];
  return [...findings, { aspect: "colour", message }];
}
