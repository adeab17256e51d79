//! The game's keys and a gamepad's buttons, which point with a cursor.

use egui::Key;
use glam::{IVec2, Vec2};
use nightjar_app::{Action, Button, Controls, Frame, PadButton};
use nightjar_core::Word;

use super::{DefenseView, axes::Axes, input_mapper::InputMapper, words};
use crate::{Cell, Command, TowerKind, World};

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
const SPEED: Action = key("speed", "Change the speed", Key::X).on_pad(PadButton::LeftTrigger);
const UPGRADE: Action = key("upgrade", "Upgrade the selected tower", Key::U).on_pad(PadButton::Y);
const SELL: Action = key("sell", "Sell the selected tower", Key::S).on_pad(PadButton::X);
pub(super) const AIM: Action =
    key("aim", "Change the selected tower's aim", Key::T).on_pad(PadButton::RightStickPress);
pub(super) const CONFIRM: Action =
    key("confirm", "Build or select at the cursor", Key::Enter).on_pad(PadButton::A);
pub(super) const CANCEL: Action =
    key("cancel", "Put the tower down", Key::Backspace).on_pad(PadButton::B);
const PREVIOUS: Action =
    key("previous", "Pick the tower before", Key::Comma).on_pad(PadButton::LeftBumper);
pub(super) const NEXT: Action =
    key("next", "Pick the next tower", Key::Period).on_pad(PadButton::RightBumper);
const WAYS: [Action; 4] = [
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

/// A way that is held moves the cursor again after the first, and then at the second.
const REPEAT_AFTER_S: f64 = 0.3;
const REPEAT_EVERY_S: f64 = 0.08;

/// Does what the keys pressed since the last step ask. Returns a hint if one of them could not.
pub(super) fn obey(
    frame: &Frame<'_, DefenseView>,
    input_mapper: &mut InputMapper,
    is_ending: bool,
) -> Option<Word> {
    let Frame { controls, state, world, .. } = *frame;
    if !is_ending {
        pick(controls, input_mapper, world);
        move_cursor(frame, input_mapper);
    }
    if controls.pressed(GO) {
        input_mapper.go(state);
    }
    if controls.pressed(SPEED) {
        input_mapper.next_speed(state);
    }
    if [UPGRADE, SELL, AIM].into_iter().any(|action| controls.pressed(action)) {
        return change_tower(frame, input_mapper);
    }
    let cursor = input_mapper.cursor.filter(|_| controls.pressed(CONFIRM) && !is_ending)?;
    input_mapper.click(cursor, state, world)
}

/// Upgrades, aims or sells the tower that is selected, or else the one at the cursor.
fn change_tower(frame: &Frame<'_, DefenseView>, input_mapper: &mut InputMapper) -> Option<Word> {
    let Frame { controls, state, world, .. } = *frame;
    let pointed_at = input_mapper.cursor.filter(|&cell| state.tower_on(cell).is_some());
    let Some(cell) = input_mapper.selected.or(pointed_at) else {
        let has_cursor = input_mapper.cursor.is_some();
        return Some(if has_cursor { words::NOTHING_AT_CURSOR } else { words::NOTHING_SELECTED });
    };
    for (action, command) in [(UPGRADE, Command::Upgrade(cell)), (SELL, Command::Sell(cell))] {
        if controls.pressed(action) {
            input_mapper.send(command);
        }
    }
    if controls.pressed(AIM) { input_mapper.next_aim(cell, state, world) } else { None }
}

fn pick(controls: &Controls, input_mapper: &mut InputMapper, world: &World) {
    let kinds = world.towers();
    for (_, kind) in TOWERS.into_iter().zip(kinds.clone()).filter(|(key, _)| controls.pressed(*key))
    {
        input_mapper.pick(Some(kind));
    }
    let held = input_mapper.picked(world).map(|kind| &kind.name);
    let is_other = |kind: &&TowerKind| Some(&kind.name) != held;
    if controls.pressed(NEXT) {
        input_mapper.pick(kinds.clone().skip_while(is_other).nth(1).or(kinds.clone().next()));
    } else if controls.pressed(PREVIOUS) {
        input_mapper.pick(kinds.clone().take_while(is_other).last().or(kinds.last()));
    } else if controls.pressed(CANCEL) {
        input_mapper.pick(None);
    }
}

fn move_cursor(frame: &Frame<'_, DefenseView>, input_mapper: &mut InputMapper) {
    let Frame { controls, world, .. } = *frame;
    let board = IVec2::new(world.map.columns, world.map.rows);
    let is_fresh = WAYS.iter().any(|&way| controls.pressed(way));
    if input_mapper.cursor.is_none()
        && (is_fresh || controls.pressed(NEXT) || controls.pressed(PREVIOUS))
    {
        let pointed = input_mapper.hover.map_or(board / 2, |at| at.floor().as_ivec2());
        input_mapper.cursor = Some(Cell(pointed.clamp(IVec2::ZERO, board - 1).into()));
        input_mapper.repeat_s = REPEAT_AFTER_S;
        return;
    }
    input_mapper.repeat_s -= world.tick_s;
    let [left, right, up, down] = WAYS.map(|way| f32::from(controls.down(way)));
    let step = Axes::of(frame).swap(Vec2::new(right - left, down - up)).as_ivec2();
    if let Some(Cell(cell)) = &mut input_mapper.cursor
        && step != IVec2::ZERO
        && (is_fresh || input_mapper.repeat_s <= 0.0)
    {
        *cell = (IVec2::from(*cell) + step).clamp(IVec2::ZERO, board - 1).into();
        input_mapper.repeat_s = if is_fresh { REPEAT_AFTER_S } else { REPEAT_EVERY_S };
        input_mapper.selected = None;
    }
}
