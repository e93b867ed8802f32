#version 330 core
// The chapter's own way to colour water (GPU Gems 1, sections 1.2.4, 1.3 and 1.4), with foam and two mirrors.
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
uniform sampler2D reflectionMap, refractionMap; // from [reflection] and [refraction]
uniform vec4 viewport;                          // x, y, 1 / width, 1 / height, in pixels

uniform vec3 deepColor = vec3(0.003, 0.05, 0.11);
uniform vec3 sandColor = vec3(0.62, 0.5, 0.3);
uniform vec3 absorption = vec3(1.6, 0.42, 0.34); // 0..20, of red, green and blue, for each metre of depth
uniform vec3 skyCenter = vec3(0.0, 0.0, -30.0);  // -100..100, of the sphere that holds the surroundings
uniform float skyRadius = 0.0;                   // 0..500, 0 leaves them infinitely far away
uniform float foamCrests = 0.6;                  // 0..1, foam starts below this compression
uniform float foamShore = 0.7;                   // 0..3, and in shallower water than this
uniform float bend = 1.0;                        // 0..4, how far the normal shifts the two mirrors

const float F0 = 0.02;              // the share that water reflects head-on
const float SHININESS = 2000.0;
const float GLINT = 60.0;           // the sun's reflection, as a multiple of sunColor
const float HAZE_DISTANCE = 1100.0; // metres that leave 37% of a colour
const float LARGER = 3.7;           // the size of the ripples' second copy, in tiles
const float SHORE_DEPTH = 0.3;      // metres: shallower water reflects less
const float FOAM_RANGE = 0.4;       // the fall in compression from no foam to the most

// Section 1.2.4. A second, larger copy of the texture hides where the first one repeats.
vec3 rippled(vec3 N) {
    vec2 uv = vRest / rippleTile;
    vec2 slope = (texture(rippleMap, uv).rg + texture(rippleMap, uv / LARGER).rg) / 2.0;

    // The tangent frame: the x, y and z axes, as the waves have tilted them.
    vec3 B = normalize(vec3(N.y, -N.x, 0.0));
    vec3 T = cross(B, N);
    return normalize(N - slope.x * B - slope.y * T);
}

// Section 1.4. The direction from the sphere's centre to where the ray E leaves the sphere.
vec3 correctedEye(vec3 E) {
    vec3 toCenter = skyCenter - eye;
    float along = dot(E, toCenter);
    float d = along + sqrt(max(along * along - dot(toCenter, toCenter) + skyRadius * skyRadius, 0.0));
    return skyRadius > 0.0 ? normalize(d * E - toCenter) : E;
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
    vec3 clarity = exp(-absorption * depth);
    vec3 below = mix(deepColor, sandColor, clarity) * light;
    float shore = clamp(depth / SHORE_DEPTH, 0.0, 1.0);

    // Section 1.4. A ray that is sent down meets another wave, which sends it up again.
    vec3 R = reflect(correctedEye(E), N);
    vec3 above = texture(skyMap, vec3(R.x, abs(R.y), R.z)).rgb;
    above += GLINT * sunColor * pow(max(dot(R, sunDirection), 0.0), SHININESS);

    // Each mirror is a picture of the same view. Its alpha says how much of it shows.
    vec2 screen = (gl_FragCoord.xy - viewport.xy) * viewport.zw;
    vec2 shift = bend * shore * N.xz / (away + 6.0);
    vec4 mirrored = texture(reflectionMap, screen + shift);
    above = mirrored.rgb + (1.0 - mirrored.a) * above;
    vec4 through = texture(refractionMap, screen + shift * min(depth, 1.5));
    below = through.rgb + (1.0 - through.a) * below;

    // Far away, you mostly see the sides of waves that tilt toward you, and they reflect less.
    float facing = clamp(-dot(E, N) + 0.2 * away / (away + 100.0), 0.0, 1.0);
    float F = F0 + (1.0 - F0) * pow(1.0 - facing, 5.0);
    vec3 color = mix(below, above, F * shore);

    // More foam covers more of the pattern.
    float onCrest = clamp((foamCrests - vCompression) / FOAM_RANGE, 0.0, 1.0);
    float onShore = clamp((foamShore - depth) / max(foamShore, 1e-6), 0.0, 1.0);
    float amount = max(onCrest, onShore);
    float foam = smoothstep(0.0, 0.35, 0.8 * amount - lace(vRest));
    color = mix(color, 0.9 * light, foam);

    float far = away / HAZE_DISTANCE;
    color = mix(hazeColor, color, exp(-far * far));
    color /= sqrt(1.0 + 0.7 * color * color); // bright light nears white slowly, as in the sky behind
    FragColor = vec4(pow(color, vec3(1.0 / 2.2)), 1.0);
}
