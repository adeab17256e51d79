//! Terrain, static colliders, character movement and swept rays, on rapier.
//!
//! Nothing here keeps state between calls: a [`CollisionWorld`] never changes once built, and a character
//! is one plain [`Body`]. So a step that is run again gives the same bits, which rewind and
//! prediction rest on. Units are metres and seconds; y is up, and yaw 0 looks along -Z.
//!
//! This crate is internal to Nightjar, and may change in any release.

mod capsule;
mod collider;
mod grid;
mod movement;
mod nearby;
mod ray;
mod terrain;
mod world;

pub use capsule::Capsule;
pub use collider::Collider;
pub use movement::{Body, MoveInput, MoveParams, yaw_rad};
pub use ray::{Hit, Surface};
pub use terrain::{Terrain, TerrainSample};
pub use world::{CollisionWorld, Footing};
