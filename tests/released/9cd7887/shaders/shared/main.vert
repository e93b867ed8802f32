// The main() of the plain passes: it runs the mode's file, and hands on what that wrote.
#include "shared/mesh.glsl"
#include "shared/displaced.glsl"

out vec3 vPosition;
out vec3 vNormal;
invariant gl_Position; // the depth prepass must land on the very same depths

void main() {
    MeshVertex mesh = meshVertex();
    WaterVertex vertex = waterVertex(mesh.point, mesh.edge);
    vPosition = vertex.position;
    vNormal = vertex.normal;
    gl_Position = vertex.clip;
}
