#version 330 core
#include "lessons/three_ways.glsl"

in vec2 rest;
out vec4 FragColor;

void main() {
    vec2 uv = rest / 2.5;
    vec3 n = vec3(0.0, 1.0, 0.0);
    if (way == WARP) uv.y += 0.6 * height(rest);
    if (way != WARP) n.xz = -slope(rest);

    float square = mod(floor(uv.x) + floor(uv.y), 2.0);
    vec3 color = mix(vec3(0.25, 0.45, 0.8), vec3(0.6, 0.78, 1.0), square);
    float light = dot(normalize(n), normalize(vec3(0.8, 0.7, 0.2)));
    FragColor = vec4(color * (0.25 + 0.85 * max(light, 0.0)), 1.0);
}
