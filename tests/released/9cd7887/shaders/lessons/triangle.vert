#version 330 core
// The least that shows an attribute, a uniform and an output.

layout(location = 0) in vec3 aPos;
layout(location = 1) in vec2 aTexCoords;
uniform mat4 projection, view, model;
uniform float iTime;
out vec3 color;

void main() {
    float u = aTexCoords.x, v = aTexCoords.y;
    color = vec3(1.0 - u - v, u, v);
    vec3 pos = aPos + vec3(0.0, 2.0 * v * sin(iTime), 0.0);
    gl_Position = projection * view * model * vec4(pos, 1.0);
}
