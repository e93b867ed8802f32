//! One pane, for drawing at world points.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, vec2};
use glam::{DVec2, DVec3, dvec2};

use super::style::{self, PROSE_SIZE, palette};
use crate::model::scene::Scene;
use crate::render::gl::Viewport;
use crate::render::pass::Frustum;

pub struct Pane<'a> {
    pub painter: Painter,
    pub rect: Rect,
    pub viewport: Viewport,
    pub frustum: Frustum,
    pub scene: &'a Scene,
}

/// Under each bright line, so that it shows on water, sky and white alike.
const EDGE: Color32 = Color32::from_black_alpha(170);

impl Pane<'_> {
    /// In -1..1, y up.
    pub fn screen_point(&self, point: Pos2) -> DVec2 {
        let from_middle = (point - self.rect.center()) / (self.rect.size() / 2.0);
        dvec2(from_middle.x.into(), (-from_middle.y).into())
    }

    pub fn project(&self, world: DVec3) -> Option<Pos2> {
        // Far outside the pane, a dashed line would have millions of dashes.
        let screen = self.frustum.project(world).filter(|screen| screen.abs().max_element() < 8.0)?.as_vec2();
        Some(self.rect.center() + vec2(screen.x, -screen.y) * self.rect.size() / 2.0)
    }

    /// Broken where it leaves the view.
    pub fn line(&self, points: impl IntoIterator<Item = DVec3>, color: Color32) {
        let projected = Vec::from_iter(points.into_iter().map(|point| self.project(point)));
        for run in projected.split(Option::is_none) {
            let run = Vec::from_iter(run.iter().flatten().copied());
            self.painter.add(Shape::line(run.clone(), Stroke::new(4.0, EDGE)));
            self.painter.add(Shape::line(run, Stroke::new(2.0, color)));
        }
    }

    pub fn dot(&self, at: DVec3, color: Color32) {
        if let Some(at) = self.project(at) {
            self.painter.circle(at, 6.0, color, Stroke::new(1.5, Color32::BLACK));
        }
    }

    /// With its name just beyond the tip.
    pub fn arrow(&self, from: DVec3, to: DVec3, color: Color32, name: &str) {
        let (Some(tail), Some(tip)) = (self.project(from), self.project(to)) else { return };
        let along = (tip - tail).normalized();
        let head = along * (0.5 * tail.distance(tip)).min(18.0);
        let neck = tip - head;
        let barb = 0.42 * head.rot90();
        self.painter.line_segment([tail, neck], Stroke::new(6.0, EDGE));
        self.painter.add(Shape::convex_polygon(vec![tip, neck - barb, neck + barb], color, Stroke::new(1.0, EDGE)));
        self.painter.line_segment([tail, neck + along], Stroke::new(3.5, color));
        if !name.is_empty() {
            let half_tag = vec2(10.0 + 5.0 * name.chars().count() as f32, 18.0);
            self.tag_at(tip + along * (half_tag + vec2(4.0, 4.0)), Align2::CENTER_CENTER, name);
        }
    }

    pub fn tag(&self, at: DVec3, anchor: Align2, text: &str) {
        if let Some(at) = self.project(at) {
            self.tag_at(at - 10.0 * anchor.to_sign(), anchor, text);
        }
    }

    fn tag_at(&self, at: Pos2, anchor: Align2, text: &str) {
        let part = (text, FontId::proportional(PROSE_SIZE), palette(self.painter.ctx()).accent);
        style::tag(&self.painter, at, anchor, f32::INFINITY, &[part]);
    }
}
