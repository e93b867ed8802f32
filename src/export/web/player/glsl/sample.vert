// For Check: hands chosen inputs to a fragment shader. The uv is the corner's place in the picture.

in vec3 aPos, aNormal;
in vec2 aTexCoords;
out vec3 vPosition, vNormal;
out vec2 vRest;
out float vCompression, vDepth;

uniform vec3 pageSamplePosition;
uniform vec4 pageSampleInputs; // vRest, vCompression and vDepth

void main() {
    vPosition = aPos;
    vNormal = aNormal;
    vRest = pageSampleInputs.xy + (aPos - pageSamplePosition).xz;
    vCompression = pageSampleInputs.z;
    vDepth = pageSampleInputs.w;
    gl_Position = vec4(aTexCoords, 0.0, 1.0);
}
