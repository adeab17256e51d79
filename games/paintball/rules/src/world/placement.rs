//! From a prop's parts to their places in the world.

use glam::DVec3;
use nightjar_scene::{Part, Placement, Solid};

use super::Lamp;
use crate::data::{Light, Prop};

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
