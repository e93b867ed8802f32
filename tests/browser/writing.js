// Does the live course's exercises. tests/program/pages.rs runs this as `node writing.js "" FOLDER`.
import assert from "node:assert/strict";
import { existsSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { withPage } from "./browser.js";
import { Lesson, folder, pressUndo, storeReleasedWork, until } from "./lesson.js";

/** @typedef {import("./browser.js").Page} Page */

/** @type {[string, string, RegExp][]} Slips in the starter of exercise 1: what is replaced, by what, and the whole message. */
const SLIPS = [
  ["pos.y += 0.0;", "pos.y += 0.0", /^sine.vert:44: This line needs a ; at its end.$/],
  ["w = 0.0", "w = 2 * PI / L[i]", /^sine.vert:41: .* write 2.0 for 2.$/],
  ["w = 0.0", "w = pow(PI, 2)", /^sine.vert:41: .* write 2.0 for the 2 that pow gets.$/],
  ["w = 0.0", "w = PI^2.0", /^sine.vert:41: In GLSL \^ is not a power/],
  ["w = 0.0", "w = 2.0 * π", /^sine.vert:41: .* character π, so write PI.$/],
  ["w = 0.0", "w = 1.0 − PI", /^sine.vert:41: .* so write -.$/],
  ["w = 0.0", "w = 2.0 PI", /^sine.vert:41: Something is missing between 2.0 and PI/],
  ["w = 0.0", "w = 2.0 * PI / L", /^sine.vert:41: An array needs an index/],
  ["w = 0.0", "w = ln(2.0)", /^sine.vert:41: There is no function called ln/],
  ["w = 0.0", "w = D", /^sine.vert:41: The two sides of = have different types/],
  ["phi = 0.0", "phi = (S[i] * w", /^sine.vert:42: A \( on this line is never closed.$/],
  ["theta = 0.0", "theta = t", /^sine.vert:43: t is not declared/],
  ["pos.y += 0.0", "aPos.y += 1.0", /^sine.vert:44: An attribute, a uniform or a constant cannot be changed/],
  ["pos.y += 0.0;", "/* pos.y", /^sine.vert:44: The comment that starts with/],
  ["or more.\n    }", "or more.\n", /^sine.vert:34: The { on this line is never closed.$/],
];

/** @type {(page: Page) => Promise<void>} */
async function assertErrorsAreTrue(page) {
  const lesson = await Lesson.at(page, "#exercise-1");
  const starter = await lesson.text();
  assert.match(
    await lesson.press("Check"),
    /^sine-height: failedNot started. In sine.vert, write the lines under the comment EXERCISE 1.$/,
  );
  for (const [from, to, message] of SLIPS) {
    assert(starter.includes(from), from);
    await lesson.type("sine.vert", starter.replace(from, to));
    assert.match(await lesson.press("Check"), message);
    assert.equal((await lesson.place.$$(".line.error")).length, 1);
  }
  await lesson.type("sine.vert", "");
  assert.match(await lesson.press("Check"), /^sine.vert: The file is empty/);
  await lesson.type(
    "sine.vert",
    starter.replace("uniform float k;", "uniform float k, time;").replace("theta = 0.0", "theta = time"),
  );
  assert.match(await lesson.press("Check"), /does not fill the uniform time, so it is 0. The time is called iTime/);
  await lesson.type("sine.vert", starter);
}

/** @type {(page: Page) => Promise<void>} */
async function assertEditorKeysWork(page) {
  const lesson = await Lesson.at(page, "#exercise-1");
  const starter = await lesson.text();
  await lesson.place.$eval("textarea", (area) => {
    area.focus();
    area.selectionStart = area.selectionEnd = area.value.indexOf("pos.y += 0.0;") + "pos.y += 0.0;".length;
  });
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  await page.keyboard.type("pos.y += 1.0;");
  assert(await lesson.text().then((text) => text.includes("pos.y += 0.0;\n            pos.y += 1.0;")));
  await page.keyboard.down("Control");
  await page.keyboard.press("Enter");
  await page.keyboard.up("Control");
  assert.match(await lesson.status(), /there is no wave: every vertex is at height 1 m/);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement?.textContent), "Check");

  const own = await lesson.picture();
  await lesson.press("Expected");
  assert.notEqual(await lesson.picture(), own);
  await lesson.type("sine.vert", starter);
}

/** @type {(page: Page) => Promise<void>} */
async function assertResetIsForOneExercise(page) {
  const first = await Lesson.at(page, "#exercise-1");
  const second = await Lesson.at(page, "#exercise-2");
  const third = await Lesson.at(page, "#exercise-3");
  const afterFirst = (await first.text()).replace("pos.y += 0.0;", "pos.y += a;");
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

/** @type {(page: Page) => Promise<void>} */
async function solveAll(page) {
  const names = await page.$$eval("section:has(button.main):not(#your-own)", (lessons) => lessons.map(({ id }) => id));
  assert.equal(names.length, 21);
  for (const name of names) {
    const lesson = await Lesson.at(page, `#${name}`);
    const file = await lesson.words(".editor label");
    const path = ["lessons", "examples", ""].map((place) => join(folder, "solutions", place, file)).find(existsSync);
    await lesson.type(file, readFileSync(path ?? file, "utf8"));
    assert.match(await lesson.press("Check"), /^([\w-]+: passed)+$/, name);
  }
  assert.equal(await page.$eval("header .count", (count) => count.textContent), "21 of 22 done");
}

/** @type {(page: Page) => Promise<void>} */
async function assertOwnNormalIsChecked(page) {
  const lesson = await Lesson.at(page, "#your-own");
  const starter = await lesson.text();
  const differences = `vec3 B = normalize(cross(vec3(0.3, 0.5, 0.81), aNormal)), T = cross(B, aNormal);
    float curved = float(abs(length(aPos) - 10.0) < 0.01 && dot(normalize(aPos), aNormal) > 0.999) / 10.0;
    vec3 n = cross(moved(aPos + 0.01 * T, aNormal + 0.01 * curved * T) - pos, moved(aPos + 0.01 * B, aNormal + 0.01 * curved * B) - pos);`;
  for (const shape of ["plane", "sphere", "cube"]) {
    await lesson.press(shape);
    await lesson.type("my-shape.vert", starter);
    assert.match(await lesson.press("Check"), /normal: failed.*stays as it was at rest/, shape);
    await lesson.picture();
    assert.match(await lesson.words(".legend"), /degrees from the exact normal/);
    await lesson.type(
      "my-shape.vert",
      starter
        .replace("vec3 n = aNormal;", differences)
        .replace("vec3 moved", "uniform float wobble = 2.0; // 1..5\nvec3 moved"),
    );
    assert.match(await lesson.press("Check"), /^normal: passed/, shape);
  }
  await lesson.slide("wobble", 1);
  assert.match(await lesson.words(".sliders"), /wobble5/);
}

/** @type {(page: Page) => Promise<void>} */
async function write(page) {
  const released = await storeReleasedWork(page);
  await page.reload();
  const FILES = { "exercise-1": "sine.vert", "exercise-4": "gerstner.vert", "exercise-6": "shading.frag" };
  for (const [name, file] of Object.entries(FILES))
    assert.equal(await (await Lesson.at(page, `#${name}`)).text(), released(`work/${file}`));
  await page.$eval("#orbits .workbench details", (details) => (details.open = true));
  await page.waitForSelector("#orbits textarea");
  assert.equal(await (await Lesson.at(page, "#orbits")).text(), released("orbits/gerstner.vert"));
  await page.evaluate(() => localStorage.clear());
  await page.reload();

  await assertErrorsAreTrue(page);
  await assertEditorKeysWork(page);
  await assertResetIsForOneExercise(page);
  await solveAll(page);
  await assertOwnNormalIsChecked(page);

  const water = await Lesson.at(page, "#your-water");
  await water.slide("amplitude A1", 0.2);
  const saved = join(folder, "saved.html");
  renameSync(await water.download("Save as a page", "my-water.html"), saved);
  const sliders = await water.words(".controls > .sliders");

  // All the work goes to a browser that has none.
  const archive = await (await Lesson.at(page, "section.opening")).download("Download all my work", "my-work.zip");
  const text = await (await Lesson.at(page, "#banner")).text();
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  const banner = await Lesson.at(page, "#banner");
  assert.notEqual(await banner.text(), text);
  await (await page.$("input[type=file]"))?.uploadFile(archive);
  await until(async () => (await banner.text()) === text);
  assert.equal(await page.$eval("header .count", (count) => count.textContent), "22 of 22 done");

  await page.goto(pathToFileURL(saved).href);
  const friends = await Lesson.at(page, "section");
  await friends.assertHasWater("the saved page");
  assert.equal(await friends.words(".controls > .sliders"), sliders);
}

await withPage(join(folder, "index.html"), write, { isStill: true });
