// Equations 10 and 11, for the shipped gerstner.vert, whose uniforms and getDirect this reads.
// Equation 12 is their cross product with the products of different waves left out.

void labGerstnerTangents(vec2 p, out vec3 dx, out vec3 dz) {
    dx = vec3(1.0, 0.0, 0.0);
    dz = vec3(0.0, 0.0, 1.0);
    for (int i = 0; i < waveNum; i++) {
        float w = 2.0 * PI / L[i];
        vec2 D = getDirect(i, p);
        float theta = w * dot(D, p - center[i]) + S[i] * w * iTime + phase[i];
        float a = A[i] * FADE(L[i]);
        float q = clamp(Q[i] / max(w * A[i] * waveNum, 1e-30), 0.0, 1.0);

        // How the displacement changes per metre along D.
        vec3 along = vec3(0.0, w * a * cos(theta), 0.0);
#if RINGS
        if (circular[i]) {
            // Near a ring's centre q fades, and along its crest D turns.
            float r = distance(p, center[i]), t = min(r / L[i], 1.0);
            along.xz -= D * q * 6.0 * t * (1.0 - t) / L[i] * a * cos(theta);
            q *= smoothstep(0.0, L[i], r);
            float across = -q * a * cos(theta) / max(r, 1e-6);
            dx.xz += across * (vec2(1.0, 0.0) - D.x * D);
            dz.xz += across * (vec2(0.0, 1.0) - D.y * D);
        }
#endif
        along.xz -= D * q * w * a * sin(theta);
        dx += D.x * along;
        dz += D.y * along;
    }
    dx = mat3(model) * dx;
    dz = mat3(model) * dz;
}
