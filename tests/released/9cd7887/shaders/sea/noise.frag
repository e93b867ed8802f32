#version 330 core
// A tiling texture of three noises: bubbles (r), billows (g) and grain (b).
#include "sea/lattice.glsl"

in vec2 vScreen;
out vec4 FragColor;

// 1 on the walls between random cells, 0 in their middles.
float cellWalls(vec2 uv, int cells) {
    vec2 p = uv * float(cells);
    float nearest = 9.0, second = 9.0;
    for (int i = 0; i < 9; i++) {
        ivec2 cell = ivec2(floor(p)) + ivec2(i % 3 - 1, i / 3 - 1);
        float away = distance(p, vec2(cell) + vec2(latticeRandom(cell, cells, 1u), latticeRandom(cell, cells, 2u)));
        second = min(second, max(away, nearest));
        nearest = min(nearest, away);
    }
    return exp(-4.0 * (second - nearest)) * min(0.4 + nearest, 1.0);
}

void main() {
    vec2 uv = vScreen * 0.5 + 0.5;
    vec2 bent = uv + 0.07 * vec2(billows(uv, 6, 3), billows(uv + 0.5, 7, 3));
    float bubbles = 0.65 * cellWalls(bent, 11) + 0.5 * cellWalls(bent, 29);
    FragColor = vec4(bubbles, billows(uv, 4, 6), billows(uv, 32, 3), 1.0);
}
