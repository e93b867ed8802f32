// Starts a player in each place that the page has for one. Only those on the screen are drawn.
import { page } from "./data.js";
import { ShaderFile, handleUndoKey } from "./file.js";
import { Player } from "./player.js";

/** @type {Map<Element, Player>} */
const players = new Map();
/** @type {Set<Element>} */
const onScreen = new Set();

const observer = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) {
    if (isIntersecting) onScreen.add(target);
    else onScreen.delete(target);
  }
});

for (const place of document.querySelectorAll("div.player")) {
  if (!(place instanceof HTMLElement)) continue;
  const player = new Player(place, page.waters[Number(place.dataset.water)]);
  players.set(place, player);
  observer.observe(place);
  const answer = place.closest("section")?.querySelector("details.reveal");
  if (answer instanceof HTMLDetailsElement) answer.addEventListener("toggle", () => player.reveal(answer.open));
}
addEventListener("keydown", (event) => handleUndoKey(event, ShaderFile.lastChanged));
addEventListener("resize", () => players.forEach((player) => (player.needsDrawing = true)));

let lastFrame = performance.now();

/** @param {number} now Milliseconds. */
function frame(now) {
  // The water does not jump after a time in the background.
  const seconds = Math.max(0, Math.min((now - lastFrame) / 1000, 0.25));
  lastFrame = now;
  for (const place of onScreen) players.get(place)?.advance(seconds);
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
