#version 330 core
// Waves of exp(sin - 1): sharp crests and wide troughs, with no sideways motion and no pow.

layout(location = 0) in vec3 aPos;
out VS_OUT { vec3 Position; vec3 Normal; } vs_out;

uniform mat4 projection, view, model;
uniform float iTime;
uniform int waveNum;
uniform float L[64], S[64], A[64], phase[64];
uniform vec2 direction[64];

uniform float sharpness = 2.0; // 0.1..6

void main() {
    vec3 pos = aPos;
    vec2 slope = vec2(0.0);
    for (int i = 0; i < waveNum; i++) {
        float w = 6.28318530718 / L[i];
        float theta = w * dot(direction[i], aPos.xz) + S[i] * w * iTime + phase[i];
        float height = 2.0 * A[i] * exp(sharpness * (sin(theta) - 1.0));
        pos.y += height;
        // An exponential is its own derivative, times that of what is inside it.
        slope += height * sharpness * cos(theta) * w * direction[i];
    }
    vec3 n = vec3(-slope.x, 1.0, -slope.y);

    gl_Position = projection * view * model * vec4(pos, 1.0);
    vs_out.Position = vec3(model * vec4(pos, 1.0));
    vs_out.Normal = normalize(mat3(model) * n);
}
