#version 330 core
// Sand, wet where the water reaches, with weed below and grass and rock above.
#include "sea/object.glsl"
#include "sea/pattern.glsl"

uniform float crestHeight;
uniform vec2 causticDrift; // metres

in vec3 vPosition;
in vec3 vNormal;
in float vOpacity;
out vec4 FragColor;

void main() {
    float height = vPosition.y, depth = max(-height, 0.0);
    vec3 broad = noiseAt(vPosition.xz, 128.0), fine = noiseAt(vPosition.xz, 16.0);
    vec3 normal = normalize(vNormal);

    vec3 sand = paint(vec3(0.87, 0.79, 0.63)) * (0.66 + 0.36 * fine.b + 0.16 * broad.b + 0.1 * fine.g);
    sand *= mix(0.66, 1.0, smoothstep(0.1, 0.35, abs(height) + 0.25 * (broad.b - 0.5)));
    float weed = smoothstep(0.53, 0.66, broad.g + 0.25 * (fine.g - 0.5)) * smoothstep(0.8, 2.2, depth);
    vec3 albedo = sand * (1.0 - 0.6 * weed);

    float grassy = smoothstep(1.3, 2.0, height + 1.6 * (broad.b - 0.5) + 1.3 * (fine.g + fine.b - 1.0));
    float scrub = smoothstep(0.4, 0.62, 0.3 * broad.b + 0.4 * broad.g + 0.3 * fine.g);
    vec3 grass = mix(paint(vec3(0.5, 0.5, 0.29)), paint(vec3(0.21, 0.31, 0.16)), scrub) * (0.2 + 1.5 * fine.b);
    float rocky = smoothstep(0.16, 0.3, 1.0 - normal.y + 0.4 * (fine.g + broad.b - 1.0));
    vec3 rock = paint(vec3(0.5, 0.47, 0.42)) * (0.3 + 0.7 * (fine.g + fine.b));
    albedo = mix(albedo, mix(grass, rock, rocky), grassy);

    // Waves let the sun through, so the bed looks for shadows from above their crests.
    float aboveWaves = depth + crestHeight * min(depth, 1.0);
    float sun = sunlit(vPosition + sunDirection * aboveWaves / sunDirection.y, normal);
#if RIPPLES
    // Caustics: ripples focus the sunlight into a moving pattern of bright lines.
    float net = noiseAt(vPosition.xz + causticDrift + 1.5 * fine.g, 8.0).r;
    sun *= 1.0 + (2.2 * net * net - 0.3) * smoothstep(0.05, 0.7, depth);
#endif
    FragColor = objectColor(lit(albedo, normal, sun), vPosition, depth, vOpacity);
}
