//! Head Lander, through its public interface.

mod autopilot;
mod flight;
mod frozen;
mod objects;
mod pilots;
mod practice;
mod problems;
mod properties;
mod rig;
mod run;
mod view;
mod words;

use std::sync::LazyLock;

use nightjar_core::{Parsed, Rules, Version};
use nightjar_lander::{
    Data, Lander,
    data::{Rock, Slot, Stage, Tuning},
    rules::{Event, Keys, State, World},
};
use nightjar_testkit::assembled;

const NONE: Keys = Keys { up: false, left: false, right: false };
const UP: Keys = Keys { up: true, ..NONE };

/// The shipped files, to be changed by a test.
#[derive(Clone)]
struct Draft(Parsed);

impl Draft {
    fn shipped() -> Self {
        static SHIPPED: LazyLock<Parsed> =
            LazyLock::new(|| Parsed::read::<Data>(&nightjar_testkit::shipped()));
        Self(SHIPPED.clone())
    }

    /// With no wobble, and stage 1's body in the slot at x = 980, just off the head's fall.
    fn steady() -> Self {
        Self::shipped().tuning(|it| it.wobble = 0.0).stage("01", |it| it.slots[6].pinned = true)
    }

    fn tuning(mut self, change: impl FnOnce(&mut Tuning)) -> Self {
        let mut tuning = Tuning::clone(&self.0.one().expect("rules"));
        change(&mut tuning);
        self.0.put("", tuning);
        self
    }

    fn stage(mut self, name: &str, change: impl FnOnce(&mut Stage)) -> Self {
        let mut stage = Stage::clone(&self.0.named(name).expect("a stage"));
        change(&mut stage);
        self.0.put(name, stage);
        self
    }

    fn without(mut self, stage: &str) -> Self {
        self.0.remove(&format!("assets/lander/stages/{stage}.toml"));
        self
    }

    fn version(&self) -> Version<Data> {
        let (version, problems) = assembled(&self.0);
        version.unwrap_or_else(|| panic!("{problems}"))
    }

    fn world(&self, map: &str) -> World {
        Lander::build(&self.version(), map).expect("a map")
    }
}

/// Plays until `is_done`, and returns how many ticks that took and what happened in them.
fn play(
    state: &mut State,
    world: &World,
    pilot: impl Fn(&State) -> Keys,
    is_done: impl Fn(&State) -> bool,
) -> (u32, Vec<Event>) {
    let mut events = Vec::new();
    for tick in 1..100_000 {
        state.step(world, pilot(state), &mut events);
        if is_done(state) {
            return (tick, events);
        }
    }
    panic!("it never happened");
}

/// Slots at these x, with the one at `pinned` pinned.
fn slots(xs: &[f64], pinned: f64) -> Vec<Slot> {
    xs.iter().map(|&x_px| Slot { pinned: x_px == pinned, ..Slot::at(x_px) }).collect()
}

/// A rock that stands still, and is a box of this size about `at_px`.
fn block(at_px: [f64; 2], [width, height]: [f64; 2]) -> Rock {
    let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
    Rock { at_px, corners_px: corners.map(|[x, y]| [x * width, y * height]).into(), travel: None }
}

fn has_landed(state: &State) -> bool {
    state.outcome().is_some()
}

/// Thrusts only to soften the last of a fall.
fn braking(state: &State) -> Keys {
    Keys { up: state.head.position.y > 1100.0 && state.head.velocity.y > 3.0, ..NONE }
}
