// A ball, made by wrapping a grid around its centre.

layout(location = 1) in vec2 aTexCoords;
uniform mat4 pageCamera;
uniform vec4 ball; // its centre and its radius
out vec3 vNormal;

void main() {
    vec2 angles = aTexCoords * vec2(6.2831853, 3.1415927);
    vNormal = vec3(cos(angles.x) * sin(angles.y), cos(angles.y), sin(angles.x) * sin(angles.y));
    gl_Position = pageCamera * vec4(ball.xyz + ball.w * vNormal, 1.0);
}
