//! The menu of key M: every lesson and built-in scene.

use egui::{RichText, Ui};

use super::style::{self, palette};
use crate::controls::{Action, Controls, MENU_ROWS};

pub fn show(ui: &Ui, controls: &mut Controls) {
    let Some(menu) = &controls.menu else { return };
    style::dialog(ui, "Go to", |ui| {
        ui.colored_label(
            palette(ui).faint,
            "PageDown, PageUp or the arrows: move.   M or F5: next column.   A or Enter: open.   Esc: close.",
        );
        // Four columns fit. A longer list slides along under the highlight.
        let first_column = (menu.highlight / MENU_ROWS).saturating_sub(3);
        ui.horizontal_top(|ui| {
            for (column, names) in menu.names.chunks(MENU_ROWS).enumerate().skip(first_column).take(4) {
                ui.vertical(|ui| {
                    for (index, name) in (column * MENU_ROWS..).zip(names) {
                        if ui.selectable_label(index == menu.highlight, RichText::new(name).size(21.0)).clicked() {
                            controls.requests.push(Action::Open(index));
                        }
                    }
                });
            }
        });
    });
}
