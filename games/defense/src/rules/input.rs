//! What a player does in one step.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Aim, Cell, Placement};

/// The most ticks that one step runs.
pub const MAX_SPEED: u8 = 3;

/// What a player does in one step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Input {
    /// Where the pointer is, if it is over the board. The other seat sees it.
    pub pointer: Option<Pointer>,
    /// What to do, in order, before the step's ticks.
    pub commands: Vec<Command>,
}

impl From<Command> for Input {
    fn from(command: Command) -> Self {
        Self { pointer: None, commands: vec![command] }
    }
}

/// A point of the board, in whole fractions of a cell so that it is small and exact on the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pointer([i16; 2]);

impl Pointer {
    const STEPS_PER_CELL: f32 = 64.0;

    /// The nearest pointer to a point in cells.
    pub fn at(point: Vec2) -> Self {
        Self((point * Self::STEPS_PER_CELL).round().to_array().map(|steps| steps as i16))
    }

    /// The point, in cells.
    pub fn point(self) -> Vec2 {
        Vec2::from(self.0.map(f32::from)) / Self::STEPS_PER_CELL
    }
}

/// One action. Towers are named by their cells, which two seats always agree on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// Buys a tower.
    Build(Placement),
    /// Buys the next level of the tower on this cell.
    Upgrade(Cell),
    /// Sells the tower on this cell.
    Sell(Cell),
    /// Starts the next wave, and ends a pause.
    StartWave,
    /// Stops or resumes the ticks. Every other command still works.
    Pause(bool),
    /// Sets the ticks in a step, from 1 to [`MAX_SPEED`].
    Speed(u8),
    /// Sets which enemy the tower on this cell picks.
    Aim(Cell, Aim),
}
