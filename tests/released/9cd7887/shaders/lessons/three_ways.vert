#version 330 core
#include "lessons/three_ways.glsl"

layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
out vec2 rest;

void main() {
    vec3 pos = aPos;
    if (way == DISPLACE) pos.y += height(aPos.xz);
    rest = aPos.xz;
    gl_Position = projection * view * model * vec4(pos, 1.0);
}
