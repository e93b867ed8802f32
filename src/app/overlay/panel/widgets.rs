//! The panel's few kinds of control. None changes a value that the user has not touched.

use egui::emath::Numeric;
use egui::{CollapsingHeader, ComboBox, DragValue, Slider, SliderClamping, Ui};
use glam::DVec2;

use crate::model::keys::{Field, Key, Table};
use crate::support::choices::Choice;

pub fn fold(ui: &mut Ui, title: &str, open: bool, body: impl FnOnce(&mut Ui)) {
    // Tests open everything, to reach every control.
    CollapsingHeader::new(title).default_open(open || cfg!(test)).show_unindented(ui, body);
}

/// A scene's optional table: a switch, and its controls while it is on.
pub fn part<T>(
    ui: &mut Ui,
    slot: &mut Option<T>,
    title: &str,
    make: impl FnOnce() -> T,
    body: impl FnOnce(&mut Ui, &mut T),
) {
    let mut on = slot.is_some();
    if ui.checkbox(&mut on, title).changed() {
        *slot = on.then(make);
    }
    if let Some(value) = slot {
        ui.indent(title, |ui| body(ui, value));
    }
}

/// A control for each key of the table that has a label.
pub fn controls(ui: &mut Ui, table: &mut impl Table) {
    for (key, field) in table.fields() {
        let Some(label) = key.label else { continue };
        match field {
            Field::Switch(is_on) => drop(ui.checkbox(is_on, label)),
            Field::Whole(number) => slider(ui, number, key, label),
            Field::Number(number) => slider(ui, number, key, label),
            Field::Point(vector) if key.is_direction => direction(ui, vector, label),
            Field::Point(place) => point(ui, place, label),
            Field::Absent | Field::Vector(_) | Field::Table(_) | Field::List(_) => {}
        }
    }
}

/// Each item with a button that removes it, then a button that adds `new`.
pub fn list<T>(
    ui: &mut Ui,
    items: &mut Vec<T>,
    name: &str,
    new: Option<T>,
    mut body: impl FnMut(&mut Ui, usize, &mut T) -> bool,
) {
    let mut index = 0;
    items.retain_mut(|item| {
        index += 1;
        !ui.push_id((name, index), |ui| body(ui, index - 1, item)).inner
    });
    if ui.add_enabled(new.is_some(), egui::Button::new(format!("add a {name}"))).clicked() {
        items.extend(new);
    }
}

pub fn remove_button(ui: &mut Ui) -> bool {
    ui.small_button("remove").clicked()
}

pub fn slider<T: Numeric>(ui: &mut Ui, value: &mut T, key: Key, name: &str) {
    let range = T::from_f64(*key.useful.start())..=T::from_f64(*key.useful.end());
    ui.add(Slider::new(value, range).clamping(SliderClamping::Never).logarithmic(key.is_logarithmic).text(name));
}

pub fn point(ui: &mut Ui, point: &mut DVec2, name: &str) {
    ui.horizontal(|ui| {
        ui.add(DragValue::new(&mut point.x).speed(0.1).prefix("x "));
        ui.add(DragValue::new(&mut point.y).speed(0.1).prefix("z "));
        ui.label(name);
    });
}

/// As degrees from +x toward +z.
pub fn direction(ui: &mut Ui, direction: &mut DVec2, name: &str) {
    let before = direction.to_angle().to_degrees();
    let mut degrees = before;
    ui.add(
        Slider::new(&mut degrees, -180.0..=180.0)
            .clamping(SliderClamping::Never)
            .max_decimals(0)
            .suffix("°")
            .text(name),
    );
    if degrees != before {
        *direction = DVec2::from_angle(degrees.to_radians());
    }
}

pub fn choice<T: Choice>(ui: &mut Ui, value: &mut T, name: &str) {
    ComboBox::from_label(name).width(140.0).selected_text(value.name()).show_ui(ui, |ui| {
        for option in T::VARIANTS {
            ui.selectable_value(value, *option, option.name());
        }
    });
}
