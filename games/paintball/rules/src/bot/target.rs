//! Whom a bot is after, and what it remembers of them.

use glam::Vec3;
use nightjar_core::Seat;
use nightjar_physics::Bodies;
use serde::{Deserialize, Serialize};

use super::{Bot, easing, senses, sight};
use crate::{Figure, World, data::Skill};

/// Someone it has seen or heard.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Target {
    seat: Seat,
    /// Their feet when last noticed.
    pub(super) feet: Vec3,
    pub(super) velocity: Vec3,
    /// The point to shoot at, while they are in sight.
    pub(super) mark: Option<Vec3>,
    pub(super) seen_ticks: u32,
    lost_ticks: u32,
}

impl Bot {
    /// Follows its target, and at each glance looks for a better one.
    pub(super) fn watch(
        &mut self,
        world: &World,
        loose: &Bodies,
        skill: &Skill,
        me: &Figure,
        figures: &[Figure],
    ) {
        let others = || figures.iter().filter(|other| !me.is_with(other) && !other.out);
        self.target = self.target.and_then(|target| {
            let other = others().find(|other| other.seat == target.seat)?;
            target.tracked(world, other.feet, sight(world, loose, skill.view_deg, me, other))
        });
        if !self.is_glancing(world) {
            return;
        }
        // Only the lantern's carrier draws it away from someone whom it has in sight.
        let engaged = self.target.filter(|target| target.mark.is_some());
        let is_worth_a_look = |other: &&Figure| {
            engaged.is_none_or(|target| other.carries && other.seat != target.seat)
        };
        let noticed = others().filter(is_worth_a_look).filter_map(|other| {
            let mark = sight(world, loose, skill.view_deg, me, other);
            let is_heard = || engaged.is_none() && senses::hears(world, me, other);
            (mark.is_some() || is_heard()).then_some((other, mark))
        });
        let rank = |(other, mark): &(&Figure, Option<Vec3>)| {
            (mark.is_none(), !other.carries, other.feet.distance_squared(me.feet).to_bits())
        };
        if let Some((other, mark)) = noticed.min_by_key(rank) {
            if self.target.is_none() {
                self.navigation.stop();
            }
            let (seat, feet) = (other.seat, other.feet);
            self.target = Some(Target {
                seat,
                feet,
                velocity: Vec3::ZERO,
                mark,
                seen_ticks: 0,
                lost_ticks: 0,
            });
        }
    }
}

impl Target {
    /// What is known a tick later. `None` once they are forgotten.
    fn tracked(self, world: &World, feet: Vec3, mark: Option<Vec3>) -> Option<Self> {
        if mark.is_none() {
            let (seen_ticks, lost_ticks) = (self.seen_ticks.saturating_sub(1), self.lost_ticks + 1);
            let is_fresh = lost_ticks <= world.ticks(world.tuning.bots.memory_s);
            return is_fresh.then_some(Self { mark, seen_ticks, lost_ticks, ..self });
        }
        let moved = if self.mark.is_some() {
            (feet - self.feet) / world.move_params.tick_s
        } else {
            Vec3::ZERO
        };
        let velocity = self
            .velocity
            .lerp(moved.clamp_length_max(world.move_params.speed_m_per_s), easing(world));
        Some(Self {
            feet,
            velocity,
            mark,
            seen_ticks: self.seen_ticks.saturating_add(1),
            lost_ticks: 0,
            ..self
        })
    }
}
