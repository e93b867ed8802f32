#version 330 core
// Key 1: the plane as RenderPlane made it.

layout(location = 0) in vec3 aPos;
out VS_OUT { vec3 Position; vec3 Normal; } vs_out; // both in world space

uniform mat4 projection, view, model;

void main() {
    vec3 pos = aPos;
    vec3 n = vec3(0.0, 1.0, 0.0);

    gl_Position = projection * view * model * vec4(pos, 1.0);
    vs_out.Position = vec3(model * vec4(pos, 1.0));
    vs_out.Normal = normalize(mat3(transpose(inverse(model))) * n);
}
