//! What a player does in one step. It is all integers, so client and server run the same values.

use std::{f32::consts::TAU, ops::BitOr};

use glam::Vec3;
use nightjar_physics::{MoveInput, yaw_rad};
use serde::{Deserialize, Serialize};

use super::Setup;
use crate::data::{Mode, Team};

const UNITS_PER_RAD: f32 = 65_536.0 / TAU;

/// One input for one seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Input {
    /// A step with no key held, looking the same way.
    #[default]
    Idle,
    /// A step with these controls.
    Play(Controls),
    /// A step that a bot chooses.
    Autopilot,
    /// Changes the number and skill of the bots, and the next match's mode. It is not a step.
    Setup(Setup),
    /// Online, asks something of the room. It is not a step, and the rules pass it by.
    Request(Request),
}

/// The keys and the mouse in one step. This is all that a network client may send.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Controls {
    /// The keys held.
    pub keys: Keys,
    /// Where the player looks.
    pub aim: Aim,
    /// Online, the time at which the player was seeing the others.
    pub viewed: Option<Moment>,
}

impl Controls {
    pub(crate) fn stride(self) -> MoveInput {
        let axis = |plus, minus| i8::from(self.keys.has(plus)) - i8::from(self.keys.has(minus));
        MoveInput {
            forward: axis(Keys::FORWARD, Keys::BACK),
            right: axis(Keys::RIGHT, Keys::LEFT),
            yaw: self.aim.yaw,
            jump: self.keys.has(Keys::JUMP),
        }
    }
}

/// A set of keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keys(pub u8);

impl Keys {
    /// No key.
    pub const NONE: Self = Self(0);
    /// Walk forward.
    pub const FORWARD: Self = Self(1);
    /// Walk back.
    pub const BACK: Self = Self(1 << 1);
    /// Step left.
    pub const LEFT: Self = Self(1 << 2);
    /// Step right.
    pub const RIGHT: Self = Self(1 << 3);
    /// Jump.
    pub const JUMP: Self = Self(1 << 4);
    /// Fire.
    pub const FIRE: Self = Self(1 << 5);
    /// Switch the torch over. Set it for one step at each press.
    pub const TORCH: Self = Self(1 << 6);
    /// Crouch, while it is held.
    pub const CROUCH: Self = Self(1 << 7);

    /// Whether any of `keys` is in the set.
    pub fn has(self, keys: Self) -> bool {
        self.0 & keys.0 != 0
    }

    /// This set without `keys`.
    pub fn without(self, keys: Self) -> Self {
        Self(self.0 & !keys.0)
    }

    /// These keys if `held`, or else none.
    pub fn when(self, held: bool) -> Self {
        if held { self } else { Self::NONE }
    }
}

impl BitOr for Keys {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A way to look, in 65,536ths of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aim {
    /// To the left of -Z.
    pub yaw: u16,
    /// Above the horizon.
    pub pitch: i16,
}

impl Aim {
    /// The pitch stops just short of straight up and down, where yaw would mean nothing.
    pub const MAX_PITCH_RAD: f32 = 0.247 * TAU;

    /// The aim nearest to these angles.
    pub fn new(yaw_rad: f32, pitch_rad: f32) -> Self {
        let pitch_rad = pitch_rad.clamp(-Self::MAX_PITCH_RAD, Self::MAX_PITCH_RAD);
        Self {
            yaw: (yaw_rad * UNITS_PER_RAD).round() as i64 as u16,
            pitch: (pitch_rad * UNITS_PER_RAD).round() as i16,
        }
    }

    /// The aim along a direction of any length.
    pub fn along(direction: Vec3) -> Self {
        let level = libm::hypotf(direction.x, direction.z);
        Self::new(libm::atan2f(-direction.x, -direction.z), libm::atan2f(direction.y, level))
    }

    /// Its yaw, from 0 to a full turn.
    pub fn yaw_rad(self) -> f32 {
        yaw_rad(self.yaw)
    }

    /// Its pitch.
    pub fn pitch_rad(self) -> f32 {
        (f32::from(self.pitch) / UNITS_PER_RAD).clamp(-Self::MAX_PITCH_RAD, Self::MAX_PITCH_RAD)
    }

    /// The way that it looks, of length 1.
    pub fn direction(self) -> Vec3 {
        let (sin_yaw, cos_yaw) = libm::sincosf(self.yaw_rad());
        let (sin_pitch, cos_pitch) = libm::sincosf(self.pitch_rad());
        Vec3::new(-sin_yaw * cos_pitch, sin_pitch, -cos_yaw * cos_pitch)
    }

    /// This aim, turned left and up.
    pub fn turned(self, left_rad: f32, up_rad: f32) -> Self {
        Self::new(self.yaw_rad() + left_rad, self.pitch_rad() + up_rad)
    }

    /// The turn left and up that leads to `other`, the short way round.
    pub fn turn_to(self, other: Self) -> (f32, f32) {
        let left = other.yaw.wrapping_sub(self.yaw).cast_signed();
        (f32::from(left) / UNITS_PER_RAD, other.pitch_rad() - self.pitch_rad())
    }

    /// The aim that lies `share` of the way to `other`, the short way round.
    pub fn blend(self, other: Self, share: f32) -> Self {
        let (left_rad, up_rad) = self.turn_to(other);
        self.turned(left_rad * share, up_rad * share)
    }
}

/// A time in a match, in sixteenths of a tick. It wraps every 4,096 ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment(pub u16);

impl Moment {
    /// Parts in a tick.
    pub const PARTS: u16 = 16;

    /// The time `share` of the way from the state at `tick` to the next.
    pub fn new(tick: u32, share: f32) -> Self {
        let parts = (share * f32::from(Self::PARTS)).round() as u16;
        Self((tick as u16).wrapping_mul(Self::PARTS).wrapping_add(parts))
    }

    /// This time, or the one `most_parts` before `tick` if that is later.
    pub(crate) fn within(self, most_parts: u16, tick: u32) -> Self {
        Self(self.0.wrapping_add(self.parts_before(tick).saturating_sub(most_parts)))
    }

    /// How many parts it lies before `tick`. A time after it counts as 0.
    pub(crate) fn parts_before(self, tick: u32) -> u16 {
        Self::new(tick, 0.0).0.wrapping_sub(self.0).cast_signed().max(0).cast_unsigned()
    }
}

/// What a player can ask of a room that warms up. One that comes at the wrong time is passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    /// To count as ready for the next match, or not.
    Ready(bool),
    /// To play on this team.
    Team(Team),
    /// Of the leader: to play this from now on.
    Mode(Mode),
    /// Of the leader: to pick fair teams by the evening's tally.
    Balance,
}
