#version 100
#include "wave.inc"
precision mediump float;
attribute highp vec2 aVertexPosition;
uniform mediump mat4 uViewProj;
uniform float uElapsed;
void main() {
    vec2 p = aVertexPosition;
    gl_Position = uViewProj * vec4(p.x, HEIGHT(p.x, p.y, uElapsed), p.y, 1.0);
}
