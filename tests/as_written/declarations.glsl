//// gl_PerVertex
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
out gl_PerVertex { vec4 gl_Position; };
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, sin(0.3 * aPos.x + iTime), aPos.z, 1.0);
}

//// gl_PerVertex with more members
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
out gl_PerVertex { vec4 gl_Position; float gl_PointSize; float gl_ClipDistance[1]; };
void main() {
    gl_PointSize = 2.0;
    gl_ClipDistance[0] = 1.0;
    gl_Position = projection * view * model * vec4(aPos.x, sin(0.3 * aPos.x + iTime), aPos.z, 1.0);
}

//// invariant gl_Position
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
invariant gl_Position;
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, sin(0.3 * aPos.x + iTime), aPos.z, 1.0);
}

//// a block with no instance name
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
out Data { vec3 Position; vec3 Normal; };
void main() {
    Position = aPos + vec3(0.0, sin(0.3 * aPos.x + iTime), 0.0);
    Normal = vec3(0.0, 1.0, 0.0);
    gl_Position = projection * view * vec4(Position, 1.0);
}

//// a block with flat members
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
out Data { flat int id; noperspective float shade; } data;
void main() {
    data.id = 3;
    data.shade = sin(0.3 * aPos.x + iTime);
    gl_Position = projection * view * model * vec4(aPos.x, data.shade, aPos.z, 1.0);
}

//// attributes with no layout
#version 330 core
in vec2 aTexCoords;
in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, aTexCoords.y * sin(9.0 * aTexCoords.x + iTime), aPos.z, 1.0);
}

//// attributes with other names
#version 330 core
layout (location=0) in vec3 position;
layout(location = 1) in vec2 uv;
uniform mat4 projection, view, model;
uniform float iTime;
void main() {
    gl_Position = projection * view * model * vec4(position + vec3(0.0, sin(7.0 * uv.y + iTime), 0.0), 1.0);
}

//// a vec4 position
#version 330 core
layout(location = 0) in vec4 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
void main() {
    gl_Position = projection * view * model * (aPos + vec4(0.0, sin(0.3 * aPos.x + iTime), 0.0, 0.0));
}

//// the rest normal
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
layout(location = 2) in vec3 aNormal;
void main() {
    gl_Position = projection * view * model * vec4(aPos + aNormal * sin(0.3 * aPos.x + iTime), 1.0);
}

//// precision qualifiers
#version 330 core
precision highp float;
layout(location = 0) in highp vec3 aPos;
uniform highp mat4 projection, view, model;
uniform highp float iTime;
void main() {
    highp float y = sin(0.3 * aPos.x + iTime);
    gl_Position = projection * view * model * vec4(aPos.x, y, aPos.z, 1.0);
}

//// structs and arrays of them
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
struct Wave { vec2 d; float a; };
const Wave WAVES[2] = Wave[2](Wave(vec2(0.3, 0.0), 0.7), Wave(vec2(0.1, 0.2), 0.4));
void main() {
    float y = 0.0;
    for (int i = 0; i < WAVES.length(); ++i) y += WAVES[i].a * sin(dot(WAVES[i].d, aPos.xz) + iTime);
    gl_Position = projection * view * model * vec4(aPos.x, y, aPos.z, 1.0);
}

//// the passes' own names
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
struct Rest { float move; };
struct Moved { float x; } waterVertex = Moved(0.6);
float meshVertex(Rest restNear) { return sin(restNear.move); }
uniform float gridEdge = 0.3, differenceStep = 1.2, worldToClip = 0.5;
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, differenceStep * waterVertex.x * meshVertex(Rest(gridEdge * aPos.x + worldToClip * iTime)), aPos.z, 1.0);
}

//// the names that joining adds
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
float lab_main = 0.5, lab_usersMain = 0.3;
float labFade(float x) { return 2.0 * x; }
float labRunMode() { return iTime; }
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, labFade(lab_main) * sin(lab_usersMain * aPos.x + labRunMode()), aPos.z, 1.0);
}

//// a global that main changes
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
float sum = 0.25;
int calls = 0;
void add(float w) { calls++; sum += sin(w * aPos.x + iTime) / float(calls); }
void main() {
    add(0.1);
    add(0.3);
    gl_Position = projection * view * model * vec4(aPos.x, sum, aPos.z, 1.0);
}

//// a global array that main changes
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
float heights[2] = float[2](0.5, 0.25);
void main() {
    heights[0] *= sin(0.3 * aPos.x + iTime);
    heights[1] += 0.5;
    gl_Position = projection * view * model * vec4(aPos.x, heights[0] + heights[1], aPos.z, 1.0);
}

//// prototypes and overloads
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
float wave(float);
float wave(in vec2 p);
void twice(inout float y) { y *= 2.0; }
void main() {
    float y = wave(aPos.xz);
    twice(y);
    gl_Position = projection * view * model * vec4(aPos.x, y, aPos.z, 1.0);
}
float wave(float x) { return 0.4 * sin(x + iTime); }
float wave(in vec2 p) { return wave(0.2 * p.x + 0.1 * p.y); }

//// an early return
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
void main(void) {
    gl_Position = projection * view * model * vec4(aPos, 1.0);
    if (aPos.x < 0.0) return;
    gl_Position = projection * view * model * vec4(aPos.x, 0.001 * aPos.x * aPos.x * sin(iTime), aPos.z, 1.0);
}

//// switch, while and do
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
void main() {
    float y = 0.0;
    int i = 0;
    while (true) {
        switch (i++) { case 0: y += sin(0.3 * aPos.x + iTime); continue; default: break; }
        break;
    }
    do { y *= 0.8; } while (--i > 0);
    gl_Position = projection * view * model * vec4(aPos.x, y, aPos.z, 1.0);
}

//// own uniforms with the names of the waves' arrays
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
uniform float A = 0.8, L = 23.0;
uniform vec2 direction = vec2(0.6, 0.8);
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, A * sin(6.28 / L * dot(direction, aPos.xz) + iTime), aPos.z, 1.0);
}

//// comments that look like code
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
/* void main() { */ // uniform float A[2]; /*
// for (;;) #define in out
/*
#error no
*/ const float h = /* 9.0 */ 0.7;
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, h * sin(0.3 * aPos.x + iTime), aPos.z, 1.0);
}

//// everything on one line
#version 330 core
in vec3 aPos;uniform mat4 projection,view,model;uniform float iTime;void main(){vec3 p=aPos;p.y+=sin(.3*p.x+iTime)*1e0;gl_Position=projection*view*model*vec4(p,1);}

//// viewProjection
#version 330 core
layout(location = 0) in vec3 aPos;
uniform float iTime;
uniform mat4 viewProjection;
void main() {
    gl_Position = viewProjection * vec4(aPos.x, sin(0.3 * aPos.x + iTime), aPos.z, 1.0);
}

//// displacement in view space
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
void main() {
    vec4 seen = view * model * vec4(aPos, 1.0);
    seen.y += 0.5 * sin(0.3 * aPos.x + iTime);
    gl_Position = projection * seen;
}

//// the distance from the eye
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
uniform vec3 eye;
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, 40.0 / distance(eye, aPos) * sin(0.3 * aPos.x + iTime), aPos.z, 1.0);
}

//// the vertex's index
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, 0.002 * float(gl_VertexID % 300) * cos(iTime), aPos.z, 1.0);
}

//// the instance's index
#version 330 core
layout(location = 0) in vec3 aPos;
uniform mat4 projection, view, model;
uniform float iTime;
void main() {
    gl_Position = projection * view * model * vec4(aPos.x, float(gl_InstanceID + 1) * sin(0.3 * aPos.x + iTime), aPos.z, 1.0);
}
