#version 150
#include "wave.inc"
in vec3 pos;
uniform mat4 M, V, P;
uniform float seconds;
out vec3 normal;
void main() {
    vec4 world = M * vec4(pos, 1.0);
    world.z = HEIGHT(world.x, -world.y, seconds);
    vec3 n = NORMAL(world.x, -world.y, seconds);
    normal = vec3(n.x, -n.z, n.y);
    gl_Position = P * V * world;
}
