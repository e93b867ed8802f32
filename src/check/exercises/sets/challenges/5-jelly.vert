#version 330 core
// CHALLENGE jelly. Make a sphere that wobbles.
// The lesson of the same name gives the numbers. Keep this comment, so that `check` knows the file.

layout(location = 0) in vec3 aPos;
layout(location = 2) in vec3 aNormal;
out vec3 vPosition, vNormal; // both in world space
uniform mat4 projection, view, model;
uniform float iTime; // seconds
const float PI = 3.14159265358979;

void main() {
    vec3 pos = aPos;
    vec3 n = aNormal;

    gl_Position = projection * view * model * vec4(pos, 1.0);
    vPosition = vec3(model * vec4(pos, 1.0));
    vNormal = mat3(model) * n;
}
