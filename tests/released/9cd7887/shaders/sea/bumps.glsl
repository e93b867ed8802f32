// Detail too fine for the mesh, carried into the pixel's normal.

#if RIPPLES
uniform sampler2D rippleMap;
// The texture is laid down at three sizes, turned and scaled, so that no repeat lines up.
uniform vec4 rippleTurns[3];   // world metres to uv, as a 2 x 2 matrix
uniform vec4 rippleOrigins[3]; // xy: the world origin's uv. z: metres per repeat

// In the texture's own frame.
vec4 rippleTexel(vec4 turn, vec4 origin, vec2 world) {
    return texture(rippleMap, mat2(turn) * world + origin.xy);
}

// The middle layer is everywhere. With distance the smallest fades out, and in its place comes the
// largest, which stands in for the waves that far tiles filter out.
vec2 rippleSlope(vec2 world, float away, float gust) {
    float far = away / rippleOrigins[1].z - 1.5;
    vec4 turn = far < 0.0 ? rippleTurns[0] : rippleTurns[2];
    vec4 origin = far < 0.0 ? rippleOrigins[0] : rippleOrigins[2];
    vec4 texel = rippleTexel(turn, origin, world);
    vec2 outer = far < 0.0 ? texel.xy * gust * min(-far * 1.5, 1.0) : texel.zw * min(far * 0.4, 0.75);
    vec2 middle = rippleTexel(rippleTurns[1], rippleOrigins[1], world).zw * (0.3 + 0.35 * gust);
    return outer * mat2(turn) * origin.z + middle * mat2(rippleTurns[1]) * rippleOrigins[1].z;
}
#endif

// The slope's normal is (-dH/dx, 1, -dH/dz) in the frame that the geometric waves have tilted.
vec3 bumped(vec3 N, vec2 slope) {
    vec3 B = normalize(vec3(N.y + 1e-6, -N.x, 0.0));
    vec3 T = cross(B, N);
    return normalize(N - slope.x * B - slope.y * T);
}
