//! The menu of key M: every lesson and built-in scene.

use egui::{RichText, TextWrapMode, Ui};

use super::style::{self, palette};
use crate::app::controls::{Action, Controls, MENU_ROWS};

pub fn show(ui: &Ui, controls: &mut Controls) {
    let Some(menu) = &controls.menu else { return };
    style::dialog(ui, "Go to", |ui| {
        ui.colored_label(
            palette(ui).faint,
            "PageDown, PageUp or the arrows: move.   F5: next column.   A or Enter: open.   M or Esc: close.",
        );
        // Five columns fit. A longer list slides along under the highlight.
        let first_column = (menu.highlight / MENU_ROWS).saturating_sub(4);
        let width = (ui.ctx().content_rect().width() - 100.0).clamp(200.0, 1240.0) / 5.0;
        ui.horizontal_top(|ui| {
            for (column, entries) in menu.entries.chunks(MENU_ROWS).enumerate().skip(first_column).take(5) {
                ui.vertical(|ui| {
                    ui.set_width(width);
                    ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
                    let mut group = "";
                    for (index, entry) in (column * MENU_ROWS..).zip(entries) {
                        if std::mem::replace(&mut group, entry.group) != entry.group {
                            ui.add_space(8.0);
                            ui.label(RichText::new(group).size(16.0).color(palette(ui).accent));
                        }
                        if ui
                            .selectable_label(index == menu.highlight, RichText::new(&entry.title).size(16.0))
                            .clicked()
                        {
                            controls.requests.push(Action::Open(index));
                        }
                    }
                });
            }
        });
    });
}
