//! A lesson's card: its words on the left, and its equation over the shader's lines on the right.

use egui::text::LayoutJob;
use egui::{Align, Color32, FontId, Frame, Label, Panel, RichText, ScrollArea, TextFormat, Ui};

use super::style::{PROSE_SIZE, palette};
use crate::app::controls::{Action, Controls, Direction};
use crate::course::{Card, code_spans};
use crate::model::scene::Scene;
use crate::render::Renderer;

const CODE_SIZE: f32 = 15.0;

pub fn show(ui: &mut Ui, renderer: &mut Renderer, scene: &Scene, controls: Option<&mut Controls>) {
    /// Points. Narrower than this, the two columns go one under the other.
    const TWO_COLUMNS: f32 = 700.0;
    let Some(card) = Card::of(scene, renderer) else { return };
    let tallest = 0.55 * ui.available_height();
    let scroll = ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest).auto_shrink([false, true]);
    let frame = Frame::new().fill(palette(ui).paper).inner_margin(egui::Margin::symmetric(16, 8));
    Panel::bottom("lesson").resizable(false).frame(frame).show(ui, |ui| {
        scroll.show(ui, |ui| {
            heading(ui, &card, scene, controls);
            if ui.available_width() < TWO_COLUMNS {
                prose(ui, &card);
                return maths(ui, &card);
            }
            let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 24.0);
            ui.columns_const(|[left, right]| {
                right.spacing_mut().item_spacing.x = gap;
                left.vertical(|ui| prose(ui, &card));
                right.vertical(|ui| maths(ui, &card));
            });
        });
    });
}

fn heading(ui: &mut Ui, card: &Card, scene: &Scene, controls: Option<&mut Controls>) {
    ui.horizontal_wrapped(|ui| {
        ui.heading(&card.title);
        // An empty label would send the row back to its start.
        if !card.source.is_empty() {
            ui.add_space(12.0);
            ui.colored_label(palette(ui).faint, &card.source);
        }
        let Some(controls) = controls else { return };
        let mut buttons = Vec::new();
        if let Some((number, count)) = controls.lesson_number {
            ui.add_space(12.0);
            ui.colored_label(palette(ui).faint, format!("lesson {number} of {count}"));
            buttons.extend([("←", Action::Lesson(Direction::Back)), ("→", Action::Lesson(Direction::Forward))]);
        }
        buttons.push(("M: menu", Action::Menu));
        if scene.lesson.as_ref().is_some_and(|lesson| card.hints.len() < lesson.hints.len()) {
            buttons.push(("A: a hint", Action::Reveal));
        } else if card.answer.is_none() && !card.question.is_empty() {
            buttons.push((
                if scene.is_held_still() { "A: answer, and start the clock" } else { "A: answer" },
                Action::Reveal,
            ));
        }
        for (text, action) in buttons {
            if ui.small_button(text).clicked() {
                controls.requests.push(action);
            }
        }
    });
}

/// Names from the code are set in the code font.
fn with_code(prose: &str, size: f32, color: Color32) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (text, is_code) in code_spans(prose) {
        let font = if is_code { FontId::monospace(0.87 * size) } else { FontId::proportional(size) };
        job.append(text, 0.0, TextFormat { valign: Align::Center, ..TextFormat::simple(font, color) });
    }
    job
}

fn prose(ui: &mut Ui, card: &Card) {
    ui.label(with_code(&card.text, PROSE_SIZE, palette(ui).text));
    if card.question.is_empty() {
        return;
    }
    ui.label(with_code(&format!("Predict: {}", card.question), PROSE_SIZE, palette(ui).accent));
    // Only the latest hint shows, so that the card leaves room for the water.
    if let Some(hint) = card.hints.last().filter(|_| card.answer.is_none()) {
        let number = card.hints.len();
        ui.label(with_code(&format!("Hint {number}: {hint}"), PROSE_SIZE, palette(ui).code));
    }
    if let Some(answer) = &card.answer {
        ui.label(with_code(answer, PROSE_SIZE, palette(ui).code));
    }
}

fn maths(ui: &mut Ui, card: &Card) {
    let palette = palette(ui);
    if !card.formula.is_empty() {
        ui.label(RichText::new(&card.formula).monospace().size(PROSE_SIZE).color(palette.accent));
    }
    if !card.symbols.is_empty() {
        ui.label(with_code(&card.symbols, 17.0, palette.text));
    }
    let code = |text: String, color| RichText::new(text).monospace().size(CODE_SIZE).color(color);
    match &card.excerpt {
        None => {}
        Some(Err(error)) => drop(ui.colored_label(palette.trouble, error.to_string())),
        Some(Ok(excerpt)) => {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.spacing_mut().interact_size.y = 0.0;
            ui.add_space(3.0);
            ui.label(code(excerpt.heading(), palette.faint));
            for (number, line) in &excerpt.lines {
                ui.horizontal_top(|ui| {
                    ui.label(code(format!("{number:>3}"), palette.faint));
                    ui.add(Label::new(code(line.clone(), palette.code)).wrap());
                });
            }
        }
    }
}
