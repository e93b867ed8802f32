//! Seeded shaders of each family, sound and with each mistake planted in them.

use std::f64::consts::TAU;
use std::path::Path;

use rand::RngExt;

use super::check_by_itself;
use crate::check::Mistake::{self, *};
use crate::check::report::{StepReport, Verdict};
use crate::model::scene::{Scene, Source, built_in};
use crate::render::Renderer;
use crate::testing::{Random, library_of, random, scene, with_renderer};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Family {
    Sines,
    ExpSine,
    Creased,
    Gerstner,
    Equation12,
    Noise,
    FiniteDifferences,
    OnSphere,
}
use Family::*;

const FAMILIES: [Family; 8] = [Sines, ExpSine, Creased, Gerstner, Equation12, Noise, FiniteDifferences, OnSphere];

fn mistakes_of(family: Family) -> Vec<Mistake> {
    let mut mistakes =
        vec![Nan, NormalAtRest, NormalPointsDown, NormalSignFlipped, XzSwapped, ZUp, SlopeScaled, Aliased, TimeJumps];
    match family {
        Sines | ExpSine => mistakes.extend([WMissing, WaveMissing]),
        Gerstner | Equation12 => mistakes.extend([WMissing, WaveMissing, SidewaysIgnored, DisplacedPoint, Folds]),
        _ => {}
    }
    mistakes
}

/// Value noise and its gradient.
const NOISE: &str = "
    float hash(vec2 c) { uint h = uint(int(c.x) + 999) * 374761393u + uint(int(c.y) + 999) * 668265263u;
        return float(((h ^ (h >> 13)) * 1274126177u) >> 16) / 32767.0 - 1.0; }
    vec3 noise(vec2 p) { vec2 c = floor(p), f = p - c, u = f * f * (3.0 - 2.0 * f), du = 6.0 * f * (1.0 - f);
        float a = hash(c), b = hash(c + vec2(1, 0)) - a, d = hash(c + vec2(0, 1)) - a, e = hash(c + 1.0) - a - b - d;
        return vec3(a + b * u.x + d * u.y + e * u.x * u.y, du * (vec2(b, d) + e * u.yx)); }";

/// The lines that add one wave to `offset`, and its derivatives to `dx` and `dz`.
fn wave_lines(family: Family, mistake: Option<Mistake>, index: usize, count: usize, random: &mut Random) -> String {
    let is_short = mistake == Some(Aliased) && index == count - 1;
    let wavelength = if is_short {
        random.random_range(0.25..0.6)
    } else {
        random.random_range(0.85..1.15) * 19.0 * 0.6_f64.powi(index as i32)
    };
    let w = TAU / wavelength;
    let (sin, cos) = random.random_range(0.0..TAU).sin_cos();
    let a = random.random_range(0.1..0.25) / w * if is_short { 3.0 } else { 1.0 };
    let steepness = if mistake == Some(Folds) { 2.2 } else { random.random_range(0.4..0.8) };
    let qa = if matches!(family, Gerstner | Equation12) { steepness / (w * count as f64) } else { 0.0 };
    let chain = match mistake {
        Some(WMissing) => 1.0,
        Some(WaveMissing) if index == 1 => 0.0,
        _ => w,
    };
    let (height, slope) = match family {
        _ if is_short => ("sin(theta)", "cos(theta) * D"),
        ExpSine => ("2.0 * exp(1.5 * (sin(theta) - 1.0))", "3.0 * exp(1.5 * (sin(theta) - 1.0)) * cos(theta) * D"),
        Creased => ("-2.0 * abs(sin(theta / 2.0))", "-sign(sin(theta / 2.0)) * cos(theta / 2.0) * D"),
        Noise | FiniteDifferences => ("4.0 * noise(at).x", "noise(at).yz"),
        _ => ("sin(theta)", "cos(theta) * D"),
    };
    format!(
        "{{ vec2 D = vec2({cos:?}, {sin:?}); float theta = {w:?} * dot(D, p) + {speed:?} * t; vec2 at = p * {w:?} / 4.0 + D * t * 0.3;
        offset += vec3(0.0, {a:?} * {height}, 0.0) + {qa:?} * cos(theta) * vec3(D.x, 0.0, D.y);
        vec2 slope = {chain:?} * {a:?} * {slope}; vec3 squeeze = -{chain:?} * {qa:?} * sin(theta) * vec3(D.x, 0.0, D.y);
        dx += D.x * squeeze + vec3(0.0, slope.x, 0.0); dz += D.y * squeeze + vec3(0.0, slope.y, 0.0); }}\n",
        speed = (9.8 * w).sqrt().min(5.0)
    )
}

fn shader(family: Family, mistake: Option<Mistake>, random: &mut Random) -> String {
    let count = random.random_range(2..=4);
    let waves = String::from_iter((0..count).map(|index| wave_lines(family, mistake, index, count, random)));
    let time = if mistake == Some(TimeJumps) {
        format!("mod(iTime, {:?})", random.random_range(3.0..110.0))
    } else {
        "iTime".to_owned()
    };
    let step = random.random_range(0.01..0.4);
    let frequency = if mistake == Some(Aliased) { 25.0 } else { random.random_range(0.3..0.8) };
    let normal = match (family, mistake) {
        (_, Some(SidewaysIgnored)) => "n = vec3(-dx.y, 1.0, -dz.y);".to_owned(),
        (Equation12, _) => "n = vec3(-dx.y, dx.x + dz.z - 1.0, -dz.y);".to_owned(),
        (FiniteDifferences, _) => format!(
            "n = vec3(pos.y - waves(aPos.xz + vec2({step:?}, 0.0), dx, dz).y, {step:?}, pos.y - waves(aPos.xz + vec2(0.0, {step:?}), dx, dz).y);"
        ),
        // The height's gradient along the sphere shrinks as the surface moves outward.
        (OnSphere, _) => format!(
            "vec3 k = {frequency:?} * vec3(0.6, 0.5, -0.62); float a = 0.3 / {frequency:?}, theta = dot(k, aPos) + 1.3 * {time};
            pos = aPos + aNormal * a * sin(theta);
            n = aNormal - a * cos(theta) * (k - aNormal * dot(k, aNormal)) * length(aPos) / length(pos);"
        ),
        _ => "n = cross(dz, dx);".to_owned(),
    };
    let scale = [0.5, 2.0, 0.3, 1.6][random.random_range(0..4)];
    let (before, after) = match mistake {
        Some(DisplacedPoint) => ("waves(pos.xz, dx, dz);", String::new()),
        Some(Nan) => ("", "pos.y += 0.1 * sqrt(aPos.x + 8.0);".to_owned()),
        Some(NormalAtRest) => ("", "n = aNormal;".to_owned()),
        Some(NormalPointsDown) => ("", "n = -n;".to_owned()),
        Some(NormalSignFlipped) => ("", "n = -reflect(n, aNormal);".to_owned()),
        Some(XzSwapped) => ("", "n = n.zyx;".to_owned()),
        Some(ZUp) => ("", "n = n.xzy;".to_owned()),
        Some(SlopeScaled) => ("", format!("n += ({scale:?} - 1.0) * (n - aNormal * dot(n, aNormal));")),
        _ => ("", String::new()),
    };
    format!(
        "#version 330 core
        in vec3 aPos, aNormal; uniform mat4 projection, view; uniform float iTime; out vec3 vPosition, vNormal;
        {NOISE}
        vec3 waves(vec2 p, out vec3 dx, out vec3 dz) {{
            float t = {time}; vec3 offset = vec3(0.0); dx = vec3(1, 0, 0); dz = vec3(0, 0, 1);
            {waves} return offset;
        }}
        void main() {{
            vec3 dx, dz, n, pos = aPos + waves(aPos.xz, dx, dz);
            {before} {normal} {after}
            vPosition = pos; vNormal = n * {:?}; gl_Position = projection * view * vec4(pos, 1.0);
        }}",
        random.random_range(0.2..5.0)
    )
}

/// The mistake of each step that fails, and all the messages.
fn faults(renderer: &mut Renderer, scene: &Scene) -> (Vec<Option<Mistake>>, String) {
    let failed = Vec::from_iter(check_by_itself(renderer, scene).into_iter().filter(|step| step.has_failed()));
    (
        failed.iter().map(|step| step.mistake.as_ref().map(|name| name.to_string().try_into().unwrap())).collect(),
        failed.into_iter().flat_map(|step| step.message).collect(),
    )
}

fn check_generated(
    renderer: &mut Renderer,
    family: Family,
    mistake: Option<Mistake>,
    random: &mut Random,
) -> (Vec<Option<Mistake>>, String) {
    renderer.reload(library_of(&[("gerstner.vert", &shader(family, mistake, random))]).1).unwrap();
    faults(renderer, &scene(if family == OnSphere { "mesh = {}\ngrid.vertices = 80" } else { "" }))
}

/// CHECK_SEED=7 tries other shaders.
fn seeded(offset: u64) -> Random {
    random(offset + 100 * std::env::var("CHECK_SEED").map_or(0, |seed| seed.parse().unwrap()))
}

#[test]
fn no_sound_shader_is_accused() {
    let mut random = seeded(1);
    with_renderer(|renderer| {
        for family in FAMILIES.repeat(3) {
            assert_eq!(check_generated(renderer, family, None, &mut random), (Vec::new(), String::new()), "{family:?}");
        }
    });
}

#[test]
fn nineteen_of_twenty_planted_mistakes_are_named_and_none_gets_a_wrong_name() {
    let mut random = seeded(2);
    let mut tried = 0;
    let mut missed = Vec::new();
    with_renderer(|renderer| {
        for family in FAMILIES {
            for mistake in mistakes_of(family) {
                let (found, messages) = check_generated(renderer, family, Some(mistake), &mut random);
                let is_named = found.contains(&Some(mistake));
                let is_misnamed = found.iter().flatten().any(|other| *other != mistake);
                if !is_named || is_misnamed {
                    missed.push((is_misnamed, format!("{family:?} {mistake}: {found:?} {messages}")));
                }
                tried += 1;
            }
        }
    });
    println!("{} of {tried} named; missed: {missed:#?}", tried - missed.len());
    assert!(20 * missed.len() <= tried && missed.iter().all(|(is_misnamed, _)| !is_misnamed));
}

#[test]
fn every_shipped_mode_and_example_passes_and_equation_12_gets_a_note() {
    const RING: &str = "wave = [{ center = [4, -27], wavelength = 14, amplitude = 1.2 }]";
    with_renderer(|renderer| {
        let examples = built_in::EXAMPLES.iter().map(|example| example.text);
        for text in examples.chain(["mode = 'flat'", "mode = 'sine'", "mode = 'sine'\nk = 32", "wind = {}", RING]) {
            assert_eq!(faults(renderer, &scene(text)), (Vec::new(), String::new()), "{text}");
        }
        let steps = check_by_itself(renderer, &Scene::default());
        assert!(steps.iter().all(|step| step.has_passed()) && steps[1].note.as_ref().unwrap().contains("equation 12"));
    });
}

/// The steps for each shader in a folder of tests/normals.
fn steps_of_files(renderer: &mut Renderer, folder: &str, sine_error: f64) -> Vec<(String, Vec<StepReport>)> {
    let mut all = Vec::new();
    for entry in Path::new("tests/normals").join(folder).read_dir().unwrap() {
        let path = entry.unwrap().path();
        let scene = Source::named(&path).unwrap().load(&[]).unwrap();
        all.push((path.display().to_string(), super::steps(renderer, &scene, sine_error).unwrap()));
    }
    all
}

#[test]
fn right_normals_in_many_styles_pass_even_on_a_driver_with_a_poor_sine() {
    with_renderer(|renderer| {
        for sine_error in [0.0, 5e-4] {
            let all = steps_of_files(renderer, "right", sine_error);
            assert!(all.len() >= 15);
            for (file, steps) in all {
                let messages = Vec::from_iter(steps.iter().flat_map(|step| &step.message));
                assert!(steps[1].has_passed() && messages.is_empty(), "{file} at {sine_error}: {messages:?}");
            }
        }
    });
}

#[test]
fn wrong_normals_in_many_styles_fail_with_their_place_and_other_vectors_are_not_checked() {
    with_renderer(|renderer| {
        let all = steps_of_files(renderer, "wrong", 0.0);
        assert!(all.len() >= 15);
        for (file, steps) in all {
            assert!(steps[1].has_failed(), "{file}: {:?}", steps[1].note);
            let rest = steps[1].worst.as_ref().unwrap().rest;
            assert!(!file.ends_with("tiny-splash.vert") || rest.distance(glam::dvec2(-8.0, -35.0)) < 1.5, "{rest}");
        }
        assert_eq!(steps_of_files(renderer, "none", 0.0)[0].1[1].verdict, Verdict::NotChecked);
    });
}
