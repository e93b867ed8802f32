#version 330 core
in vec3 vPosition;
out vec4 color;
void main() {
    color = vec4(0.0, 0.0, 0.0, 1.0);
    // BEGIN SOLUTION
    color.b = 0.5 + 0.5 * vPosition.y;
    // END SOLUTION
}
