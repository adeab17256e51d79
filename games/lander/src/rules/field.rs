//! What the head can hit: bodies and rivals.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::Terrain;
use crate::data::{Arena, Slot, Tuning};

/// What a body really is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The one to land on.
    True,
    /// A decoy that still looks like it.
    Hidden,
    /// A decoy that has been found out.
    Revealed,
}

/// A body standing in its slot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// What it really is.
    pub role: Role,
    /// Its centre.
    pub position: DVec2,
    /// How far it has moved in the last tick.
    pub velocity: DVec2,
    /// Whether it goes on its own feet.
    pub walks: bool,
    /// The size that it is drawn at, and is solid at.
    pub radius: f64,
}

/// Which body stands where in one try.
///
/// It holds only the luck of the draw, and the places are worked out from the current stage. So slots,
/// ground, the pin and the number of decoys can change in flight, and change back with nothing lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Lineup {
    pub(super) draw: u64,
    /// One bit for each body, by its place in [`bodies`](Self::bodies).
    pub(super) revealed: u64,
}

impl Lineup {
    /// The true body, then the decoys.
    pub(super) fn bodies(self, terrain: Terrain<'_>, tuning: &Tuning) -> Vec<Body> {
        let stage = terrain.stage;
        // Each slot draws its own ticket, so that adding one seldom moves anybody.
        let ticket = |(index, slot)| (shuffled(self.draw, index), slot);
        let mut slots: Vec<(u64, &Slot)> = stage.slots.iter().enumerate().map(ticket).collect();
        slots.sort_unstable_by_key(|&(ticket, _)| ticket);
        if let Some(pinned) = slots.iter().position(|(_, slot)| slot.pinned) {
            slots[..=pinned].rotate_right(1);
        }

        let body = |(number, &(_, slot)): (u32, &(_, &Slot))| {
            let (role, radius) = match number {
                0 => (Role::True, tuning.bodies.radius_px),
                _ if self.revealed >> number & 1 == 0 => (Role::Hidden, tuning.bodies.radius_px),
                _ => (Role::Revealed, tuning.bodies.decoy_radius_px),
            };
            let feet = terrain.feet(slot);
            Body {
                role,
                position: tuning.arena.wrapped(feet - DVec2::Y * radius),
                velocity: feet - terrain.after(-1.0).feet(slot),
                walks: slot.walk.is_some(),
                radius,
            }
        };
        (0..=stage.decoys).zip(&slots).map(body).collect()
    }
}

/// Output number `index` of the SplitMix64 generator that starts from `seed`.
fn shuffled(seed: u64, index: usize) -> u64 {
    let mut bits = seed.wrapping_add((index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// A rival head in flight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rival {
    /// The name of its kind. While the rules have no such kind, it sits the try out.
    pub kind: String,
    /// Where it is, and the way it is going.
    pub course: Course,
}

/// A straight flight between two bounces.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Course {
    /// Where it is.
    pub position: DVec2,
    /// A unit vector.
    pub heading: DVec2,
}

impl Course {
    pub(super) fn advance(&mut self, speed: f64, arena: &Arena) {
        self.position = arena.wrapped(self.position + self.heading * speed);
        if self.position.y <= arena.rivals_top_px {
            self.heading.y = self.heading.y.abs();
        } else if self.position.y >= arena.rivals_bottom_px {
            self.heading.y = -self.heading.y.abs();
        }
    }
}
