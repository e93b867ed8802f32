#version 330 core
// Texture waves (section 1.2.4): the slopes of short equation-8 waves, summed into a texture that tiles.

// xy: whole waves per tile along x and z. z: phi t + phase. w: the same on a slower clock, for the
// copy that is laid over the water at a larger size.
uniform vec4 ripples[64];
uniform float rippleK;
uniform float rippleWA; // w A, the same for every wave

in vec2 vScreen;
out vec4 slopes; // (dH/dx, dH/dz), then the slower copy

const float PI = 3.14159265358979;

void main() {
    vec2 uv = vScreen * 0.5 + 0.5;
    slopes = vec4(0.0);
    for (int i = 0; i < RIPPLE_NUM; i++) {
        vec2 D = normalize(ripples[i].xy);
        vec2 theta = 2.0 * PI * fract(dot(ripples[i].xy, uv)) + ripples[i].zw;
        vec2 s = max((sin(theta) + 1.0) / 2.0, 1e-30);
        vec2 slope = rippleK * rippleWA * pow(s, vec2(rippleK - 1.0)) * cos(theta);
        slopes += D.xyxy * slope.xxyy;
    }
}
