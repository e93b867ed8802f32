// Foam: how much there is, and its lace.

uniform float foamCrests, foamShore;
uniform float surfPhase; // radians

float crestFoam(float compression) {
    return clamp((foamCrests - compression) * 4.0, 0.0, 0.7);
}

// Bands that run up the beach, and a lip at the water's edge.
float shoreFoam(float depth, float patches) {
    float offshore = depth / max(foamShore, 1e-6);
    float bands = 0.5 + 0.5 * sin(offshore * 11.0 + surfPhase + patches * 14.0);
    float surf = clamp(1.6 - 1.6 * offshore, 0.0, 1.0) * (0.3 + 0.55 * bands * bands * bands);
    return max(surf, clamp(1.0 - 4.0 * offshore, 0.0, 1.0) * 0.85);
}

// Thin foam keeps only the walls between its bubbles.
float foamCover(float amount, vec3 noise) {
    float lace = 0.5 * noise.r + 0.5 * noise.g + 0.55 * noise.b - 0.25;
    return 0.92 * smoothstep(0.0, 0.62, lace + amount * 1.1 - 0.86) * min(amount * 5.0, 1.0);
}
