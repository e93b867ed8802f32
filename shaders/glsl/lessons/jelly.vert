#version 330 core
// A sphere that wobbles. Its normal comes from two nearby points.

layout(location = 0) in vec3 aPos;
layout(location = 2) in vec3 aNormal;
out vec3 vPosition, vNormal; // both in world space
uniform mat4 projection, view, model;
uniform float iTime; // seconds
const float PI = 3.14159265358979;

vec3 moved(vec3 rest) {
    return rest + normalize(rest) * sin(2.0 * PI / 8.0 * (rest.y - 2.0 * iTime));
}

void main() {
    // No vector is at right angles to every normal, so the poles use another axis.
    vec3 axis = abs(aNormal.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
    vec3 B = normalize(cross(axis, aNormal));
    vec3 T = cross(B, aNormal);

    float h = 0.01;
    vec3 pos = moved(aPos);
    vec3 n = cross(moved(aPos + h * T) - pos, moved(aPos + h * B) - pos) / (h * h);

    gl_Position = projection * view * model * vec4(pos, 1.0);
    vPosition = vec3(model * vec4(pos, 1.0));
    vNormal = mat3(model) * n;
}
