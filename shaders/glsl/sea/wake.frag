#version 330 core

in float vAcross;
in vec3 vAmounts;
in vec2 vSlope;
in vec2 vScreen;
out vec4 wake; // slope (x, z), foam, churned water; ribbons add up

void main() {
    float profile = 1.0 - smoothstep(0.0, 1.0, abs(vAcross));
    // The border stays empty, since all the water outside the texture reads it.
    float inside = 1.0 - smoothstep(0.85, 0.98, max(abs(vScreen.x), abs(vScreen.y)));
    // In each arm of the V, the small waves lie at an angle to the arm.
    float wavelet = sin(vAmounts.z + 5.0 * vAcross);
    float foam = vAmounts.x * (1.0 + min(length(vSlope), 0.3) * wavelet);
    wake = vec4(vSlope * wavelet, foam, vAmounts.y) * profile * inside;
}
