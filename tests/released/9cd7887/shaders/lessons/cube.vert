#version 330 core
// The same height everywhere, along one of two directions.

layout(location = 0) in vec3 aPos;
layout(location = 2) in vec3 aNormal;
out VS_OUT { vec3 Position; vec3 Normal; } vs_out;
uniform mat4 projection, view, model;

uniform float height = 1.5; // 0..4
uniform bool fromCentre = false;

void main() {
    vec3 along = aNormal;
    if (fromCentre) along = normalize(aPos);
    vec3 pos = aPos + along * height;

    gl_Position = projection * view * model * vec4(pos, 1.0);
    vs_out.Position = vec3(model * vec4(pos, 1.0));
    vs_out.Normal = mat3(model) * aNormal;
}
