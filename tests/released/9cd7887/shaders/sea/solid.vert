#version 330 core
// The boat and the buoys.

layout(location = 0) in vec3 aPos;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec3 aColor;

uniform mat4 model, viewProjection;
uniform vec4 waterPlane;  // the water around this object: dot with (position, 1) is the height above it
uniform vec2 keepHeights; // only what lies between these, above that water, is drawn

out vec3 vPosition;
out vec3 vNormal;
out vec3 vColor;
out float vHeight;

void main() {
    vec4 world = model * vec4(aPos, 1.0);
    vPosition = world.xyz;
    vNormal = mat3(model) * aNormal;
    vColor = aColor;
    vHeight = dot(waterPlane, world);
    gl_ClipDistance[0] = vHeight - keepHeights.x;
    gl_ClipDistance[1] = keepHeights.y - vHeight;
    gl_Position = viewProjection * world;
}
