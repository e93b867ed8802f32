// Comes after the user's vertex shader in a page. It runs that shader, and measures around it where that is asked for.
#ifdef PAGE_SEABED
#include "sea/terrain.glsl"
#endif

layout(location = 0) in vec3 pageRest;
layout(location = 1) in vec2 pageRestUv; // on the way to the horizon, x is the mesh's edge length
layout(location = 2) in vec3 pageRestNormal;
#ifdef PAGE_MESH
// Two neighbours on the surface, at right angles and one step away.
layout(location = 3) in vec3 pageFirst;
layout(location = 4) in vec2 pageFirstUv;
layout(location = 5) in vec3 pageFirstNormal;
layout(location = 6) in vec3 pageSecond;
layout(location = 7) in vec2 pageSecondUv;
layout(location = 8) in vec3 pageSecondNormal;
#endif

uniform mat4 pageBefore, pageModel, pageCamera;
uniform mat4 pageShadersCamera; // `projection * view`, as the user's shader has them
uniform float pageStep, pageLength, pageEdge, pageLongestWave, pageArrowLength, pageNear; // metres
uniform vec3 pageEye;

out vec3 pagePosition, pageNormal; // world space
out vec2 pageWorldRest, pageUv;
out float pageCompression, pageDepth, pageHeight, pageNormalError, pageEndlessLine;

// Runs the user's shader at this many steps from the vertex, and gives the world position.
vec3 pageRun(vec2 pageSteps) {
#ifdef PAGE_MESH
    vec3 pageAt = pageRest + (pageFirst - pageRest) * pageSteps.x + (pageSecond - pageRest) * pageSteps.y;
    vec2 pageAtUv = pageRestUv + (pageFirstUv - pageRestUv) * pageSteps.x + (pageSecondUv - pageRestUv) * pageSteps.y;
    vec3 pageUp = pageRestNormal + (pageFirstNormal - pageRestNormal) * pageSteps.x;
    pageUp = normalize(pageUp + (pageSecondNormal - pageRestNormal) * pageSteps.y);
#else
    vec3 pageAt = vec3(pageBefore * vec4(pageRest, 1.0)) + vec3(pageSteps.x, 0.0, pageSteps.y) * pageStep;
    vec2 pageAtUv = pageUv + vec2(pageSteps.x, -pageSteps.y) * pageStep / pageLength;
    vec3 pageUp = pageRestNormal;
#endif
    PAGE_SET_ATTRIBUTES
    pageUsersMain();
#ifdef PAGE_POSITION
    vec3 pageMoved = PAGE_POSITION;
#else
    vec4 pageWorld = inverse(pageShadersCamera) * gl_Position;
    vec3 pageMoved = pageWorld.xyz / pageWorld.w;
    gl_Position = pageCamera * vec4(pageMoved, 1.0);
#endif
#if defined(PAGE_FADES) && !defined(PAGE_HAS_FADE)
    // A file with no FADE cannot fade wave by wave, so all of its displacement fades together.
    pageMoved = mix(vec3(pageModel * vec4(pageAt, 1.0)), pageMoved, pageFade(pageLongestWave));
    gl_Position = pageCamera * vec4(pageMoved, 1.0);
#endif
    return pageMoved;
}

void main() {
    gl_Position = vec4(0.0, 0.0, 0.0, 1.0); // it is read back, so WebGL wants it set even if the user's shader does not
    vec3 pageRestPoint = vec3(pageModel * pageBefore * vec4(pageRest, 1.0));
    vec3 pageRestUp = mat3(pageModel) * pageRestNormal;
    pageWorldRest = pageRestPoint.xz;
#ifdef PAGE_TO_HORIZON
    pageEdgeLength = pageRestUv.x;
    pageUv = vec2(pageRestPoint.x / pageLength + 0.5, -pageRestPoint.z / pageLength);
#else
    pageEdgeLength = pageEdge;
    pageUv = pageRestUv;
#endif
#ifdef PAGE_SEABED
    pageWaveWeight = seabedWaveWeight(pageWorldRest);
#endif

    // The vertex itself runs last, so that the shader's outputs are its own and not a neighbour's.
    vec3 pageExact = pageRestUp;
#if defined(PAGE_TANGENTS) || defined(PAGE_EXACT_NORMALS)
    // Central differences over 1 cm, whatever step the scene has.
    float pageShare = 0.01 / pageStep;
    vec3 pageDx = pageRun(vec2(pageShare, 0.0)) - pageRun(vec2(-pageShare, 0.0));
    vec3 pageDz = pageRun(vec2(0.0, pageShare)) - pageRun(vec2(0.0, -pageShare));
    pageExact = cross(pageDz / 0.02, pageDx / 0.02);
#endif
#if defined(PAGE_FINITE_DIFFERENCE_NORMALS) || (defined(PAGE_TUTORIAL_NORMALS) && !defined(PAGE_NORMAL))
#define PAGE_DIFFERENCES
    vec3 pageAlongX = pageRun(vec2(1.0, 0.0));
    vec3 pageAlongZ = pageRun(vec2(0.0, 1.0));
#endif
    pagePosition = pageRun(vec2(0.0));

#if defined(PAGE_EXACT_NORMALS)
    pageNormal = normalize(pageExact);
#elif defined(PAGE_DIFFERENCES)
    pageNormal = normalize(cross((pageAlongZ - pagePosition) / pageStep, (pageAlongX - pagePosition) / pageStep));
#elif defined(PAGE_NORMAL) && !defined(PAGE_REST_NORMALS)
    pageNormal = PAGE_NORMAL;
#if defined(PAGE_FADES) && !defined(PAGE_HAS_FADE)
    pageNormal = mix(pageRestUp, pageNormal, pageFade(pageLongestWave));
#endif
#else
    pageNormal = pageRestUp;
#endif
#ifdef PAGE_NORMAL
    PAGE_NORMAL = pageNormal;
#endif
#ifdef PAGE_POSITION
    PAGE_POSITION = pagePosition;
#endif

    pageCompression = dot(pageExact, pageRestUp);
    pageNormalError = degrees(atan(length(cross(pageNormal, pageExact)), dot(pageNormal, pageExact)));
    pageHeight = dot(pagePosition - pageRestPoint, pageRestUp);
    pageEndlessLine = float(pageEndless);
#ifdef PAGE_SEABED
    pageDepth = pagePosition.y - terrainHeight(pagePosition.xz);
#else
    pageDepth = 1e4; // with no bed, the water is deep everywhere
#endif

#ifdef PAGE_WIREFRAME
    gl_Position.z -= 0.015 * pageNear; // a little nearer than the surface, which would hide parts of its lines
#endif
#ifdef PAGE_ARROWS
    // Each instance is one arrow of three lines: the shaft, and the two sides of its head.
    vec3 pageShaft = normalize(pageNormal) * pageArrowLength;
    vec3 pageSide = 0.12 * pageArrowLength * normalize(cross(pageShaft, pagePosition - pageEye));
    vec3 pageEnds[3] = vec3[](vec3(0.0), 0.75 * pageShaft + pageSide, 0.75 * pageShaft - pageSide);
    gl_Position = pageCamera * vec4(pagePosition + (gl_VertexID % 2 == 0 ? pageShaft : pageEnds[gl_VertexID / 2]), 1.0);
#endif
}
