#version 330 core
// The cube map as a backdrop.
#include "sea/light.glsl"

uniform samplerCube skyMap;
uniform mat4 screenToRay;

in vec2 vScreen;
out vec4 FragColor;

void main() {
    FragColor = vec4(encoded(textureLod(skyMap, mat3(screenToRay) * vec3(vScreen, 1.0), 0.0).rgb), 1.0);
}
