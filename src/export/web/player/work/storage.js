// Keeps the reader's work in the browser. All local pages share one store, so each key names its page.
import { page } from "player/data.js";

/**
 * @typedef {object} SavedWork
 * @property {string | null} text Null while the file is as the page gives it.
 * @property {string[]} undo Earlier texts. The latest is last.
 * @property {Record<string, string>} beforeStep For each step: the text before the first edit in its exercise.
 * @property {string} address Where the page was.
 */

const PREFIX = "gems-water-work/";
/** The first pages stored only the text, under `gems-water/OWNER/NAME/HASH`. The hash was of the starter file. */
const FIRST_PREFIX = "gems-water/";
const TAKEN_PREFIX = "gems-water-taken/";

/** The place where one file of this page is kept. Its methods throw if the browser does not allow a store. */
export class WorkStore {
  /**
   * @param {string} owner It tells apart the copies that different lessons have of one file.
   * @param {string} name
   * @param {string} starter
   */
  constructor(owner, name, starter) {
    this.path = `${owner}/${name}`;
    this.key = `${PREFIX}${page.id ?? location.pathname}/${this.path}`;
    // Those pages had this cast in the built-in Gerstner shader.
    const withCast = starter.replace("A[i] * waveNum", "A[i] * float(waveNum)");
    this.firstKey = `${FIRST_PREFIX}${this.path}/${hashOf(withCast)}`;
  }

  /** @returns {SavedWork} */
  load() {
    const saved = localStorage.getItem(this.key);
    if (saved !== null) return JSON.parse(saved);

    // Work in the first format does not say which page it is from. The first page that fits it takes it over.
    const isTaken = localStorage.getItem(TAKEN_PREFIX + this.firstKey) !== null;
    const work = noWork();
    work.text = isTaken ? null : localStorage.getItem(this.firstKey);
    if (work.text !== null) {
      this.save(work);
      localStorage.setItem(TAKEN_PREFIX + this.firstKey, this.key);
    }
    return work;
  }

  /** @param {SavedWork} work */
  save(work) {
    localStorage.setItem(this.key, JSON.stringify({ ...work, address: location.pathname }));
  }

  /** Texts of a file with this name that may be from an earlier version of this page, or from another homework. */
  otherTexts() {
    const texts = [];
    for (const [key, value] of Object.entries(localStorage)) {
      if (key.startsWith(`${FIRST_PREFIX}${this.path}/`)) {
        if (localStorage.getItem(TAKEN_PREFIX + key) !== this.key) texts.push(String(value));
      } else if (key !== this.key && key.startsWith(PREFIX) && key.endsWith(`/${this.path}`)) {
        /** @type {SavedWork} */
        const work = JSON.parse(value);
        if (work.text !== null && work.address === location.pathname) texts.push(work.text);
      }
    }
    return [...new Set(texts)];
  }
}

/** @returns {SavedWork} */
export function noWork() {
  return { text: null, undo: [], beforeStep: {}, address: location.pathname };
}

/** @param {string} text */
function hashOf(text) {
  let hash = 0;
  for (const character of text) {
    hash = (Math.imul(hash, 31) + character.charCodeAt(0)) | 0;
  }
  return hash;
}

/** One small value of this page, such as the reader's place. Null if there is none, or no store. @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`gems-water-${name}/${page.id ?? location.pathname}`);
  } catch {
    return null;
  }
}

/** @type {(name: string, value: string) => void} */
export function remember(name, value) {
  try {
    localStorage.setItem(`gems-water-${name}/${page.id ?? location.pathname}`, value);
  } catch {
    // The editor tells the reader when nothing can be kept.
  }
}
