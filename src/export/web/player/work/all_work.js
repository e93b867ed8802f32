// Downloads all of a reader's work at once, and opens it again.
import { page } from "player/data.js";
import { button, download, downloadNotice, element } from "player/dom.js";
import { doneLessons, recordVerdict } from "player/progress.js";
import { WORK, openFile, openFiles } from "player/work/file.js";
import { unzip, zip } from "player/work/zip.js";
/** @import { Texts } from "player/work/zip.js" */

/** The edits in lessons that are not exercises go into one file. As shaders, `check` and `mark` would take them for answers. */
const LESSONS_FILE = "lessons.json";

/** @typedef {{ edits: Record<string, string>, done: string[] }} Lessons Each edit is under `LESSON/FILE`. */

function allFiles() {
  for (const { name, modes, panes, revealedPanes } of page.figures) {
    for (const { vertex, fragment } of [...modes, ...panes, ...(revealedPanes ?? [])]) {
      for (const index of [vertex, fragment]) if (index !== null) openFile(index, name);
    }
  }
  return [...openFiles.values()];
}

function allWork() {
  /** @type {Texts} */
  const texts = new Map();
  /** @type {Lessons} */
  const lessons = { edits: {}, done: doneLessons() };
  for (const { owner, name, text } of allFiles().filter((file) => file.text !== file.original)) {
    if (owner === WORK) texts.set(name, text);
    else lessons.edits[`${owner}/${name}`] = text;
  }
  return texts.set(LESSONS_FILE, JSON.stringify(lessons, null, 2));
}

/** Says what it did. Ctrl+Z brings back each text that it replaces. @type {(chosen: File[]) => Promise<string>} */
async function openWork(chosen) {
  /** @type {Texts} */
  const texts = new Map();
  for (const file of chosen) {
    const inside = /\.zip$/i.test(file.name) ? await unzip(await file.arrayBuffer()) : [[file.name, await file.text()]];
    // A browser adds a number to the name of a second download.
    for (const [name, text] of inside) texts.set(name.replace(/ ?\(\d+\)/, ""), text);
  }
  /** @type {Lessons} */
  const lessons = { edits: {}, done: [], ...JSON.parse(texts.get(LESSONS_FILE) ?? "{}") };
  texts.delete(LESSONS_FILE);
  for (const name of lessons.done) recordVerdict(name, true);

  const opened = [];
  const unknown = [];
  for (const [path, text] of [...texts, ...Object.entries(lessons.edits)]) {
    const file = allFiles().find(({ owner, name }) => path === (owner === WORK ? name : `${owner}/${name}`));
    file?.change(String(text).replace(/\r\n?/g, "\n"));
    if (file) opened.push(path);
    else unknown.push(path);
  }
  const done =
    opened.length > 0
      ? `Opened ${opened.join(", ")}. In each editor, Ctrl+Z brings back what was there before.`
      : "Nothing was opened.";
  return unknown.length > 0 ? `${done} This page has no place for ${unknown.join(", ")}.` : done;
}

/** @param {Element} place */
export function addAllWorkButtons(place) {
  const notice = element("p", "faint");
  notice.ariaLive = "polite";
  const chooser = element("input", "");
  chooser.type = "file";
  chooser.multiple = chooser.hidden = true;
  chooser.addEventListener("change", async () => {
    const chosen = [...(chooser.files ?? [])];
    const failure = `${chosen.map(({ name }) => name).join(", ")} cannot be read. Choose a file from "Download all my work", or a shader.`;
    notice.textContent = await openWork(chosen).catch(() => failure);
    chooser.value = "";
  });
  const downloadAll = () => {
    download("my-work.zip", zip(allWork()));
    notice.textContent =
      downloadNotice() ||
      "Open my-work.zip here in another browser. For the desktop program, unpack it as your folder of shaders.";
  };
  place.append(
    element(
      "div",
      "buttons",
      button("Download all my work", downloadAll),
      button("Open my work", () => chooser.click()),
    ),
    chooser,
    notice,
  );
}
