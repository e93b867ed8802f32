#version 330 core
// CHALLENGE banner. Make cloth that is pinned along its left edge.
// The lesson of the same name gives the numbers. Keep this comment, so that `check` knows the file.

layout(location = 0) in vec3 aPos;
out vec3 vPosition, vNormal; // both in world space
uniform mat4 projection, view, model;
uniform float iTime; // seconds
const float PI = 3.14159265358979;

void main() {
    vec3 pos = aPos;
    vec3 n = vec3(0.0, 1.0, 0.0);

    gl_Position = projection * view * model * vec4(pos, 1.0);
    vPosition = vec3(model * vec4(pos, 1.0));
    vNormal = mat3(model) * n;
}
