// Runs exported three.js demos: `node three.js FOLDER SECONDS FOLDER SECONDS ...`, where those folders are.
// Each pair writes FOLDER-SECONDS.png. If water.js has its own vertex shader, FOLDER-SECONDS.txt gets a row for some of the
// vertices: the position and the normal as the demo's shader computed them, then heightAt and normalAt under Node.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { withPage } from "./browser.js";

/** Runs in the page, before its own scripts. It stops the page's clock, and watches the water's draw call. */
function instrument() {
  /** @type {FrameRequestCallback} */
  let nextFrame;
  window.requestAnimationFrame = (callback) => ((nextFrame = callback), 0);

  const { linkProgram, drawElements } = WebGL2RenderingContext.prototype;
  const waters = new Set();
  /** @param {WebGLProgram} program */
  WebGL2RenderingContext.prototype.linkProgram = function (program) {
    if (this.getAttachedShaders(program)?.some((shader) => this.getShaderSource(shader)?.includes("WAVE_COUNT"))) {
      this.transformFeedbackVaryings(program, ["vPosition", "vNormal"], this.INTERLEAVED_ATTRIBS);
      waters.add(program);
    }
    linkProgram.call(this, program);
  };

  let captured = new Float32Array();
  /** @type {(this: WebGL2RenderingContext, mode: number, count: number, type: number, offset: number) => void} */
  WebGL2RenderingContext.prototype.drawElements = function (mode, count, type, offset) {
    drawElements.call(this, mode, count, type, offset);
    if (!waters.has(this.getParameter(this.CURRENT_PROGRAM))) return;
    const vertices = (Math.sqrt(count / 6) + 1) ** 2;
    captured = new Float32Array(6 * vertices);
    this.bindBufferBase(this.TRANSFORM_FEEDBACK_BUFFER, 0, this.createBuffer());
    this.bufferData(this.TRANSFORM_FEEDBACK_BUFFER, captured.byteLength, this.STREAM_READ);
    this.enable(this.RASTERIZER_DISCARD);
    this.beginTransformFeedback(this.POINTS);
    this.drawArrays(this.POINTS, 0, vertices);
    this.endTransformFeedback();
    this.disable(this.RASTERIZER_DISCARD);
    this.getBufferSubData(this.TRANSFORM_FEEDBACK_BUFFER, 0, captured);
  };

  /** @param {number} seconds */
  function drawFrame(seconds) {
    nextFrame(seconds * 1000);
    const rows = [];
    const step = 6 * Math.floor(captured.length / 6 / 211);
    for (let at = 0; at < captured.length; at += step) rows.push([...captured.subarray(at, at + 6)]);
    return { rows, picture: document.querySelector("canvas")?.toDataURL() ?? "" };
  }
  Object.assign(window, { drawFrame });
}

/** @param {string} path */
function fileAt(path) {
  const inPackage = /node_modules\/.*/.exec(path);
  return inPackage ? fileURLToPath(new URL(`../${inPackage[0]}`, import.meta.url)) : path;
}

/** @param {import("./browser.js").Page} page */
async function runDemos(page) {
  await page.setViewport({ width: 640, height: 360 });
  await page.evaluateOnNewDocument(instrument);
  for (let i = 2; i < process.argv.length; i += 2) {
    const [folder, seconds] = [process.argv[i], Number(process.argv[i + 1])];
    if (folder !== process.argv[i - 2]) await page.goto(`http://localhost/${folder}/index.html`);
    const { rows, picture } = /** @type {{ rows: number[][], picture: string }} */ (
      await page.evaluate(`drawFrame(${seconds})`)
    );
    writeFileSync(`${folder}-${seconds}.png`, Buffer.from(picture.split(",")[1], "base64"));
    if (rows.length === 0) continue;

    const { heightAt, normalAt } = await import(pathToFileURL(`${folder}/waves.js`).href);
    const lines = rows.map(([x, y, z, ...normal]) => [
      x,
      y,
      z,
      ...normal,
      heightAt(x, z, seconds),
      ...normalAt(x, z, seconds),
    ]);
    writeFileSync(`${folder}-${seconds}.txt`, lines.map((line) => line.join(" ")).join("\n"));

    const isInBounds = await page.evaluate(async (rows) => {
      const { mesh } = (await import(`${location.href}/../water.js`)).createWater();
      const point = mesh.position.clone();
      return rows.every((row) => mesh.geometry.boundingBox.containsPoint(mesh.worldToLocal(point.fromArray(row))));
    }, rows);
    assert.ok(isInBounds, `${folder}: the waves leave the mesh's bounds`);
  }
}

writeFileSync("blank.html", "");
await withPage("blank.html", runDemos, { fileAt });
