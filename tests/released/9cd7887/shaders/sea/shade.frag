#version 330 core
// Shadows over what another fragment shader has drawn: this multiplies its colour.
#include "sea/light.glsl"

in vec3 vPosition;
in vec3 vNormal;
out vec4 FragColor;

void main() {
    vec3 normal = faceforward(normalize(vNormal), -sunDirection, vNormal); // sheets have two sides
    FragColor = vec4(vec3(0.55 + 0.45 * sunlit(vPosition, normal)), 1.0);
}
