// One arrow per instance, along the normal of every few vertices. Made of triangles, because
// macOS draws no wide lines.
#include "shared/mesh.glsl"
#include "shared/displaced.glsl"

uniform mat4 viewProjection;
uniform vec2 viewportSize;
uniform float arrowSpacing, arrowEdge;

// x: half-widths across; y: from foot to tip.
const vec2 OUTLINE[9] = vec2[](
    vec2(-1.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 0.7), vec2(-1.0, 0.0), vec2(1.0, 0.7), vec2(-1.0, 0.7),
    vec2(-3.5, 0.7), vec2(3.5, 0.7), vec2(0.0, 1.0));

void main() {
    WaterVertex vertex = waterVertex(aPos.xz, arrowEdge);
    vec4 foot = viewProjection * vec4(vertex.position, 1.0);
    vec4 tip = viewProjection * vec4(vertex.position + normalize(vertex.normal) * 0.8 * arrowSpacing, 1.0);

    vec2 pixels = (tip.xy / tip.w - foot.xy / foot.w) * viewportSize / 2.0;
    vec2 sideways = vec2(-pixels.y, pixels.x) / max(length(pixels), 1e-6);
    float halfWidth = clamp(length(pixels) / 28.0, 0.5, viewportSize.y / 300.0);
    vec2 corner = OUTLINE[gl_VertexID];
    gl_Position = mix(foot, tip, corner.y);
    gl_Position.xy += sideways * corner.x * halfWidth * 2.0 / viewportSize * gl_Position.w;
}
