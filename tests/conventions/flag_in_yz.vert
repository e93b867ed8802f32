#version 330
#include './wave.inc';
in vec3 a_position;
uniform mat4 u_worldTrans, u_projViewTrans;
uniform float u_millis;
void main() {
    vec3 lifted = a_position;
    lifted.x += HEIGHT(lifted.z, lifted.y, u_millis / 1000.0);
    gl_Position = u_projViewTrans * u_worldTrans * vec4(lifted, 1.0);
}
