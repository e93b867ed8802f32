#version 330 core
// Key 2: a sum of sines, each raised to the power k (GPU Gems 1, sections 1.2.1 and 1.2.2).
// Vertices move up and down only. A larger k narrows the crests and widens the troughs.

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
        float w = 2.0 * PI / L[i];
        float phi = S[i] * w;
        vec2 D = getDirect(i, p);
        float theta = w * dot(D, p - center[i]) + phi * iTime + phase[i];
        float a = A[i] * FADE(L[i]);

        // The sine, moved to 0..1. Never quite 0, because GLSL leaves pow(0, 0) undefined.
        float s = max(sin(theta) * 0.5 + 0.5, 1e-30);

        // Equation 8, and its derivative by the chain rule.
        pos.y += 2.0 * a * pow(s, k);
        slope += k * w * D * a * pow(s, k - 1.0) * cos(theta);
    }

    // Equation 6, with y up: a height field's normal leans against its slope.
    vec3 n = vec3(-slope.x, 1.0, -slope.y);

    gl_Position = projection * view * model * vec4(pos, 1.0);
    vs_out.Position = vec3(model * vec4(pos, 1.0));
    vs_out.Normal = normalize(mat3(transpose(inverse(model))) * n);
}
