// The noise texture, laid over the world.

uniform sampler2D noiseMap;
uniform vec2 noiseOrigin; // the world origin, wrapped to 1,024 m on the CPU

// `metres` per repeat; it must divide 1,024, or the pattern jumps when the origin wraps.
vec3 noiseAt(vec2 world, float metres) {
    return texture(noiseMap, (world + noiseOrigin) / metres).rgb;
}
