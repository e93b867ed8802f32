// From GLSL 330 to the GLSL ES 300 of WebGL 2, which has no blocks of outputs and no initialisers for uniforms.
// This is the twin of src/shader/adapt/es.rs. A test compares their results.
import { declarationsOf } from "player/glsl/declarations.js";
import { edited, joinTokens, replacing, tokenize, withoutComments } from "player/glsl/tokens.js";

export const ES_HEADER = "#version 300 es\nprecision highp float;\nprecision highp int;\n";

/**
 * Every line keeps its number, so the result lacks the header. A block's member `Normal` becomes a variable such as
 * `VS_OUT_Normal`.
 * @param {string} source
 */
export function toEs(source) {
  const code = withoutComments(source).replace(/^[ \t]*#[ \t]*version.*/m, "");
  const tokens = tokenize(code);
  const edits = [];
  for (const { statement, storage, type, variables, members } of declarationsOf(code)) {
    if (storage === "uniform") {
      for (const { initialiser } of variables) {
        if (initialiser.length > 0) edits.push(replacing(initialiser, ""));
      }
    } else if (members && variables.length > 0) {
      const loose = [];
      for (const member of members) {
        for (const { name, size } of member.variables) {
          loose.push(`${member.interpolation}${storage} ${member.type} ${type}_${name}${joinTokens(size)}`);
        }
      }
      edits.push(replacing(statement, loose.join("; ")));
      for (const [index, token] of tokens.entries()) {
        const isMember = token.text === variables[0].name && tokens[index + 1]?.text === ".";
        if (isMember) edits.push(replacing([token, tokens[index + 1]], `${type}_`));
      }
    }
  }
  // GLSL ES never turns an int into a float, and the tutorial's formula for q has `A[i] * waveNum`.
  for (const [index, token] of tokens.entries()) {
    const isInFormula = token.text === "waveNum" && tokens[index - 1]?.text === "*" && tokens[index - 2]?.text === "]";
    if (isInFormula) edits.push(replacing([token], "float(waveNum)"));
  }
  return edited(code, edits);
}
