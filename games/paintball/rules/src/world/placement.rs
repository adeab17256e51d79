//! From a prop's parts to their places in the world.

use glam::{DVec3, Vec3};
use nightjar_physics::Terrain;
use nightjar_scene::{Part, Placement, Solid};

use super::Lamp;
use crate::data::{Light, Prop};

/// The point at an x and z that is `y_m` high or, without that, `above_m` over the ground.
pub(super) fn foot(
    terrain: &Terrain,
    at_m: [f64; 2],
    above_m: Option<f64>,
    y_m: Option<f64>,
) -> Vec3 {
    let over_ground = terrain.point_above(at_m, above_m.unwrap_or(0.0));
    y_m.map_or(over_ground, |y_m| over_ground.with_y(y_m as f32))
}

/// A prop's parts about its own foot.
#[derive(Debug)]
pub(super) struct Template {
    pub(super) all: Vec<Solid>,
    /// Those that are not trim.
    pub(super) solid: Vec<Solid>,
}

impl Template {
    pub(super) fn new(prop: &Prop) -> Self {
        Self {
            all: prop.parts.iter().map(Part::solid).collect(),
            solid: prop.parts.iter().filter(|part| !part.trim).map(Part::solid).collect(),
        }
    }
}

impl Lamp {
    pub(super) fn new(light: &Light, placement: &Placement, object: u32) -> Self {
        Self {
            position: placement.world_from_model(DVec3::from(light.at_m).as_vec3()),
            color: light.color,
            intensity: light.intensity as f32,
            range_m: light.range_m as f32,
            flicker: (light.flicker_percent / 100.0) as f32,
            object,
        }
    }
}
