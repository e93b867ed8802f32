// Shows the ripples' texture: the slope along x in red, and along z in green.

uniform sampler2D rippleMap;
in vec2 vScreen;
out vec4 FragColor;

void main() {
    FragColor = vec4(0.5 + 2.0 * texture(rippleMap, vScreen * 0.5 + 0.5).rg, 0.5, 1.0);
}
