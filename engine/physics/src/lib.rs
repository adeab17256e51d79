//! Terrain, static colliders, character movement, rigid bodies and swept rays, on rapier.
//!
//! Nothing here keeps state between calls: a [`CollisionWorld`] never changes once built, a character
//! is one plain [`Body`], and all that falls and rolls is in [`Bodies`]. So a step that is run again
//! gives the same bits, which rewind and prediction rest on. Units are metres, kilograms and
//! seconds; y is up, and yaw 0 looks along -Z.
//!
//! ```
//! use std::sync::Arc;
//!
//! use glam::{Vec2, Vec3};
//! use nightjar_physics::{Body, CollisionWorld, MoveInput, MoveParams, Terrain};
//!
//! let hill = Terrain::from_fn(40.0, 33, |at| 0.2 * at.x);
//! let world = CollisionWorld::new(Arc::new(hill), Vec::new());
//!
//! let mut body = Body::at(Vec3::ZERO);
//! for _ in 0..60 {
//!     body.step(MoveInput::toward(Vec2::X), &MoveParams::default(), &world);
//! }
//! assert!(body.grounded && body.feet.x > 4.0 && body.feet.y > 0.8);
//! ```

mod capsule;
mod collider;
mod freeing;
mod grid;
mod kinematic;
mod mesh;
mod movement;
mod nearby;
mod pose;
mod probe;
mod ray;
mod rigid;
mod terrain;
mod world;

pub use capsule::Capsule;
pub use collider::Collider;
pub use kinematic::Kinematic;
pub use mesh::{MeshCollider, hull_of};
pub use movement::{Body, MoveInput, MoveParams, yaw_rad};
pub use pose::Pose;
pub use probe::Probe;
pub use ray::{Hit, Surface};
pub use rigid::{
    Bodies, BodyEvent, BodyId, BodySet, BodyShape, BodyStatus, Landing, RigidBody, Surroundings,
    Touched, settle,
};
pub use terrain::{Terrain, TerrainSample};
pub use world::CollisionWorld;
