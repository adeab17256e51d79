//! Things that fall and roll.
//!
//! A [`BodySet`] belongs in a game's world, and says what each body is and where it starts.
//! [`Bodies`] belongs in its state, and holds where those that have moved are, how fast those that are
//! awake go, and what holds them up. Rapier keeps nothing: each step builds its world afresh from the
//! bodies that are awake, so the same state gives the same bits however it was reached.

mod adapt;
mod bodies;
mod contacts;
mod dispatcher;
mod event;
mod ground;
mod impulses;
mod patch;
mod queries;
mod set;
mod settle;
mod shape;
mod sleep;
mod sleepers;
mod solver;
mod step;
mod support;
mod surroundings;
mod triangles;

pub use bodies::{Bodies, BodyStatus};
pub use event::{BodyEvent, Touched};
pub use set::{BodyId, BodySet, RigidBody};
pub use settle::{Landing, settle};
pub use shape::BodyShape;
pub use surroundings::Surroundings;
