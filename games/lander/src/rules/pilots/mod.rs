//! The game's bots. They have the player's three keys and the player's eyes, so none can tell a
//! decoy from the body.

mod autopilot;
mod goal;
mod human;
mod routes;
mod steering;

pub use autopilot::autopilot;
pub use human::Human;
pub(super) use routes::Grids;

use super::{Keys, State, World};
use crate::data::{Autopilot, Tuning};

/// One of them, in the course of a try.
pub enum Pilot {
    /// It sees all at once, and its fingers never slip.
    Auto,
    /// One of the rules' `[[pilots]]`.
    Human(Box<Human>),
}

impl Pilot {
    /// Every pilot's name: the human ones in their order, and then the autopilot's.
    pub fn names(tuning: &Tuning) -> Vec<String> {
        let humans = tuning.pilots.iter().map(|pilot| pilot.name.as_str());
        humans.chain([Autopilot::NAME]).map(String::from).collect()
    }

    /// The one called `name`, whose mistakes follow from `seed`.
    pub fn named(name: &str, tuning: &Tuning, seed: u64) -> Option<Self> {
        match tuning.pilots.iter().find(|pilot| pilot.name == name) {
            Some(skill) => Some(Self::Human(Box::new(Human::new(skill, seed)))),
            None => (name == Autopilot::NAME).then_some(Self::Auto),
        }
    }

    /// What it presses in the tick after `state`. Ask once for each tick.
    pub fn keys(&mut self, state: &State, world: &World) -> Keys {
        match self {
            Self::Auto => autopilot(state, world),
            Self::Human(human) => human.keys(state, world),
        }
    }
}
