#version 330 core
// diffuse.frag, for a vertex shader that gives no normal. Each triangle is lit with its own.

in VS_OUT { vec3 Position; } fs_in; // world space
out vec4 FragColor;

uniform vec3 lightDir = vec3(0.0, 1.0, 0.0); // -1..1, toward the light
uniform vec3 waterColor = vec3(0.196, 0.346, 0.654);

void main() {
    // The position's change from one pixel to the next lies in the triangle.
    vec3 normal = normalize(cross(dFdx(fs_in.Position), dFdy(fs_in.Position)));
    float diff = clamp(dot(normal, normalize(lightDir)), 0.0, 1.0);
    FragColor = vec4(waterColor * diff, 1.0);
}
