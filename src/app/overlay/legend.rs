//! The key to a view's colours.

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, pos2, vec2};

use super::style::{self, MARGIN, palette};
use crate::model::scene::View;
use crate::render::draw::legend::{FOLD_COLOR, Legend};

const WIDTH: f32 = 256.0;

/// In the bottom right corner of `room`.
pub fn show(painter: &Painter, room: Rect, legend: &Legend) {
    let title = Legend::title(legend.view);
    let second_axis = matches!(legend.view, View::Normals | View::Uv);
    let bar_height = if second_axis { 56.0 } else { 14.0 };
    let card = Align2::RIGHT_BOTTOM.anchor_size(room.max - vec2(MARGIN, MARGIN), vec2(WIDTH, bar_height + 52.0));
    style::backing(painter, card);
    let write = |at: Pos2, anchor, text: &str| {
        painter.text(at, anchor, text, FontId::proportional(16.0), palette(painter.ctx()).text)
    };
    write(card.center_top() + vec2(0.0, 5.0), Align2::CENTER_TOP, title);

    let side_room = match legend.view {
        View::Compression => 48.0,
        _ if second_axis => 24.0,
        _ => 0.0,
    };
    let bar = Rect::from_min_size(card.min + vec2(22.0, 26.0), vec2(WIDTH - 44.0 - side_room, bar_height));
    let [low, high] = legend.scale;
    let number = |value: f64| format!("{}", (value * 100.0).round() / 100.0 + 0.0);
    let stop_x = |stop: usize| bar.left() + bar.width() * stop as f32 / 4.0;

    if legend.view == View::Rings {
        for (ring, color) in legend.palette.iter().enumerate() {
            let patch = Rect::from_center_size(pos2(stop_x(ring), bar.center().y), vec2(30.0, bar_height));
            painter.rect_filled(patch, 0, style::color(*color));
            write(patch.center_bottom() + vec2(0.0, 2.0), Align2::CENTER_TOP, &ring.to_string());
        }
        return;
    }
    let mut mesh = Mesh::default();
    for (stop, color) in legend.palette.iter().enumerate() {
        mesh.colored_vertex(pos2(stop_x(stop), bar.top()), style::color(*color));
        mesh.colored_vertex(
            pos2(stop_x(stop), bar.bottom()),
            style::color(*color * if second_axis { 0.25 } else { 1.0 }),
        );
    }
    for first in 0..8 {
        mesh.add_triangle(first, first + 1, first + 2);
    }
    painter.add(mesh);
    for (stop, value) in [(0, low), (2, low.midpoint(high)), (4, high)] {
        let open_ended = stop == 4 && legend.view == View::NormalError;
        write(
            pos2(stop_x(stop), bar.bottom() + 2.0),
            Align2::CENTER_TOP,
            &(number(value) + if open_ended { "+" } else { "" }),
        );
    }
    if second_axis {
        write(bar.right_top() + vec2(6.0, 0.0), Align2::LEFT_TOP, &number(high));
        write(bar.right_bottom() + vec2(6.0, 0.0), Align2::LEFT_BOTTOM, &number(low));
    }
    if legend.view == View::Compression {
        let patch = Rect::from_min_size(bar.right_top() + vec2(20.0, 0.0), vec2(34.0, bar_height));
        painter.rect_filled(patch, 0, style::color(FOLD_COLOR));
        for stripe in 0..7 {
            let top = patch.left_top() + vec2(8.0 * stripe as f32 - bar_height, 0.0);
            painter
                .with_clip_rect(patch)
                .line_segment([top, top + vec2(bar_height, bar_height)], (2.0, Color32::BLACK));
        }
        write(patch.center_bottom() + vec2(0.0, 2.0), Align2::CENTER_TOP, "folded");
    }
}
