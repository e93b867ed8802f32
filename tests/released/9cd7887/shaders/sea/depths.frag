#version 330 core
// The backdrop under water.
#include "sea/murk.glsl"

uniform mat4 screenToRay;

in vec2 vScreen;
out vec4 FragColor;

void main() {
    FragColor = vec4(encoded(murkToward(normalize(mat3(screenToRay) * vec3(vScreen, 1.0)))), 1.0);
}
