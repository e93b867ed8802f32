#version 330 core
// Five octaves of noise. The slope comes from central differences.

layout(location = 0) in vec3 aPos;
out vec3 vPosition, vNormal; // both in world space
uniform mat4 projection, view, model;
uniform float iTime; // seconds

// Smooth bumps from -1 to 1, about 3 units wide.
float bumps(vec2 p) { return sin(p.x + sin(0.7 * p.y)) * cos(p.y + sin(0.6 * p.x + 1.0)); }

float height(vec2 p) {
    p.y -= 0.5 * iTime;
    float sum = 0.0, amplitude = 1.6, frequency = 0.25;
    for (int octave = 0; octave < 5; octave++) {
        sum += amplitude * bumps(frequency * p);
        amplitude *= 0.5;
        frequency *= 2.0;
    }
    return sum;
}

void main() {
    vec2 p = aPos.xz;
    vec3 pos = vec3(p.x, height(p), p.y);

    float h = 0.01;
    float slopeX = (height(p + vec2(h, 0.0)) - height(p - vec2(h, 0.0))) / (2.0 * h);
    float slopeZ = (height(p + vec2(0.0, h)) - height(p - vec2(0.0, h))) / (2.0 * h);
    vec3 n = vec3(-slopeX, 1.0, -slopeZ);

    gl_Position = projection * view * model * vec4(pos, 1.0);
    vPosition = vec3(model * vec4(pos, 1.0));
    vNormal = mat3(model) * n;
}
