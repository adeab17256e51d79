//! Jump pads. They are part of the map, so a client predicts them.

use glam::{Vec3, Vec3Swizzles};
use nightjar_physics::{Capsule, Collider};
use nightjar_scene::{Bounds, Placement, Primitive, Solid};

use super::{World, placement::Template};

/// A pad takes hold this far over its top.
const REACH_M: f32 = 0.1;
/// A player's feet must be on a pad, where their body would touch it from beside.
const FEET: Capsule = Capsule { half_height_m: 0.01, radius_m: 0.05 };
/// What a pad is, that has no shape which the rules know.
const BARE: Bounds = Bounds { min: Vec3::new(-0.5, 0.0, -0.5), max: Vec3::new(0.5, 0.0, 0.5) };

/// The trigger volume of a pad: the upright cylinder round one that is round, or else the box.
pub(super) fn volume(template: &Template, placement: &Placement, tag: u32) -> Collider {
    let bounds = template.bounds().unwrap_or(BARE);
    let is_rim = |part: &Solid| {
        matches!(part.primitive, Primitive::Cylinder | Primitive::Cone | Primitive::Sphere)
            && (part.rotation * Vec3::Y).y > 0.99
            && part.bounds().half().xz() == bounds.half().xz()
    };
    let is_round = template.solid.iter().chain(&template.shown).any(is_rim);
    Collider {
        primitive: if is_round { Primitive::Cylinder } else { Primitive::Box },
        center: placement.world_from_model(bounds.center()),
        rotation: placement.rotation,
        size_m: 2.0 * (bounds.half() * placement.scale + Vec3::Y * REACH_M),
        tag,
    }
}

impl World {
    /// The tag of the jump pad that these feet are on.
    pub fn pad_under(&self, feet: Vec3) -> Option<u32> {
        self.pads.iter().find(|pad| pad.touches(FEET, feet)).map(|pad| pad.tag)
    }

    /// How fast the jump pad with this tag throws.
    pub fn launch_m_per_s(&self, pad: u32) -> Option<f32> {
        Some(self.prop_of(pad)?.launch_m_per_s? as f32)
    }
}
