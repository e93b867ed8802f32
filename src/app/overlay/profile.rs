//! Under each mode of key C: the first wave alone, from the side, with the paths of a few vertices.

use egui::{Align2, FontId, Pos2, Rect, Shape, Stroke, pos2, vec2};
use glam::{DVec2, DVec3};

use super::pane::Pane;
use super::style::palette;
use crate::model::scene::{Scene, WaveSpec};
use crate::model::waves::Placement;
use crate::render::Renderer;

const WAVELENGTHS: f64 = 1.25;
const VERTICES: usize = 10;
/// Points of the curve from one vertex to the next.
const BETWEEN: usize = 8;
const PATH_STEPS: u32 = 20;

/// At the bottom of the pane. Returns its top.
pub fn show(pane: &Pane, renderer: &mut Renderer) -> Option<f32> {
    let scene = pane.scene;
    let palette = palette(pane.painter.ctx());
    let wave = WaveSpec { direction: Some(DVec2::X), center: None, mute: false, ..*scene.waves.first()? };
    if scene.mesh.is_some()
        || !renderer.measure().vertex_shader(scene).ok()?.reads_waves() && scene.modelled_mode().is_none()
    {
        return None;
    }
    let alone = Scene { waves: vec![wave], wind: None, seabed: None, filter: None, ..scene.clone() };
    let rect = Rect { min: pos2(pane.rect.left(), pane.rect.bottom() - 0.32 * pane.rect.height()), ..pane.rect };
    pane.painter.rect_filled(rect, 0, palette.paper);

    // True to scale, unless the wave would not fit.
    let length = WAVELENGTHS * wave.wavelength;
    let across = f64::from(rect.width()) / length;
    let upward = across.min(f64::from(rect.height()) / (5.2 * wave.amplitude));
    let level = rect.bottom() - 0.36 * rect.height();
    let on_screen = |at: &DVec3| pos2(rect.left() + (at.x * across) as f32, level - (at.y * upward) as f32);
    // From one vertex before the start to one after the end.
    let spacing = length / (VERTICES * BETWEEN) as f64;
    let rests =
        Vec::from_iter((0..=(VERTICES + 1) * BETWEEN).map(|i| DVec2::X * (i as f64 - BETWEEN as f64 / 2.0) * spacing));
    let vertices = Vec::from_iter(rests.iter().copied().step_by(BETWEEN));
    let mut drawn = |time: f64, rests: &[DVec2]| {
        let positions = renderer.measure().drawn_positions(&alone, time, Placement::default(), rests).ok()?;
        positions.iter().map(|at| at.is_finite().then(|| on_screen(at))).collect::<Option<Vec<Pos2>>>()
    };

    pane.painter.hline(rect.x_range(), level, Stroke::new(1.0, palette.faint));
    let period = (wave.wavelength / wave.actual_speed().abs()).min(1e6);
    let mut paths = vec![Vec::new(); vertices.len()];
    for step in 0..=PATH_STEPS {
        for (path, at) in paths.iter_mut().zip(drawn(period * f64::from(step) / f64::from(PATH_STEPS), &vertices)?) {
            path.push(at);
        }
    }
    let spans = paths.iter().map(|path| Rect::from_points(path).size()).fold(vec2(0.0, 0.0), egui::Vec2::max);
    let motion = match (spans.x > 0.5, spans.y > 0.5) {
        (true, true) => "vertices go round",
        (true, false) => "vertices go to and fro",
        (false, true) => "vertices go up and down",
        (false, false) => "vertices stay at rest",
    };
    for path in paths {
        pane.painter.add(Shape::line(path, Stroke::new(1.5, palette.code)));
    }
    pane.painter.add(Shape::line(drawn(scene.time, &rests)?, Stroke::new(3.0, palette.text)));
    for at in drawn(scene.time, &vertices)? {
        pane.painter.circle_filled(at, 5.5, palette.accent);
    }
    let caption = format!("one wave: {motion}");
    pane.painter.text(
        rect.center_top() + vec2(0.0, 5.0),
        Align2::CENTER_TOP,
        caption,
        FontId::proportional(18.0),
        palette.text,
    );
    Some(rect.top())
}
