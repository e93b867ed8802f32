#version 330 core
// Exercises 1 to 3: a sum of sines (GPU Gems 1, section 1.2.1). y is up here; in the chapter it is z.
// Watch with `gems-water --shaders DIR --mode sine`; mark with `gems-water check --shaders DIR`.

layout(location = 0) in vec3 aPos;
out VS_OUT { vec3 Position; vec3 Normal; } vs_out; // both in world space

uniform mat4 projection, view, model;
uniform float iTime; // seconds
uniform float k;
uniform int waveNum;
uniform float L[64], S[64], A[64]; // wavelength, speed, amplitude
uniform vec2 direction[64];        // (x, z), of unit length
uniform float phase[64];           // radians; this and the next two may stay 0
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
    vec2 p = aPos.xz;       // where the vertex rests
    vec3 pos = aPos;
    vec2 slope = vec2(0.0); // (dH/dx, dH/dz), where H is the height

    for (int i = 0; i < waveNum; i++) {
        vec2 D = getDirect(i, p);
        float a = A[i] * FADE(L[i]); // the amplitude

        // EXERCISE 1, sine-height. Work out w from L[i], phi from S[i] and w, and theta from them
        // (equation 1), measuring p from center[i] and adding phase[i].
        // Then add a sine wave that runs from 0 in its troughs to 2 a on its crests.
        float w = 0.0;
        float phi = 0.0;
        float theta = 0.0;
        pos.y += 0.0;

        // EXERCISE 2, sine-normal. Add that height's derivatives along x and z.
        slope += vec2(0.0);

        // EXERCISE 3, exponent. Go back to both lines. Move the sine to 0..1 and raise it to the
        // power k (equation 8); the wave still spans 0 to 2 a. The slope needs the chain rule.
        // Keep pow's base at 1e-30 or more.
    }

    // EXERCISE 2, continued. Make the normal from the slope (equation 6). Any length will do.
    vec3 n = vec3(0.0, 1.0, 0.0);

    gl_Position = projection * view * model * vec4(pos, 1.0);
    vs_out.Position = vec3(model * vec4(pos, 1.0));
    vs_out.Normal = normalize(mat3(transpose(inverse(model))) * n);
}
