#version 330 core
// A sum of Gerstner waves (GPU Gems 1, equations 9 and 12), with nothing else.

layout(location = 0) in vec3 aPos;
out vec3 vPosition, vNormal;
uniform mat4 projection, view, model;
uniform float iTime;
uniform int waveNum;
uniform float L[64], S[64], A[64], Q[64];
uniform vec2 direction[64];
const float PI = 3.14159265358979;

void main() {
    vec3 pos = aPos;
    vec3 n = vec3(0.0, 1.0, 0.0);
    for (int i = 0; i < waveNum; i++) {
        vec2 D = direction[i];
        float w = 2.0 * PI / L[i];
        float theta = w * dot(D, aPos.xz) + S[i] * w * iTime;
        float q = clamp(Q[i] / max(w * A[i] * float(waveNum), 1e-30), 0.0, 1.0);
        pos.xz += q * A[i] * D * cos(theta);
        pos.y += A[i] * sin(theta);
        n.xz -= w * A[i] * D * cos(theta);
        n.y -= q * w * A[i] * sin(theta);
    }

    gl_Position = projection * view * model * vec4(pos, 1.0);
    vPosition = vec3(model * vec4(pos, 1.0));
    vNormal = mat3(model) * n;
}
