//! Why a shader's positions are wrong, found by experiment.

use anyhow::Result;
use glam::{DVec2, DVec3};

use super::one_wave;
use super::wave_probe::measure;
use crate::check::finding::{Aspect, Figure, Finding, fit_line, list, number, ratio, say};
use crate::check::marking::case::{Outcome, conditions};
use crate::check::marking::task::{Purpose, Quantity};
use crate::check::runner::{PositionSource, Runner};
use crate::model::scene::Scene;
use crate::shader::adapt::displace;

pub fn findings(runner: &mut Runner, outcomes: &[Outcome]) -> Result<Vec<Finding>> {
    let fails = |outcome: &&Outcome| !outcome.passes(Quantity::Position);
    let Some(first_wrong) = outcomes.iter().find(fails) else { return Ok(Vec::new()) };
    let mut findings = Vec::from_iter(outcomes.iter().find_map(not_finite));
    findings.extend(outcomes.iter().find_map(drawn_elsewhere));

    let sum = outcomes.iter().filter(fails).find(|outcome| outcome.trial.purpose == Purpose::Sum);
    let missing = sum.map(|sum| missing_waves(runner, sum)).transpose()?.flatten();
    let mut alone = each_wave_alone(runner, outcomes)?;
    // A single wave is both the first and the last. A loop that skips either of those draws nothing.
    let has_no_height =
        |finding: &Finding| finding.aspect == Aspect::Amplitude && matches!(finding.found, Figure::Number(0.0));
    if missing.is_some() && alone.first().is_some_and(has_no_height) {
        alone.clear();
    }
    if let Some(finding) = misplaced_rest(&outcomes[0]) {
        alone.retain(|finding| finding.aspect != Aspect::Sideways);
        alone.push(finding);
    }
    let are_right_alone = alone.is_empty() && missing.is_none();
    findings.extend(alone.into_iter().chain(missing));

    let bound = outcomes.iter().find(|outcome| outcome.trial.purpose == Purpose::Bound);
    if let Some(finding) = bound.and_then(|bound| beyond_the_last_wave(&outcomes[0], bound)) {
        findings.push(finding);
    }
    // These mean something only where one plain wave is right.
    if are_right_alone && outcomes.iter().filter(fails).all(|outcome| !is_one_plain_wave(outcome)) {
        findings.extend(sum.filter(|sum| sum.is_finite() && sum.has_wrong_output()).map(wrong_sum));
        for purpose in [Purpose::Fade, Purpose::Ring].into_iter().filter(|_| sum.is_none()) {
            let wrong = outcomes.iter().filter(fails).find(|outcome| outcome.trial.purpose == purpose);
            if let Some(outcome) = wrong.filter(|outcome| outcome.is_finite() && outcome.has_wrong_output()) {
                findings.push(if purpose == Purpose::Fade { wrong_fade(outcome) } else { wrong_ring(runner, outcome) });
            }
        }
    }
    if findings.is_empty() {
        findings = by_comparison(first_wrong, outcomes);
    }
    findings.sort_by_key(|finding| finding.aspect);
    Ok(findings)
}

fn is_one_plain_wave(outcome: &Outcome) -> bool {
    matches!(outcome.trial.purpose, Purpose::OneWave | Purpose::Later | Purpose::Speed | Purpose::Phase)
}

fn not_finite(outcome: &Outcome) -> Option<Finding> {
    let count = outcome.blown_up();
    let (name, all) = (&outcome.trial.name, outcome.found.len());
    let message = say("not-finite", &[&name, &count, &all]);
    (count > 0 && outcome.trial.purpose != Purpose::Bound).then(|| Finding::in_words(Aspect::Finite, message))
}

fn drawn_elsewhere(outcome: &Outcome) -> Option<Finding> {
    let found = outcome.found.iter().find(|found| found.position.is_finite() && !outcome.is_drawn_in_place(found))?;
    let (said, drawn) = (list(found.position.to_array()), list(found.drawn.to_array()));
    let message = say("drawn-elsewhere", &[&drawn, &said]);
    Some(Finding::of_vectors(Aspect::Shape, found.position, found.drawn, message))
}

/// An error in x and z that grows with the distance from the origin is in the rest position, and not in a wave.
fn misplaced_rest(outcome: &Outcome) -> Option<Finding> {
    let mut pairs = Vec::new();
    for (answer, found) in outcome.trial.answers.iter().zip(&outcome.found) {
        pairs.extend([0, 2].map(|axis| (answer.position[axis], found.position[axis])));
    }
    let (factor, ..) = fit_line(&pairs);
    let message = match factor.abs() < 0.05 {
        true => say("rest-missing", &[]),
        false => say("rest-scaled", &[&number(factor)]),
    };
    let is_off = outcome.is_finite()
        && outcome.trial.scene.mesh.is_none()
        && outcome.trial.purpose == Purpose::OneWave
        && (factor - 1.0).abs() > 0.2;
    is_off.then(|| Finding::of_numbers(Aspect::Sideways, 1.0, factor, message))
}

/// Each aspect once, from the first trial in which it is off.
fn each_wave_alone(runner: &mut Runner, outcomes: &[Outcome]) -> Result<Vec<Finding>> {
    let mut findings: Vec<Finding> = Vec::new();
    for (index, outcome) in outcomes.iter().enumerate() {
        let (trial, Some(right)) = (outcome.trial, &outcome.trial.wave) else { continue };
        let has = |findings: &[Finding], aspect| findings.iter().any(|finding| finding.aspect == aspect);
        // Whatever scales theta scales its phase too.
        let would_repeat = [Aspect::Wavelength, Aspect::Speed].iter().any(|aspect| has(&findings, *aspect));
        if (trial.purpose == Purpose::Phase && would_repeat) || !outcomes[..=index].iter().all(Outcome::is_finite) {
            continue;
        }
        let found = measure(runner, &trial.scene)?;
        for mut finding in one_wave::compare(right, &found, &trial.scene, outcome.tolerance(Quantity::Position)) {
            if index > 0 {
                finding.message =
                    say("with-conditions", &[&conditions(&trial.scene, &outcomes[0].trial.scene), &finding.message]);
            }
            if !has(&findings, finding.aspect) {
                findings.push(finding);
            }
        }
    }
    Ok(findings)
}

/// Gives each wave in turn all of the amplitude, to see which of them move nothing.
fn missing_waves(runner: &mut Runner, sum: &Outcome) -> Result<Option<Finding>> {
    let (scene, points) = (&sum.trial.scene, sum.trial.points());
    let mut missing = Vec::new();
    for index in 0..scene.waves.len() {
        let mut alone = scene.clone();
        (0..alone.waves.len()).filter(|other| *other != index).for_each(|other| alone.waves[other].amplitude = 0.0);
        if runner.positions(&alone, &points)?.iter().all(|position| position.y.abs() < 1e-4) {
            missing.push(index);
        }
    }
    let (count, last) = (scene.waves.len(), scene.waves.len() - 1);
    let message = match missing[..] {
        _ if missing.is_empty() || missing.len() == count => return Ok(None),
        [0] => say("first-wave-missing", &[]),
        [only] if only == last => say("last-wave-missing", &[]),
        _ if missing == Vec::from_iter(0..last) => say("only-last-wave", &[]),
        _ if missing == Vec::from_iter(1..count) => say("only-first-wave", &[]),
        _ => say("waves-missing", &[&count, &format!("{:?}", missing)]),
    };
    Ok(Some(Finding::of_numbers(Aspect::Sum, count as f64, (count - missing.len()) as f64, message)))
}

/// The two trials differ only in what the arrays hold after their one wave.
fn beyond_the_last_wave(plain: &Outcome, bound: &Outcome) -> Option<Finding> {
    let differs = plain.found.iter().zip(&bound.found).any(|(a, b)| a.position.distance(b.position) > 0.01);
    let message = say("beyond-last-wave", &[]);
    differs.then(|| Finding::of_numbers(Aspect::Sum, 1.0, 2.0, message))
}

/// Says whether the heights or the sideways motion are off, and by what factor if that is all.
fn what_is_off(outcome: &Outcome) -> (String, f64, f64) {
    let tolerance = outcome.tolerance(Quantity::Position);
    let (heights, sideways) = outcome.motions();
    let is_off =
        |pairs: &[(f64, f64)]| pairs.iter().any(|(expected, found)| (expected - found).abs() > 0.5 * tolerance);
    let (name, pairs) =
        if is_off(&heights) { (say("the-height", &[]), heights) } else { (say("the-sideways-motion", &[]), sideways) };
    let (expected, found) =
        pairs.iter().copied().max_by(|a, b| (a.0 - a.1).abs().total_cmp(&(b.0 - b.1).abs())).unwrap_or_default();
    let (factor, shift, gap) = fit_line(&pairs);
    let is_scaled = gap < tolerance && shift.abs() < tolerance;
    let by = if is_scaled { ratio(1.0, factor, &outcome.trial.scene) } else { String::new() };
    (say("is-off", &[&name, &number(found), &number(expected), &by]), expected, found)
}

fn wrong_sum(outcome: &Outcome) -> Finding {
    let (words, expected, found) = what_is_off(outcome);
    let message = say("sum", &[&outcome.trial.scene.waves.len(), &words]);
    Finding::of_numbers(Aspect::Sum, expected, found, message)
}

fn wrong_fade(outcome: &Outcome) -> Finding {
    let (words, expected, found) = what_is_off(outcome);
    let message = say("fade", &[&outcome.trial.name, &words]);
    Finding::of_numbers(Aspect::Fade, expected, found, message)
}

fn wrong_ring(runner: &Runner, outcome: &Outcome) -> Finding {
    let (words, expected, found) = what_is_off(outcome);
    let is_near_centre = outcome.trial.answers[0].normals.is_none();
    let why = if is_near_centre {
        say("ring-centre", &[])
    } else if runner.shader.uses(displace::FUNCTION) {
        displace::RING_HINT.to_owned()
    } else {
        say("ring-theta", &[])
    };
    Finding::of_numbers(Aspect::Ring, expected, found, say("ring", &[&words, &why]))
}

/// For a surface that is no plain wave: its heights and its sideways motion against the right ones, point by point.
fn by_comparison(outcome: &Outcome, all: &[Outcome]) -> Vec<Finding> {
    let (scene, tolerance) = (&outcome.trial.scene, outcome.tolerance(Quantity::Position));
    let is_at_time_0 = |other: &&Outcome| other.trial.scene == Scene { time: 0.0, ..scene.clone() };
    let (name, (heights, sideways)) = (&outcome.trial.name, outcome.motions());
    let (factor, shift, gap) = fit_line(&heights);
    // A mesh has heights only if the right answer moves each vertex along its rest normal.
    let is_only_height = sideways.iter().all(|(expected, _)| expected.abs() <= tolerance);
    if let Some(worst) = outcome.worst(Quantity::Position).filter(|_| scene.mesh.is_some() && !is_only_height) {
        let [rest, found, expected] =
            [outcome.rest_of(&worst), worst.found, worst.expected].map(|it| list(it.to_array()));
        let message = say("other-on-mesh", &[&name, &rest, &found, &expected]);
        return vec![Finding::of_vectors(Aspect::Shape, worst.expected, worst.found, message)];
    }
    if scene.time != 0.0 && all.iter().find(is_at_time_0).is_some_and(|start| start.passes(Quantity::Position)) {
        let (words, expected, found) = what_is_off(outcome);
        let message = say("right-at-time-zero", &[&number(scene.time), &name, &words]);
        return vec![Finding::of_numbers(Aspect::Speed, expected, found, message)];
    }

    let mut findings = Vec::new();
    let worst = |pairs: &[(f64, f64)]| {
        (0..pairs.len())
            .max_by(|a, b| (pairs[*a].0 - pairs[*a].1).abs().total_cmp(&(pairs[*b].0 - pairs[*b].1).abs()))
            .unwrap_or(0)
    };
    let highest = heights.iter().map(|(expected, _)| expected.abs()).fold(0.0, f64::max);
    if gap > tolerance || factor < -0.5 {
        let (index, (expected, found)) = (worst(&heights), heights[worst(&heights)]);
        let at = list(outcome.trial.answers[index].rest.to_array());
        let sentence = if gap > tolerance { "other-shape" } else { "other-upside-down" };
        let message = say(sentence, &[&name, &at, &number(found), &number(expected)]);
        findings.push(Finding::of_numbers(Aspect::Shape, expected, found, message));
    } else {
        if (factor - 1.0).abs() * highest > 0.4 * tolerance {
            let message =
                say("other-height", &[&name, &number(factor * highest), &number(highest), &ratio(1.0, factor, scene)]);
            findings.push(Finding::of_numbers(Aspect::Amplitude, highest, factor * highest, message));
        }
        if shift.abs() > 0.4 * tolerance {
            let message = say("other-level", &[&name, &number(shift.abs()), &if shift > 0.0 { "high" } else { "low" }]);
            findings.push(Finding::of_numbers(Aspect::Level, 0.0, shift, message));
        }
    }
    let (expected, found) = sideways[worst(&sideways)];
    if (expected - found).abs() > 0.4 * tolerance || findings.is_empty() {
        let message = say("other-sideways", &[&name, &number(found), &number(expected)]);
        findings.push(Finding::of_numbers(Aspect::Sideways, expected, found, message));
    }
    findings
}

/// Central differences of the shader's own positions.
pub fn own_normals(runner: &mut Runner, scene: &Scene, rests: &[DVec2]) -> Result<Vec<DVec3>> {
    const CROSS: [DVec2; 4] = [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y];
    let around = Vec::from_iter(rests.iter().flat_map(|rest| CROSS.map(|way| rest + way * 0.02)));
    let normal = |[east, west, south, north]: &[DVec3; 4]| (south - north).cross(east - west).normalize_or_zero();
    Ok(runner.positions(scene, &around)?.as_chunks().0.iter().map(normal).collect())
}
