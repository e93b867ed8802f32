//! The ripples' slope texture, summed again for each frame.

use anyhow::Result;
use glam::{DMat2, DVec4, dvec4};

use crate::model::waves::{Cycle, RIPPLE_TEXELS, Shape, Wave};
use crate::render::gl::{Canvas, Format, State, Target};
use crate::render::pass::Frame;
use crate::render::pass::Gpu;
use crate::render::pass::{Pass, SCREEN};

pub const RIPPLES: Pass = Pass::of_files(SCREEN, "sea/ripples.frag");
/// Each copy on the water: its size in tiles and its turn in radians, none a simple multiple of another.
const LAYERS: [(f64, f64); 3] = [(1.0, 0.0), (3.37, 0.62), (13.9, -0.41)];
/// The clock of the larger copies: by equation 13, longer waves have longer periods.
const SLOW_CLOCK: f64 = 0.42;

#[derive(Default)]
pub struct RipplePass(Option<Target>);

impl RipplePass {
    /// Returns where it drew, if the scene has ripples.
    pub fn draw(&mut self, gpu: &mut Gpu, frame: &Frame) -> Result<Option<Canvas>> {
        let scene = frame.scene;
        let Some(ripples) = &scene.ripples else { return Ok(None) };
        let on_clock = |rate: f64| {
            let slowed = |wave: Wave| Wave { speed: wave.speed * rate, ..wave };
            Cycle::waves(scene.cycle, scene.time, |time| ripples.waves(time * rate).map(slowed).collect())
        };
        let waves = on_clock(1.0).into_iter().zip(on_clock(SLOW_CLOCK));
        let packed = waves.filter_map(|(wave, slow)| {
            let Shape::Directional(d) = wave.shape else { return None };
            let repeats = (d * ripples.tile / wave.wavelength).round();
            Some(dvec4(repeats.x, repeats.y, wave.phase, slow.phase))
        });
        let program = gpu.bind(&RIPPLES, frame)?;
        program.set("ripples", packed.collect::<Vec<_>>());
        program.set("rippleK", ripples.k);
        program.set("rippleWA", std::f64::consts::TAU * ripples.amplitude_ratio);

        let texels = if frame.sea_pixels <= 0.5 { RIPPLE_TEXELS / 2 } else { RIPPLE_TEXELS };
        let target = Target::sized(&mut self.0, &gpu.gl, [texels; 2], Format::Float)?;
        target.canvas().bind(&gpu.gl);
        State::FLAT.apply(&gpu.gl);
        gpu.cover_viewport();
        target.texture.tile_with_mipmaps();
        target.texture.blend_mipmaps(frame.sea_pixels == 1.0);
        gpu.share_texture("rippleMap", &target.texture);
        describe_layers(gpu, frame, ripples.tile);
        Ok(Some(target.canvas()))
    }
}

fn describe_layers(gpu: &mut Gpu, frame: &Frame, tile: f64) {
    let mut turns = Vec::new();
    let mut origins = Vec::new();
    for (tiles, angle) in LAYERS {
        let size = tiles * tile;
        let to_uv = DMat2::from_angle(angle) / size;
        let origin = (to_uv * frame.origin).fract_gl();
        turns.push(DVec4::from(to_uv.to_cols_array()));
        origins.push(dvec4(origin.x, origin.y, size, 0.0));
    }
    gpu.shared.set("rippleTurns", turns);
    gpu.shared.set("rippleOrigins", origins);
}
