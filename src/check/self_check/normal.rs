//! Compares the shader's normal with its own surface.
//!
//! A normal is sound if it is near one that a correct method gives. Otherwise each known mistake is made on purpose in
//! the true normal. A mistake is named only if that fits far better than any correct method does.

use std::f64::consts::{PI, TAU};

use anyhow::Result;
use glam::{DVec3, Vec3Swizzles};

use super::normal_samples::{Formula, Reference, Sample, Samples, references};
use super::runner::Runner;
use super::spectrum::{self, Wave};
use super::verdict::Verdict;
use crate::check::finding::{Aspect, list};
use crate::check::mistakes::Mistake;
use crate::waves::degrees_between;

/// Radians. A smaller error is rounding.
const ROUNDING: f64 = 0.003;

/// A mistake, the normal that it makes from the true one and the rest normal, and its message.
type Model = (Mistake, fn(DVec3, DVec3) -> DVec3, &'static str);

/// Where two give the same numbers, the earlier is the likelier.
const MODELS: [Model; 8] = [
    (
        Mistake::NormalAtRest,
        |_, up| up,
        "The surface tilts, and the normal stays as it was at rest. It must be worked out from the displaced surface.",
    ),
    (
        Mistake::NormalPointsDown,
        |n, _| -n,
        "The whole normal is reversed, so it points into the surface. The two vectors of a cross product are probably in the wrong order.",
    ),
    (
        Mistake::NormalSignFlipped,
        |n, up| -n.reflect(up),
        "The normal leans uphill, and it must lean downhill. The minus signs in (-dH/dx, 1, -dH/dz) are probably missing.",
    ),
    (
        Mistake::NormalSignFlipped,
        |n, _| n.with_x(-n.x),
        "The normal's x leans uphill, and it must lean downhill. The sign of that one derivative is probably wrong.",
    ),
    (
        Mistake::NormalSignFlipped,
        |n, _| n.with_z(-n.z),
        "The normal's z leans uphill, and it must lean downhill. The sign of that one derivative is probably wrong.",
    ),
    (
        Mistake::XzSwapped,
        |n, _| n.zyx(),
        "The normal's x is the surface's z, and its z is the surface's x. The two derivatives are probably swapped.",
    ),
    (
        Mistake::ZUp,
        |n, _| n.xzy(),
        "The normal has its up direction in z. Here y is up, so its y and z must change places.",
    ),
    (
        Mistake::ZUp,
        |n, _| n.xzy().with_y(-n.z),
        "The normal has its up direction in z. Here y is up, so its y and z must change places.",
    ),
];

pub fn check(runner: &mut Runner) -> Result<Verdict> {
    if runner.shader.normal.is_none() {
        return Ok(Verdict::Note("The shader has no normal output, so there is none to check.".to_owned()));
    }
    let samples = Samples::take(runner)?;
    let fit = Fit::new(&samples);
    let sound = Vec::from_iter(samples.references.iter().filter(|reference| reference.formula != Formula::HeightsOnly));
    let (error, nearest) = fit.best(&sound, |normal, _| normal);

    let cause =
        if error < ROUNDING + 0.01 * fit.tilt { None } else { find_cause(runner, &samples, &fit, &sound, error)? };
    // A mesh has only one reference, so finite differences need more room there.
    let allowed = 0.017_f64.max(fit.tilt * if runner.mesh.is_some() { 0.25 } else { 0.12 });
    let exact = &samples.references[0].normals;
    let degrees =
        Vec::from_iter(samples.all.iter().zip(exact).map(|(sample, exact)| degrees_between(sample.normal, *exact)));
    let worst = (0..degrees.len()).max_by(|a, b| degrees[*a].total_cmp(&degrees[*b])).unwrap_or(0);
    let size = format!(
        "{:.1} degrees from the surface's on average, and {:.1}",
        degrees.iter().sum::<f64>() / degrees.len() as f64,
        degrees[worst]
    );
    if cause.is_none() && error < allowed {
        let from_exact = fit.error(exact, |normal, _| normal);
        let fits_a_step = nearest.step > 0.0 && error < from_exact / 2.0;
        return Ok(match nearest.formula {
            _ if from_exact < ROUNDING + 0.01 * fit.tilt => Verdict::Sound,
            Formula::Equation12 if moves_sideways(&samples) => {
                Verdict::Note(format!("The normal is that of equation 12, which is not exact: it is {size} at worst."))
            }
            _ if !fits_a_step => Verdict::Note(format!("The normal is close: it is {size} at worst.")),
            _ => Verdict::Note(format!(
                "The normal is like finite differences with a step of about {:.2} m: it is {size} at worst.",
                nearest.step
            )),
        });
    }

    let Sample { place, normal, .. } = samples.all[worst];
    let mut message = format!("The normal is {size} {place}.");
    match &cause {
        Some((_, words)) => message += &format!(" {words}"),
        None => {
            message += &format!(
                " There it is {}, and the surface's is {}.",
                list(normal.to_array()),
                list(exact[worst].to_array())
            )
        }
    }
    Ok(Verdict::fault(Aspect::Normal, cause.map(|(mistake, _)| mistake), place, [exact[worst], normal], message))
}

fn moves_sideways(samples: &Samples) -> bool {
    samples.is_water && samples.all.iter().any(|sample| sample.position.xz().distance(sample.place.rest.xz()) > 1e-3)
}

/// `error` is that of the best correct method.
fn find_cause(
    runner: &mut Runner,
    samples: &Samples,
    fit: &Fit,
    sound: &[&Reference],
    error: f64,
) -> Result<Option<(Mistake, String)>> {
    let mut limit = (0.25 * error).min(ROUNDING + 0.12 * fit.tilt);
    let mut cause = None;
    let mut consider = |error: f64, mistake, words: String| {
        if error < limit {
            // A later mistake must fit clearly better.
            (limit, cause) = (0.6 * error - ROUNDING / 10.0, Some((mistake, words)));
        }
    };
    for (mistake, model, words) in MODELS {
        consider(fit.best(sound, model).0, mistake, words.to_owned());
    }
    if moves_sideways(samples) {
        let heights_only =
            Vec::from_iter(samples.references.iter().filter(|reference| reference.formula == Formula::HeightsOnly));
        let words = "It would be right if the vertices moved only up and down. They also move sideways, so take the cross \
                     product of the whole position's two derivatives.";
        consider(fit.best(&heights_only, |normal, _| normal).0, Mistake::SidewaysIgnored, words.to_owned());
        let moved = references(runner, &samples.all, |sample| sample.position.xz())?;
        let words = "It is the normal that belongs at the vertex's new (x, z). The derivatives must use the (x, z) where the vertex rests.";
        consider(fit.best(&Vec::from_iter(&moved), |normal, _| normal).0, Mistake::DisplacedPoint, words.to_owned());
    }
    // Finite differences lower the slope a little too.
    let scaled = sound.iter().map(|reference| fit.scaled(reference)).min_by(|a, b| a.0.total_cmp(&b.0));
    let (scaled_error, factor) = scaled.filter(|_| error > 0.1 * fit.tilt).unwrap_or((f64::INFINITY, 1.0));
    let words = format!(
        "Its slope is {factor:.2} of the surface's everywhere. A constant factor is probably missing from the derivative."
    );
    consider(scaled_error, Mistake::SlopeScaled, words);

    if samples.is_water && cause.as_ref().is_none_or(|(mistake, _)| *mistake == Mistake::SlopeScaled) {
        let waves = spectrum::waves(runner, samples.all[0].place.time)?;
        // The waves tell more than one factor does, unless that factor is exact.
        let has_exact_factor = cause.is_some() && scaled_error < ROUNDING + 0.01 * fit.tilt;
        return Ok(cause_among_waves(&waves, error, fit.tilt, has_exact_factor).or(cause));
    }
    Ok(cause)
}

fn cause_among_waves(waves: &[Wave], error: f64, tilt: f64, has_exact_factor: bool) -> Option<(Mistake, String)> {
    let first = waves.first()?;
    let waves = Vec::from_iter(waves.iter().filter(|wave| wave.slope > 0.08 * first.slope));
    let wavelength = |wave: &Wave| TAU / wave.vector.length();
    // A sharp crest has harmonics. They share the w of the wave that they belong to.
    let is_multiple = |wave: &Wave, of: &Wave| {
        let times = (wave.vector.dot(of.vector) / of.vector.length_squared()).round();
        times != 0.0 && wave.vector.distance(of.vector * times) < 0.05 * wave.vector.length()
    };
    let lacks_w = |wave: &Wave, tolerance: f64| {
        waves
            .iter()
            .any(|other| is_multiple(wave, other) && (wave.share * other.vector.length() - 1.0).abs() < tolerance)
    };
    // With one wave, 1 / w is a constant factor too. It is taken for w unless it is also a usual constant.
    let is_usual = [0.5, 2.0, 0.25, 4.0, PI, 1.0 / PI, TAU, 1.0 / TAU]
        .iter()
        .any(|usual| (first.share / usual - 1.0).abs() < 0.01);
    let tolerance = if has_exact_factor { 0.01 * f64::from(!is_usual) } else { 0.2 };
    if error > 0.1 * tilt && waves.iter().all(|wave| lacks_w(wave, tolerance)) {
        let shares = Vec::from_iter(
            waves.iter().take(3).map(|wave| format!("{:.2} for the wave of {:.1} m", wave.share, wavelength(wave))),
        );
        let words = format!(
            "Its slope, as a share of the surface's, is {}. That is 1 / w, so the chain rule's factor w = 2 pi / L is probably missing.",
            shares.join(", ")
        );
        return Some((Mistake::WMissing, words));
    }

    let is_absent = |wave: &Wave| wave.share.abs() < 0.15;
    let is_whole = |wave: &Wave| (wave.share - 1.0).abs() < 0.2;
    let absent = waves.iter().find(|wave| is_absent(wave))?;
    let is_clear =
        waves.iter().all(|wave| is_absent(wave) || is_whole(wave)) && waves.iter().any(|wave| is_whole(wave));
    // If finite differences explain the gap, the error is far smaller than this wave.
    (is_clear && error > 0.2 * absent.slope.atan()).then(|| {
        let words = format!(
            "The surface has a wave {:.1} m long, along {}, and the normal does not. Look for a term or a loop that leaves it out.",
            wavelength(absent),
            list(absent.vector.normalize().to_array().map(|x| (x * 100.0).round() / 100.0))
        );
        (Mistake::WaveMissing, words)
    })
}

/// Measures how near the shader's normals are to others.
struct Fit<'a> {
    samples: &'a [Sample],
    /// The samples at which either the surface or the normal tilts. The level ones would hide a mistake.
    tilted: Vec<usize>,
    /// Radians: how much the surface typically tilts there.
    tilt: f64,
}

impl<'a> Fit<'a> {
    fn new(samples: &'a Samples) -> Fit<'a> {
        let (exact, samples) = (&samples.references[0].normals, &samples.all[..]);
        let tilt = |index: usize| exact[index].distance(samples[index].up);
        let either = |index: usize| tilt(index).max(samples[index].normal.distance(samples[index].up));
        let steep = quantile((0..samples.len()).map(either).collect(), 0.98);
        let tilted = Vec::from_iter((0..samples.len()).filter(|index| either(*index) >= 0.1 * steep));
        Fit { samples, tilt: typical(tilted.iter().map(|index| tilt(*index)).collect()), tilted }
    }

    /// Radians, between the shader's normals and what `model` makes from `normals` and the rest normals.
    fn error(&self, normals: &[DVec3], model: impl Fn(DVec3, DVec3) -> DVec3) -> f64 {
        let error = |&index: &usize| model(normals[index], self.samples[index].up).distance(self.samples[index].normal);
        typical(self.tilted.iter().map(error).collect())
    }

    fn best<'r>(&self, references: &[&'r Reference], model: fn(DVec3, DVec3) -> DVec3) -> (f64, &'r Reference) {
        let mut best = (f64::INFINITY, references[0]);
        for reference in references {
            let error = self.error(&reference.normals, model);
            if error < 0.95 * best.0 {
                best = (error, reference);
            }
        }
        best
    }

    /// The error that is left when the reference's slopes get the best factor, and that factor.
    fn scaled(&self, reference: &Reference) -> (f64, f64) {
        let slope = |normal: DVec3, up: DVec3| normal.reject_from_normalized(up) / normal.dot(up);
        let ratio = |&index: &usize| {
            let Sample { normal, up, .. } = self.samples[index];
            let right = slope(reference.normals[index], up);
            slope(normal, up).dot(right) / right.length_squared()
        };
        let factor = quantile(self.tilted.iter().map(ratio).collect(), 0.5);
        let model =
            |normal: DVec3, up| (normal + (factor - 1.0) * normal.reject_from_normalized(up)).normalize_or_zero();
        (self.error(&reference.normals, model), factor)
    }
}

fn quantile(mut values: Vec<f64>, share: f64) -> f64 {
    values.retain(|value| value.is_finite());
    let index = (share * values.len() as f64) as usize;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(index, f64::total_cmp).1 }
}

/// The root mean square, without the largest tenth. At a crease or a cusp, correct methods differ widely.
fn typical(values: Vec<f64>) -> f64 {
    let limit = quantile(values.clone(), 0.9);
    let kept = Vec::from_iter(values.into_iter().filter(|value| *value <= limit));
    (kept.iter().map(|value| value * value).sum::<f64>() / kept.len().max(1) as f64).sqrt()
}
