//! What the rules tell the view.

use glam::DVec2;
use nightjar_core::{Color, Mark, Seat};

use crate::{Attack, Cell, Command, State, World};

/// Something that happened in a step. Points are in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each variant's sentence covers its fields")]
pub enum Event {
    /// A tower was built on `cell`.
    Built { cell: Cell, color: Color },
    /// The tower on `cell` reached `level`.
    Upgraded { cell: Cell, color: Color, level: u8 },
    /// The tower on `cell` was sold for `refund`.
    Sold { cell: Cell, refund: u64 },
    /// The tower on `cell` was given another aim.
    Aimed { cell: Cell },
    /// A command of `seat` did nothing.
    Refused { seat: Seat, attempt: Attempt, why: Refusal },
    /// The pause or the speed changed.
    PaceChanged,
    /// The tower on `cell`, which reaches `range_cells`, attacked the enemy at `target`.
    Fired { cell: Cell, target: DVec2, attack: Attack, range_cells: f64, color: Color },
    /// A hit jumped from one enemy to another.
    Chained { from: DVec2, to: DVec2, color: Color },
    /// A shell of the tower on `from` burst.
    Burst { at: DVec2, blast_cells: f64, color: Color, from: Option<Cell> },
    /// An enemy's armour stopped half of a hit, or more.
    Deflected { at: DVec2 },
    /// An enemy lost `hp` in this tick, not counting what was more than it had.
    Hurt { at: DVec2, hp: f64 },
    /// An enemy was stopped, and paid `reward`. `kind` is its place among the rules' enemies.
    Stopped { at: DVec2, color: Color, radius_cells: f64, reward: u64, kind: Option<u16> },
    /// The enemy that was just stopped left others.
    Split { at: DVec2, color: Color },
    /// An enemy of `kind` reached the end of its road, and the node lost `damage`.
    Leaked { damage: u32, kind: Option<u16>, at: DVec2 },
    /// A wave started.
    WaveStarted { wave: u32 },
    /// A wave was cleared, and paid `bonus`.
    WaveCleared { wave: u32, bonus: u64 },
    /// The wave that wins was cleared.
    Won,
    /// The node fell during `wave`.
    Lost { wave: u32 },
}

impl Event {
    /// Its mark on the timeline, if it deserves one.
    pub(crate) fn mark(&self, state: &State, world: &World) -> Option<Mark> {
        let node = || world.roads[0].walk.ends()[1].extend(0.0);
        Some(match *self {
            Self::WaveStarted { wave } => Mark::new(format!("Wave {wave}")),
            Self::Leaked { damage, kind, at } => {
                let kind = kind.and_then(|kind| world.rules.enemies.get(usize::from(kind)));
                let (who, wave) = (kind.map_or("An enemy", |kind| &kind.title), state.wave_number);
                Mark::new(format!("{who} leaked for {damage} in wave {wave}")).at(at.extend(0.0))
            }
            Self::Won => Mark::new("Won"),
            Self::Lost { wave } => Mark::new(format!("Fell on wave {wave}")).at(node()),
            Self::Refused { attempt, why, .. } => attempt.mark(why),
            _ => return None,
        })
    }
}

/// What a refused command was for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// A tower on this cell.
    Build(Cell),
    /// The next level of the tower on this cell.
    Upgrade(Cell),
    /// Selling the tower on this cell.
    Sell(Cell),
    /// Another aim for the tower on this cell.
    Aim(Cell),
    /// The next wave.
    StartWave,
    /// A pause, or another speed.
    Pace,
}

impl Attempt {
    pub(super) fn of(command: &Command) -> Self {
        match *command {
            Command::Build(ref placement) => Self::Build(placement.cell),
            Command::Upgrade(cell) => Self::Upgrade(cell),
            Command::Sell(cell) => Self::Sell(cell),
            Command::Aim(cell, _) => Self::Aim(cell),
            Command::StartWave => Self::StartWave,
            Command::Pause(_) | Command::Speed(_) => Self::Pace,
        }
    }

    fn mark(self, why: Refusal) -> Mark {
        let (verb, cell) = match self {
            Self::Build(cell) => ("built", cell),
            Self::Upgrade(cell) => ("upgraded", cell),
            Self::Sell(cell) => ("sold", cell),
            Self::Aim(cell) => ("aimed", cell),
            Self::StartWave => {
                return Mark::refusal(format!("The next wave is not started. {why}"));
            }
            Self::Pace => return Mark::refusal(why.to_string()),
        };
        Mark::refusal(format!("The tower at {cell} is not {verb}. {why}"))
            .at(cell.centre().extend(0.0))
    }
}

/// Why a command did nothing, in words for a designer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it means")]
pub enum Refusal {
    #[error("That cell is off the board")]
    OffBoard,
    #[error("Towers cannot stand on the road")]
    OnRoad,
    #[error("That cell is blocked")]
    Blocked,
    #[error("That cell already has a tower")]
    Occupied,
    #[error("There is no such kind of tower")]
    UnknownKind,
    #[error("This map does not allow that kind of tower")]
    NotAllowed,
    #[error("Not enough credits: {0} more needed")]
    ShortBy(u64),
    #[error("There is no tower on that cell")]
    NoTower,
    #[error("That tower is at its highest level")]
    TopLevel,
    #[error("That tower is asleep: its cell or its kind is gone")]
    Asleep,
    #[error("A wave is already running")]
    WaveRunning,
    #[error("The game is lost")]
    Fallen,
}
