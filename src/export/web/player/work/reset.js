// Works out what Reset does to a file that several exercises share.

/** @typedef {{ exercise: string | null, text: string }} Section From one EXERCISE comment up to the next. */

/**
 * @param {string} text
 * @returns {Section[]}
 */
export function sectionsOf(text) {
  const sections = [];
  for (const part of text.split(/^(?=[ \t]*\/\/ EXERCISE \d+)/m)) {
    sections.push({ exercise: /^[ \t]*\/\/ EXERCISE (\d+)/.exec(part)?.[1] ?? null, text: part });
  }
  return sections;
}

/**
 * The file's text without the work of one exercise, and what was restored, in words.
 * @param {import("player/work/file.js").ShaderFile} file
 * @param {string} step
 */
export function withoutExercise(file, step) {
  const starter = sectionsOf(file.original);
  const exercise = starter.find((section) => section.text.includes(`, ${step}.`))?.exercise;
  if (!exercise) return { text: file.original, restored: `all of ${file.name}` };

  const current = sectionsOf(file.text);
  const order = (/** @type {Section[]} */ sections) => sections.map((section) => section.exercise).join();
  const hasOwnLines = starter.some((section) => section.exercise === exercise && /^[^/]*;/m.test(section.text));
  if (hasOwnLines && order(current) === order(starter)) {
    let text = "";
    for (const [index, section] of current.entries()) {
      text += section.exercise === exercise ? starter[index].text : section.text;
    }
    return { text, restored: `the lines of exercise ${exercise}` };
  }
  // The exercise changes the lines of earlier ones, or the comments that mark its lines are gone.
  const text = file.work.beforeStep[step] ?? file.text;
  return { text, restored: `${file.name} as it was before your first edit in exercise ${exercise}` };
}
