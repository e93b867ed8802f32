// Seen from under water, everything fades into the water's own colour.
#include "sea/optics.glsl"

// What an endless stretch of water looks like along this ray: brighter toward the surface.
vec3 murkToward(vec3 ray) {
    vec3 body = bodyColor(vec3(0.0, 1.0, 0.0), 1.0);
#if SKY
    return (body + body.g * vec3(0.1, 0.7, 0.45)) * exp(0.25 + 1.3 * ray.y);
#else
    return body * (0.8 + 0.3 * ray.y);
#endif
}

vec3 throughMurk(vec3 color, vec3 position) {
    float away = distance(position, eye);
    // Red goes first. One sees about six times as far as the bed shows from above.
    vec3 left = exp(-away / clearDepth * vec3(0.5, 0.24, 0.22));
    return mix(murkToward((position - eye) / away), color, left);
}
