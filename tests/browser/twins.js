// Compares the page's checker and translator with the program's. src/course/tests/page.rs runs this as `node twins.js BROWSER FOLDER`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { withPage } from "./browser.js";

/** @typedef {{ step: string, passed: boolean, sentences: string[] }} Step */
/** @typedef {{ file: string, text: string, isRight: boolean, edits: string[][], says: string, steps: Step[] }} Answer */

const [browser, folder] = process.argv.slice(2);
const read = (/** @type {string} */ name) => JSON.parse(readFileSync(join(folder, name), "utf8"));
const NUMBER = /-?\d+\.?\d*/g;

/** Runs in the page. @type {(name: string, text: string) => Promise<Step[]>} */
async function checkInPage(name, text) {
  const { page } = await import("player/data.js");
  const { mark } = await import("player/check/marker.js");
  const { explanation } = await import("player/check/judge.js");
  const tasks = page.tasks.filter((task) => page.files[task.file].name === name);
  const reports = tasks.flatMap((task) => mark(task, { name, text }));
  return reports.map((report, index) => {
    const { sentences } = explanation(report, reports.slice(0, index), name);
    return { step: report.step, passed: report.passed, sentences };
  });
}

/**
 * The words must be the same, and the numbers nearly. Of two points that are equally wrong, each driver may pick
 * another as its example, so the numbers of an example do not count.
 * @type {(a: string, b: string) => boolean}
 */
function isSameSentence(a, b) {
  const numbersOf = (/** @type {string} */ sentence) =>
    sentence
      .split(/it is \(|the height is|motion is|: at \(|draws a vertex|a vertex moves|at theta/)[0]
      .match(NUMBER)
      ?.map(Number) ?? [];
  const isNear = (/** @type {number} */ number, /** @type {number} */ index) =>
    Math.abs(number - numbersOf(b)[index]) <= 0.003 + 0.01 * Math.abs(number);
  return a.replace(NUMBER, "#") === b.replace(NUMBER, "#") && numbersOf(a).every(isNear);
}

/** @type {(answer: Answer, inPage: Step[]) => string[]} */
function differences({ steps, isRight, says }, inPage) {
  const found = [];
  for (const [index, { step, passed, sentences }] of steps.entries()) {
    const [first = ""] = sentences;
    const [firstInPage = ""] = inPage[index].sentences;
    if (passed !== inPage[index].passed || !isSameSentence(first, firstInPage)) {
      found.push(`${step}\n  check: ${passed} ${first}\n  page:  ${inPage[index].passed} ${firstInPage}`);
    }
  }
  for (const [checker, own] of Object.entries({ check: steps, page: inPage })) {
    const words = own.flatMap(({ sentences }) => sentences).join("\n");
    if (own.every(({ passed }) => passed) !== isRight || !words.includes(says))
      found.push(`${checker} should say ${isRight} "${says}", and says: ${words}`);
  }
  return found;
}

/** @param {import("./browser.js").Page} page */
async function compare(page) {
  for (const { name, text, es } of read("translations.json")) {
    const inPage = await page.evaluate(async (text) => {
      const { ES_HEADER, toEs } = await import("player/glsl/es.js");
      return ES_HEADER + toEs(text);
    }, text);
    assert.equal(inPage.replace(/\s/g, ""), es.replace(/\s/g, ""), name);
  }
  const failures = [];
  for (const answer of /** @type {Answer[]} */ (read("answers.json"))) {
    const inPage = await page.evaluate(checkInPage, answer.file, answer.text);
    failures.push(
      ...differences(answer, inPage).map(
        (words) => `${browser}, ${answer.file} ${JSON.stringify(answer.edits)}: ${words}`,
      ),
    );
  }
  assert(failures.length === 0, failures.join("\n"));
}

await withPage(join(folder, "index.html"), compare, { browser, isStill: true });
