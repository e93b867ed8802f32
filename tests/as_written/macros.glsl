//// a macro that makes an input
#version 330 core
#define ATTRIBUTE(place, type, name) layout(location = place) in type name;
ATTRIBUTE(0, vec3, aPos)
uniform mat4 projection, view, model;
uniform float iTime;
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, sin(0.3 * aPos.x + iTime), aPos.z, 1.0);
}

//// a macro that makes an output
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#define VARYING out
VARYING vec3 vPosition;
void main() {
    vPosition = aPos + vec3(0.0, sin(0.3 * aPos.z + iTime), 0.0);
    gl_Position = projection * view * vec4(vPosition, 1.0);
}

//// a macro that makes uniforms
#version 330 core
layout(location = 0) in vec3 aPos;
#define U(type, name) uniform type name
U(mat4, projection); U(mat4, view); U(mat4, model); U(float, iTime); U(float, height) = 0.7;
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, height * sin(0.3 * aPos.x + iTime), aPos.z, 1.0);
}

//// a macro that makes main
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#define ENTRY void main()
ENTRY {
    gl_Position = projection * view * model * vec4(aPos.x, cos(0.2 * aPos.x + iTime), aPos.z, 1.0);
}

//// a macro that makes functions
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#define WAVE(name, w) float wave_##name(float x) { return sin(w * x + iTime); }
WAVE(long, 0.1)
WAVE(short, 0.4)
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, wave_long(aPos.x) + 0.3 * wave_short(aPos.z), aPos.z, 1.0);
}

//// a macro inside its own argument
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#define SQUARE(x) ((x) * (x))
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, SQUARE(SQUARE(sin(0.2 * aPos.x + iTime))), aPos.z, 1.0);
}

//// a macro that names another
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#define HALF(x) (0.5 * (x))
#define SCALE HALF
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, SCALE(sin(0.3 * aPos.x + iTime)), aPos.z, 1.0);
}

//// pasting in two steps
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#define JOIN2(a, b) a##b
#define JOIN(a, b) JOIN2(a, b)
#define N 2
const float w2 = 0.3, wN = 0.05;
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, sin(JOIN(w, N) * aPos.x + iTime), aPos.z, 1.0);
}

//// a macro that is undefined and defined again
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#define H 0.3
float first() { return H; }
#undef H
#define H 0.9
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, first() * sin(iTime) + H * sin(0.3 * aPos.x), aPos.z, 1.0);
}

//// a macro that mentions itself
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
const float gain = 0.4;
#define gain (2.0 * gain)
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, gain * sin(0.3 * aPos.x + iTime), aPos.z, 1.0);
}

//// arguments on several lines
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#define MIX(a, b, t) ((a) + ((b) - (a)) * (t))
void main() {
    float y = MIX(sin(0.2 * aPos.x + iTime), // first
                  max(0.0, cos(0.2 * aPos.z)),
                  0.25);
    gl_Position = projection * view * model * vec4(aPos.x, y, aPos.z, 1.0);
}

//// a macro that makes a loop
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#define REPEAT(n) for (int i = 1; i <= n; i++)
void main() {
    float y = 0.0;
    REPEAT(3) y += 0.4 * sin(0.1 * float(i) * aPos.x + iTime);
    gl_Position = projection * view * model * vec4(aPos.x, y, aPos.z, 1.0);
}

//// macros that take the names of built-in functions
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#define cross(a, b) ((a) * (b))
#define normalize(x) (0.5 * (x))
#define dot 0.3
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, normalize(cross(sin(dot * aPos.x + iTime), 1.5)), aPos.z, 1.0);
}

//// macros that take the names of the passes' variables
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#define position 0.2
#define normal 0.3
#define rest 0.4
#define vertex iTime
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, rest * sin(position * aPos.x + normal * aPos.z + vertex), aPos.z, 1.0);
}

//// signs that must not run together
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#define DOWN -0.5
#define NOTHING
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, -DOWN * sin(0.3 * aPos.x -NOTHING- iTime), aPos.z, 1.0);
}

//// the line macro
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#line 40
const float h = float(__LINE__) / 50.0;
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, floor(h * 2.0) * sin(0.3 * aPos.x + iTime), aPos.z, 1.0);
}

//// time under another name
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#define NOW (0.25 * iTime)
uniform int waveNum;
uniform float L[8], S[8], A[8], phase[8];
uniform vec2 direction[8];
void main() {
    float y = 0.0;
    for (int i = 0; i < waveNum; i++) {
        float w = 6.2831853 / L[i], along = dot(direction[i], aPos.xz);
        y += A[i] * sin(w * (along + S[i] * NOW) + phase[i]);
    }
    gl_Position = projection * view * model * vec4(aPos.x, y, aPos.z, 1.0);
}

//// a FADE that is not the program's
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
#define FADE(x) smoothstep(0.0, 40.0, x)
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, FADE(-aPos.z) * sin(0.3 * aPos.x + iTime), aPos.z, 1.0);
}
