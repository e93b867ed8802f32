//! Samples of every program, for checking that edited helper files still build.

use anyhow::Result;
use strum::VariantArray;

use super::{arrows, sea, water};
use crate::model::waves::Mode;
use crate::render::pass::capture::CAPTURE;
use crate::render::pass::{AS_WRITTEN, COLOR_SAMPLE, Features, JOINED, Pass, Variant, WITH_INPUTS};
use crate::render::test_draws::COUNT_LOOPS;
use crate::shader::{FRAGMENT_FILE, Library, Location, Shader, Stage};

const PLAIN_PASSES: [&Pass; 9] = [
    &AS_WRITTEN,
    &JOINED,
    &WITH_INPUTS,
    &COLOR_SAMPLE,
    &water::VIEWS,
    &water::UNLIT,
    &arrows::ARROWS,
    &CAPTURE,
    &Pass { captured: &[], ..COUNT_LOOPS },
];

/// Each pass with each mode's file of this library.
pub fn sample_variants(library: &Library, features: Features) -> Result<Vec<Variant>> {
    let read =
        |name: &str, stage| Shader::read(library, &Location::Library(name.to_owned()), stage).map(std::rc::Rc::new);
    let fragment = read(FRAGMENT_FILE, Stage::Fragment)?;
    let mut variants = Vec::new();
    for mode in Mode::VARIANTS {
        let vertex = read(mode.row().file, Stage::Vertex)?;
        for pass in PLAIN_PASSES.into_iter().chain(sea::PASSES) {
            let variant = Variant::new(pass, features, &vertex, Some(&fragment));
            if !variants.contains(&variant) {
                variants.push(variant);
            }
        }
    }
    Ok(variants)
}
