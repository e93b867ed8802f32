// Red, with a white band around the middle, which should lie at the waterline.

uniform bool isSeeThrough;
in vec3 vNormal;
out vec4 FragColor;

void main() {
    // Leaving out every second pixel needs no sorting by depth.
    if (isSeeThrough && mod(floor(gl_FragCoord.x) + floor(gl_FragCoord.y), 2.0) == 0.0) discard;
    vec3 color = abs(vNormal.y) < 0.2 ? vec3(1.0) : isSeeThrough ? vec3(1.0, 0.8, 0.2) : vec3(0.9, 0.2, 0.12);
    FragColor = vec4(color * (0.7 + 0.3 * dot(vNormal, vec3(-0.4, 0.8, 0.45))), 1.0);
}
