#version 330 core
// One colour: for lines, arrows and passes that write only depth.

uniform vec4 ink;
out vec4 FragColor;

void main() {
    FragColor = ink;
}
