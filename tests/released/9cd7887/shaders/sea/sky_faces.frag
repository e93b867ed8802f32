#version 330 core
// One face of the sky's cube map, in linear light: a gradient, clouds and the sun.
#include "sea/optics.glsl"
#include "sea/lattice.glsl"

uniform mat4 faceToWorld;
uniform float clouds;

in vec2 vScreen;
out vec4 FragColor;

vec3 skyToward(vec3 ray) {
    float toSun = max(dot(ray, sunDirection), 0.0);
    vec3 zenith = skyColor * vec3(0.17, 0.42, 0.88);
    vec3 sky = mix(zenith, hazeColor, 0.62 * exp(-ray.y * 4.5) + 0.38 * exp(-ray.y * 22.0));
    sky += sunColor * (0.03 * pow(toSun, 8.0) + 0.12 * pow(toSun, 200.0));

    // A layer of cloud, curved so that it does not crowd into noise at the horizon.
    vec2 layer = ray.xz / (ray.y + 0.14) * 0.075 + vec2(0.31, 0.12);
    float threshold = mix(0.85, 0.2, clouds);
    float density = billows(layer, 11, 6) - threshold;
    float sunward = billows(layer + sunDirection.xz * 0.007, 11, 3) - threshold;
    float cover = smoothstep(0.0, 0.2, density) * smoothstep(0.015, 0.13, ray.y) * min(clouds * 20.0, 1.0);
    vec3 cloud = skyColor * 0.85 + sunColor * (0.1 + 0.42 * (1.0 - smoothstep(-0.02, 0.33, sunward)));
    sky = mix(sky, cloud, cover * 0.93);

    return sky + sunColor * 5.0 * smoothstep(0.99965, 0.9999, toSun);
}

void main() {
    vec3 ray = normalize(mat3(faceToWorld) * vec3(vScreen, 1.0));
    vec3 sky = skyToward(vec3(ray.x, abs(ray.y), ray.z));
    // Below the horizon lies far, calm sea.
    vec3 sea = mix(bodyColor(vec3(0.0, 1.0, 0.0), 1.0), skyColor * 0.55, fresnel(0.12 - ray.y));
    sea = mix(sea, hazeColor, exp(ray.y * 30.0));
    FragColor = vec4(ray.y < 0.0 ? sea : sky, 1.0);
}
