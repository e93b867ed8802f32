#version 330 core
// For a page's checker: gives three of a fragment shader's inputs as its colour, so that they can be read back.

in vec2 vRest;
in float vCompression, vDepth;
out vec4 FragColor;

void main() {
    FragColor = vec4(vRest, vCompression, vDepth);
}
