// Measures the surface at each vertex, for the views of key V.
#include "shared/mesh.glsl"
#include "shared/displaced.glsl"

out vec3 vNormal;
out vec2 vUv;
out float vHeight;
out float vNormalError; // degrees
out float vCompression;
invariant gl_Position;

void main() {
    MeshVertex mesh = meshVertex();
    WaterVertex vertex = waterVertex(mesh.point, mesh.edge);
    Tangents tangents = exactTangents(vertex.p);
    vec3 exact = worldUnitNormal(normalOf(tangents));

    vNormal = vertex.normal;
    vUv = aTexCoords;
    vHeight = vertex.height;
    vNormalError = degrees(atan(length(cross(vertex.normal, exact)), dot(vertex.normal, exact)));
    vCompression = compressionOf(tangents);
    gl_Position = vertex.clip;
}
