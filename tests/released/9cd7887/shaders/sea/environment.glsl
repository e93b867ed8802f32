// The sky in the water (section 1.4).

uniform samplerCube skyMap;
uniform vec4 skySphere; // F, from the camera to its centre, and its radius R; R = 0 turns the correction off

// A cube map is infinitely far away. Taken as a sphere, it is near enough to move past.
vec3 correctedEye(vec3 E) {
    vec3 F = skySphere.xyz;
    float R = skySphere.w;
    float d = dot(E, F) + sqrt(max(dot(E, F) * dot(E, F) - dot(F, F) + R * R, 0.0));
    return R > 0.0 ? normalize(d * E - F) : E;
}

vec3 skyReflection(vec3 E, vec3 N) {
    vec3 ray = reflect(E, N);
    // Ripples sweep the ray across the sky within a few pixels, so they need it blurred.
    float blur = RIPPLES == 1 ? 4.0 : 0.0;
    // A ray sent downward meets another wave, which sends it up again.
    return textureLod(skyMap, vec3(ray.x, sqrt(ray.y * ray.y + 0.004), ray.z), blur).rgb;
}

// The sun's own glint. `roughness` is the variance of the slopes that one pixel hides: widening the
// glint by it, at the same energy, is what keeps far water from sparkling.
vec3 sunGlint(vec3 E, vec3 N, float roughness) {
    vec3 halfway = normalize(sunDirection - E);
    float cosine = dot(N, halfway);
    float spread = (1.0 - cosine * cosine) / roughness + 2.0;
    float facets = 4.0 / (roughness * spread * spread * spread);
    return sunColor * fresnel(dot(halfway, sunDirection)) * facets * 0.12 / max(-E.y, 0.25);
}
