// Light, for everything beyond the tutorial's water. Under [sky] it is linear, and encoded once at
// the end. Without, colours stay as the tutorial has them: lit from above, and never converted.

uniform vec3 eye;
uniform vec3 sunDirection; // toward the sun
uniform vec3 sunColor, skyColor, hazeColor;
uniform float horizon; // metres: by here the haze is whole, and hides where the tiles end

#if SHADOWS
uniform sampler2DShadow shadowMap;
uniform mat4 shadowMatrix; // world space to the map's 0..1
uniform float shadowTexel; // metres

// 1 in the sun, 0 in shadow.
float sunlit(vec3 position, vec3 normal) {
    // The sample is taken a little above the surface, so that the surface does not shadow itself.
    vec3 mapped = (shadowMatrix * vec4(position + (normal + sunDirection) * 1.5 * shadowTexel, 1.0)).xyz;
    vec3 fromMiddle = abs(mapped - 0.5);
    float outside = clamp(max(max(fromMiddle.x, fromMiddle.y), fromMiddle.z) * 10.0 - 4.0, 0.0, 1.0);
    return max(texture(shadowMap, mapped), outside);
}
#else
float sunlit(vec3 position, vec3 normal) {
    return 1.0;
}
#endif

#if SKY
// From a colour as picked on a screen.
vec3 paint(vec3 color) {
    return pow(color, vec3(2.2));
}

vec3 lit(vec3 albedo, vec3 normal, float sun) {
    return albedo * (skyColor * (0.65 + 0.35 * normal.y) + sunColor * sun * max(dot(normal, sunDirection), 0.0));
}

vec3 hazed(vec3 color, float away) {
    float far = min(away / horizon, 1.0);
    // The haze lies low, so from high up only the end of a ray is in it.
    float inHaze = away / max(eye.y / 120.0, 1.0);
    return mix(color, hazeColor, max(inHaze / (inHaze + 4500.0), far * far));
}

vec3 encoded(vec3 color) {
    // Highlights roll off instead of clipping.
    color = max(color, 0.0);
    color *= inversesqrt(1.0 + 0.7 * color * color);
    // The sRGB curve, as a fit in square roots.
    vec3 root = sqrt(color), fourth = sqrt(root);
    vec3 srgb = max(0.8596 * root + 0.2760 * fourth - 0.0647 * color - 0.0719, 0.0);
    // Half a level of noise keeps gradients from banding.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    return srgb + dither / 255.0;
}
#else
vec3 paint(vec3 color) {
    return color;
}

vec3 lit(vec3 albedo, vec3 normal, float sun) {
    return albedo * (0.7 + 0.3 * normal.y) * (0.55 + 0.45 * sun);
}

vec3 hazed(vec3 color, float away) {
    return color;
}

vec3 encoded(vec3 color) {
    return color;
}
#endif
