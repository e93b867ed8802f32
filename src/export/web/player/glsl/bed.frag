// Sand, with grass above it. This is a simpler form of the program's sea/bed.frag.
#include "sea/light.glsl"
#include "sea/lattice.glsl"

in vec3 vPosition, vNormal;
out vec4 FragColor;

void main() {
    float patches = billows(vPosition.xz / 128.0, 24, 3);
    vec3 sand = paint(vec3(0.87, 0.79, 0.63)) * (0.8 + 0.25 * patches);
    vec3 grass = mix(paint(vec3(0.5, 0.5, 0.29)), paint(vec3(0.21, 0.31, 0.16)), smoothstep(0.3, 0.7, patches));
    vec3 albedo = mix(sand, grass, smoothstep(1.3, 2.0, vPosition.y + 2.0 * (patches - 0.5)));
    vec3 color = lit(albedo, normalize(vNormal), 1.0);
    FragColor = vec4(encoded(hazed(color, distance(vPosition, eye))), 1.0);
}
