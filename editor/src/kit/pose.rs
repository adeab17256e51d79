//! Where an object stands, as its file has it.

use glam::{DQuat, DVec2, DVec3, EulerRot};

/// Where an object stands, and how. In 2D only `at_m` counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Its x and z.
    pub at_m: DVec2,
    /// The height of its foot above the ground.
    pub above_m: f64,
    /// Whether it keeps its height in the world when the ground changes.
    pub is_fixed: bool,
    /// The way that it faces: 0 is along -Z, and 90 along -X.
    pub yaw_deg: f64,
    /// How far it leans about its own x and z.
    pub tilt_deg: DVec2,
    /// Its scale along its own axes. A block's is its size.
    pub scale: DVec3,
}

impl Pose {
    /// On the ground, facing -Z, at its own size.
    pub fn at(at_m: DVec2) -> Self {
        Self {
            at_m,
            above_m: 0.0,
            is_fixed: false,
            yaw_deg: 0.0,
            tilt_deg: DVec2::ZERO,
            scale: DVec3::ONE,
        }
    }

    /// Its yaw within half a turn either way.
    pub fn wrapped_yaw_deg(self) -> f64 {
        180.0 - (180.0 - self.yaw_deg).rem_euclid(360.0)
    }

    /// Its yaw and tilt as one turn.
    pub fn rotation(self) -> DQuat {
        let [yaw, x, z] = [self.yaw_deg, self.tilt_deg.x, self.tilt_deg.y].map(f64::to_radians);
        DQuat::from_euler(EulerRot::YXZ, yaw, x, z)
    }

    /// This pose with the yaw and tilt of `rotation`.
    pub fn with_rotation(self, rotation: DQuat) -> Self {
        let (yaw, x, z) = rotation.to_euler(EulerRot::YXZ);
        Self { yaw_deg: yaw.to_degrees(), tilt_deg: DVec2::new(x, z).map(f64::to_degrees), ..self }
    }

    /// From a block's foot to its middle.
    pub(super) fn half_height_m(self) -> DVec3 {
        self.rotation() * DVec3::Y * self.scale.y / 2.0
    }
}
