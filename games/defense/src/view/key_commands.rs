//! What the game's keys and a gamepad's buttons do.

use glam::{IVec2, Vec2};
use nightjar_app::{Controls, Frame};
use nightjar_core::Word;

use super::{
    DefenseView,
    axes::Axes,
    input_mapper::InputMapper,
    keys::{AIM, CANCEL, CONFIRM, GO, NEXT, PREVIOUS, SELL, SPEED, TOWERS, UPGRADE, WAYS},
    words,
};
use crate::{Cell, Command, TowerKind, World};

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
