// The water's main() once anything beyond the tutorial is on.
#include "shared/mesh.glsl"
#include "shared/displaced.glsl"
#include "sea/pattern.glsl"
#if SEABED
#include "sea/terrain.glsl"
#endif

out vec3 vPosition;
out vec3 vNormal;
out vec2 vRest;
out float vPatches; // slow noise around 0.5: gusts, and where foam gathers
#if FOAM
out float vCompression;
#endif
#if SEABED
out float vDepth;   // of the water under this vertex, waves included
out vec4 vRegions;
#endif
invariant gl_Position;

void main() {
    MeshVertex mesh = meshVertex();
    WaterVertex vertex = waterVertex(mesh.point, mesh.edge);
    vPosition = vertex.position;
    vNormal = vertex.normal;
    vRest = vertex.rest;
    vPatches = textureLod(noiseMap, (vertex.rest + noiseOrigin) / 128.0, log2(mesh.edge * 2.0)).g;
#if FOAM
    vCompression = compressionOf(exactTangents(vertex.p));
#endif
#if SEABED
    vDepth = vertex.position.y - terrainHeight(vertex.position.xz);
    vRegions = seabedRegions(vertex.rest);
#endif
    gl_Position = vertex.clip;
}
