//! Tests of terrain, rays, movement and rigid bodies.

mod bodies;
mod crowds;
mod meshes;
mod movement;
mod probes;
mod rays;

use std::sync::Arc;

use glam::{Quat, Vec2, Vec3};
use nightjar_physics::{Collider, CollisionWorld, Terrain};
use nightjar_scene::Primitive;
use nightjar_testkit::seeded;

/// A terrain that is square in neither size nor points.
fn terrain(height_m: impl Fn(f32, f32) -> f32) -> Arc<Terrain> {
    let (size_m, [along_x, along_z]) = (Vec2::new(87.0, 61.0), [65, 41]);
    let place = |index: usize, count: usize| index as f32 / (count - 1) as f32 - 0.5;
    let heights = (0..along_x * along_z).map(|index| {
        height_m(
            place(index % along_x, along_x) * size_m.x,
            place(index / along_x, along_z) * size_m.y,
        )
    });
    Arc::new(Terrain::new(size_m, [along_x, along_z], heights.collect()))
}

fn hills(x: f32, z: f32) -> f32 {
    2.0 * (x * 0.21).sin() * (z * 0.13).cos() + 0.7 * (x * 0.9 + z * 0.6).sin()
}

/// A collider that stands on `foot`.
fn collider(primitive: Primitive, foot: [f32; 3], size_m: [f32; 3]) -> Collider {
    let center = Vec3::from(foot) + Vec3::Y * size_m[1] / 2.0;
    Collider { primitive, center, rotation: Quat::IDENTITY, size_m: size_m.into(), tag: 7 }
}

fn level(colliders: &[Collider]) -> CollisionWorld {
    CollisionWorld::new(terrain(|_, _| 0.0), colliders.to_vec())
}
