// Where a vertex of RenderPlane lies: on the plane itself, or on one tile of the open sea.

layout(location = 0) in vec3 aPos;
layout(location = 1) in vec2 aTexCoords;

uniform float gridEdge; // metres between vertices; with tiles, in the nearest ring

struct MeshVertex {
    vec2 point; // (x, z) in object space
    float edge; // the edge length that waves are filtered for
};

#if TILES
#include "sea/tiles.glsl"
#else
MeshVertex meshVertex() {
    return MeshVertex(aPos.xz, gridEdge);
}
#endif
