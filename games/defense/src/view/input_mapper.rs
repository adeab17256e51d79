//! What the player is holding and pointing at, and the commands that the next step will take.

use glam::Vec2;
use nightjar_core::{Word, Words};

use super::{log::Log, words};
use crate::{
    Aim, Cell, CellKind, Command, Input, MAX_SPEED, Placement, Pointer, State, TowerKind, World,
    data::sound_paths,
};

/// One seat's side of the game. None of it is in the state: a partner holds their own tower.
#[derive(Debug, Default)]
pub(super) struct InputMapper {
    /// The name of the kind of tower that a click builds.
    picked: Option<String>,
    /// Whether that has changed since the log was told.
    pub(super) has_new_pick: bool,
    /// The cell of the tower whose figures are showing.
    pub(super) selected: Option<Cell>,
    /// The point of the board under the mouse, or under the cursor. A finger has none.
    pub(super) hover: Option<Vec2>,
    /// The cell that the keys or a gamepad point at, until the mouse moves.
    pub(super) cursor: Option<Cell>,
    /// How long until a way that is held moves it again.
    pub(super) repeat_s: f64,
    /// Whether a key has pressed an end screen's first button in this frame.
    pub(super) confirms: bool,
    /// Whether one has asked for that screen to go away.
    pub(super) cancels: bool,
    /// The sound that is owed for an action which the rules know nothing of.
    pub(super) sound: Option<&'static str>,
    commands: Vec<Command>,
}

impl InputMapper {
    pub(super) fn send(&mut self, command: Command) {
        self.commands.push(command);
    }

    /// The next step's input. Each command goes out once.
    pub(super) fn take_input(&mut self) -> Input {
        Input { pointer: self.hover.map(Pointer::at), commands: std::mem::take(&mut self.commands) }
    }

    pub(super) fn picked<'a>(&self, world: &'a World) -> Option<&'a TowerKind> {
        world.tower(self.picked.as_deref()?)
    }

    /// Takes up a kind of tower, or with `None` empties the hand.
    pub(super) fn pick(&mut self, kind: Option<&TowerKind>) {
        self.picked = kind.map(|kind| kind.name.clone());
        self.has_new_pick = true;
        self.selected = None;
        self.sound = Some(sound_paths::PICK);
    }

    /// Turns down an action that never became a command.
    pub(super) fn refuse(&mut self, why: Word, words: &Words, log: &mut Log) {
        log.refuse(words, why);
        self.sound = Some(sound_paths::REFUSE);
    }

    /// Selects the tower on `cell`, closes the selected tower's card, or builds. Returns a hint if
    /// the click could do none of those.
    pub(super) fn click(&mut self, cell: Cell, state: &State, world: &World) -> Option<Word> {
        let was_selected = self.selected.take();
        if state.tower_on(cell).is_some() {
            self.selected = Some(cell).filter(|_| was_selected != Some(cell));
            self.sound = Some(sound_paths::PICK);
        } else if was_selected.is_none() && world.cell_kind(cell) != CellKind::Outside {
            let Some(kind) = self.picked(world) else {
                return Some(words::NOTHING_PICKED);
            };
            self.send(Command::Build(Placement { tower: kind.name.clone(), cell }));
        }
        None
    }

    /// Asks for the next aim of the tower on `cell`. Returns a hint if it has none.
    pub(super) fn next_aim(&mut self, cell: Cell, state: &State, world: &World) -> Option<Word> {
        let tower = state.tower_on(cell)?;
        let Some(kind) = tower.awake(world) else { return Some(words::ASLEEP) };
        if !kind.aims() {
            return Some(words::HAS_NO_AIM);
        }
        let after = Aim::ALL.into_iter().skip_while(|&aim| aim != tower.aim(kind)).nth(1);
        self.send(Command::Aim(cell, after.unwrap_or(Aim::ALL[0])));
        None
    }

    /// Asks for the next speed, and after the fastest for the slowest.
    pub(super) fn next_speed(&mut self, state: &State) {
        self.send(Command::Speed(state.speed % MAX_SPEED + 1));
    }

    /// What Space does: starts the next wave, or pauses or resumes the one that is running.
    pub(super) fn go(&mut self, state: &State) {
        self.send(if state.wave.is_some() {
            Command::Pause(!state.paused)
        } else {
            Command::StartWave
        });
    }
}
