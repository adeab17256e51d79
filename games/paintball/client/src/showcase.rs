//! Finds a moment worth a picture.

use nightjar_core::{Seat, Session};
use nightjar_paintball_rules::{Figure, Input, Paintball, State, World, sight};

const INPUTS: [(Seat, Input); 1] = [(Seat(0), Input::Autopilot)];
/// A screenshot plays on for this long before it draws.
const LEAD_IN_S: f64 = 1.0;
/// Before this there is little paint about; after the other, any moment will do.
const SEARCH_S: [f64; 2] = [15.0, 90.0];

/// Lets a bot play until a fight at close range is about to be in view.
pub(crate) fn play_up_to_a_fight(session: &mut Session<Paintball>) {
    let (world, mut ahead) = (session.world(), session.state().clone());
    let [first, last] = SEARCH_S.map(|time_s| world.ticks(time_s));
    let found = (1..last).find(|&tick| {
        ahead.step(world, &INPUTS, &mut Vec::new());
        tick > first && is_a_fight(&ahead, world)
    });
    for _ in world.ticks(LEAD_IN_S)..found.unwrap_or(first) {
        session.step(&INPUTS, &mut Vec::new());
    }
}

fn is_a_fight(state: &State, world: &World) -> bool {
    let figures = state.figures(world);
    let Some((me, others)) = figures.split_first() else { return false };
    let is_near = |other: &&Figure| {
        let (toward, distance_m) = (other.feet - me.feet).normalize_and_length();
        !other.out && (4.0..9.0).contains(&distance_m) && toward.dot(me.aim.direction()) > 0.9
    };
    me.firing
        && state.players[0].damage == 0
        && state.balls.len() > 2
        && others.iter().filter(is_near).any(|other| sight(world, 90.0, me, other).is_some())
}
