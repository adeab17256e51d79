//! Tests of Night Paintball's rules, on the shipped data and on changed copies of it.

mod bad_links;
mod bad_messages;
mod bots;
mod building;
mod crouch;
mod data;
mod daylight;
mod evening;
mod floors;
mod lantern;
mod lantern_bots;
mod levels;
mod loose;
mod loose_online;
mod map_extras;
mod matches;
mod model_collision;
mod model_guests;
mod model_props;
mod model_runs;
mod modelled;
mod network;
mod online;
mod online_picture;
mod online_runs;
mod perception;
mod reload;
mod simulated;
mod stored;
mod survey;
mod teams;

use std::sync::{Arc, LazyLock};

use glam::Vec3;
use nightjar_core::{Seat, Version, load};
use nightjar_paintball_rules::{
    Aim, Controls, Data, Event, Input, Keys, Setup, State, World,
    data::{Map, Object, Tuning},
};
use nightjar_testkit::shipped;

const ME: Seat = Seat(0);
const OTHER: Seat = Seat(1);

fn data() -> &'static Version<Data> {
    static DATA: LazyLock<Version<Data>> =
        LazyLock::new(|| load(&shipped()).unwrap_or_else(|problems| panic!("{problems}")));
    &DATA
}

/// The shipped rules on one level, empty map called "clearing", after `change`.
fn level_data(change: impl FnOnce(&mut Map, &mut Tuning)) -> Data {
    let mut data = Data::clone(data());
    data.maps.retain(|name, _| name == "clearing");
    data.sculpts.clear();
    let map = Arc::make_mut(data.maps.get_mut("clearing").expect("a shipped map"));
    map.terrain.layers.clear();
    map.objects.clear();
    map.bases.clear();
    change(map, Arc::make_mut(&mut data.tuning));
    data
}

fn level(change: impl FnOnce(&mut Map, &mut Tuning)) -> World {
    World::new(&level_data(change), "clearing", None).expect("a shipped map")
}

/// A crate of this size.
fn block(at_m: [f64; 2], [width, height, depth]: [f64; 3]) -> Object {
    Object { scale: [width / 1.3, height / 1.1, depth / 1.3], ..Object::new("crate", at_m) }
}

/// A match of people who stand at these places, past their safe time, with no bots.
fn people_at(world: &World, places: &[[f32; 3]]) -> State {
    let mut state = State::new(world, 1, Setup { places: Some(0), ..Setup::default() });
    for &feet in places {
        let seat = Seat(state.players.len() as u8);
        state.join(world, seat, "someone".into());
        let player = state.player_mut(seat).expect("a player");
        player.enter(world, Vec3::from(feet), Aim::default());
        player.fresh_ticks = None;
    }
    state
}

fn press(keys: Keys, aim: Aim) -> Input {
    Input::Play(Controls { keys, aim, viewed: None })
}

fn run(state: &mut State, world: &World, ticks: u32, inputs: &[(Seat, Input)]) -> Vec<Event> {
    let mut events = Vec::new();
    (0..ticks).for_each(|_| state.step(world, inputs, &mut events));
    events
}

fn feet(state: &State, seat: Seat) -> Vec3 {
    state.player(seat).expect("a player").avatar.body.feet
}

fn hits(events: &[Event]) -> usize {
    events.iter().filter(|event| matches!(event, Event::Hit { .. })).count()
}
