#version 330 core
// The surface from below. Within 49 degrees of the normal it is a window on the sky, and beyond that a mirror.
#include "sea/murk.glsl"
#include "sea/pattern.glsl"
#include "sea/bumps.glsl"

in vec3 vPosition;
in vec3 vNormal;
in vec2 vRest;
in float vPatches;
out vec4 FragColor;

uniform samplerCube skyMap;
uniform sampler2D wakeMap;
uniform vec3 wakeArea;

void main() {
    float away = distance(vPosition, eye);
    vec3 E = (vPosition - eye) / away;
    vec2 slope = vec2(0.0);
    float foam = 0.0;
#if RIPPLES
    slope += rippleSlope(vRest, away, 0.1 + 1.6 * vPatches);
#endif
#if BOAT
    vec4 wake = texture(wakeMap, (vPosition.xz - wakeArea.xy) * wakeArea.z);
    slope += wake.xy;
    foam = min(wake.z, 1.0) * noiseAt(vRest, 8.0).r;
#endif
    vec3 N = bumped(normalize(vNormal), slope);

    vec3 inAir = refract(E, -N, 1.33); // zero where all is reflected
#if SKY
    vec3 sky = textureLod(skyMap, vec3(inAir.x, abs(inAir.y) + 0.02, inAir.z), 2.0).rgb;
#else
    vec3 sky = vec3(0.75, 0.85, 1.0);
#endif
    // The mirror shows deep water, which is lighter where the mirrored ray is nearly level.
    vec3 mirrored = 1.7 * murkToward(reflect(E, N) * vec3(1.0, 2.0, 1.0));
    vec3 color = mix(sky, mirrored, fresnel(dot(inAir, N)));
    color = mix(color, lit(vec3(0.6), N, 1.0), foam);
    FragColor = vec4(encoded(throughMurk(color, vPosition)), 1.0);
}
