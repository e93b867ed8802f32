#include "wave.inc"
uniform float time;
varying vec3 N;
void main() {
    vec4 v = gl_Vertex;
    v.y = HEIGHT(v.x, v.z, time);
    N = gl_NormalMatrix * NORMAL(v.x, v.z, time);
    gl_TexCoord[0] = gl_MultiTexCoord0;
    gl_FrontColor = gl_Color;
    gl_Position = gl_ModelViewProjectionMatrix * v;
}
