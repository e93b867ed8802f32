#version 330 core
// One wave that moves.

layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;

void main() {
    vec3 pos = aPos;
    pos.y = 0.8 * sin(aPos.x + 3.0 * iTime);
    gl_Position = projection * view * model * vec4(pos, 1.0);
}
