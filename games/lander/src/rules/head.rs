//! The player's head: how it flies, and what its lamps say.

use std::f64::consts::{PI, TAU};

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Keys, direction};
use crate::data::{Limits, Tuning};

/// The head in flight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Head {
    /// Its centre.
    pub position: DVec2,
    /// In pixels a tick.
    pub velocity: DVec2,
    /// Clockwise from upright, within half a turn.
    pub angle: f64,
    /// In radians a tick.
    pub spin: f64,
    /// What is left.
    pub fuel: u32,
    /// The keys that burnt fuel in the last tick.
    pub firing: Keys,
}

impl Head {
    /// Flies one tick. `pull` is gravity and wind, and `luck`, from -1 to 1, this tick's share of the wobble.
    pub(super) fn fly(&mut self, keys: Keys, tuning: &Tuning, pull: DVec2, luck: f64) {
        self.firing = Keys::default();
        if keys.up && self.fuel > 0 {
            self.velocity += direction(self.angle) * tuning.thrust;
            self.spin += luck * tuning.wobble;
            self.angle *= tuning.topple;
            self.fuel -= 1;
            self.firing.up = true;
        }
        if keys.left != keys.right && self.fuel > 0 {
            self.spin += if keys.left { -tuning.turn } else { tuning.turn };
            self.fuel -= 1;
            self.firing = Keys { up: self.firing.up, ..keys };
        }
        self.velocity += pull;
        self.velocity *= tuning.drag;
        self.spin *= tuning.drag;
        self.position = tuning.arena.wrapped(self.position + self.velocity);
        self.angle = within_half_turn(self.angle + self.spin);
    }

    /// What the lamps say about docking on a body that has `body_velocity`.
    pub fn lamps(&self, limits: &Limits, body_velocity: DVec2) -> [Lamp; 4] {
        let velocity = self.velocity - body_velocity;
        let vertical = if velocity.y < 0.0 { limits.rise } else { limits.fall };
        [
            (Gauge::Drift, velocity.x, limits.drift),
            (Gauge::Fall, velocity.y, vertical),
            (Gauge::Spin, self.spin, limits.spin),
            (Gauge::Tilt, self.angle, limits.tilt_rad),
        ]
        .map(|(gauge, reading, limit)| Lamp { gauge, reading, limit })
    }
}

/// The same angle, between -pi and pi.
pub(crate) fn within_half_turn(angle: f64) -> f64 {
    if angle.abs() <= PI { angle } else { (angle + PI).rem_euclid(TAU) - PI }
}

/// What a lamp watches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gauge {
    /// Sideways speed.
    Drift,
    /// Speed up or down.
    Fall,
    /// Spin.
    Spin,
    /// Lean.
    Tilt,
}

impl Gauge {
    fn name(self) -> &'static str {
        match self {
            Self::Drift => "drift",
            Self::Fall => "fall",
            Self::Spin => "spin",
            Self::Tilt => "tilt",
        }
    }
}

/// One of the four conditions of a docking.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lamp {
    /// What it watches.
    pub gauge: Gauge,
    /// What it read, with its sign.
    pub reading: f64,
    /// The most that the reading may be in that direction.
    pub limit: f64,
}

impl Lamp {
    /// Whether it allows a docking.
    pub fn is_green(&self) -> bool {
        self.reading.abs() <= self.limit
    }

    /// The size of its reading, rounded up, so that a narrow miss never reads as equal to its limit.
    pub fn shown_reading(&self) -> f64 {
        let scale = if self.gauge == Gauge::Spin { 1e4 } else { 1e2 };
        (self.reading.abs() * scale).ceil() / scale
    }

    /// Such as "fall 5.62, limit 4.2", for the editor.
    pub fn figures(&self) -> String {
        format!("{} {}, limit {}", self.gauge.name(), self.shown_reading(), self.limit)
    }

    /// What it means for this lamp to be red, for the editor and `sim`.
    pub fn fault(&self) -> &'static str {
        match self.gauge {
            Gauge::Drift => "too much drift",
            Gauge::Fall if self.reading < 0.0 => "rising too fast",
            Gauge::Fall => "too fast",
            Gauge::Spin => "too much spin",
            Gauge::Tilt => "too crooked",
        }
    }
}
