// Uses an exported page or a homework as a student would. tests/program/pages.rs runs this as `node pages.js TEST FOLDER`.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { withPage } from "./browser.js";
import { Lesson, folder, test, until } from "./lesson.js";

/** @typedef {import("./browser.js").Page} Page */

/**
 * Reads back all vertices of the next plane that the page draws, with the time at which it drew them.
 * @param {Page} page
 */
function nextDrawnVertices(page) {
  return page.evaluate(
    () =>
      new Promise((done) => {
        const { prototype } = WebGL2RenderingContext;
        const draw = prototype.drawElements;
        prototype.drawElements = function (mode, count) {
          // The page tries new shaders on a small plane first.
          if (count !== 6 * 149 * 149) return;
          prototype.drawElements = draw;
          const [gl, outputs] = [this, new Float32Array(22500 * 11)];
          gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, gl.createBuffer());
          gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, outputs.byteLength, gl.STREAM_COPY);
          gl.beginTransformFeedback(gl.POINTS);
          gl.drawArrays(gl.POINTS, 0, 22500);
          gl.endTransformFeedback();
          gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, outputs);
          const program = gl.getParameter(gl.CURRENT_PROGRAM);
          done({
            time: gl.getUniform(program, /** @type {WebGLUniformLocation} */ (gl.getUniformLocation(program, "iTime"))),
            outputs: [...outputs],
          });
        };
      }),
  );
}

/** @type {Record<string, (page: Page) => Promise<void>>} */
const TESTS = {
  async exported(page) {
    let lesson = await Lesson.at(page, "section");
    await page.keyboard.press("Space");
    for (const [key, mode] of /** @type {const} */ ([
      ["Digit2", "sine"],
      ["Digit3", "gerstner"],
    ])) {
      await page.keyboard.press(key);
      writeFileSync(join(folder, `${mode}.json`), JSON.stringify(await nextDrawnVertices(page)));
    }
    await page.keyboard.press("Space");
    const pictures = [await lesson.picture()];
    assert.equal(await lesson.picture(), pictures[0], "it moves while it is paused");
    const actions = [
      () => lesson.press("W wireframe"),
      () => page.keyboard.press("o"),
      () => page.keyboard.press("e"),
      () => lesson.slide("amplitude A1", 0.9),
      async () => (
        await page.mouse.move(900, 200),
        await page.mouse.down(),
        await page.mouse.move(960, 220),
        page.mouse.up()
      ),
      async () => (
        await page.touchscreen.touchStart(900, 200),
        await page.touchscreen.touchMove(800, 200),
        page.touchscreen.touchEnd()
      ),
    ];
    for (const action of actions) {
      await action();
      await until(async () => !pictures.includes(await lesson.picture()));
      pictures.push(await lesson.picture());
    }

    // A broken edit keeps the last good picture.
    const text = await lesson.text();
    await lesson.type("gerstner.vert", text.replace("i++", ""));
    await until(async () => /gerstner.vert:33: This loop was still running/.test(await lesson.status()));
    assert.equal(await lesson.picture(), pictures.at(-1));
    const edited = text.replace("a * sin(theta);", "2.0 * a * sin(theta);");
    await lesson.type("gerstner.vert", edited);
    await until(async () => (await lesson.picture()) !== pictures.at(-1) && (await lesson.status()) === "");

    // The work outlasts a lost context and a reload.
    const before = await lesson.picture();
    await page.evaluate(() => {
      const { prototype } = WebGL2RenderingContext;
      const clear = prototype.clear;
      prototype.clear = function () {
        prototype.clear = clear;
        this.getExtension("WEBGL_lose_context")?.loseContext();
      };
      dispatchEvent(new Event("resize"));
    });
    await lesson.picture();
    await until(async () => (await lesson.picture()) === before);
    await page.reload();
    lesson = await Lesson.at(page, "section");
    assert.equal(await lesson.text(), edited);
    await lesson.press("Reset");
    assert.equal(await lesson.text(), text);
  },

  async other_exports(page) {
    const lesson = await Lesson.at(page, "section");
    const before = await lesson.picture();
    await page.mouse.click(1000, 300);
    await until(async () => (await lesson.picture()) !== before);
    for (const name of ["displace", "inputs"]) {
      await page.goto(pathToFileURL(join(folder, name, "index.html")).href);
      await (await Lesson.at(page, "section")).assertHasWater(name);
    }
  },

  async homework(page) {
    const wave = await Lesson.at(page, '[id="wave.vert"]');
    const light = await Lesson.at(page, '[id="light.frag"]');
    const waveStarter = await wave.text();
    const lightStarter = await light.text();
    /** @type {(starter: string, code: string) => string} */
    const answer = (starter, code) => starter.replace("// Your code goes here.", code);

    // A slip in one task does not stop the other from being checked.
    await wave.download("Download", "wave.vert", "cy");
    await wave.type("wave.vert", answer(waveStarter, "h = ;"));
    assert.match(await light.press("Check"), /light-color: failed.*Not started/s);
    await light.type("light.frag", answer(lightStarter, "light = 0.3;"));
    assert.match(await light.press("Check"), /light-color: failed.*expected colour/s);
    await light.type("light.frag", answer(lightStarter, "light = vNormal.y / length(vNormal);"));
    assert.equal(await light.press("Check"), "light-color: passed");
    await light.download("Download", "light.frag");

    await wave.type("wave.vert", answer(waveStarter, "h = 0.7 * bend(theta); slope = 0.7 * cos(theta);"));
    assert.match(await wave.press("Check"), /wave-position: failed.*does not use: size.*simplest case.*height, m/s);
    await wave.type("wave.vert", answer(waveStarter, "h = bend(theta) * size; slope = cos(theta) * size;"));
    assert.match(await wave.press("Check"), /^wave-position: passedwave-normal: passed$/);
    await wave.download("Download", "wave.vert");
    await wave.press("Expected");
    assert(await wave.place.$("img.expected-picture:not([hidden])"));
  },
};

await withPage(join(folder, "index.html"), TESTS[test], { isStill: true });
