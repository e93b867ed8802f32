// The attributes that the mode's file gets: a vertex's own, or those of a point a small step away.
#include "shared/mesh.glsl"

struct Rest {
    vec3 position;
    vec3 normal;
    vec2 uv;
};

// In world space the model matrix acts before the waves, and the mode's file gets the identity.
// In object space, as in the tutorial, this is the identity and the mode's file gets the model matrix.
uniform mat4 modelBefore;
uniform float differenceStep; // metres

#if MESH
// Each vertex brings two neighbours on its surface, at right angles and one step away.
layout(location = 2) in vec3 aNormal;
layout(location = 3) in vec3 aFirstPos;
layout(location = 4) in vec2 aFirstTexCoords;
layout(location = 5) in vec3 aFirstNormal;
layout(location = 6) in vec3 aSecondPos;
layout(location = 7) in vec2 aSecondTexCoords;
layout(location = 8) in vec3 aSecondNormal;

Rest restNear(vec2 p, vec2 steps) {
    return Rest(
        aPos + (aFirstPos - aPos) * steps.x + (aSecondPos - aPos) * steps.y,
        normalize(aNormal + (aFirstNormal - aNormal) * steps.x + (aSecondNormal - aNormal) * steps.y),
        aTexCoords + (aFirstTexCoords - aTexCoords) * steps.x + (aSecondTexCoords - aTexCoords) * steps.y);
}
#else
uniform mat4 restToUv; // RenderPlane's uv, carried on beyond its edges

Rest restNear(vec2 p, vec2 steps) {
    vec3 offset = vec3(steps.x, 0.0, steps.y) * differenceStep;
    vec3 position = vec3(p.x, 0.0, p.y) + offset;
#if TILES
    vec2 uv = (restToUv * vec4(position, 1.0)).xz;
#else
    vec2 uv = aTexCoords + (mat3(restToUv) * offset).xz;
#endif
    return Rest(position, vec3(0.0, 1.0, 0.0), uv);
}
#endif
