#version 460 core
#include "wave.inc"
layout(location = 0) in vec3 inPosition;
layout(binding = 0, std140) uniform Block { mat4 model; mat4 view; mat4 proj; float time; } ubo;
layout(location = 3) out vec3 outNormal;
void main() {
    vec4 world = ubo.model * vec4(inPosition, 1.0);
    world.y += HEIGHT(world.x, world.z, ubo.time);
    outNormal = NORMAL(world.x, world.z, ubo.time);
    gl_Position = ubo.proj * ubo.view * world;
}
