// Noise on a lattice that repeats. Integer hashing gives every driver the same pattern.

float latticeRandom(ivec2 cell, int period, uint stream) {
    uvec2 wrapped = uvec2(cell + 64 * period) % uint(period);
    uint h = wrapped.x * 0x9e3779b1u + wrapped.y * 0x85ebca77u + (stream + uint(period)) * 0xc2b2ae3du;
    h = (h ^ (h >> 15)) * 0x2c1b3c6du;
    h = (h ^ (h >> 13)) * 0x297a2d39u;
    return float(h >> 8) / 16777216.0;
}

float latticeSlope(ivec2 cell, ivec2 corner, vec2 within, int period) {
    vec2 gradient = vec2(latticeRandom(cell + corner, period, 3u), latticeRandom(cell + corner, period, 4u));
    return dot(gradient * 2.0 - 1.0, within - vec2(corner));
}

// Octaves of gradient noise, around 0.5, repeating once per unit of uv.
float billows(vec2 uv, int cells, int octaves) {
    float sum = 0.5, weight = 0.75;
    for (int octave = 0; octave < octaves; octave++) {
        vec2 p = uv * float(cells), f = fract(p), t = f * f * (3.0 - 2.0 * f);
        ivec2 cell = ivec2(floor(p));
        sum += weight * mix(
            mix(latticeSlope(cell, ivec2(0, 0), f, cells), latticeSlope(cell, ivec2(1, 0), f, cells), t.x),
            mix(latticeSlope(cell, ivec2(0, 1), f, cells), latticeSlope(cell, ivec2(1, 1), f, cells), t.x), t.y);
        weight *= 0.55;
        cells *= 2;
    }
    return sum;
}
