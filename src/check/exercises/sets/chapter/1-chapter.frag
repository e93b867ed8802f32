#version 330 core
// Exercises 11 to 14: the chapter's own way to colour water (GPU Gems 1, sections 1.2.4, 1.3 and 1.4).
// Do them in the order of their numbers. Keep the comments that mark them, the uniforms' names and the constants.
// Every colour is linear until the last lines.

in VS_OUT { vec3 Position; vec3 Normal; } fs_in; // world space
in vec2 vRest;         // where this point rests
in float vCompression; // its area, as a share of its area at rest
in float vDepth;       // metres of water under it, from [seabed]
out vec4 FragColor;

// The program fills these.
uniform vec3 eye, sunDirection, sunColor, skyColor, hazeColor;
uniform samplerCube skyMap;                     // from [sky]
uniform sampler2D rippleMap;                    // from [ripples]: dH/dx in red, dH/dz in green
uniform float rippleTile;                       // the metres that it covers

uniform vec3 deepColor = vec3(0.003, 0.05, 0.11);
uniform vec3 sandColor = vec3(0.62, 0.5, 0.3);
uniform vec3 absorption = vec3(1.6, 0.42, 0.34); // 0..20, of red, green and blue, for each metre of depth
uniform vec3 skyCenter = vec3(0.0, 0.0, -30.0);  // -100..100, of the sphere that holds the surroundings
uniform float skyRadius = 0.0;                   // 0..500, 0 leaves them infinitely far away
uniform float foamCrests = 0.6;                  // 0..1, foam starts below this compression
uniform float foamShore = 0.7;                   // 0..3, and in shallower water than this

const float F0 = 0.02;              // the share that water reflects head-on
const float SHININESS = 2000.0;
const float GLINT = 60.0;           // the sun's reflection, as a multiple of sunColor
const float HAZE_DISTANCE = 1100.0; // metres that leave 37% of a colour
const float LARGER = 3.7;           // the size of the ripples' second copy, in tiles
const float SHORE_DEPTH = 0.3;      // metres: shallower water reflects less
const float FOAM_RANGE = 0.4;       // the fall in compression from no foam to the most

// Section 1.2.4. A second, larger copy of the texture hides where the first one repeats.
vec3 rippled(vec3 N) {
    // EXERCISE 11, texture-waves. Read the slope from rippleMap at this point, and from a copy that is
    // LARGER times as large. Take their mean. Then tilt N along the tangents B and T, and normalise it.
    return N;
}

// Section 1.4. The direction from the sphere's centre to where the ray E leaves the sphere.
vec3 correctedEye(vec3 E) {
    // EXERCISE 13, eye-vector. The ray starts at `eye`. The sphere has skyCenter and skyRadius.
    // Return a vector of length 1. If skyRadius is 0, return E as it is.
    return E;
}

// An uneven pattern from 0 to 1: layers of bent stripes, each finer and fainter than the last.
float lace(vec2 p) {
    float sum = 0.0;
    for (float weight = 0.4; weight > 0.05; weight -= 0.1) {
        p = mat2(1.6, 1.2, -1.2, 1.6) * p + 1.5 * sin(p.yx);
        sum += weight * abs(sin(p.x) + sin(p.y)) / 2.0;
    }
    return sum;
}

void main() {
    vec3 P = fs_in.Position;
    float away = distance(P, eye);
    vec3 E = (P - eye) / away;
    vec3 N = rippled(normalize(fs_in.Normal));
    vec3 light = skyColor + sunColor * max(dot(N, sunDirection), 0.0);

    // Section 1.3. Shallow water lets the sand show, and reflects less.
    float depth = max(vDepth, 0.0);
    // EXERCISE 12, depth. `clarity` is the share of red, green and blue that is not absorbed. That share of
    // `below` is the sand's colour. `shore` rises evenly from 0 at the waterline to 1 at SHORE_DEPTH.
    vec3 clarity = vec3(0.0);
    vec3 below = deepColor * light;
    float shore = 1.0;

    // Section 1.4. A ray that is sent down meets another wave, which sends it up again.
    vec3 R = reflect(correctedEye(E), N);
    vec3 above = texture(skyMap, vec3(R.x, abs(R.y), R.z)).rgb;
    above += GLINT * sunColor * pow(max(dot(R, sunDirection), 0.0), SHININESS);

    // Far away, you mostly see the sides of waves that tilt toward you, and they reflect less.
    float facing = clamp(-dot(E, N) + 0.2 * away / (away + 100.0), 0.0, 1.0);
    float F = F0 + (1.0 - F0) * pow(1.0 - facing, 5.0);
    vec3 color = mix(below, above, F * shore);

    // More foam covers more of the pattern.
    // EXERCISE 14, foam. `amount` runs from 0 to 1, and is the larger of two amounts. On crests, it starts at a
    // compression of foamCrests, and is 1 at FOAM_RANGE below that. On the shore, it starts at a depth of foamShore,
    // and is 1 at the waterline. foamShore may be 0.
    float amount = 0.0;
    float foam = smoothstep(0.0, 0.35, 0.8 * amount - lace(vRest));
    color = mix(color, 0.9 * light, foam);

    float far = away / HAZE_DISTANCE;
    color = mix(hazeColor, color, exp(-far * far));
    color /= sqrt(1.0 + 0.7 * color * color); // bright light nears white slowly, as in the sky behind
    FragColor = vec4(pow(color, vec3(1.0 / 2.2)), 1.0);
}
