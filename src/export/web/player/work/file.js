// A shader's file as the reader has edited it, with its history for undo.
import { page } from "player/data.js";
import { WorkStore, noWork } from "player/work/storage.js";

export const WORK = "work";
/** Milliseconds. Keys that are pressed closer together than this are undone together. */
const TYPING_GAP = 1000;
const MOST_UNDO_STEPS = 200;
/** The browser's store is small, so fewer steps outlast a reload. */
const SAVED_UNDO_STEPS = 10;

export class ShaderFile {
  /** @type {ShaderFile | null} Ctrl+Z acts on this one when no editor has the focus. */
  static lastChanged = null;

  /** @type {string[]} */
  #redo = [];
  #lastKeyTime = -Infinity;
  /** False if the browser does not let the page keep it. */
  isKept = true;
  /** @type {(() => void)[]} */
  listeners = [];

  /**
   * @param {{ name: string, text: string }} original
   * @param {string} owner
   */
  constructor({ name, text }, owner) {
    this.name = name;
    this.original = text;
    this.owner = owner;
    this.store = new WorkStore(owner, name, text);
    this.work = this.#load();
    // The page may be open in another tab too.
    addEventListener("storage", (event) => {
      if (event.key !== this.store.key) return;
      this.work = this.#load();
      this.#tellListeners();
    });
  }

  get text() {
    return this.work.text ?? this.original;
  }

  /** @param {string} text */
  change(text, isOneKey = false) {
    if (text === this.text) return;
    const now = performance.now();
    if (!isOneKey || now - this.#lastKeyTime > TYPING_GAP) {
      this.work.undo = [...this.work.undo, this.text].slice(-MOST_UNDO_STEPS);
    }
    this.#redo = [];
    this.#setText(text);
    if (isOneKey) this.#lastKeyTime = now;
  }

  undo() {
    const text = this.work.undo.pop();
    if (text === undefined) return;
    this.#redo.push(this.text);
    this.#setText(text);
  }

  redo() {
    const text = this.#redo.pop();
    if (text === undefined) return;
    this.work.undo.push(this.text);
    this.#setText(text);
  }

  /** Work that the reader may have done on this file in another version of the page. */
  earlierTexts() {
    return this.isKept && this.work.text === null ? this.store.otherTexts() : [];
  }

  #load() {
    try {
      return this.store.load();
    } catch {
      this.isKept = false;
      return noWork();
    }
  }

  /** @param {string} text */
  #setText(text) {
    this.work.text = text === this.original ? null : text;
    this.#lastKeyTime = -Infinity;
    ShaderFile.lastChanged = this;
    try {
      this.store.save({ ...this.work, undo: this.work.undo.slice(-SAVED_UNDO_STEPS) });
    } catch {
      this.isKept = false;
    }
    this.#tellListeners();
  }

  #tellListeners() {
    for (const listener of this.listeners) listener();
  }
}

/** @type {Map<string, ShaderFile>} All that the page has, each by its owner and its index. */
export const openFiles = new Map();

/**
 * A file of work is shared by all lessons. Each lesson has its own copy of any other file.
 * @type {(index: number, lesson: string) => ShaderFile}
 */
export function openFile(index, lesson) {
  const owner = page.files[index].isWork ? WORK : lesson;
  const file = openFiles.get(`${owner} ${index}`) ?? new ShaderFile(page.files[index], owner);
  openFiles.set(`${owner} ${index}`, file);
  return file;
}

/**
 * The browser's own undo knows nothing of Reset, or of an editor that has been closed. So the page has its own.
 * @param {KeyboardEvent} event
 * @param {ShaderFile | null} file
 */
export function handleUndoKey(event, file) {
  const key = event.key.toLowerCase();
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey && ["z", "y"].includes(key);
  if (!isShortcut || !file || event.defaultPrevented) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) file.redo();
  else file.undo();
}
