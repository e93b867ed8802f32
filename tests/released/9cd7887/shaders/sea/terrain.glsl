// The bed's height, carried on above the waterline as a beach and hills.
#include "shared/seabed.glsl"

uniform float bedHeight;

float terrainHeight(vec2 world) {
    float inland = seabedInland(world);
    float ashore = max(inland, 0.0);
    vec2 p = (world - bedCenter) / bedRadius;
    float lumps = 0.62 + 0.24 * sin(3.1 * p.x + 1.3 * sin(2.3 * p.y) + bedPhase) * sin(2.7 * p.y + 0.9 * p.x)
        + 0.09 * sin(7.3 * p.x - 4.1 * p.y + 1.5 * sin(5.9 * p.y)) + 0.05 * sin(0.7 * p.x + 2.0 * bedPhase);
    float beach = 1.5 * (1.0 - exp(-ashore * bedSlope / 1.5));
    float hills = bedHeight * lumps * smoothstep(0.18, 0.95, ashore / bedRadius);
    return beach + hills - seabedDepth(inland);
}
