#version 330 core
// Rings that spread and die away. Their slope needs the chain rule.

layout(location = 0) in vec3 aPos;
out vec3 vPosition, vNormal; // both in world space
uniform mat4 projection, view, model;
uniform float iTime; // seconds
const float PI = 3.14159265358979;

void main() {
    float r = length(aPos.xz);
    float w = 2.0 * PI / 4.0;
    float theta = -w * r + 2.0 * w * iTime;
    float amplitude = pow(0.5, r / 5.0);
    vec3 pos = vec3(aPos.x, amplitude * cos(theta), aPos.z);

    float outwardSlope = amplitude * (log(0.5) / 5.0 * cos(theta) + w * sin(theta));
    vec2 slope = outwardSlope * aPos.xz / max(r, 1e-6);
    vec3 n = vec3(-slope.x, 1.0, -slope.y);

    gl_Position = projection * view * model * vec4(pos, 1.0);
    vPosition = vec3(model * vec4(pos, 1.0));
    vNormal = mat3(model) * n;
}
