//! The rules of Night Paintball, with no GPU.
//!
//! [`Data`] is what a designer edits, a [`World`] is one map built from it, and a [`State`] is a
//! match in that world. Units are metres and seconds; y is up, and yaw 0 looks along -Z.
//!
//! This crate is internal to Nightjar, and may change in any release.

mod bot;
pub mod data;
pub mod online;
mod play;
mod tally;
mod world;

use nightjar_core::{MapInfo, Rules, Seat};

pub use bot::{Mind, sight};
pub use data::Data;
pub use nightjar_physics as physics;
pub use play::{
    Aids, Aim, Avatar, Ball, BallId, Controls, Event, Figure, Input, Keys, MAX_SEATS, Moment,
    Paint, Phase, Player, Score, Setup, Splat, State, Struck,
};
pub use tally::Tally;
pub use world::{Lamp, Placement, WALL, World};

/// The map that is played when none is named.
const DEFAULT_MAP: &str = "clearing";

/// Night Paintball, as the engine runs it.
#[derive(Clone, Copy, Debug)]
pub struct Paintball;

impl Rules for Paintball {
    type Data = Data;
    type World = World;
    type State = State;
    type Input = Input;
    type Event = Event;

    fn maps(data: &Data) -> Vec<MapInfo> {
        let info = |(name, map): (&String, &std::sync::Arc<data::Map>)| {
            MapInfo::new(name, &map.title, &map.about)
        };
        let mut maps: Vec<MapInfo> = data.maps.iter().map(info).collect();
        maps.sort_by_key(|map| map.name != DEFAULT_MAP);
        maps
    }

    fn build(data: &Data, map: &str) -> Option<World> {
        World::new(data, map, None)
    }

    fn rebuild(data: &Data, map: &str, like: &World) -> Option<World> {
        World::new(data, map, Some(like))
    }

    fn tick_rate(world: &World) -> u32 {
        world.tuning.tick_rate_hz
    }

    fn start(world: &World, seed: u64) -> State {
        let mut state = State::new(world, seed, Setup::default());
        state.join(world, Seat(0), String::new());
        state
    }

    fn step(state: &mut State, world: &World, inputs: &[(Seat, Input)], events: &mut Vec<Event>) {
        state.step(world, inputs, events);
    }

    /// There is nothing to fit: a state holds no part of the data, and each step begins by lifting
    /// a player clear of whatever has come to cover them.
    fn adapt(_: &mut State, _: &World, _: &World) {}

    fn bot(_: &State, _: &World) -> Input {
        Input::Autopilot
    }

    fn mark(event: &Event) -> Option<String> {
        match event {
            Event::Hit { knockout: true, victim: Seat(0), .. } => Some("Knocked out".into()),
            Event::Hit { knockout: true, .. } => Some("Knockout".into()),
            Event::MatchOver => Some("Match over".into()),
            _ => None,
        }
    }

    fn score(state: &State) -> Option<i64> {
        let player = state.player(Seat(0)).filter(|_| state.phase == Phase::Scoreboard)?;
        Some(player.score.knockouts.into())
    }
}
