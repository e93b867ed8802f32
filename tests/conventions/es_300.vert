#version 300 es
#include "wave.inc"
precision highp float;
layout(location = 0) in vec3 lage;
layout(location = 1) in vec3 richtung;
layout(std140) uniform Camera { mat4 proj; mat4 view; };
uniform float t;
void main() {
    gl_Position = proj * view * vec4(lage + richtung * HEIGHT(lage.x, lage.z, t), 1.0);
}
