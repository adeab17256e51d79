//! Terrain, static solids, character movement and swept rays, on rapier.
//!
//! Nothing here keeps state between calls: a [`Space`] never changes once built, and a character
//! is one plain [`Body`]. So a step that is run again gives the same bits, which rewind and
//! prediction rest on. Units are metres and seconds; y is up, and yaw 0 looks along -Z.
//!
//! This crate is internal to Nightjar, and may change in any release.

mod capsule;
mod grid;
mod movement;
mod nearby;
mod ray;
mod solid;
mod space;
mod terrain;

pub use capsule::Capsule;
pub use movement::{Body, Gait, Stride, yaw_rad};
pub use ray::{Hit, Ray, Surface};
pub use solid::{Bounds, Form, Solid};
pub use space::{Footing, Space};
pub use terrain::{Ground, Terrain};
