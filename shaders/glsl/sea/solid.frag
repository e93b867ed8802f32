#version 330 core
#include "sea/object.glsl"

in vec3 vPosition;
in vec3 vNormal;
in vec3 vColor;
in float vHeight;
out vec4 FragColor;

// A boat is seen from so near that the shadow map's texels would show as steps, so nine samples are averaged.
float softlySunlit(vec3 normal) {
#if SHADOWS
    vec3 across = normalize(cross(normal, abs(normal.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(0.6, 0.0, 0.8)));
    vec3 along = cross(normal, across);
    float sum = 0.0;
    for (int i = 0; i < 9; i++) {
        vec2 offset = 0.5 * sqrt(float(i)) * vec2(cos(2.4 * float(i)), sin(2.4 * float(i))) * shadowTexel;
        sum += sunlit(vPosition + across * offset.x + along * offset.y, normal);
    }
    return sum / 9.0;
#else
    return 1.0;
#endif
}

void main() {
    vec3 normal = faceforward(normalize(vNormal), vPosition - eye, vNormal); // sheets have two sides
    vec3 color = lit(paint(vColor), normal, softlySunlit(normal));
#if !SKY
    // A light from straight above alone would leave every wall the same shade.
    color *= 0.9 + 0.15 * dot(normal, sunDirection);
#endif
    // Elsewhere, what lies below the waterline and is not hidden by water is inside the hull, and dry.
    float depth = objectPass == REFRACTION_PASS ? max(-vHeight, 0.0) + 0.06 * clearDepth : 0.0;
    FragColor = objectColor(color, vPosition, depth, 1.0);
}
