// One wave, for three ways of showing it.

uniform int way = 2; // 0..2: warp the uv, tilt the normal, displace
const int WARP = 0, TILT = 1, DISPLACE = 2;

uniform float iTime;

float theta(vec2 p) {
    return 0.6 * p.x + 0.25 * p.y + 1.5 * iTime;
}

float height(vec2 p) {
    return 1.3 * sin(theta(p));
}

vec2 slope(vec2 p) {
    return 1.3 * cos(theta(p)) * vec2(0.6, 0.25);
}
