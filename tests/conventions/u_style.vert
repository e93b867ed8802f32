#version 330 core
#include "wave.inc"
layout(location = 0) in vec3 a_position;
uniform mat4 u_MVP;
uniform float u_Time;
out vec3 v_normal;
void main() {
    v_normal = NORMAL(a_position.x, a_position.z, u_Time);
    gl_Position = u_MVP * vec4(a_position.x, HEIGHT(a_position.x, a_position.z, u_Time), a_position.z, 1.0);
}
