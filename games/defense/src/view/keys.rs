//! The game's keys.

use egui::Key;
use nightjar_app::{Action, Button, Controls};

use super::input_mapper::InputMapper;
use crate::{Command, MAX_SPEED, State, World};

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
pub(super) const GO: Action = key("go", "Start a wave, or pause", Key::Space);
const SPEED: Action = key("speed", "Change the speed", Key::X);
const UPGRADE: Action = key("upgrade", "Upgrade the selected tower", Key::U);
const SELL: Action = key("sell", "Sell the selected tower", Key::S);

pub(super) const ALL: &[Action] = &[
    GO, SPEED, UPGRADE, SELL, TOWERS[0], TOWERS[1], TOWERS[2], TOWERS[3], TOWERS[4], TOWERS[5],
    TOWERS[6], TOWERS[7], TOWERS[8],
];

/// Does what the keys pressed since the last step ask. Returns a hint if one of them could not.
pub(super) fn obey(
    controls: &Controls,
    input_mapper: &mut InputMapper,
    state: &State,
    world: &World,
) -> Option<&'static str> {
    for (_, kind) in
        TOWERS.into_iter().zip(&world.rules.towers).filter(|(key, _)| controls.pressed(*key))
    {
        input_mapper.pick(Some(kind));
    }
    if controls.pressed(GO) {
        input_mapper.go(state);
    }
    if controls.pressed(SPEED) {
        input_mapper.send(Command::Speed(state.speed % MAX_SPEED + 1));
    }
    for (action, command) in [(UPGRADE, Command::Upgrade as fn(_) -> _), (SELL, Command::Sell)] {
        match input_mapper.selected {
            _ if !controls.pressed(action) => {}
            Some(cell) => input_mapper.send(command(cell)),
            None => return Some("Click a tower first"),
        }
    }
    None
}
