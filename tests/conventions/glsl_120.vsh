#version 120
#include "wave.inc"
attribute vec4 vertexPosition;
attribute vec4 vertexColor;
uniform mat4 uPMatrix, uMVMatrix;
uniform float timeFactor;
varying vec4 texture;
void main() {
    texture = vertexColor;
    vec4 lifted = vertexPosition + vertexColor.g * vec4(0, HEIGHT(vertexPosition.x, vertexPosition.z, timeFactor), 0, 0);
    gl_Position = uPMatrix * uMVMatrix * lifted;
}
