//! The copies of the program's shaders that `init` has put in a user's folder, perhaps in an earlier release.

use std::collections::BTreeSet;

use super::declarations::{Declarations, Storage};
use super::fingerprint::fingerprint;
use super::preprocess::comments::{included_names, split_comments};
use super::preprocess::text::Text;

/// The fingerprints of the files in commits c3beb48, 9cd7887 and 1f2f71a. Later copies contain their own fingerprint,
/// so this list never needs to grow.
pub const RELEASED: &[(&str, &[u64])] = &[
    ("bench/tutorial_way.vert", &[0xcc866d005ad11e33]),
    ("diffuse.frag", &[0xc264fb9694300c8d, 0x1db30bd3aa12c891]),
    ("flat.vert", &[0xbe7506103581ddf3, 0x4b95900e029afc9e]),
    ("gerstner.vert", &[0x7c839e86140d4055, 0xe0989f76b1448e1f]),
    ("inspect/arrows.vert", &[0xf2a174f08388914d, 0xc195a396efc5568b, 0xbbb184d72658fd34]),
    ("inspect/count_loops.vert", &[0x75bed09b5e703735]),
    ("inspect/sine_error.vert", &[0xe45d23ba59d31af3]),
    ("inspect/views.frag", &[0x2515415568296355]),
    ("inspect/views.vert", &[0xc19114e6f9a175c9, 0x4fe011368c14ea80]),
    ("sea/bed.frag", &[0xf9aa29b45f08d4cc]),
    ("sea/bed.vert", &[0x9aceb309a60f2f6c]),
    ("sea/bumps.glsl", &[0xeb3c9c563fe260e5]),
    ("sea/depths.frag", &[0xbb27b988950d2f0c]),
    ("sea/environment.glsl", &[0xfbed9931108bda7c, 0x69611ebe9663ba3c]),
    ("sea/foam.glsl", &[0x76e8d81cc0ff96d1]),
    ("sea/lattice.glsl", &[0xd9aeeac096d895a2]),
    ("sea/light.glsl", &[0x1f77d8fb60938698, 0x57a61f812eb04daa]),
    ("sea/murk.glsl", &[0x8d42ca0cd4612bee]),
    ("sea/noise.frag", &[0x1bfb7dcaca054099]),
    ("sea/object.glsl", &[0x3dfbd9dbc8c42417, 0xd9dd2cd10e9c7723]),
    ("sea/optics.glsl", &[0xa7740d48e3164aea, 0x4dc7a6e41de207d6]),
    ("sea/pattern.glsl", &[0x548fa2002c4623b5]),
    ("sea/ripples.frag", &[0x3d08c39d269ac51f]),
    ("sea/shade.frag", &[0x2727d4c36010ceac]),
    ("sea/sky.frag", &[0xae94c2a3c83779d4]),
    ("sea/sky_faces.frag", &[0xe409ada2bf01146d]),
    ("sea/solid.frag", &[0xff21cc2b357c917e, 0x0ef25ed7038bdbb7]),
    ("sea/solid.vert", &[0x30334738563bd618]),
    ("sea/terrain.glsl", &[0x5d6b43f6642106f4]),
    ("sea/tiles.glsl", &[0x702d0f3dd42601da]),
    ("sea/underside.frag", &[0x4bbed47cebc4dece]),
    ("sea/wake.frag", &[0x1a376fa866c43fec]),
    ("sea/wake.vert", &[0x58ad68be937ae1b5]),
    ("sea/water.frag", &[0xbbc17fc73a8406c1, 0xa43ae4a92b82b80f]),
    ("sea/water.vert", &[0x723c5c3a7192bed7, 0x45b3afd38d3eeb75]),
    ("shared/derivatives.glsl", &[0x79b3bf8bd7bb9510]),
    ("shared/displace.glsl", &[0xd72781104f522a14]),
    ("shared/displaced.glsl", &[0xd4a2e2204fc0bc64, 0xed4144c9d47c0d55]),
    ("shared/gerstner_tangents.glsl", &[0xb0960357c03d97a2]),
    ("shared/get_wave.glsl", &[0x99a6dac0c8aa945c]),
    ("shared/ink.frag", &[0xb35cc72cbbfb3fc3]),
    ("shared/main.vert", &[0xf8e04d7b80ad84f4, 0xc2dcfe3ef391f0e4]),
    ("shared/mesh.glsl", &[0x4181788979621a8a]),
    ("shared/rest.glsl", &[0x5e66281926251c94, 0x6b098e9f6fb8b1d7]),
    ("shared/screen.vert", &[0xfc269b3ea0d753f7]),
    ("shared/seabed.glsl", &[0x0fe11ed6531821de]),
    ("shared/sin_cos.glsl", &[0xd55363a7d429340e]),
    ("shared/surface.glsl", &[0x948fc73b0fdf4f05]),
    ("shared/tangents.glsl", &[0xb9183f41a0d45d93]),
    ("shared/wave.glsl", &[0xc7be5587fff67221]),
    ("sine.vert", &[0x9198e6498464272f, 0x3b06771d1bfcbbfc]),
];

const STAMP: &str = "// Keep this line. It tells gems-water whether you have edited the file: ";

fn stamp_of(text: &str) -> String {
    format!("{STAMP}{:016x}", fingerprint(text))
}

/// The text, with its fingerprint in a comment at the end. Comments do not change a fingerprint.
pub fn stamped(text: &str) -> String {
    format!("{text}\n{}\n", stamp_of(text))
}

pub fn is_unedited_copy(name: &str, text: &str) -> bool {
    let is_released = RELEASED.iter().any(|(file, hashes)| *file == name && hashes.contains(&fingerprint(text)));
    is_released || text.contains(&stamp_of(text))
}

/// Why an edited helper file cannot replace `current`, which is this release's file. None if it can.
pub fn incompatibility(edited: &str, current: &str) -> Option<String> {
    // A copy of this release's file is always accepted. The compiler will report any mistake in it, with its line.
    if edited.contains(&stamp_of(current)) {
        return None;
    }
    let included = included_names(edited);
    if let Some(name) = included_names(current).iter().find(|name| !included.contains(name)) {
        return Some(format!("it does not include {name}"));
    }
    let edited = declarations(edited);
    let current = declarations(current);
    if let Some(name) = current.names().difference(&edited.names()).next() {
        return Some(format!("it does not declare `{name}`"));
    }
    let known = BTreeSet::from_iter(current.with(Storage::Uniform).map(|uniform| &uniform.name));
    let mut uniforms = edited.with(Storage::Uniform);
    let unset = uniforms.find(|uniform| uniform.initialiser.is_none() && !known.contains(&uniform.name))?;
    Some(format!("nothing sets its uniform `{}`", unset.name))
}

/// The file's declarations, from every branch of every `#if`.
fn declarations(file: &str) -> Declarations {
    let mut text = Text::default();
    for line in split_comments(file).unwrap_or_default() {
        text.push(line.code);
    }
    Declarations::of(&text)
}
