//// a switched-off name that the program's own shaders use
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
//#define RIPPLES
void main() {
    float y = sin(0.3 * aPos.x + iTime);
#ifdef RIPPLES
    y += 2.0;
#endif
    gl_Position = projection * view * model * vec4(aPos.x, y, aPos.z, 1.0);
}

//// every name of the program's, tested with defined
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#if defined(TILES) || defined(MESH) || defined(FILTER) || defined(SEABED) || defined(WAVE_NUM) || defined(RINGS)
#error a name leaked
#endif
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, cos(0.2 * aPos.z - iTime), aPos.z, 1.0);
}

//// the program's names, with other meanings
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#define TILES 3.0
#define SEABED(x) (0.5 * (x))
#define EXACT_NORMALS sin
const float FILTER = 0.25, MESH = 2.0;
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, SEABED(TILES) * EXACT_NORMALS(FILTER * aPos.x + MESH * iTime), aPos.z, 1.0);
}

//// a global in both branches, the first live
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#define CHOP
#if defined(CHOP)
float height = 1.5;
#else
float height = 0.2;
#endif
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, height * sin(0.3 * aPos.x + iTime), aPos.z, 1.0);
}

//// a global in both branches, the second live
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#if defined CHOP
float height = 1.5;
#else
vec2 height = vec2(0.2, 0.7);
#endif
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, height.y * sin(0.3 * aPos.z + iTime), aPos.z, 1.0);
}

//// a chain of elif
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#define QUALITY 2
#if QUALITY == 1
#define H 0.1
#elif QUALITY * 2 - 1 == 3 && !(QUALITY >> 2)
#define H 0.9
#elif QUALITY > 0
#define H 3.0
#endif
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, H * sin(0.25 * aPos.x + iTime), aPos.z, 1.0);
}

//// nested conditionals around dead text
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#if 0
this is not GLSL (
#if 1
#error dead
#else
#error dead too
#endif
#else
const float h = 0.8;
#endif
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, h * cos(0.3 * aPos.x - iTime), aPos.z, 1.0);
}

//// two mains
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#ifdef OLD
void main() { gl_Position = vec4(0.0); }
#else
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, sin(0.2 * aPos.x) * cos(iTime), aPos.z, 1.0);
}
#endif

//// a brace opened in each branch
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#define FAST 1
void main() {
    float y = 0.0;
#if FAST
    for (int i = 1; i < 3; i++) {
#else
    for (int i = 1; i < 9; i++) {
#endif
        y += sin(0.1 * float(i) * aPos.x + iTime) / float(i);
    }
    gl_Position = projection * view * model * vec4(aPos.x, y, aPos.z, 1.0);
}

//// the version and profile macros
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#if __VERSION__ >= 330 && defined(GL_core_profile) && !defined(GL_ES)
#define H 1.0
#else
#define H 5.0
#endif
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, H * sin(0.3 * aPos.z + iTime), aPos.z, 1.0);
}

//// an extension that no driver has
#version 330 core
#ifdef GL_XYZ_nothing
#extension GL_XYZ_nothing : require
#endif
#pragma optimize(on)
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, sin(0.3 * aPos.x + iTime), aPos.z, 1.0);
}

//// a division by zero that is never worked out
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#define N 0
#if N != 0 && 8 / 2 > N
#define H 4.0
#else
#define H 0.6
#endif
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, H * sin(0.3 * aPos.x + iTime), aPos.z, 1.0);
}

//// an attribute that a dead branch declares
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#ifdef SKINNED
layout(location = 5) in vec4 weights;
#endif
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, sin(0.3 * aPos.x + iTime), aPos.z, 1.0);
}
