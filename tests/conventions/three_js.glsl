#include "wave.inc"
uniform float uTime;
varying vec2 vUv;
varying vec3 vNormal;
void main() {
    vUv = uv;
    vec3 lifted = position;
    lifted.z += HEIGHT(position.x, -position.y, uTime);
    vec3 n = NORMAL(position.x, -position.y, uTime);
    vNormal = normalMatrix * vec3(n.x, -n.z, n.y);
    gl_Position = projectionMatrix * modelViewMatrix * vec4(lifted, 1.0);
}
