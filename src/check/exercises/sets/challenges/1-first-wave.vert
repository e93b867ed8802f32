#version 330 core
// CHALLENGE first-wave. Make one wave that moves.
// The lesson of the same name gives the numbers. Keep this comment, so that `check` knows the file.

layout(location = 0) in vec3 aPos; // where this vertex rests
uniform mat4 projection, view, model;

void main() {
    // The three matrices carry a position to the screen. The next lesson explains them.
    gl_Position = projection * view * model * vec4(aPos, 1.0);
}
