//! Right answers in other words pass, and each planted mistake fails its own step and is named.

use super::exercises::{SHADING_EXERCISE, shading_task};
use super::model::KNOWN_MISTAKES;
use crate::check::Mistake::*;
use crate::check::{Marker, StepReport, Task};
use crate::support::files::write_new;
use crate::testing::planted_mistakes::{GAMMA_LINE, PLANTED_IN_SHADING, SLIPS_IN_SHADING};
use crate::testing::{shipped, with_renderer};

type Edits<'a> = &'a [(&'a str, &'a str)];

const TILT: &str = "normalize(N - vec3(slope.x, 0.0, slope.y))";
const SCHLICK: &str = "F0 + (1.0 - F0) * pow(clamp(1.0 + dot(E, N), 0.0, 1.0), 5.0)";

fn mark(marker: &mut Marker, task: &Task, mut text: String, edits: Edits) -> Vec<StepReport> {
    for (from, to) in edits {
        assert!(text.contains(from), "{from}");
        text = text.replace(from, to);
    }
    let folder = tempfile::tempdir().unwrap();
    write_new(&folder.path().join("shading.frag"), text.as_bytes()).unwrap();
    marker.mark(Some(folder.path()), task)
}

#[test]
fn each_right_way_of_writing_the_shading_passes_on_a_worse_driver() {
    let srgb = "color = mix(12.92 * color, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));";
    let frame =
        "normalize(N - slope.x * normalize(vec3(N.y, -N.x, 0)) - slope.y * normalize(cross(vec3(N.y, -N.x, 0), N)))";
    let ways: [Edits; 4] = [
        &[],
        &[
            ("E - 2.0 * dot(E, N) * N", "reflect(E, N)"),
            (SCHLICK, "0.02 + 0.98 * pow(1.0 - max(dot(-E, N), 0.0), 5.0)"),
            ("1.0 / gamma", "0.4545"),
            (TILT, frame),
        ],
        &[(GAMMA_LINE, srgb), ("max(R.y, 0.0)", "abs(R.y)"), (TILT, "normalize(N / N.y - vec3(slope.x, 0, slope.y))")],
        &[
            ("in VS_OUT { vec3 Position; vec3 Normal; } fs_in;", "in vec3 vPosition, vNormal;"),
            ("fs_in.", "v"),
            ("dot(R, toSun)", "dot(reflect(-toSun, N), -E)"),
            ("out vec4", "out vec3"),
            ("vec4(color, 1.0)", "clamp(color, 0.0, 1.0)"),
        ],
    ];
    with_renderer(|renderer| {
        let (mut marker, task) =
            (Marker::with_worse_sine(renderer.gl(), false, 2e-4).unwrap(), shading_task().unwrap());
        for edits in ways {
            for report in mark(&mut marker, &task, shipped("shading.frag"), edits) {
                assert!(report.has_passed(), "{edits:?}: {}: {:?}", report.step, report.explanation());
            }
        }
    });
}

#[test]
fn the_starter_passes_one_more_step_with_each_exercise() {
    let solutions: [Edits; 5] = [
        &[
            ("N = fs_in.Normal", "N = normalize(fs_in.Normal)"),
            ("E = vec3(0.0)", "E = normalize(P - eye)"),
            ("R = vec3(0.0)", "R = reflect(E, N)"),
            ("highlight = vec3(0.0)", "highlight = sun * pow(max(dot(R, toSun), 0.0), s)"),
        ],
        &[("F = F0;", &format!("F = {SCHLICK};"))],
        &[("sky = horizonColor", "sky = mix(horizonColor, zenithColor, sqrt(max(R.y, 0.0)))")],
        &[
            ("w = 0.0", "w = 2.0 * PI / L"),
            ("theta = 0.0", "theta = w * (dot(D, p) + sqrt(GRAVITY / w) * iTime)"),
            ("fade = 1.0", "fade = clamp(L / (2.0 * pixel) - 1.0, 0.0, 1.0)"),
            ("slope += vec2(0.0)", "slope += fade * rippleSlope * D * cos(theta)"),
            ("return N;", &format!("return {TILT};")),
        ],
        &[("FragColor = ", &format!("{GAMMA_LINE} FragColor = "))],
    ];
    with_renderer(|renderer| {
        let (mut marker, task) = (Marker::new(renderer.gl(), false).unwrap(), shading_task().unwrap());
        for done in 0..=5 {
            let reports = mark(&mut marker, &task, SHADING_EXERCISE.to_owned(), &solutions[..done].concat());
            let mut expected = [NoHighlight, NoFresnel, NoSky, NoRipples, NoGamma].map(Some);
            expected[..done].fill(None);
            assert_eq!(Vec::from_iter(reports.iter().map(|report| report.mistake)), expected);
            assert_eq!(reports.iter().filter(|report| report.has_passed()).count(), done);
        }
    });
}

#[test]
fn each_mistake_in_the_shading_is_named() {
    with_renderer(|renderer| {
        let (mut marker, task) = (Marker::new(renderer.gl(), false).unwrap(), shading_task().unwrap());
        for planted in PLANTED_IN_SHADING {
            let edits = Vec::from_iter(planted.iter().flat_map(|(_, edits)| edits.iter().copied()));
            let reports = mark(&mut marker, &task, shipped("shading.frag"), &edits);
            for (mistake, _) in *planted {
                let (step, ..) = KNOWN_MISTAKES.iter().find(|(_, known, _)| known.to_string() == *mistake).unwrap();
                let report = reports.iter().find(|report| report.step == *step).unwrap();
                assert_eq!(report.mistake.map(<&str>::from), Some(*mistake), "{:?}", report.explanation());
            }
        }

        // Any wrong exponent is found.
        let edits = [("0.0), s)", "0.0), 1.2 * s)"), ("1.0), 5.0)", "1.0), 4.7)"), ("1.0 / gamma", "pow(gamma, -0.9)")];
        let reports = mark(&mut marker, &task, shipped("shading.frag"), &edits);
        for step in [0, 1, 4] {
            assert!(reports[step].sentences()[0].contains("exponent"), "{:?}", reports[step].explanation());
        }

        // The uniforms give the same highlight as `sun` and `s` until ripples are faded out.
        for edit in [("= sun * pow", "= sunlight * pow"), ("0.0), s)", "0.0), shininess)")] {
            let reports = mark(&mut marker, &task, shipped("shading.frag"), &[edit]);
            assert_eq!(Vec::from_iter(reports.iter().map(StepReport::has_passed)), [true, true, true, false, true]);
            assert!(reports[3].sentences()[0].contains("use `sun` and `s`"), "{:?}", reports[3].explanation());
        }

        // A mistake in the highlight alone does not cost the ripples' step too.
        let blinn = ("dot(R, toSun)", "dot(N, normalize(toSun - E))");
        for edit in [blinn, ("0.0), s)", "0.0), 1.2 * s)"), ("sky + highlight", "sky")] {
            let reports = mark(&mut marker, &task, shipped("shading.frag"), &[edit]);
            assert_eq!(Vec::from_iter(reports.iter().map(StepReport::has_passed)), [false, true, true, true, true]);
        }

        // A power of a negative number costs only its own step.
        let edits = [("max(R.y, 0.0)", "R.y"), ("max(dot(R, toSun), 0.0)", "dot(R, toSun)")];
        let reports = mark(&mut marker, &task, shipped("shading.frag"), &edits);
        assert_eq!(Vec::from_iter(reports.iter().map(StepReport::has_passed)), [false, true, false, true, true]);
    });
}

#[test]
fn each_slip_that_changes_the_picture_fails_a_step() {
    with_renderer(|renderer| {
        let mut marker = Marker::new(renderer.gl(), false).unwrap();
        let task = shading_task().unwrap();
        for slip in SLIPS_IN_SHADING {
            let reports = mark(&mut marker, &task, shipped("shading.frag"), &[*slip]);
            assert!(reports.iter().any(|report| report.has_failed() && report.worst.is_some()), "{slip:?}");
        }
    });
}
