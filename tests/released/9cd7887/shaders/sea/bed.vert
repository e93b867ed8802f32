#version 330 core
// The sea bed and the land, on the same mesh as the water, so that the two meet on the same line.
#include "shared/mesh.glsl"
#include "sea/terrain.glsl"

uniform mat4 model, viewProjection;
uniform vec2 keepHeights; // only what lies between these is drawn

out vec3 vPosition;
out vec3 vNormal;
out float vOpacity;

void main() {
    MeshVertex mesh = meshVertex();
    vec2 world = (model * vec4(mesh.point.x, 0.0, mesh.point.y, 1.0)).xz;
    float height = terrainHeight(world);
    vec2 rise = vec2(terrainHeight(world + vec2(0.25, 0.0)), terrainHeight(world + vec2(0.0, 0.25))) - height;

    vPosition = vec3(world.x, height, world.y);
    vNormal = normalize(vec3(-rise.x, 0.25, -rise.y));
    vOpacity = seabedRegions(world).y;
    gl_ClipDistance[0] = height - keepHeights.x;
    gl_ClipDistance[1] = keepHeights.y - height;
    gl_Position = viewProjection * vec4(vPosition, 1.0);
}
