//! From a key event, on any keyboard layout, to its entry in the table of keys.

use winit::event::KeyEvent;
use winit::keyboard::{Key, KeyCode, PhysicalKey};

use crate::controls::Action;
use crate::keys::{self, Command, command_of};

pub fn command(event: &KeyEvent, with_shift: bool) -> Option<Command> {
    let is_down = event.state.is_pressed();
    match meaning(&event.logical_key, event.physical_key)? {
        Command::Act(Action::Rudder(direction)) if !is_down => Some(Command::Act(Action::ReleaseRudder(direction))),
        Command::Act(Action::Sideways(direction)) if with_shift => {
            is_down.then_some(Command::Act(Action::Step(direction)))
        }
        command @ Command::Act(Action::Sideways(_) | Action::Throttle(_)) => is_down.then_some(command),
        command => (is_down && !event.repeat).then_some(command),
    }
}

pub fn meaning(key: &Key, place: PhysicalKey) -> Option<Command> {
    let typed = match key {
        Key::Named(name) => command_of(keys::Key::Named(*name)),
        Key::Character(text) => of_text(text),
        _ => None,
    };
    // With NumLock off, the keypad's 3 is PageDown.
    if typed.is_some() && matches!(key, Key::Named(_)) {
        return typed;
    }
    of_digit(place).or(typed).or_else(|| in_another_alphabet(key, place))
}

fn of_text(text: &str) -> Option<Command> {
    command_of(keys::Key::Character(text.chars().next()?.to_ascii_lowercase()))
}

/// Digits go by their place, because on a French layout the top row types none.
fn of_digit(place: PhysicalKey) -> Option<Command> {
    use KeyCode::*;
    const ROW: [KeyCode; 9] = [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
    const PAD: [KeyCode; 9] = [Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9];
    let index = (0..ROW.len()).find(|index| place == ROW[*index] || place == PAD[*index])?;
    command_of(keys::Key::Digit(index + 1))
}

/// On a Cyrillic or Greek layout, a key does what its place does on a Latin one.
fn in_another_alphabet(key: &Key, place: PhysicalKey) -> Option<Command> {
    let PhysicalKey::Code(code) = place else { return None };
    if key.to_text().is_none_or(str::is_ascii) {
        return None;
    }
    of_text(format!("{code:?}").strip_prefix("Key")?)
}
