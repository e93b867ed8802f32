#version 330 core
// The water's colour beyond the tutorial. Each part is compiled in only when its table is present.
#include "sea/optics.glsl"
#include "sea/pattern.glsl"
#include "sea/bumps.glsl"
#include "sea/foam.glsl"
#if SKY
#include "sea/environment.glsl"
#endif

in vec3 vPosition;
in vec3 vNormal;
in vec2 vRest;
in float vPatches;
#if FOAM
in float vCompression;
#endif
#if SEABED
in float vDepth;
in vec4 vRegions;
#else
const float vDepth = 1e6;
const vec4 vRegions = vec4(1.0);
#endif
out vec4 FragColor;

uniform vec4 viewport;  // x, y, 1 / width, 1 / height, in pixels
uniform vec4 screenAxes; // the camera's right and forward, on the water
uniform sampler2D wakeMap, reflectionMap, refractionMap;
uniform sampler2DShadow refractionDepth;
uniform vec3 wakeArea;  // its corner (x, z), and 1 / its side
uniform vec2 mirrorLevel; // its height, and the metres from that which are too far
uniform float reflectionBend, refractionBend;

void main() {
    float away = distance(vPosition, eye);
    vec3 E = (vPosition - eye) / away;
    // Section 1.3: everything that the surface adds fades to nothing at the waterline.
    float afloat = smoothstep(0.0, 0.25, vDepth);
    vec3 geometric = normalize(vNormal);

    vec2 slope = vec2(0.0);
    float foam = 0.0;
#if RIPPLES
    slope += rippleSlope(vRest, away, 0.1 + 1.6 * vPatches) * (0.3 + 0.7 * vRegions.x * min(vDepth, 1.0));
#endif
#if BOAT
    vec4 wake = texture(wakeMap, (vPosition.xz - wakeArea.xy) * wakeArea.z);
    slope += wake.xy;
    foam += wake.z;
#endif
    vec3 N = bumped(geometric, slope);
    float sun = sunlit(vPosition, geometric);

    vec2 screen = (gl_FragCoord.xy - viewport.xy) * viewport.zw;
    vec2 lean = vec2(dot(N.xz, screenAxes.xy), dot(N.xz, screenAxes.zw)) * afloat;

    // From below: the water's own colour, over what shows through it.
    vec3 below = bodyColor(N, sun);
#if !SKY
    // A light from straight above barely sees small slopes, so these are lit from the sun's side too.
    below *= 1.0 + 1.3 * dot(N - geometric, sunDirection);
#endif
#if BOAT
    below += lit(paint(vec3(0.25, 0.5, 0.52)), N, sun) * wake.w;
#endif
#if REFRACTION
    vec2 bent = screen + lean * refractionBend * min(vDepth, 1.5) / (away + 6.0);
    vec4 through = texture(refractionMap, bent);
    // A crest in deep water may stand in front of far shallows. It shows only what is just behind it.
    float justBehind = 1.0 - (1.0 - gl_FragCoord.z) * away / (away + 3.0 * clearDepth);
    through *= 1.0 - texture(refractionDepth, vec3(bent, justBehind)) * smoothstep(1.0, 1.5, vDepth * vRegions.y / clearDepth);
    below = below * (1.0 - through.a) + through.rgb;
    float opacity = afloat;
#else
    float opacity = SEABED == 1 ? opacityAt(vDepth) * vRegions.y : 1.0;
#endif

    // From above: the sky, with the boat and the land in front of it.
    vec3 above = vec3(0.0), glint = vec3(0.0);
    // Far waves hide their backs, so far water faces the eye more than its flat mesh does.
    float mirror = mix(0.25, fresnel(max(-dot(E, N), 0.0) + 0.2 * away / (away + 120.0)), vRegions.w);
#if SKY
    vec3 dx = dFdx(N), dy = dFdy(N);
    float roughness = (RIPPLES == 1 ? 0.004 : 0.001) + 0.012 * away / (away + 150.0) + 1.5 * (dot(dx, dx) + dot(dy, dy));
    vec3 facing = normalize(N - E * 0.09 * away / (away + 120.0));
    vec3 corrected = correctedEye(E);
    above = skyReflection(corrected, facing);
    glint = sunGlint(corrected, N, roughness) * sun;
#endif
#if REFLECTION
    vec4 mirrored = texture(reflectionMap, screen + lean * vec2(0.04, 0.16) * reflectionBend);
    // The mirror is level, so water that is steep, or far above or below it, shows the sky instead.
    float offMirror = abs(vPosition.y - mirrorLevel.x) / mirrorLevel.y + 2.0 * length(geometric.xz);
    mirrored *= 1.0 - smoothstep(0.9, 1.5, offMirror);
    above = above * (1.0 - mirrored.a) + mirrored.rgb;
    glint *= 1.0 - mirrored.a;
#if !SKY
    mirror = (0.4 + 0.6 * mirror) * mirrored.a;
    above /= max(mirrored.a, 1e-4);
#endif
#elif !SKY
    mirror = 0.0;
#endif
    mirror *= afloat * vRegions.z;

    // Premultiplied, until the end.
    vec4 color = mix(vec4(below, 1.0) * opacity, vec4(above, 1.0), mirror);
    color.rgb += glint * afloat * vRegions.z;
#if FOAM
    foam += crestFoam(vCompression) * (0.3 + 1.4 * vPatches) + shoreFoam(vDepth, vPatches);
#endif
#if FOAM || BOAT
    float cover = foamCover(min(foam, 1.0), noiseAt(vRest, 8.0)) * smoothstep(0.0, 0.04, vDepth);
    color = mix(color, vec4(lit(vec3(0.86), geometric, sun), 1.0), cover);
#endif
    FragColor = vec4(encoded(hazed(color.rgb / max(color.a, 1e-4), away)), color.a);
}
