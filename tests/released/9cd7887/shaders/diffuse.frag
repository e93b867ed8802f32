#version 330 core
// The tutorial's light: one, from straight above.

in VS_OUT { vec3 Position; vec3 Normal; } fs_in; // world space, as interpolated
out vec4 FragColor;

uniform vec3 lightDir = vec3(0.0, 1.0, 0.0); // -1..1, toward the light
uniform vec3 waterColor = vec3(0.196, 0.346, 0.654);

void main() {
    float diff = clamp(dot(fs_in.Normal, normalize(lightDir)), 0.0, 1.0);
    FragColor = vec4(waterColor * diff, 1.0);
}
