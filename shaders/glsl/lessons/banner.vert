#version 330 core
// Cloth that is pinned along its left edge. Its slope needs the product rule.

layout(location = 0) in vec3 aPos;
out vec3 vPosition, vNormal; // both in world space
uniform mat4 projection, view, model;
uniform float iTime; // seconds
const float PI = 3.14159265358979;

void main() {
    float w = 2.0 * PI / 8.0;
    float theta = w * (aPos.x - 3.0 * iTime);
    float amplitude = 0.075 * (aPos.x + 10.0);
    vec3 pos = vec3(aPos.x, amplitude * sin(theta), aPos.z);

    float slope = 0.075 * sin(theta) + amplitude * w * cos(theta);
    vec3 n = vec3(-slope, 1.0, 0.0);

    gl_Position = projection * view * model * vec4(pos, 1.0);
    vPosition = vec3(model * vec4(pos, 1.0));
    vNormal = mat3(model) * n;
}
