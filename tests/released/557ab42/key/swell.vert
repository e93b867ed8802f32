#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
out vec3 vPosition;
void main() {
    vPosition = aPos;
    // BEGIN SOLUTION
    vPosition.y = sin(0.3 * aPos.x);
    // END SOLUTION
    gl_Position = projection * view * model * vec4(vPosition, 1.0);
}
