//! From a key event, on any keyboard layout, to its entry in the table of keys.

use winit::event::KeyEvent;
use winit::keyboard::{Key, KeyCode, ModifiersState, PhysicalKey};

use crate::app::controls::Action;
use crate::app::keys::{self, Command, command_of};

pub fn command(event: &KeyEvent, modifiers: ModifiersState) -> Option<Command> {
    let is_down = event.state.is_pressed();
    let with_shift = modifiers.shift_key();
    // Any other combination with Ctrl, Cmd or Alt belongs to the desktop.
    if is_down && (modifiers.control_key() || modifiers.super_key() || modifiers.alt_key()) {
        let letter = latin_letter(&event.logical_key, event.physical_key).filter(|_| !modifiers.alt_key())?;
        let command =
            command_of(if with_shift { keys::Key::ControlShift(letter) } else { keys::Key::Control(letter) })?;
        return (!event.repeat || command != Command::Act(Action::SaveToOpenFile)).then_some(command);
    }
    match meaning(&event.logical_key, event.physical_key)? {
        Command::Act(Action::Rudder(direction)) if !is_down => Some(Command::Act(Action::ReleaseRudder(direction))),
        Command::Act(Action::Sideways(direction)) if with_shift => {
            is_down.then_some(Command::Act(Action::Step(direction)))
        }
        command @ Command::Act(Action::Sideways(_) | Action::Throttle(_)) => is_down.then_some(command),
        command => (is_down && !event.repeat).then_some(command),
    }
}

pub fn meaning(key: &Key, physical: PhysicalKey) -> Option<Command> {
    let typed = match key {
        Key::Named(name) => command_of(keys::Key::Named(*name)),
        Key::Character(text) => of_text(text),
        _ => None,
    };
    // With NumLock off, the keypad's 3 is PageDown.
    if typed.is_some() && matches!(key, Key::Named(_)) {
        return typed;
    }
    of_digit(physical).or(typed).or_else(|| command_of(keys::Key::Character(latin_letter(key, physical)?)))
}

fn of_text(text: &str) -> Option<Command> {
    command_of(keys::Key::Character(text.chars().next()?.to_ascii_lowercase()))
}

/// Digits go by their place, because on a French layout the top row types none.
fn of_digit(physical: PhysicalKey) -> Option<Command> {
    use KeyCode::*;
    const ROW: [KeyCode; 9] = [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
    const PAD: [KeyCode; 9] = [Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9];
    let index = (0..ROW.len()).find(|index| physical == ROW[*index] || physical == PAD[*index])?;
    command_of(keys::Key::Digit(index + 1))
}

/// In lower case. On a Cyrillic or Greek layout, it is the letter that a Latin layout has in the key's place.
fn latin_letter(key: &Key, physical: PhysicalKey) -> Option<char> {
    let text = match (key.to_text()?, physical) {
        (text, PhysicalKey::Code(code)) if !text.is_ascii() => format!("{code:?}").strip_prefix("Key")?.to_owned(),
        (text, _) => text.to_owned(),
    };
    Some(text.chars().next()?.to_ascii_lowercase())
}
