#version 330 core
// Key 3: Gerstner waves (GPU Gems 1, section 1.2.3).
// Vertices also move sideways, toward the crests, which sharpens them.

layout(location = 0) in vec3 aPos;
out VS_OUT { vec3 Position; vec3 Normal; } vs_out; // both in world space

uniform mat4 projection, view, model;
uniform float iTime; // seconds
uniform int waveNum;
uniform float lift = 0.5; // 0..2
uniform float L[64], S[64], A[64], Q[64]; // wavelength, speed, amplitude, steepness
uniform vec2 direction[64];               // (x, z), of unit length
uniform float phase[64];                  // radians; this and the next two may stay 0
uniform bool circular[64];
uniform vec2 center[64];

const float PI = 3.14159265358979;
#ifndef FADE
#define FADE(wavelength) 1.0 // a weight on A, for shallows and far tiles
#endif

// D: a fixed direction, or the way to a ring's centre.
vec2 getDirect(int i, vec2 p) {
    vec2 inward = center[i] - p;
    return circular[i] ? inward / max(length(inward), 1e-6) : direction[i];
}

void main() {
    vec2 p = aPos.xz; // where the vertex rests
    vec3 pos = aPos + vec3(0.0, lift, 0.0);
    vec3 n = vec3(0.0, 1.0, 0.0);

    for (int i = 0; i < waveNum; i++) {
        float w = 2.0 * PI / L[i];
        float phi = S[i] * w;
        vec2 D = getDirect(i, p);
        float angle = w * dot(D, p - center[i]) + phi * iTime + phase[i];
        float a = A[i] * FADE(L[i]);

        // Q = 1 is the sharpest crest that does not loop. max avoids 0 / 0.
        float q = clamp(Q[i] / max(w * A[i] * waveNum, 1e-30), 0.0, 1.0);
        if (circular[i]) q *= smoothstep(0.0, L[i], distance(p, center[i])); // or the centre folds

        // Equation 9.
        pos.xz += q * a * D * cos(angle);
        pos.y += a * sin(angle);

        // Equation 12: exact only for parallel waves.
        n.xz -= D * w * a * cos(angle);
        n.y -= q * w * a * sin(angle);
    }
    if (length(n) < 1e-12) n = vec3(0.0, 1.0, 0.0); // a cusp has no normal

    gl_Position = projection * view * model * vec4(pos, 1.0);
    vs_out.Position = vec3(model * vec4(pos, 1.0));
    vs_out.Normal = normalize(mat3(transpose(inverse(model))) * n);
}
