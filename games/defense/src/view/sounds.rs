//! Which sound goes with which event.

use nightjar_audio::{Audio, Sound};
use nightjar_core::Seat;

use crate::{Attack, Event, World};

macro_rules! sound {
    ($name:literal) => {
        concat!("assets/defense/sounds/", $name, ".wav")
    };
}

pub(super) const PICK: &str = sound!("pick");
pub(super) const REFUSE: &str = sound!("refuse");

/// How far to one side a sound at the board's edge is.
const WIDEST_PAN: f64 = 0.6;

pub(super) fn play(audio: &mut Audio, event: &Event, own_seat: Seat, world: &World) {
    let (path, at) = match *event {
        Event::Built { cell, .. } => (sound!("build"), Some(cell.centre())),
        Event::Upgraded { cell, .. } => (sound!("upgrade"), Some(cell.centre())),
        Event::Sold { cell, .. } => (sound!("sell"), Some(cell.centre())),
        Event::Refused { seat, .. } if seat == own_seat => (REFUSE, None),
        Event::PaceChanged => (sound!("pace"), None),
        Event::Fired { cell, attack: Attack::Single, .. } => (sound!("beam"), Some(cell.centre())),
        Event::Fired { cell, attack: Attack::Pulse { .. }, .. } => {
            (sound!("pulse"), Some(cell.centre()))
        }
        Event::Fired { cell, attack: Attack::Shell { .. }, .. } => {
            (sound!("launch"), Some(cell.centre()))
        }
        Event::Burst { at, .. } => (sound!("burst"), Some(at)),
        Event::Stopped { at, .. } => (sound!("stop"), Some(at)),
        Event::Leaked { .. } => (sound!("leak"), None),
        Event::WaveStarted { .. } => (sound!("wave"), None),
        Event::WaveCleared { .. } => (sound!("clear"), None),
        Event::Won => (sound!("win"), None),
        Event::Lost { .. } => (sound!("lose"), None),
        Event::Refused { .. } | Event::Hurt { .. } => return,
    };
    let pan = at.map_or(0.0, |at| (2.0 * at.x / f64::from(world.map.columns) - 1.0) * WIDEST_PAN);
    audio.play_with(path, Sound::default().pan(pan as f32));
}
