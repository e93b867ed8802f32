// Shows where the reader is and which exercises are done, and brings the reader back to the same place.
import { page } from "player/data.js";
import { element } from "player/dom.js";
import { recall, remember } from "player/work/storage.js";

const place = element("span", "place");
const count = element("span", "count");
/** The lessons whose last Check passed. */
const done = new Set(recall("done")?.split("\n").filter(Boolean));

export const doneLessons = () => [...done];

/** @type {(lesson: string, passed: boolean) => void} */
export function recordVerdict(lesson, passed) {
  if (passed) done.add(lesson);
  else done.delete(lesson);
  remember("done", doneLessons().join("\n"));
  showDone();
}

function showDone() {
  const exercises = page.figures.filter(({ exercise }) => exercise?.steps.length).map(({ name }) => name);
  count.textContent =
    exercises.length > 0 ? `${exercises.filter((name) => done.has(name)).length} of ${exercises.length} done` : "";
  for (const link of document.querySelectorAll("#contents a, h2 a")) {
    const name = link.getAttribute("href")?.slice(1) ?? "";
    link.classList.toggle("is-exercise", exercises.includes(name));
    link.classList.toggle("is-done", done.has(name));
  }
}

/** @param {Element} lesson The one in view. */
export function showPlace(lesson) {
  place.textContent = lesson.querySelector("h2")?.textContent ?? "";
  remember("place", lesson.id);
}

/** Only a course has a list of contents. */
export function startProgress() {
  if (!document.getElementById("contents")) return;
  const contents = element("a", "", "Contents");
  contents.href = "#contents";
  document.body.prepend(element("header", "bar", contents, place, count));
  showDone();

  // After a reload, the browser itself knows the exact place.
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const name = decodeURIComponent(location.hash.slice(1)) || recall("place");
  if (name && visit?.type !== "reload") document.getElementById(name)?.scrollIntoView();
}
