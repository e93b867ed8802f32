// Uses a page as a student would. tests/program/pages.rs runs this as `node pages.js TEST FOLDER`.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withPage } from "./chromium.js";
import { Player, folder, holdStill, pressUndo, storeReleasedWork, test, until } from "./player.js";

/** @typedef {import("./chromium.js").Page} Page */

const read = (/** @type {string} */ name) => readFileSync(join(folder, name), "utf8");

/**
 * Reads back all vertices of the next plane that the page draws, with the time at which it drew them.
 * @param {Page} page
 */
function nextDrawnVertices(page) {
  return page.evaluate(() => new Promise((done) => {
    const { prototype } = WebGL2RenderingContext;
    const draw = prototype.drawElements;
    prototype.drawElements = function () {
      prototype.drawElements = draw;
      const [gl, outputs] = [this, new Float32Array(22500 * 11)];
      gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, gl.createBuffer());
      gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, outputs.byteLength, gl.STREAM_COPY);
      gl.beginTransformFeedback(gl.POINTS);
      gl.drawArrays(gl.POINTS, 0, 22500);
      gl.endTransformFeedback();
      gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, outputs);
      const program = gl.getParameter(gl.CURRENT_PROGRAM);
      done({ time: gl.getUniform(program, /** @type {WebGLUniformLocation} */ (gl.getUniformLocation(program, "iTime"))), outputs: [...outputs] });
    };
  }));
}

/**
 * A slider acts even where each pane has its own value, and the figures then say that they are old.
 * @param {Player} player
 */
async function assertSliderActs(player) {
  const before = await player.picture();
  await player.place.$eval("input", (input) => ((input.value = input.max), input.dispatchEvent(new Event("input"))));
  await until(async () => (await player.picture()) !== before);
  assert.match(await player.place.$eval(".labels", (labels) => labels.textContent ?? ""), /at first: /);
}

/**
 * @param {Page} page
 * @param {Player[]} players Those of exercises 1 to 3.
 */
async function assertResetIsForOneExercise(page, [first, second, third]) {
  const start = await first.text();
  const afterFirst = start.replace("pos.y += 0.0;", "pos.y += a;");
  const afterSecond = afterFirst.replace("slope += vec2(0.0);", "slope += D;");
  const afterThird = afterSecond.replace("pos.y += a;", "pos.y += a * k;");
  await first.type("sine.vert", afterFirst);
  await second.type("sine.vert", afterSecond);
  await third.type("sine.vert", afterThird);

  await third.press("1 flat");
  await third.press("Reset");
  assert.equal(await first.text(), afterSecond);
  await first.press("Reset");
  assert.equal(await first.text(), afterSecond.replace("pos.y += a;", "pos.y += 0.0;"));
  await first.press("Undo");
  assert.equal(await first.text(), afterSecond);
  await third.press("2 sine");
  await pressUndo(page);
  assert.equal(await first.text(), afterThird);
}

/** @type {Record<string, (page: Page) => Promise<void>>} */
const TESTS = {
  async exported(page) {
    let player = await Player.at(page, 0);
    await page.focus("canvas");
    for (const [key, mode] of /** @type {const} */ ([["Digit2", "sine"], ["Digit3", "gerstner"]])) {
      await page.keyboard.press(key);
      writeFileSync(join(folder, `${mode}.json`), JSON.stringify(await nextDrawnVertices(page)));
    }
    await page.keyboard.press("Space");
    const pictures = [await player.picture()];
    assert.equal(await player.picture(), pictures[0], "it moves while it is paused");
    const actions = [
      () => player.press("Wireframe"),
      () => player.press("Normals"),
      () => page.$eval("input[type=range]", (input) => ((input.valueAsNumber = 2), input.dispatchEvent(new Event("input")))),
      async () => (await page.mouse.move(400, 200), await page.mouse.down(), await page.mouse.move(460, 220), page.mouse.up()),
      async () => (await page.touchscreen.touchStart(400, 200), await page.touchscreen.touchMove(300, 200), page.touchscreen.touchEnd()),
    ];
    for (const action of actions) {
      await action();
      await player.picture();
      await until(async () => !pictures.includes(await player.picture()));
      pictures.push(await player.picture());
    }

    // A broken edit keeps the last good picture, and its error has the true line.
    const text = await page.$eval("textarea", (area) => area.value);
    const broken = [
      ["float(waveNum)", "waveNum", /gerstner.vert:41: .*float\(waveNum\) for waveNum/s],
      ["i++", "", /gerstner.vert:33: this loop was still running/],
      ["vec3 pos = aPos;", "vec3 pos = aPos", /gerstner.vert:31: .*missing ;/s],
    ];
    for (const [from, to, message] of /** @type {[string, string, RegExp][]} */ (broken)) {
      await player.type("gerstner.vert", text.replace(from, to));
      await until(async () => message.test(await player.status()));
      assert.equal(await player.picture(), pictures.at(-1));
    }
    const edited = text.replace("a * sin(theta);", "2.0 * a * sin(theta);");
    await player.type("gerstner.vert", edited);
    await until(async () => (await player.picture()) !== pictures.at(-1) && (await player.status()) === "");

    // The work outlasts a lost context and a reload.
    const before = await player.picture();
    await page.evaluate(() => {
      const { prototype } = WebGL2RenderingContext;
      const clear = prototype.clear;
      prototype.clear = function () {
        prototype.clear = clear;
        this.getExtension("WEBGL_lose_context")?.loseContext();
      };
      dispatchEvent(new Event("resize"));
    });
    await player.picture();
    await until(async () => (await player.picture()) === before);
    await page.reload();
    player = await Player.at(page, 0);
    assert.equal(await page.$eval("textarea", (area) => area.value), edited);
    await player.press("Reset");
    assert.equal(await page.$eval("textarea", (area) => area.value), text);
  },

  async course(page) {
    const released = await storeReleasedWork(page);
    await holdStill(page);
    const data = JSON.parse(await page.$eval("#data", (data) => data.textContent ?? ""));
    /** @type {{ exercise: { file: number, steps: string[] } | null, name: string }[]} */
    const waters = data.waters;
    /** @type {Record<string, Player[]>} The exercises of each file, in order. */
    const exercises = {};
    for (const [index, { exercise, name }] of waters.entries()) {
      const player = await Player.at(page, index);
      await until(async () => (await player.picture()).length > 6000 || (await player.status()) !== "");
      assert.equal(await player.status(), "", name);
      if (name === "exponent" || name === "plane") await assertSliderActs(player);
      if (!exercise) continue;
      assert.match(await player.press("Check"), /failed/, name);
      assert.equal((await player.place.$$("textarea")).length, 1, `${name} shows another file`);
      (exercises[data.files[exercise.file].name] ??= []).push(player);
    }
    assert.equal(await page.$$eval("details.reveal[open]", (open) => open.length), 0);
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));

    for (const [file, players] of Object.entries(exercises)) assert.equal(await players[0].text(), released(`work/${file}`));
    assert(await page.$$eval("textarea", (areas, text) => areas.some((area) => area.value === text), released("orbits/gerstner.vert")));
    await assertResetIsForOneExercise(page, exercises["sine.vert"]);

    /** @type {{ file: string, text: string, mistakes: string[] }[]} The right answers come last. */
    const answers = JSON.parse(read("answers.json"));
    for (const { file, text, mistakes } of answers) {
      await exercises[file][0].type(file, text);
      let failures = "";
      for (const player of exercises[file]) {
        // A vertex shader's steps build on each other, so the first failure must name the mistake.
        if (failures && file.endsWith(".vert")) break;
        const status = await player.press("Check");
        assert.match(status, /: (passed|failed)/, text);
        failures += /failed.*/s.exec(status)?.[0] ?? "";
      }
      for (const words of mistakes) assert(failures.includes(words), `${words} in ${file}: ${failures}`);
      if (mistakes.length > 0) continue;
      assert.equal(failures, "", file);
      await exercises[file][0].download(file);
    }
  },

  async homework(page) {
    await holdStill(page);
    const [player, colors] = [await Player.at(page, 0), await Player.at(page, 1)];
    const starters = await page.$$eval("textarea", (areas) => areas.map((area) => area.value));
    /** @type {(word: string, code: string) => string} The starter that has this word, filled in. */
    const answer = (word, code) => starters.find((text) => text.includes(word))?.replace("// Your code goes here.", code) ?? "";

    await player.download("wave.vert", "cy");
    assert.match(await player.press("Check"), /wave-position: failed.*simplest case.*Your curve/s);
    await player.type("wave.vert", answer("bend", "h = 0.7 * bend(theta); slope = 0.7 * cos(theta);"));
    assert.match(await player.press("Check"), /wave-position: failed/);
    await player.type("wave.vert", answer("bend", "h = bend(theta) * size; slope = cos(theta) * size;"));
    assert.match(await player.press("Check"), /^wave-position: passedwave-normal: passed$/);
    await player.download("wave.vert");

    assert.match(await colors.press("Check"), /light-color: failed.*expected colour/s);
    await colors.type("light.frag", answer("light = 0.5", "light = vNormal.y / length(vNormal);"));
    assert.equal(await colors.press("Check"), "light-color: passed");
    await colors.download("light.frag");
  },
};

await withPage(join(folder, "index.html"), TESTS[test]);
