//! Counts what happens in a match, and what should never happen.

use std::collections::BTreeSet;

use glam::{Vec3, Vec3Swizzles};
use nightjar_physics::{BodyId, RigidBody};
use serde::Serialize;

use crate::{
    Event, LanternEvent, MAX_SEATS, Phase, State, World,
    data::{Mode, PerTeam},
};

/// A player in play who stays within one stride of a place for this long is stuck.
const STUCK_AFTER_S: f64 = 3.0;
const STRIDE_M: f32 = 0.5;
/// A loose prop has moved once any of it is this far from its place. Less is only settling.
const MOVED_M: f32 = 0.1;
const GROUND_TOLERANCE_M: f32 = 0.001;

/// Totals over any number of matches between bots, which never choose to stand still.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Tally {
    /// Balls fired.
    pub shots: u64,
    /// Balls that hurt someone.
    pub hits: u64,
    /// Knockouts.
    pub knockouts: u64,
    /// Each team's share of those, if teams have played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team_knockouts: Option<PerTeam<u64>>,
    /// Each team's captures, if the lantern has been played for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub captures: Option<PerTeam<u64>>,
    /// Ticks in which a player was inside an object, or had got nowhere for three seconds.
    pub stuck_ticks: u64,
    /// Ticks in which a player's feet were under the terrain.
    pub below_ground_ticks: u64,
    /// Loose props that have been away from their places. Each counts once.
    pub loose_props_moved: u64,
    #[serde(skip)]
    moved: BTreeSet<BodyId>,
    /// For each seat, a place and the ticks for which its player has stayed there.
    #[serde(skip)]
    stays: [(Vec3, u32); MAX_SEATS as usize],
}

impl Tally {
    /// Counts one tick: the state after it, and its events.
    pub fn note(&mut self, state: &State, world: &World, events: &[Event]) {
        if state.mode(world) == Mode::Lantern {
            self.captures.get_or_insert_default();
        }
        for event in events {
            match *event {
                Event::Launched { .. } => self.shots += 1,
                Event::Hit { by, knockout, .. } => {
                    self.hits += 1;
                    self.knockouts += u64::from(knockout);
                    if let Some(team) = state.team_of(by, world) {
                        self.team_knockouts.get_or_insert_default()[team] += u64::from(knockout);
                    }
                }
                Event::Lantern(LanternEvent::Captured(_, team)) if state.phase != Phase::WarmUp => {
                    self.captures.get_or_insert_default()[team] += 1;
                }
                _ => {}
            }
        }
        for (id, pose) in state.loose.awake() {
            let is_away = |body: &RigidBody| {
                body.home.is_some_and(|home| body.travel_m(home, pose) > MOVED_M)
            };
            if world.bodies.get(id).is_some_and(is_away) && self.moved.insert(id) {
                self.loose_props_moved += 1;
            }
        }
        let (mut is_stuck, mut is_below) = (false, false);
        for player in &state.players {
            let feet = player.avatar.body.feet;
            let (place, ticks) = &mut self.stays[usize::from(player.seat.0)];
            if !player.avatar.in_play || place.xz().distance(feet.xz()) > STRIDE_M {
                *place = feet;
                *ticks = 0;
            }
            *ticks += 1;
            is_stuck |= *ticks > world.ticks(STUCK_AFTER_S);
            is_stuck |=
                world.collision.covering(world.capsule(player.avatar.crouched), feet).is_some();
            is_below |= feet.y < world.terrain().height_m(feet.xz()) - GROUND_TOLERANCE_M;
        }
        self.stuck_ticks += u64::from(is_stuck);
        self.below_ground_ticks += u64::from(is_below);
    }
}
