// What water does to light.
#include "sea/light.glsl"

uniform float clearDepth; // deeper water hides what is in it
uniform vec3 deepColor;   // from the scene's waterColor
uniform vec3 lightFrom;   // the scene's lightDir, of unit length

// Schlick's approximation, for water's 2% head-on.
float fresnel(float cosine) {
    float m = 1.0 - clamp(cosine, 0.0, 1.0), mm = m * m;
    return 0.02 + 0.98 * mm * mm * m;
}

// 0 at the shore, and exactly 1 from clearDepth down.
float opacityAt(float depth) {
    float clear = 1.0 - clamp(depth / clearDepth, 0.0, 1.0);
    return 1.0 - clear * clear;
}

// What is left of a colour at this depth. Water absorbs red light first.
vec3 tintAt(float depth) {
    vec3 absorbed = max(depth, 0.0) / clearDepth * vec3(4.2, 0.9, 0.5);
#if SKY
    return exp(-absorbed * 1.6);
#else
    return exp(-absorbed * 0.7);
#endif
}

// The light that deep water sends back.
vec3 bodyColor(vec3 normal, float sun) {
#if SKY
    return lit(deepColor, normal, 0.25 + 0.75 * sun);
#else
    return deepColor * clamp(dot(normal, lightFrom), 0.0, 1.0) * (0.55 + 0.45 * sun);
#endif
}
