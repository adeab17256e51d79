//! The game's keys and a gamepad's buttons, which point with a cursor.

use egui::Key;
use nightjar_app::{Action, Button, PadButton};

const fn key(name: &'static str, label: &'static str, key: Key) -> Action {
    Action::new(name, label, Button::Key(key))
}

/// The kinds of tower after these are picked by clicking their cards.
pub(super) const TOWERS: [Action; 9] = [
    key("tower_1", "Pick the first tower", Key::Num1),
    key("tower_2", "Pick the second tower", Key::Num2),
    key("tower_3", "Pick the third tower", Key::Num3),
    key("tower_4", "Pick the fourth tower", Key::Num4),
    key("tower_5", "Pick the fifth tower", Key::Num5),
    key("tower_6", "Pick the sixth tower", Key::Num6),
    key("tower_7", "Pick the seventh tower", Key::Num7),
    key("tower_8", "Pick the eighth tower", Key::Num8),
    key("tower_9", "Pick the ninth tower", Key::Num9),
];
pub(super) const GO: Action =
    key("go", "Start a wave, or pause", Key::Space).on_pad(PadButton::RightTrigger);
pub(super) const SPEED: Action =
    key("speed", "Change the speed", Key::X).on_pad(PadButton::LeftTrigger);
pub(super) const UPGRADE: Action =
    key("upgrade", "Upgrade the selected tower", Key::U).on_pad(PadButton::Y);
pub(super) const SELL: Action = key("sell", "Sell the selected tower", Key::S).on_pad(PadButton::X);
pub(super) const AIM: Action =
    key("aim", "Change the selected tower's aim", Key::T).on_pad(PadButton::RightStickPress);
pub(super) const CONFIRM: Action =
    key("confirm", "Build or select at the cursor", Key::Enter).on_pad(PadButton::A);
pub(super) const CANCEL: Action =
    key("cancel", "Put the tower down", Key::Backspace).on_pad(PadButton::B);
pub(super) const PREVIOUS: Action =
    key("previous", "Pick the tower before", Key::Comma).on_pad(PadButton::LeftBumper);
pub(super) const NEXT: Action =
    key("next", "Pick the next tower", Key::Period).on_pad(PadButton::RightBumper);
pub(super) const WAYS: [Action; 4] = [
    key("left", "Cursor left", Key::ArrowLeft).on_pad(PadButton::LeftStickLeft),
    key("right", "Cursor right", Key::ArrowRight).on_pad(PadButton::LeftStickRight),
    key("up", "Cursor up", Key::ArrowUp).on_pad(PadButton::LeftStickUp),
    key("down", "Cursor down", Key::ArrowDown).on_pad(PadButton::LeftStickDown),
];

pub(super) const ALL: &[Action] = &[
    GO, SPEED, UPGRADE, SELL, AIM, CONFIRM, CANCEL, PREVIOUS, NEXT, WAYS[0], WAYS[1], WAYS[2],
    WAYS[3], TOWERS[0], TOWERS[1], TOWERS[2], TOWERS[3], TOWERS[4], TOWERS[5], TOWERS[6],
    TOWERS[7], TOWERS[8],
];
