#version 330 core
// Yours to change. It starts as ripples along the normal, with the old normal.

layout(location = 0) in vec3 aPos;
layout(location = 2) in vec3 aNormal;
out vec3 vPosition, vNormal; // both in world space
uniform mat4 projection, view, model;
uniform float iTime;

// Each float with a value gets a slider. Its comment gives the range.
uniform float height = 0.8;    // 0..3
uniform float frequency = 0.9; // 0..3

vec3 moved(vec3 rest, vec3 normal) {
    return rest + normal * height * sin(frequency * (rest.x + rest.y) - iTime);
}

void main() {
    vec3 pos = moved(aPos, aNormal);
    vec3 n = aNormal;

    gl_Position = projection * view * model * vec4(pos, 1.0);
    vPosition = vec3(model * vec4(pos, 1.0));
    vNormal = mat3(model) * n;
}
