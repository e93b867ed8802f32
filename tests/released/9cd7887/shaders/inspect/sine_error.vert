#version 330 core
// Hands back the driver's own sin and cos of aPos.x, for `check` to allow for their error.

layout(location = 0) in vec3 aPos;
out vec3 vPosition;

void main() {
    vPosition = vec3(0.0, sin(aPos.x), cos(aPos.x));
    gl_Position = vec4(vPosition, 1.0);
}
