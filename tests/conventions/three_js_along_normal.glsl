#include "wave.inc"
uniform float uTime;
varying vec3 vNormal;
void main() {
    vNormal = normalMatrix * normal;
    vec3 lifted = position + normal * HEIGHT(position.x, -position.y, uTime);
    gl_Position = projectionMatrix * viewMatrix * modelMatrix * vec4(lifted, 1.0);
}
