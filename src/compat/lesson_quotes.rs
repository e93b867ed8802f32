//! Lessons that were saved with the first release quote its shaders. This says where those lines are now.

/// The file then, the file now, and each line then with a part of the line that does its work now.
type Change = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

const CHANGES: &[Change] = &[
    (
        "flat.vert",
        "flat.vert",
        &[
            ("Surface displace(vec2 p) {", "void main()"),
            ("vec3 position = vec3(p.x, 0.0, p.y);", "vec3 pos ="),
            ("vec3 normal = vec3(0.0, 1.0, 0.0);", "vec3 n ="),
            ("return Surface(position, normal);", "gl_Position ="),
        ],
    ),
    (
        "sine.vert",
        "sine.vert",
        &[
            ("Surface displace(vec2 p) {", "void main()"),
            ("float H = 0.0;", "vec3 pos ="),
            ("Wave wave = getWave(i, p);", "vec2 D ="),
            ("vec2 D = wave.D;", "vec2 D ="),
            ("float A = wave.A * wave.fade;", "float a ="),
            ("float w = 2.0 * PI / wave.L;", "float w ="),
            ("float theta = w * dot(D, p) + wave.phase;", "float theta ="),
            ("float s = max((sin(theta) + 1.0) / 2.0, TINY);", "float s ="),
            ("H += 2.0 * A * pow(s, k);", "pos.y +="),
            ("slope += k * w * D * A * pow(s, k - 1.0) * cos(theta);", "slope +="),
            ("vec3 normal = vec3(-slope.x, 1.0, -slope.y);", "vec3 n ="),
            ("return Surface(vec3(p.x, H, p.y), normal);", "gl_Position ="),
        ],
    ),
    (
        "gerstner.vert",
        "gerstner.vert",
        &[
            ("Surface displace(vec2 p) {", "void main()"),
            ("vec3 position = vec3(p.x, 0.0, p.y);", "vec3 pos ="),
            ("vec3 normal = vec3(0.0, 1.0, 0.0);", "vec3 n ="),
            ("Wave wave = getWave(i, p);", "vec2 D ="),
            ("vec2 D = wave.D;", "vec2 D ="),
            ("float A = wave.A * wave.fade;", "float a ="),
            ("float w = 2.0 * PI / wave.L;", "float w ="),
            ("float theta = w * dot(D, p) + wave.phase;", "float theta ="),
            ("float q = clamp(wave.Q / max(w * wave.A * float(waveNum), TINY), 0.0, 1.0);", "float q ="),
            ("vec2 D = wave.D;", "vec2 inward"),
            ("vec2 D = wave.D;", "return circular"),
            ("q *= wave.sideways;", "q *="),
            ("position.xz += q * A * D * cos(theta);", "pos.xz +="),
            ("position.y += A * sin(theta);", "pos.y +="),
            ("normal.xz -= D * w * A * cos(theta);", "n.xz -="),
            ("normal.y -= q * w * A * sin(theta);", "n.y -="),
            ("return Surface(position, normal);", "gl_Position ="),
        ],
    ),
    (
        "diffuse.frag",
        "diffuse.frag",
        &[
            ("in vec3 vNormal;", "in VS_OUT"),
            ("const vec3 lightDir = vec3(0.0, 1.0, 0.0);", "uniform vec3 lightDir"),
            ("const vec3 waterColor = vec3(0.196, 0.346, 0.654);", "uniform vec3 waterColor"),
            ("float diff = clamp(dot(vNormal, lightDir), 0.0, 1.0);", "float diff ="),
        ],
    ),
    (
        "shared/get_wave.glsl",
        "gerstner.vert",
        &[
            ("void makeCircular(inout Wave wave, WaveData data, vec2 p) {", "vec2 getDirect"),
            ("Wave getWave(int i, vec2 p) {", "vec2 getDirect"),
            ("vec2 outward = vec2(whole) + part;", "vec2 inward"),
            ("float r = length(outward);", "return circular"),
            ("wave.D = r > 1e-6 ? -outward / r : vec2(0.0);", "return circular"),
            ("wave.sideways = smoothstep(0.0, wave.L, r);", "q *="),
            ("wave.phase = float(data.turns.z - metres * data.turns.w) * RADIANS_PER_UNIT", "float theta ="),
        ],
    ),
    (
        "shared/get_wave.glsl",
        "shared/displaced.glsl",
        &[
            ("wave.fade *= vertexCalm;", "return vertexCalm"),
            ("wave.fade *= clamp(wave.L * (0.5 / vertexEdge) - 1.0, 0.0, 1.0);", "return vertexCalm *"),
        ],
    ),
    (
        "shared/surface.glsl",
        "shared/displaced.glsl",
        &[
            ("vec2 p = anchoredRestPoint(meshPoint);", "vec2 p = (modelBefore"),
            ("Surface surface = displace(p);", "labRunMode(rest"),
            ("vec3 position = (modelAfter * vec4(surface.position, 1.0)).xyz;", "vec3 restPosition ="),
            ("surface.normal = normalOf(exactTangents(p));", "normalOf(tangents)"),
            ("surface.normal = normalOf(forwardDifferences(p, surface.position));", "normalOf(differences)"),
            ("surface.normal = vec3(0.0, 1.0, 0.0);", "moved.normal = restNormal"),
        ],
    ),
    (
        "shared/tangents.glsl",
        "shared/derivatives.glsl",
        &[
            ("vec3 dx = displace(p + vec2(DIFFERENCE_STEP, 0.0)).position - position;", "vec3 dx = "),
            ("vec3 dz = displace(p + vec2(0.0, DIFFERENCE_STEP)).position - position;", "vec3 dz = "),
            ("return cross(tangents.dz, tangents.dx);", "return cross"),
            ("return normalOf(tangents).y;", "return dot(normalOf"),
        ],
    ),
    (
        "shared/tangents.glsl",
        "shared/gerstner_tangents.glsl",
        &[
            ("vec3 along = vec3(D.x, 0.0, D.y) * -(q * wave.sideways * w * A * sin(theta));", "along.xz -= D * q * w"),
            ("along.y = w * A * cos(theta);", "vec3 along ="),
            ("sum.dx += D.x * along;", "dx += D.x"),
            ("sum.dz += D.y * along;", "dz += D.y"),
        ],
    ),
    (
        "sea/environment.glsl",
        "sea/environment.glsl",
        &[
            ("float t = dot(E, F) + sqrt(max(dot(E, F) * dot(E, F) - dot(F, F) + R * R, 0.0));", "float d ="),
            ("return R > 0.0 ? normalize(t * E - F) : E;", "return R >"),
        ],
    ),
    ("shared/sin_cos.glsl", "gerstner.vert", &[("vec2 sinCos(float theta) {", "pos.y +=")]),
    (
        "bench/tutorial_way.vert",
        "gerstner.vert",
        &[
            ("position += A * vec3(q * D.x * cos(theta), sin(theta), q * D.y * cos(theta));", "pos.xz +="),
            ("normal -= w * A * vec3(D.x * cos(theta), q * sin(theta), D.y * cos(theta));", "n.xz -="),
        ],
    ),
];

/// The file that has most of these parts of `file` now.
pub fn file_now<'a>(file: &'a str, parts: &[String]) -> &'a str {
    let (mut best, mut most) = (file, None);
    for (_, now, lines) in CHANGES.iter().filter(|(then, ..)| *then == file) {
        let is_there = |part: &&String| lines.iter().any(|(then, _)| then.contains(*part));
        let count = Some(parts.iter().filter(is_there).count());
        if count > most {
            (best, most) = (now, count);
        }
    }
    best
}

/// Today's lines for a part of the first release's; and the reverse, for a folder of that release's shaders.
pub fn other_spellings(file: &str, part: &str) -> Vec<&'static str> {
    let mut spellings = Vec::new();
    for (then, now) in CHANGES.iter().filter(|(then, ..)| *then == file).flat_map(|(.., lines)| *lines) {
        if then.contains(part) {
            spellings.push(*now);
        } else if now.contains(part) {
            spellings.push(*then);
        }
    }
    spellings
}
