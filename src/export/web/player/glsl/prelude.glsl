// Comes before a user's shader in a page. The compiler drops what that shader does not call.

int pageLoops = 0;
int pageEndless = 0; // the line of a loop that used up the budget

bool pageGoesOn(int line) {
    pageLoops++;
    if (pageLoops == PAGE_LOOP_BUDGET) pageEndless = line;
    return pageLoops < PAGE_LOOP_BUDGET;
}

float pageWaveWeight = 1.0; // from the depth
float pageEdgeLength = 0.0; // of the mesh; 0 turns the filter off

// What FADE stands for. Section 1.3.3: a wave is whole at four edges per wavelength, and gone at two.
float pageFade(float wavelength) {
    if (pageEdgeLength == 0.0) return pageWaveWeight;
    return pageWaveWeight * clamp(wavelength * 0.5 / pageEdgeLength - 1.0, 0.0, 1.0);
}

// Gives a function of one float its forms for vectors.
#define PAGE_FOR_VECTORS(f) \
    vec2 f(vec2 x) { return vec2(f(x.x), f(x.y)); } \
    vec3 f(vec3 x) { return vec3(f(x.xy), f(x.z)); } \
    vec4 f(vec4 x) { return vec4(f(x.xy), f(x.zw)); }

// A browser's own sine may be off by 0.0002, which would hide a small mistake. This is sin(x - turns pi), by Taylor's series.
float pageSineNear(float x, float turns) {
    // Pi is taken off in three parts, so that no digit is lost.
    float r = x - turns * 3.140625;
    r -= turns * 9.67502593994140625e-4;
    r -= turns * 1.509957990978376e-7;
    float rr = r * r;
    return r * (1.0 - rr / 6.0 * (1.0 - rr / 20.0 * (1.0 - rr / 42.0 * (1.0 - rr / 72.0 * (1.0 - rr / 110.0)))));
}

float pageSin(float x) {
    float turns = floor(x * 0.318309886 + 0.5);
    return (1.0 - 2.0 * mod(turns, 2.0)) * pageSineNear(x, turns);
}
PAGE_FOR_VECTORS(pageSin)

float pageCos(float x) {
    float turns = floor(x * 0.318309886);
    return (2.0 * mod(turns, 2.0) - 1.0) * pageSineNear(x, turns + 0.5);
}
PAGE_FOR_VECTORS(pageCos)

#define PAGE_FOR_PAIRS(f) \
    vec2 f(vec2 x, vec2 y) { return vec2(f(x.x, y.x), f(x.y, y.y)); } \
    vec3 f(vec3 x, vec3 y) { return vec3(f(x.xy, y.xy), f(x.z, y.z)); } \
    vec4 f(vec4 x, vec4 y) { return vec4(f(x.xy, y.xy), f(x.zw, y.zw)); }

uniform float pageNan;

// GLSL does not define a power of a negative number. Some browsers give a number, but `mark` may well get a NaN.
float pagePow(float x, float y) {
    return x > 0.0 ? pow(x, y) : x < 0.0 ? pageNan : 0.0;
}
PAGE_FOR_PAIRS(pagePow)

#define pageWholePower(x, y) ((y) == 1.0 ? (x) : (x) * (x))

// The same as `clamp`, unless the lower limit is above the upper one. A driver may use either form.
#define pageClamp(x, low, high) min(max(x, low), high)
#define pageOtherClamp(x, low, high) max(min(x, high), low)
