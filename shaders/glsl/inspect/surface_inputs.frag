#version 330 core
// For a page's checker: gives two of a fragment shader's inputs as its colour, so that they can be read back.

in float vCompression, vDepth;
out vec4 FragColor;

void main() {
    FragColor = vec4(vCompression, vDepth, 0.0, 1.0);
}
