//! The five exercises in shading.frag. Each trial sets the uniforms so that one term alone makes the colour.
//! Outside their own trials, R.y and R . toSun stay positive, so a missing `max` costs only its own step.

use anyhow::Result;
use glam::{DQuat, DVec2, DVec3, Vec3Swizzles, dvec3};
use strum::VariantArray;

use super::model::{Gamma, KNOWN_MISTAKES, Model, Style, Tilt};
use super::trial::{ColorTrial, FragmentTask, KnownMistake, rounded};
use crate::check::marking::task::{Quantity, Step, Task};
use crate::model::scene::{Scene, Setting};
use crate::model::waves::{Mode, lift};
use crate::render::Sample;
use crate::shader::{SHADING_FILE, statement_hashes};

/// shading.frag with its key lines left out.
pub const SHADING_EXERCISE: &str = include_str!("shading.frag");

const EYE: DVec3 = dvec3(2.0, 6.0, 4.0);
/// From `EYE`. It is 30 degrees up, toward -z.
const SUN_ELEVATION: f64 = 30.0;
const ABOVE: &str = "camera.eye=[0, 60, 0]";

/// Black water that reflects everything, under a black sky with no sun, and with no ripples, haze or gamma.
const NOTHING: &str = "
    grid.vertices = 60
    camera = { eye = [2, 6, 4], target = [0, 0, -20] }
    [uniforms]
    lightDir = [0, 0.5, -0.866025]
    sunlight = [0, 0, 0]
    shininess = 8
    F0 = 1
    horizonColor = [0, 0, 0]
    zenithColor = [0, 0, 0]
    deepColor = [0, 0, 0]
    crestColor = [0, 0, 0]
    crestHeight = 3.5
    rippleSlope = 0
    hazeDistance = 1e6
    gamma = 1";

/// Values that are all different, and none of which is 0 or 1. So no variable can stand in for another.
const EVERYTHING: [&str; 10] = [
    "time=1.3",
    "uniforms.lightDir=[0.3, 0.6, -1.2]",
    "uniforms.sunlight=[0.6, 0.5, 0.3]",
    "uniforms.shininess=13",
    "uniforms.horizonColor=[0.3, 0.4, 0.5]",
    "uniforms.zenithColor=[0.3, 0.4, 0.5]",
    "uniforms.deepColor=[0.05, 0.15, 0.3]",
    "uniforms.crestColor=[0.1, 0.45, 0.35]",
    "uniforms.crestHeight=4.5",
    "uniforms.hazeDistance=30",
];
/// For each exercise: what switches its term on, on top of `EVERYTHING` and the earlier terms.
const TERMS: [&[&str]; 5] = [
    &[],
    &["uniforms.F0=0.07", "uniforms.sunlight=[6, 5, 3]"],
    &["uniforms.zenithColor=[0.07, 0.2, 0.8]"],
    &["uniforms.rippleSlope=0.06"],
    &["uniforms.gamma=1.8"],
];

/// A trial before its answers are worked out.
struct Plan {
    name: &'static str,
    /// What changes in `NOTHING`, besides the step's own settings.
    settings: &'static [&'static str],
    samples: Vec<Sample>,
    hint: &'static str,
    /// False if its colours depend on just how a mistake was written.
    names_mistakes: bool,
    needs_earlier_steps: bool,
}

pub fn shading_task() -> Result<Task> {
    let (mut steps, mut trials) = (Vec::new(), Vec::new());
    let all = [
        ("highlight", highlight()),
        ("fresnel", fresnel()),
        ("sky", sky()),
        ("ripples", ripples()),
        ("gamma", gamma()),
    ];
    for (index, (step, (settings, plans))) in all.into_iter().enumerate() {
        steps.push(Step::new(step.to_owned(), vec![Quantity::Color]));
        for plan in plans {
            trials.push(trial(step, settings, plan)?);
        }
        trials.push(trial(step, &[&EVERYTHING[..], &TERMS[..=index].concat()].concat(), whole_picture())?);
    }
    Ok(Task {
        mode: Mode::Gerstner.into(),
        steps,
        trials: Vec::new(),
        starter: statement_hashes(SHADING_EXERCISE),
        page_starter: Vec::new(),
        fragment: Some(FragmentTask { file: SHADING_FILE.to_owned(), trials }),
    })
}

type StepPlans = (&'static [&'static str], Vec<Plan>);

fn highlight() -> StepPlans {
    let off_sun = |degrees: f64| {
        let sample = |grazing| mirror(grazing, SUN_ELEVATION + 0.6 * degrees, 0.9 * degrees);
        [8.0, 25.0].map(sample)
    };
    let around = [-20.0, -9.0, 4.0, 14.0, 30.0].map(off_sun).concat();
    let shortened = Vec::from_iter(around.iter().map(|sample| Sample { normal: 0.9 * sample.normal, ..*sample }));
    let (exponent, unit) = (
        "the highlight is right in its middle, but it falls off at the wrong rate. Its exponent should be s",
        "the highlight is right only while the normal that comes in has length 1",
    );
    let plans = vec![
        plan(
            "the middle",
            &[],
            off_sun(0.0).to_vec(),
            "where R points at the sun, the highlight should be all of `sun`. Write dot(E, N) for E . N",
        ),
        plan("around the middle", &[], around.clone(), exponent),
        plan("another shininess", &["uniforms.shininess=41", "uniforms.sunlight=[4, 3, 2]"], around, exponent),
        plan("a short normal", &[], shortened, unit),
        plan(
            "away from the sun",
            // Some drivers draw a NaN as black.
            &["uniforms.horizonColor=[0.5, 0.5, 0.5]", "uniforms.zenithColor=[0.5, 0.5, 0.5]"],
            [140.0, 180.0].map(|heading| mirror(15.0, 20.0, heading)).to_vec(),
            "the colour is wrong where R . toSun is negative. Take its max with 0 before the power",
        ),
    ];
    (&["uniforms.sunlight=[0.9, 0.7, 0.5]"], plans)
}

fn fresnel() -> StepPlans {
    let at = |angles: &[f64]| Vec::from_iter(angles.iter().map(|angle| mirror(*angle, 30.0, *angle)));
    let plans = vec![
        plan("head-on and grazing", &[], at(&[90.0, 0.0]), "F should be F0 head-on, and 1 where E grazes the surface"),
        plan(
            "between them",
            &[],
            at(&[3.0, 8.0, 15.0, 30.0, 50.0]),
            "F is right head-on and at a grazing angle, but not between them. The exponent of 1 + E . N should be 5",
        ),
        plan("a back face", &[], at(&[-3.0, -10.0]), "F should stay 1 on a back face, where E . N is positive"),
    ];
    (&["uniforms.F0=0.02", "uniforms.horizonColor=[0.8, 0.5, 0.2]", "uniforms.zenithColor=[0.8, 0.5, 0.2]"], plans)
}

fn sky() -> StepPlans {
    let at = |angles: &[f64]| Vec::from_iter(angles.iter().map(|angle| mirror(12.0, *angle, *angle)));
    let plans = vec![
        plan("straight up", &[], at(&[90.0]), "where R points straight up, the sky should be zenithColor"),
        plan("lower down", &[], at(&[1.0, 6.0, 20.0, 50.0]), "the blend should follow the square root of R.y"),
        plan(
            "below the horizon",
            &[],
            at(&[-4.0, -25.0]),
            "where R.y is negative, the sky should be horizonColor. Take its max with 0 before the root",
        ),
    ];
    (&["uniforms.horizonColor=[0.9, 0.6, 0.1]", "uniforms.zenithColor=[0.1, 0.3, 0.9]"], plans)
}

/// Seen from above, nothing is reflected. The light on white water then shows how N leans.
fn ripples() -> StepPlans {
    let under = |normal: DVec3, pixels: &[f64]| {
        let point = |index: f64| DVec2::from_angle(2.0 * index) * (0.3 + 0.2 * index);
        Vec::from_iter((0..).zip(pixels).map(|(index, pixel)| sample(lift(point(index.into()), 0.0), normal, *pixel)))
    };
    let (near, far) = (under(DVec3::Y, &[0.01; 8]), under(DVec3::Y, &[0.1, 0.15, 0.22, 0.35, 0.5, 0.7, 1.0, 2.0]));
    let slope = "at time 0, each ripple's slope should be rippleSlope D cos(w D . p), with w = 2 PI / L. \
                 These ripples are near, so `fade` should be 1";
    let plans = vec![
        plan("lit along x", &["uniforms.lightDir=[1, 1, 0]"], near.clone(), slope),
        plan("lit along z", &["uniforms.lightDir=[0, 1, 1]"], near.clone(), slope),
        plan("lit from above", &["uniforms.lightDir=[0, 1, 0]"], near.clone(), "N should have length 1 after the tilt"),
        plan(
            "later",
            &["time=1.3"],
            near,
            "the ripples are right at time 0, but they move at the wrong speed. Theta should gain sqrt(GRAVITY w) each second",
        ),
        plan(
            "far away",
            &[],
            far,
            "near ripples are right, but far ones are not. `fade` should be clamp(L / (2 pixel) - 1, 0, 1)",
        ),
        plan(
            "on a wave",
            &[],
            under(dvec3(0.2, 1.0, -0.15).normalize(), &[0.01; 8]),
            "the ripples are right on level water, but not on the side of a wave. Subtract the slope from N's x and z",
        ),
        far_highlight(),
    ];
    let settings = &[
        ABOVE,
        "uniforms.F0=0",
        "uniforms.lightDir=[0.5, 1, -0.5]",
        "uniforms.rippleSlope=0.08",
        "uniforms.deepColor=[1, 1, 1]",
        "uniforms.crestColor=[1, 1, 1]",
    ];
    (settings, plans)
}

/// Every ripple is faded out, and the sun is reflected straight back.
fn far_highlight() -> Plan {
    Plan {
        name: "a far highlight",
        settings: &[
            "uniforms.lightDir=[0, 1, 0]",
            "uniforms.sunlight=[20, 20, 20]",
            "uniforms.shininess=3000",
            "uniforms.F0=1",
            "uniforms.deepColor=[0, 0, 0]",
            "uniforms.crestColor=[0, 0, 0]",
        ],
        samples: [0.0, 2.0].map(|x| sample(DVec3::X * x, DVec3::Y, 2.0)).to_vec(),
        hint: "the ripples are right, but faded ones do not spread the highlight. In exercise 6, use `sun` and `s` \
               in place of `sunlight` and `shininess`",
        names_mistakes: false,
        needs_earlier_steps: true,
    }
}

/// Water at several heights, slopes and distances, with normals that are too short, as interpolated ones are.
fn whole_picture() -> Plan {
    let mut samples = Vec::new();
    for index in (0..24).map(f64::from) {
        let position = dvec3(2.5 + 3.0 * (2.4 * index).sin(), 2.0 + 2.0 * (1.7 * index).sin(), -0.9 * index);
        let normal = dvec3(0.15 * (1.1 * index).sin(), 0.9, 0.12 * (0.7 * index).cos());
        samples.push(sample(rounded(position), rounded(normal), 0.01 + 0.03 * index));
    }
    let hint = "the simpler trials pass, but the picture is wrong when the uniforms have ordinary values. \
                Look for a variable that stands in the place of another, or a term that is left out";
    Plan { name: "the whole picture", settings: &[], samples, hint, names_mistakes: false, needs_earlier_steps: true }
}

fn gamma() -> StepPlans {
    let below = |depths: &[f64]| Vec::from_iter(depths.iter().map(|y| sample(DVec3::Y * *y, DVec3::Y, 0.01)));
    let plans = vec![
        plan(
            "one colour",
            &[],
            below(&[0.0]),
            "the exponent is wrong. Each of red, green and blue should be raised to the power 1 / gamma",
        ),
        plan(
            "in haze",
            &["uniforms.hazeDistance=50"],
            below(&[45.0, 30.0, 10.0, -20.0]),
            "gamma is right for the water's own colour, but not for the sky and the haze. It should be the last step",
        ),
    ];
    let settings = &[
        ABOVE,
        "uniforms.F0=0",
        "uniforms.gamma=2.2",
        "uniforms.deepColor=[0.05, 0.3, 0.8]",
        "uniforms.crestColor=[0.05, 0.3, 0.8]",
        "uniforms.horizonColor=[0.7, 0.4, 0.15]",
        "uniforms.zenithColor=[0.7, 0.4, 0.15]",
    ];
    (settings, plans)
}

fn plan(name: &'static str, settings: &'static [&'static str], samples: Vec<Sample>, hint: &'static str) -> Plan {
    Plan { name, settings, samples, hint, names_mistakes: true, needs_earlier_steps: false }
}

fn sample(position: DVec3, normal: DVec3, pixel: f64) -> Sample {
    Sample { position, normal, derivatives: [DVec3::X * pixel, DVec3::ZERO], rest: position.xz() }
}

/// The ray from `EYE` meets this sample at `grazing` degrees to its surface.
/// It leaves `elevation` degrees above the horizon, turned by `heading` degrees from -z.
fn mirror(grazing: f64, elevation: f64, heading: f64) -> Sample {
    let pitched = |degrees: f64| {
        DQuat::from_rotation_y(heading.to_radians()) * DQuat::from_rotation_x(degrees.to_radians()) * DVec3::NEG_Z
    };
    sample(EYE + 9.0 * pitched(elevation - 2.0 * grazing), pitched(elevation - grazing + 90.0), 0.01)
}

fn trial(step: &str, settings: &[&str], plan: Plan) -> Result<ColorTrial> {
    /// One of a screen's 255 levels.
    const TOLERANCE: f64 = 0.004;
    let settings: Result<Vec<Setting>, _> = settings.iter().chain(plan.settings).map(|text| text.parse()).collect();
    let scene = Scene::parse(NOTHING, &settings.map_err(anyhow::Error::msg)?)?;
    let mut trial = ColorTrial {
        step: step.to_owned(),
        name: plan.name.to_owned(),
        is_private: false,
        scene: scene.clone(),
        samples: plan.samples.clone(),
        answers: Vec::new(),
        alphas: vec![1.0; plan.samples.len()],
        needs_earlier_steps: plan.needs_earlier_steps,
        tolerance: TOLERANCE,
        hint: plan.hint.to_owned(),
        mistakes: Vec::new(),
    };
    let colors = |style, mistake| {
        let model = Model { scene: &scene, style, mistake };
        Vec::from_iter(plan.samples.iter().map(|sample| rounded(model.color(sample).min(DVec3::ONE))))
    };
    for style in styles() {
        let answer = colors(style, None);
        if !trial.answers.contains(&answer) {
            trial.answers.push(answer);
        }
    }

    // A mistake in another step can show here too, but the step's own are likelier.
    let mut known = if plan.names_mistakes { KNOWN_MISTAKES.to_vec() } else { Vec::new() };
    known.sort_by_key(|(made_in, ..)| *made_in != step);
    for (made_in, name, message) in known {
        let styles = if made_in == step { styles() } else { vec![Style::default()] };
        for colors in styles.into_iter().map(|style| colors(style, Some(name))) {
            let is_listed =
                trial.mistakes.iter().any(|other| other.name == name && trial.is_near(&other.colors, &colors));
            if !is_listed && !trial.accepts(&colors) && colors.iter().all(|color| color.is_finite()) {
                trial.mistakes.push(KnownMistake { name, message: message.to_owned(), colors });
            }
        }
    }
    Ok(trial)
}

/// The first is shading.frag's own.
fn styles() -> Vec<Style> {
    let mut styles = Vec::new();
    for &gamma in Gamma::VARIANTS {
        for has_literal_f0 in [false, true] {
            for &tilt in Tilt::VARIANTS {
                styles.extend([false, true].map(|mirrors_low_rays| Style {
                    gamma,
                    has_literal_f0,
                    tilt,
                    mirrors_low_rays,
                }));
            }
        }
    }
    styles
}
