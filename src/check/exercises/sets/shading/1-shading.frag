#version 330 core
// Exercises 6 to 10: the colour of water. Do them in the order of their numbers, starting in main.
// Watch with `gems-water shaded --shaders DIR`; mark with `gems-water check --shaders DIR`.
// `check` sets the uniforms below, so keep their names. Keep the constants as they are.

in VS_OUT { vec3 Position; vec3 Normal; } fs_in; // world space, as interpolated
out vec4 FragColor;

uniform vec3 eye;    // the camera, in world space
uniform float iTime; // seconds

uniform vec3 lightDir = vec3(0.2, 0.55, -0.8);      // -1..1, toward the sun
uniform vec3 sunlight = vec3(600.0, 540.0, 420.0);  // 0..1000, far brighter than the screen's white
uniform float shininess = 3000.0;                   // 1..5000, higher gives a smaller highlight
uniform float F0 = 0.02;                            // 0..1, the share that water reflects head-on
uniform vec3 horizonColor = vec3(0.55, 0.72, 0.92);
uniform vec3 zenithColor = vec3(0.07, 0.27, 0.75);
uniform vec3 deepColor = vec3(0.001, 0.065, 0.21);
uniform vec3 crestColor = vec3(0.005, 0.34, 0.48);
uniform float crestHeight = 3.5;                    // 0.1..10, metres up to the full crestColor
uniform float rippleSlope = 0.07;                   // 0..0.2, w A of each ripple
uniform float hazeDistance = 500.0;                 // 20..5000, metres that leave 37% of a colour
uniform float gamma = 2.2;                          // 1..3, of the screen

const float PI = 3.14159265358979;
const float GRAVITY = 9.8;       // metres per second squared
const int RIPPLES = 10;
const float LONGEST = 2.9;       // metres: the first ripple's wavelength
const float SHRINK = 0.77;       // each ripple is this much of the one before
const float TURN = 2.4;          // radians from one ripple to the next, so that none line up
const float BEND = 2.3;          // metres: the size of the bends in their crests

// Tilts N by waves that are too short for the mesh (equation 14).
// `hidden` is the mean square of the slopes that were faded out.
vec3 rippled(vec3 N, vec2 p, out float hidden) {
    // The metres of water in this pixel.
    float pixel = max(length(fwidth(p)), 1e-6);
    p += sin(p.yx / BEND); // bends the crests, which hides their pattern
    vec2 slope = vec2(0.0);
    hidden = 0.0;
    for (int i = 0; i < RIPPLES; i++) {
        float L = LONGEST * pow(SHRINK, float(i));
        vec2 D = vec2(cos(TURN * float(i)), sin(TURN * float(i)));

        // EXERCISE 9, ripples. This ripple's height is A sin(theta), with wavelength L,
        // direction D and the speed of deep water (equation 13). Add its slope at p;
        // rippleSlope is w A. Weigh it by `fade`: 1 with four or more pixels per
        // wavelength, 0 with two or fewer, and linear between.
        float w = 0.0;
        float theta = 0.0;
        float fade = 1.0;
        slope += vec2(0.0);

        hidden += (1.0 - fade * fade) * rippleSlope * rippleSlope / 2.0;
    }
    // EXERCISE 9, continued. Lean N away from the slope, and make it of unit length again.
    return N;
}

void main() {
    vec3 P = fs_in.Position;
    vec3 toSun = normalize(lightDir);

    // EXERCISE 6, highlight. Make N the unit normal, and E the unit ray from the eye to P.
    vec3 N = fs_in.Normal;
    vec3 E = vec3(0.0);

    float hidden;
    N = rippled(N, P.xz, hidden);

    // Hidden ripples spread the sun's light more widely.
    float spread = 1.0 + shininess * hidden;
    float s = shininess / spread;
    vec3 sun = sunlight / spread;

    // EXERCISE 6, continued. R is E, mirrored in the surface. The highlight is `sun` times the cosine
    // between R and toSun to the power s. Where that cosine is negative, there is no highlight.
    vec3 R = vec3(0.0);
    vec3 highlight = vec3(0.0);

    // EXERCISE 7, fresnel. F is the share of the light that is reflected: F0 head-on, and 1 at a
    // grazing angle. Use Schlick's formula. F must stay within 0..1 on a back face too.
    float F = F0;

    // EXERCISE 8, sky. Blend from horizonColor to zenithColor by the square root of R.y.
    // A ray that points below the horizon gets horizonColor.
    vec3 sky = horizonColor;

    // Light passes through the thin water of a crest, which makes it lighter and greener.
    vec3 water = mix(deepColor, crestColor, smoothstep(0.0, 1.0, P.y / crestHeight));
    // The tutorial's light, softened: sunlight spreads inside water.
    water *= 0.5 + 0.5 * dot(N, toSun);

    vec3 color = mix(water, sky + highlight, F);

    // Haze: the further away, the more of the colour is the horizon's.
    float far = distance(P, eye) / hazeDistance;
    color = mix(horizonColor, color, exp(-far * far));

    // EXERCISE 10, gamma. The screen raises each of red, green and blue to the power gamma.
    // Undo that in advance, here, so that the screen gives off the light that `color` holds.

    FragColor = vec4(color, 1.0);
}
