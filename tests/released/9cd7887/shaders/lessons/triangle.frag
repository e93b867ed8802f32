#version 330 core
// Shows the vertex shader's output as it arrives.

in vec3 color;
out vec4 FragColor;

uniform bool cornersOnly = true;

void main() {
    vec3 corner = step(0.8, color);
    FragColor = vec4(cornersOnly ? (corner == vec3(0.0) ? vec3(0.8, 0.74, 0.6) : corner) : color, 1.0);
}
