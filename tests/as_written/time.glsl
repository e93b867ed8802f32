//// half speed
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
uniform int waveNum;
uniform float L[8], S[8], A[8], phase[8];
uniform vec2 direction[8];
void main() {
    float y = 0.0;
    for (int i = 0; i < waveNum; i++) {
        float w = 6.2831853 / L[i], along = dot(direction[i], aPos.xz);
        y += A[i] * sin(w * along + 0.5 * S[i] * w * iTime + phase[i]);
    }
    gl_Position = projection * view * model * vec4(aPos.x, y, aPos.z, 1.0);
}

//// time reversed
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
uniform int waveNum;
uniform float L[8], S[8], A[8], phase[8];
uniform vec2 direction[8];
void main() {
    float y = 0.0;
    for (int i = 0; i < waveNum; i++) {
        float w = 6.2831853 / L[i], along = dot(direction[i], aPos.xz);
        y += A[i] * sin(w * along - S[i] * w * iTime + phase[i]);
    }
    gl_Position = projection * view * model * vec4(aPos.x, y, aPos.z, 1.0);
}

//// half the phase
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
uniform int waveNum;
uniform float L[8], S[8], A[8], phase[8];
uniform vec2 direction[8];
void main() {
    float y = 0.0;
    for (int i = 0; i < waveNum; i++) {
        float w = 6.2831853 / L[i], along = dot(direction[i], aPos.xz);
        y += A[i] * sin(w * (along + S[i] * iTime) + 0.5 * phase[i]);
    }
    gl_Position = projection * view * model * vec4(aPos.x, y, aPos.z, 1.0);
}

//// the usual theta
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
uniform int waveNum;
uniform float L[8], S[8], A[8], phase[8];
uniform vec2 direction[8];
void main() {
    float y = 0.0;
    for (int i = 0; i < waveNum; i++) {
        float w = 6.2831853 / L[i], along = dot(direction[i], aPos.xz);
        y += A[i] * sin(w * (along + S[i] * iTime) + phase[i]);
    }
    gl_Position = projection * view * model * vec4(aPos.x, y, aPos.z, 1.0);
}

//// no phase
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
uniform int waveNum;
uniform float L[8], S[8], A[8], phase[8];
uniform vec2 direction[8];
void main() {
    float y = 0.0;
    for (int i = 0; i < waveNum; i++) {
        float w = 6.2831853 / L[i], along = dot(direction[i], aPos.xz);
        y += A[i] * sin(w * (along + S[i] * iTime));
    }
    gl_Position = projection * view * model * vec4(aPos.x, y, aPos.z, 1.0);
}

//// time in the amplitude, on theta's line
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
uniform int waveNum;
uniform float L[8], S[8], A[8], phase[8];
uniform vec2 direction[8];
void main() {
    float y = 0.0;
    for (int i = 0; i < waveNum; i++) {
        float w = 6.2831853 / L[i], along = dot(direction[i], aPos.xz);
        y += A[i] * cos(0.3 * iTime) * sin(w * (along + S[i] * iTime) + phase[i]);
    }
    gl_Position = projection * view * model * vec4(aPos.x, y, aPos.z, 1.0);
}

//// a slow tide
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
uniform int waveNum;
uniform float L[8], S[8], A[8], phase[8];
uniform vec2 direction[8];
void main() {
    float y = 0.0;
    for (int i = 0; i < waveNum; i++) {
        float w = 6.2831853 / L[i], along = dot(direction[i], aPos.xz);
        y += A[i] * sin(w * (along + S[i] * iTime) + phase[i]);
    }
    gl_Position = projection * view * model * vec4(aPos.x, y + 1e-4 * iTime, aPos.z, 1.0);
}

//// a flood that starts late
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
uniform int waveNum;
uniform float L[8], S[8], A[8], phase[8];
uniform vec2 direction[8];
void main() {
    float y = 0.0;
    for (int i = 0; i < waveNum; i++) {
        float w = 6.2831853 / L[i], along = dot(direction[i], aPos.xz);
        y += A[i] * sin(w * (along + S[i] * iTime) + phase[i]);
    }
    gl_Position = projection * view * model * vec4(aPos.x, y + step(1028.0, iTime), aPos.z, 1.0);
}

//// a narrow fountain
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
uniform int waveNum;
uniform float L[8], S[8], A[8], phase[8];
uniform vec2 direction[8];
void main() {
    float y = 0.0;
    for (int i = 0; i < waveNum; i++) {
        float w = 6.2831853 / L[i], along = dot(direction[i], aPos.xz);
        y += A[i] * sin(w * (along + S[i] * iTime) + phase[i]);
    }
    gl_Position = projection * view * model * vec4(aPos.x, y + sin(iTime) * exp(-0.2 * dot(aPos.xz - vec2(4.0, -20.0), aPos.xz - vec2(4.0, -20.0))), aPos.z, 1.0);
}

//// time that goes round
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
uniform int waveNum;
uniform float L[8], S[8], A[8], phase[8];
uniform vec2 direction[8];
void main() {
    float y = 0.0;
    for (int i = 0; i < waveNum; i++) {
        float w = 6.2831853 / L[i], along = dot(direction[i], aPos.xz);
        y += A[i] * sin(w * (along + S[i] * mod(iTime, 5.0)) + phase[i]);
    }
    gl_Position = projection * view * model * vec4(aPos.x, y, aPos.z, 1.0);
}

//// a swell of its own
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
uniform int waveNum;
uniform float L[8], S[8], A[8], phase[8];
uniform vec2 direction[8];
void main() {
    float y = 0.0;
    for (int i = 0; i < waveNum; i++) {
        float w = 6.2831853 / L[i], along = dot(direction[i], aPos.xz);
        y += A[i] * sin(w * (along + S[i] * iTime) + phase[i]);
    }
    gl_Position = projection * view * model * vec4(aPos.x, y + sin(0.05 * aPos.x), aPos.z, 1.0);
}
