#version 330 core
// The boat's trail, drawn from above into the wake texture.

layout(location = 0) in vec3 aPlace;   // (x, z) in the texture's -1..1; across the ribbon, -1..1
layout(location = 1) in vec3 aAmounts; // foam, churned water, the wavelets' phase
layout(location = 2) in vec2 aSlope;   // the wavelets' steepest slope

out float vAcross;
out vec3 vAmounts;
out vec2 vSlope;
out vec2 vScreen;

void main() {
    vAcross = aPlace.z;
    vAmounts = aAmounts;
    vSlope = aSlope;
    vScreen = aPlace.xy;
    gl_Position = vec4(aPlace.xy, 0.0, 1.0);
}
