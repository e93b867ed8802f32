// One colour, for lines.

uniform vec3 pageInk;
out vec4 FragColor;

void main() {
    FragColor = vec4(pageInk, 1.0);
}
