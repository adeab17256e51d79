//! Which sound goes with which event.

use nightjar_audio::{Audio, Sound};
use nightjar_core::Seat;

use crate::{Attack, Event, World};

/// Declares each sound's path, and the list of them all, so that none can be left out of it.
macro_rules! sounds {
    ($($constant:ident = $name:literal,)*) => {
        $(pub(super) const $constant: &str = concat!("assets/defense/sounds/", $name, ".wav");)*
        pub(crate) const ALL: &[&str] = &[$($constant),*];
    };
}

sounds! {
    BEAM = "beam",
    BUILD = "build",
    BURST = "burst",
    CLEAR = "clear",
    LAUNCH = "launch",
    LEAK = "leak",
    LOSE = "lose",
    PACE = "pace",
    PICK = "pick",
    PULSE = "pulse",
    REFUSE = "refuse",
    SELL = "sell",
    STOP = "stop",
    UPGRADE = "upgrade",
    WAVE = "wave",
    WIN = "win",
}

/// How far to one side a sound at the board's edge is.
const WIDEST_PAN: f64 = 0.6;

pub(super) fn play(audio: &mut Audio, event: &Event, own_seat: Seat, world: &World) {
    let (path, at) = match *event {
        Event::Built { cell, .. } => (BUILD, Some(cell.centre())),
        Event::Upgraded { cell, .. } => (UPGRADE, Some(cell.centre())),
        Event::Sold { cell, .. } => (SELL, Some(cell.centre())),
        Event::Refused { seat, .. } if seat == own_seat => (REFUSE, None),
        Event::PaceChanged => (PACE, None),
        Event::Fired { cell, attack: Attack::Single, .. } => (BEAM, Some(cell.centre())),
        Event::Fired { cell, attack: Attack::Pulse { .. }, .. } => (PULSE, Some(cell.centre())),
        Event::Fired { cell, attack: Attack::Shell { .. }, .. } => (LAUNCH, Some(cell.centre())),
        Event::Burst { at, .. } => (BURST, Some(at)),
        Event::Stopped { at, .. } => (STOP, Some(at)),
        Event::Leaked { .. } => (LEAK, None),
        Event::WaveStarted { .. } => (WAVE, None),
        Event::WaveCleared { .. } => (CLEAR, None),
        Event::Won => (WIN, None),
        Event::Lost { .. } => (LOSE, None),
        _ => return,
    };
    let pan = at.map_or(0.0, |at| (2.0 * at.x / f64::from(world.map.columns) - 1.0) * WIDEST_PAN);
    audio.play_with(path, Sound::default().pan(pan as f32));
}
