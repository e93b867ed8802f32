// What the tests do with a page's players. Rust runs each test as `node FILE TEST FOLDER`.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** @typedef {import("./chromium.js").Page} Page */

export const [test, folder] = process.argv.slice(2);

/** One player of a page. */
export class Player {
  /**
   * @param {Page} page
   * @param {number} index
   */
  static async at(page, index) {
    const place = (await page.$$(".player"))[index];
    await place.$eval("canvas", (canvas) => canvas.scrollIntoView());
    return new Player(page, place);
  }

  /**
   * @param {Page} page
   * @param {import("puppeteer-core").ElementHandle<Element>} place
   */
  constructor(page, place) {
    this.page = page;
    this.place = place;
  }

  /** @type {(name: string, text: string) => Promise<void>} */
  type(name, text) {
    return this.place.evaluate((place, name, text) => {
      const area = [...place.querySelectorAll("textarea")].find((area) => area.labels[0].textContent === name);
      Object.assign(area ?? {}, { value: text });
      area?.dispatchEvent(new Event("input"));
    }, name, text);
  }

  /** @param {string} name */
  async press(name) {
    await this.place.$$eval("button", (buttons, name) => buttons.find((button) => button.textContent === name)?.click(), name);
    return this.status();
  }

  /** The text in its first editor. */
  text() {
    return this.place.$eval("textarea", (area) => area.value);
  }

  status() {
    return this.place.$eval("[role=status]", (status) => status.textContent ?? "");
  }

  /** The picture, after two more frames. */
  async picture() {
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    return this.place.$eval("canvas", (canvas) => canvas.toDataURL());
  }

  /** @type {(name: string, student?: string) => Promise<void>} */
  async download(name, student = "ann") {
    const client = await this.page.createCDPSession();
    await client.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath: join(folder, "class", student) });
    await this.press("Download");
    await until(async () => existsSync(join(folder, "class", student, name)));
  }
}

/** @param {() => Promise<boolean>} isDone */
export async function until(isDone) {
  for (let tries = 0; !(await isDone()); tries++) {
    assert(tries < 600, `gave up waiting for ${isDone}`);
    await new Promise((done) => setTimeout(done, 50));
  }
}

/**
 * Asks for less motion, so that a player draws only after a change. Moving water would take the processor from Check.
 * @param {Page} page
 */
export async function holdStill(page) {
  await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
  await page.reload();
}

/** @param {Page} page */
export async function pressUndo(page) {
  await page.keyboard.down("Control");
  await page.keyboard.press("z");
  await page.keyboard.up("Control");
}

/**
 * Fills the browser's store with what the pages of release 557ab42 saved. Returns a way to look up a file's text there.
 * @param {Page} page
 */
export async function storeReleasedWork(page) {
  /** @type {Record<string, string>} */
  const saved = JSON.parse(readFileSync(new URL("../released/557ab42/saved-work.json", import.meta.url), "utf8"));
  await page.evaluate((saved) => Object.assign(localStorage, saved), saved);
  return (/** @type {string} */ path) => Object.entries(saved).find(([key]) => key.startsWith(`gems-water/${path}/`))?.[1];
}
