// Writes one figure, with the reader's shaders and sliders, as a page of its own.
import { page } from "player/data.js";
import { element } from "player/dom.js";
/** @import { PageData } from "player/data.js" */
/** @import { FigureState } from "player/figure/state.js" */

const TITLE = "My water";

/** @param {FigureState} state */
export function savedPage(state) {
  const shown = state.panes()[state.panes().length - 1];
  const { shaders, camera } = state.drawingOf(shown);
  const mesh = shown.mesh === null ? null : 0;
  const pane = { ...shown, label: [], vertex: null, fragment: null, camera, mesh };
  const usedImages = Object.values(shown.textures).map(({ image }) => image);
  /** @type {PageData} */
  const data = {
    ...page,
    // With an ID of its own, the page does not show edits that were made in an earlier page at the same address.
    id: `saved ${Date.now()}`,
    files: shaders.map((source) => ({ ...source, isWork: false })),
    meshes: shown.mesh === null ? [] : [page.meshes[shown.mesh]],
    images: page.images.map((image, index) => (usedImages.includes(index) ? image : { ...image, texels: "" })),
    tasks: [],
    points: [],
    figures: [
      {
        ...state.data,
        name: TITLE,
        modes: [{ title: TITLE, vertex: 0, fragment: 1 }],
        mode: 0,
        whole: pane,
        panes: [pane],
        revealedPanes: null,
        sliders: state.sliders(),
        tuned: Object.fromEntries(state.tuned),
        isStill: false,
        exercise: null,
      },
    ],
  };
  const json = element("script", "");
  json.id = "data";
  json.type = "application/json";
  // With no `<` in it, a user's text cannot end the element.
  json.textContent = JSON.stringify(data).replaceAll("<", "\\u003c");

  const copies = (/** @type {string} */ selector) =>
    [...document.querySelectorAll(selector)].map((part) => part.outerHTML).join("\n");
  return `<!DOCTYPE html>
<html lang="en"><head>${copies("meta")}<title>${TITLE}</title>${copies("style")}</head>
<body><h1>${TITLE}</h1>${copies(".without-scripts")}
<section class="lesson alone"><div class="figure" data-figure="0"></div><div class="text"><div class="workbench"></div></div></section>
${json.outerHTML}
${copies("script:not(#data)")}
</body></html>
`;
}
