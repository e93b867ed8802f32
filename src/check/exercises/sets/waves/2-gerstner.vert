#version 330 core
// Exercises 4 and 5: Gerstner waves (GPU Gems 1, section 1.2.3). y is up here; in the chapter it is z.
// Watch with `gems-water --shaders DIR`; mark with `gems-water check --shaders DIR`.

layout(location = 0) in vec3 aPos;
out VS_OUT { vec3 Position; vec3 Normal; } vs_out; // both in world space

uniform mat4 projection, view, model;
uniform float iTime; // seconds
uniform int waveNum;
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
    vec3 pos = aPos;
    vec3 n = vec3(0.0, 1.0, 0.0);

    for (int i = 0; i < waveNum; i++) {
        vec2 D = getDirect(i, p);
        float a = A[i] * FADE(L[i]); // the amplitude

        // EXERCISE 4, gerstner-position. Bring w, phi and theta from exercise 1. Turn the steepness
        // Q[i] into this wave's q: divide it by w, A[i] and the number of waves, and keep it within 0..1.
        float w = 0.0;
        float phi = 0.0;
        float theta = 0.0;
        float q = 0.0;
        if (circular[i]) q *= smoothstep(0.0, L[i], distance(p, center[i])); // or the centre folds

        // Then move the vertex, along D and upward (equation 9).
        pos += vec3(0.0);

        // EXERCISE 5, gerstner-normal. Add this wave's share of the normal (equation 12).
        // Where the chapter writes D . P, it means the rest point p.
        n += vec3(0.0);
    }

    gl_Position = projection * view * model * vec4(pos, 1.0);
    vs_out.Position = vec3(model * vec4(pos, 1.0));
    vs_out.Normal = normalize(mat3(transpose(inverse(model))) * n);
}
