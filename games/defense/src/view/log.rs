//! The HUD's line of log.

use nightjar_core::{Color, Seat};

use super::palette::{BAD, DIM, GOLD, GOOD};
use crate::{Cell, Event, State, World};

/// How long a refusal stays up against routine news.
const REFUSAL_HOLD_S: f32 = 2.0;

/// The latest thing worth telling.
#[derive(Debug, Default)]
pub(super) struct Log {
    latest: Option<(String, Color)>,
    hold_s: f32,
    /// The wave that the game was on in the last frame.
    wave_number: u32,
}

impl Log {
    /// The line to show. With no news since the game began or jumped, it says how things stand, or
    /// how to begin in the words of `opening`.
    pub(super) fn line<'a>(&'a self, state: &State, opening: &'a str) -> (&'a str, Color) {
        match &self.latest {
            Some((text, color)) => (text, *color),
            None if state.is_lost() => ("The control plane is down", BAD),
            None if state.wave.is_some() => ("Threats on the road", GOLD),
            None => (opening, DIM),
        }
    }

    /// Says why the player's action did nothing.
    pub(super) fn refuse(&mut self, why: impl ToString) {
        self.latest = Some((why.to_string(), BAD));
        self.hold_s = REFUSAL_HOLD_S;
    }

    pub(super) fn update(&mut self, dt_s: f32, state: &State) {
        self.hold_s -= dt_s;
        // A test control jumps to a wave with no event.
        if std::mem::replace(&mut self.wave_number, state.wave_number) != state.wave_number {
            self.latest = state.wave.as_ref().map(|_| inbound(state.wave_number));
        }
    }

    pub(super) fn note(&mut self, event: &Event, own_seat: Seat, state: &State, world: &World) {
        let title = |cell: Cell| {
            state
                .tower_on(cell)
                .and_then(|tower| tower.awake(world))
                .map_or("Tower", |kind| &kind.title)
        };
        let news = match *event {
            Event::Refused { seat, why, .. } if seat == own_seat => return self.refuse(why),
            Event::Built { cell, .. } => (format!("{} deployed at {cell}", title(cell)), DIM),
            Event::Upgraded { cell, level, .. } => {
                (format!("{} upgraded to level {level}", title(cell)), DIM)
            }
            Event::Sold { cell, refund } => (format!("Tower at {cell} sold for {refund}"), DIM),
            Event::WaveStarted { wave } => inbound(wave),
            Event::WaveCleared { wave, bonus } => {
                (format!("Wave {wave} cleared: {bonus} credits of bonus"), GOOD)
            }
            Event::Leaked { damage, .. } if self.hold_s <= 0.0 => {
                (format!("Breach: the control plane lost {damage} HP"), BAD)
            }
            Event::Lost { wave } => (format!("The control plane fell on wave {wave}"), BAD),
            _ => return,
        };
        self.latest = Some(news);
        self.hold_s = 0.0;
    }
}

fn inbound(wave: u32) -> (String, Color) {
    (format!("Wave {wave} inbound"), GOLD)
}
