//! A paintball in the air.

use glam::Vec3;
use nightjar_core::Seat;
use nightjar_scene::Ray;
use serde::{Deserialize, Serialize};

use super::Aim;
use crate::World;

/// A ball's name, which its shooter's client can work out by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BallId {
    /// Who fired it.
    pub owner: Seat,
    /// Their [`Avatar::shots`](super::Avatar::shots) once they had.
    pub shot: u16,
}

/// A paintball in the air.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ball {
    /// Its name.
    pub id: BallId,
    /// Where it is.
    pub position: Vec3,
    /// Its velocity, in metres a second.
    pub velocity: Vec3,
    /// Ticks since its launch.
    pub age_ticks: u16,
    /// It meets players where they were this long ago, in [`Moment::PARTS`](super::Moment::PARTS).
    pub lag: u16,
}

impl Ball {
    /// The ball that someone with this eye and aim fires.
    pub fn launch(id: BallId, eye: Vec3, aim: Aim, world: &World) -> Self {
        let marker = &world.tuning.marker;
        let direction = aim.turned(0.0, marker.loft_deg.to_radians() as f32).direction();
        Self {
            id,
            position: eye,
            velocity: direction * marker.speed_m_per_s as f32,
            age_ticks: 0,
            lag: 0,
        }
    }

    /// Flies for a tick, and returns the way that it came.
    pub fn advance(&mut self, world: &World) -> Ray {
        let from = self.position;
        self.position = self.position_in(world.move_params.tick_s, world);
        self.velocity.y -= world.tuning.marker.gravity_m_per_s2 as f32 * world.move_params.tick_s;
        self.age_ticks = self.age_ticks.saturating_add(1);
        Ray::between(from, self.position)
    }

    /// Where it will be after a time, or was if that is negative.
    pub fn position_in(&self, time_s: f32, world: &World) -> Vec3 {
        let drop_m = world.tuning.marker.gravity_m_per_s2 as f32 * time_s * time_s / 2.0;
        self.position + self.velocity * time_s - Vec3::Y * drop_m
    }

    /// Whether it has flown for as long as a ball may.
    pub fn is_spent(&self, world: &World) -> bool {
        u32::from(self.age_ticks) >= world.ticks(world.tuning.marker.flight_s)
    }
}
