// The two derivatives of the displaced position, in world space. Their cross product is the exact normal.

struct Tangents {
    vec3 dx; // dP/dx, the chapter's binormal
    vec3 dz; // dP/dz, the chapter's tangent
};

#if KNOWN_TANGENTS
// In gerstner_tangents.glsl, which comes after the mode's file and reads its uniforms.
void labGerstnerTangents(vec2 p, out vec3 dx, out vec3 dz);

Tangents exactTangents(vec2 p) {
    Tangents tangents;
    labGerstnerTangents(p, tangents.dx, tangents.dz);
    return tangents;
}
#elif HEIGHT_FIELD
// A height field's own normal is exact, and holds its slopes.
Tangents exactTangents(vec2 p) {
    vec3 normal = move(restNear(p, vec2(0.0))).normal;
    return Tangents(vec3(1.0, -normal.x / normal.y, 0.0), vec3(0.0, -normal.z / normal.y, 1.0));
}
#else
// No formula is known for a shader of the user's, so measure it: central differences.
uniform float fineSteps; // the default step, counted in the scene's own difference steps
Tangents exactTangents(vec2 p) {
    vec2 x = vec2(fineSteps, 0.0), z = vec2(0.0, fineSteps);
    vec3 dx = move(restNear(p, x)).position - move(restNear(p, -x)).position;
    vec3 dz = move(restNear(p, z)).position - move(restNear(p, -z)).position;
    float span = 2.0 * fineSteps * differenceStep;
    return Tangents(dx / span, dz / span);
}
#endif

vec3 normalOf(Tangents tangents) {
    return cross(tangents.dz, tangents.dx);
}

// A cusp has no normal.
vec3 worldUnitNormal(vec3 normal) {
    return dot(normal, normal) < 1e-24 ? vec3(0.0, 1.0, 0.0) : normalize(normal);
}

// The share of its rest area that the surface covers, seen along the rest normal. Below 0 it has folded over.
float compressionOf(Tangents tangents) {
    return dot(normalOf(tangents), mat3(modelAfter) * restNear(vec2(0.0), vec2(0.0)).normal);
}
