#version 330 core
// The height map itself, laid over the tutorial's plane.

in VS_OUT { vec3 Position; vec3 Normal; } fs_in;
out vec4 FragColor;

uniform sampler2D terrain;

void main() {
    vec2 uv = vec2(fs_in.Position.x + 30.0, -fs_in.Position.z) / 60.0;
    FragColor = vec4(texture(terrain, uv).rrr, 1.0);
}
