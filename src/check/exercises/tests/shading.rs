//! Right answers in other words pass, and each slip fails.

use super::task_of;
use crate::check::{Marker, StepReport, Task};
use crate::testing::planted_mistakes::{GAMMA_LINE, SLIPS_IN_SHADING};
use crate::testing::{shipped, with_renderer};

type Edits<'a> = &'a [(&'a str, &'a str)];

const TILT: &str = "normalize(N - vec3(slope.x, 0.0, slope.y))";
const SCHLICK: &str = "F0 + (1.0 - F0) * pow(clamp(1.0 + dot(E, N), 0.0, 1.0), 5.0)";

fn mark(marker: &mut Marker, task: &Task, mut text: String, edits: Edits) -> Vec<StepReport> {
    for (from, to) in edits {
        assert!(text.contains(from), "{from}");
        text = text.replace(from, to);
    }
    super::mark(marker, task, &text)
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
        let (mut marker, task) = (Marker::with_worse_sine(renderer.gl(), 2e-4).unwrap(), task_of("shading.frag"));
        for edits in ways {
            for report in mark(&mut marker, &task, shipped("shading.frag"), edits) {
                assert!(report.has_passed(), "{edits:?}: {}: {:?}", report.step, report.explanation());
            }
        }
    });
}

#[test]
fn a_mistake_in_the_shading_costs_only_its_own_step() {
    with_renderer(|renderer| {
        let (mut marker, task) = (Marker::new(renderer.gl()).unwrap(), task_of("shading.frag"));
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
        let mut marker = Marker::new(renderer.gl()).unwrap();
        let task = task_of("shading.frag");
        for slip in SLIPS_IN_SHADING {
            let reports = mark(&mut marker, &task, shipped("shading.frag"), &[*slip]);
            assert!(reports.iter().any(|report| report.has_failed() && report.worst.is_some()), "{slip:?}");
        }
    });
}
