//! The ghost follows one flight to its docking or its crash.

use nightjar_editor::{Ending, GhostOptions};

use crate::{
    Lander,
    rules::{Crash, Event, Lamp, Outcome, Phase, State, World},
};

pub(super) const OPTIONS: GhostOptions<Lander> = GhostOptions {
    seconds: u32::MAX,
    is_under_way: |state| matches!(state.phase, Phase::Ready | Phase::Flying),
    ending,
    summary: |_, _, _| None,
    is_joined: |from, to, world| (to.x - from.x).abs() < world.tuning.arena.width_px / 2.0,
    radius: |world| world.tuning.head_radius_px,
    ..GhostOptions::DEFAULT
};

fn ending(event: &Event, start: &State, world: &World) -> Option<Ending> {
    let Event::Landed(outcome) = event else { return None };
    let is_good = matches!(outcome, Outcome::Docked(_));
    let mut ending = Ending::new(outcome.to_string(), Some(is_good));
    if let Outcome::Crashed(Crash::Body(red)) = outcome {
        let figures: Vec<_> = red.iter().map(Lamp::figures).collect();
        ending.words += &format!(" ({})", figures.join("; "));
        let is_cause = |lamp: &Lamp| red.iter().any(|last| last.gauge == lamp.gauge);
        let mut lamps = start.read_lamps(world).into_iter();
        ending.hint = lamps
            .find(|lamp| !lamp.is_green() && is_cause(lamp))
            .map(|lamp| format!("Already {} at the playhead: rewind further", lamp.fault()));
    }
    Some(ending)
}
