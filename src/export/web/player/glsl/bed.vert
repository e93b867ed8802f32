// The sea bed, and the land above it.
#include "sea/terrain.glsl"

layout(location = 0) in vec3 aPos;
uniform mat4 pageCamera, pageBefore;
out vec3 vPosition, vNormal;

void main() {
    vec2 p = (pageBefore * vec4(aPos, 1.0)).xz;
    float height = terrainHeight(p);
    vPosition = vec3(p.x, height, p.y);
    vNormal = vec3(height - terrainHeight(p + vec2(0.3, 0.0)), 0.3, height - terrainHeight(p + vec2(0.0, 0.3)));
    gl_Position = pageCamera * vec4(vPosition, 1.0);
}
