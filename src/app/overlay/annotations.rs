//! What is written on each pane: its label, its legend and its marks. It also takes clicks.

use egui::{Align2, FontId, Pos2, Rect, Sense, Ui, vec2};

use super::pane::Pane;
use super::pick::pick;
use super::screen_units::{FreeArea, ScreenUnits};
use super::style::{self, MARGIN, palette};
use super::{legend, marks, profile};
use crate::course::figures::Figures;
use crate::model::scene::{Compare, Scene};
use crate::render::Renderer;
use crate::render::draw::legend::Legend;
use crate::render::pass::{Frustum, pane_viewports};

/// `free` is the part of `water` that messages have left.
pub fn show(
    ui: &mut Ui,
    renderer: &mut Renderer,
    scene: &mut Scene,
    units: ScreenUnits,
    water: Rect,
    free: Rect,
) -> FreeArea {
    let response = ui.allocate_rect(water, Sense::CLICK | Sense::DRAG);
    let click = response.interact_pointer_pos().filter(|_| response.clicked());
    let panes = renderer.panes(scene);
    let mut room = FreeArea { rect: free, inspected: None, first_pane: None };
    let mut last_legend = None;
    for ((label, pane_scene), viewport) in panes.iter().zip(pane_viewports(units.viewport(water), panes.len())) {
        let rect = units.rect(viewport);
        let frustum = Frustum::new(pane_scene, viewport, units.picture);
        let pane = Pane { painter: ui.painter_at(rect), rect, viewport, frustum, scene: pane_scene };
        if let Some(click) = click.filter(|click| rect.contains(*click)) {
            take_click(&pane, renderer, scene, click, ui.input(|input| input.modifiers.shift));
        }
        marks::draw(&pane, renderer);
        room.inspected = room.inspected.or(marks::inspected(&pane, renderer));
        room.first_pane.get_or_insert((pane.frustum, pane.viewport));

        let label = Figures::of(pane_scene).fill(label, renderer);
        if let Some(taken) = write_label(&pane, &label).filter(|taken| taken.top() < water.top() + 2.0 * MARGIN) {
            room.rect.min.y = room.rect.min.y.max(taken.bottom());
        }
        let mut free = rect.intersect(free);
        if scene.compare == Compare::Modes && scene.lesson.is_none() && scene.section.is_none() {
            free.max.y = profile::show(&pane, renderer).unwrap_or(free.max.y).min(free.max.y);
        }
        let legend = Legend::of_scene(&mut renderer.measure(), pane_scene);
        if let Some(legend) = legend.filter(|_| legend != last_legend) {
            legend::show(&pane.painter, free, &legend);
        }
        last_legend = legend;
    }
    room
}

/// A click is for the shader if that reads `iClick`, and otherwise, or with Shift, for the inspector.
fn take_click(pane: &Pane, renderer: &mut Renderer, scene: &mut Scene, at: Pos2, with_shift: bool) {
    let Ok(picked) = pick(renderer, pane.scene, &pane.frustum, pane.screen_point(at)) else { return };
    if !with_shift && renderer.frame(pane.scene, pane.frustum).is_ok_and(|frame| frame.reads("iClick")) {
        scene.click = picked.map(|picked| picked.rest.extend(pane.scene.time)).or(scene.click);
    } else if let Some(mesh) = &mut scene.mesh {
        mesh.inspect = picked.map(|picked| picked.index);
    } else if scene.marks.tangents.is_some() && !with_shift {
        scene.marks.tangents = picked.map(|picked| picked.rest).or(scene.marks.tangents);
    } else {
        scene.inspect = picked.map(|picked| picked.rest);
    }
}

fn write_label(pane: &Pane, label: &str) -> Option<Rect> {
    let (name, figures) = label.split_at(label.find('\n').unwrap_or(label.len()));
    let palette = palette(pane.painter.ctx());
    let parts =
        [(name, FontId::proportional(22.0), palette.text), (figures, FontId::proportional(18.0), palette.accent)];
    let at = pane.rect.min + vec2(MARGIN, MARGIN);
    let width = pane.rect.width() - 2.0 * MARGIN;
    (!label.is_empty()).then(|| style::tag(&pane.painter, at, Align2::LEFT_TOP, width, &parts))
}
