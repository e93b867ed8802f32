#version 330
#include "wave.inc"
in vec3 position;
uniform float time;
void main() {
    gl_Position = vec4(position.x, HEIGHT(position.x, position.z, time), position.z, 1.0);
}
