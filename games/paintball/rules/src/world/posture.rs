//! A player's shape and pace, standing or crouched.

use glam::Vec3;
use nightjar_physics::{Capsule, MoveParams};

use super::World;

/// A capsule's straight part keeps this much, since a shape of no length has no direction.
const LEAST_HALF_HEIGHT_M: f32 = 0.01;

impl World {
    /// The shape that a player moves and is hit in.
    pub fn capsule(&self, is_crouched: bool) -> Capsule {
        let standing = self.move_params.capsule;
        if !is_crouched {
            return standing;
        }
        let height_m = standing.height_m() * (self.tuning.crouch.height_percent / 100.0) as f32;
        let half_height_m = (height_m / 2.0 - standing.radius_m).max(LEAST_HALF_HEIGHT_M);
        Capsule { half_height_m, ..standing }
    }

    /// The eye of a player with these feet.
    pub fn eye(&self, feet: Vec3, is_crouched: bool) -> Vec3 {
        let share = (self.tuning.movement.eye_percent / 100.0) as f32;
        feet + Vec3::Y * self.capsule(is_crouched).height_m() * share
    }

    /// How a player moves. Crouching and the lantern both slow them.
    pub(crate) fn move_params_for(&self, is_crouched: bool, carries: bool) -> MoveParams {
        let share = |applies, percent: f64| if applies { (percent / 100.0) as f32 } else { 1.0 };
        let pace = share(is_crouched, self.tuning.crouch.speed_percent)
            * share(carries, self.tuning.lantern.carrier_speed_percent);
        MoveParams {
            capsule: self.capsule(is_crouched),
            speed_m_per_s: self.move_params.speed_m_per_s * pace,
            ..self.move_params
        }
    }

    /// Whether someone who crouches with these feet has room to stand up.
    pub(crate) fn can_stand(&self, feet: Vec3) -> bool {
        let (crouched, standing) = (self.capsule(true), self.capsule(false));
        self.collision.has_headroom(crouched, feet, standing.height_m() - crouched.height_m())
    }
}
