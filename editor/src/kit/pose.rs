//! Where an object stands, as its file has it.

use glam::{DVec2, DVec3};

/// Where an object stands, and how. In 2D only `at_m` counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Its x and z.
    pub at_m: DVec2,
    /// Its height above the ground.
    pub above_m: f64,
    /// The way that it faces: 0 is along -Z, and 90 along -X.
    pub yaw_deg: f64,
    /// Its scale along its own axes.
    pub scale: DVec3,
}

impl Pose {
    /// On the ground, facing -Z, at its own size.
    pub fn at(at_m: DVec2) -> Self {
        Self { at_m, above_m: 0.0, yaw_deg: 0.0, scale: DVec3::ONE }
    }

    /// Its yaw within half a turn either way.
    pub fn wrapped_yaw_deg(self) -> f64 {
        180.0 - (180.0 - self.yaw_deg).rem_euclid(360.0)
    }
}
