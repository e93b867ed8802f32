//! Timing a benchmark beside its baseline.

use std::time::{Duration, Instant};

use anyhow::Result;

#[derive(
    Clone, Copy, Debug, PartialEq, strum::Display, strum::IntoStaticStr, strum::VariantArray, serde::Serialize,
)]
#[serde(into = "&str")]
#[strum(serialize_all = "kebab-case")]
pub enum Benchmark {
    Tutorial,
    Floor,
    ManyWaves,
    Probe,
    ProbeThreads,
    Shaded,
    Sea,
    SeaRange,
}

#[derive(serde::Serialize)]
pub struct Row {
    name: Benchmark,
    pub ours_ms: f64,
    pub baseline_ms: f64,
    /// Baseline over ours: the median of the pairs' ratios.
    pub ratio: f64,
    /// The first and third quartiles of those ratios.
    pub spread: [f64; 2],
}

/// Times the two in pairs, swapping which goes first. Each is given the pair's number.
pub fn interleave(
    name: Benchmark,
    mut ours: impl FnMut(u32) -> Result<()>,
    mut baseline: impl FnMut(u32) -> Result<()>,
) -> Result<Row> {
    const WARM_UP_PAIRS: u32 = 3;
    const LEAST_PAIRS: usize = 15;
    const LEAST_TIME: Duration = Duration::from_secs(3);

    for pair in 0..WARM_UP_PAIRS {
        ours(pair)?;
        baseline(pair)?;
    }
    let mut ours_ms = Vec::new();
    let mut baseline_ms = Vec::new();
    let start = Instant::now();
    let mut pair = WARM_UP_PAIRS;
    while ours_ms.len() < LEAST_PAIRS || start.elapsed() < LEAST_TIME {
        if pair.is_multiple_of(2) {
            ours_ms.push(milliseconds(|| ours(pair))?);
            baseline_ms.push(milliseconds(|| baseline(pair))?);
        } else {
            baseline_ms.push(milliseconds(|| baseline(pair))?);
            ours_ms.push(milliseconds(|| ours(pair))?);
        }
        pair += 1;
    }
    let ratios = baseline_ms.iter().zip(&ours_ms).map(|(baseline, ours)| baseline / ours).collect();
    let [low, ratio, high] = quartiles(ratios);
    Ok(Row { name, ours_ms: quartiles(ours_ms)[1], baseline_ms: quartiles(baseline_ms)[1], ratio, spread: [low, high] })
}

fn milliseconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64() * 1000.0)
}

fn quartiles(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarter| values[values.len() * quarter / 4])
}
