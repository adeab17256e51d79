//! What a bot does for its team about the lantern.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Bot, Intent};
use crate::{Aim, Figure, World, floors::Goal};

/// A route is planned again once its goal has moved this far.
const DRIFT_M: f32 = 2.0;
/// A bot that has arrived circles its goal at this share of its reach.
const CIRCLE_SHARE: f32 = 0.6;

/// Where a bot's team needs it.
#[derive(Clone, Copy)]
pub(super) struct Errand {
    to: Vec3,
    /// Whether it keeps going under fire, and shoots on the way. If not, it stops to fight.
    pub(super) is_urgent: bool,
}

impl Errand {
    /// That of `me`. Everyone knows where the `lantern` is: a person's HUD points to it too.
    pub(super) fn of(
        world: &World,
        me: &Figure,
        figures: &[Figure],
        lantern: Vec3,
    ) -> Option<Self> {
        let home = world.nearest_base(me.team?, lantern);
        let distance_m = |figure: &Figure| figure.feet.distance(lantern);
        let mut friends = figures.iter().filter(|other| me.is_with(other) && !other.out);
        let is_nearest = friends.all(|friend| distance_m(friend) >= distance_m(me));
        let is_beside = distance_m(me) < world.tuning.bots.escort_m as f32;
        Some(match figures.iter().find(|figure| figure.carries) {
            // Carry it home.
            _ if me.carries => Self { to: home, is_urgent: true },
            // Escort: catch up, and then go on ahead.
            Some(carrier) if me.is_with(carrier) => {
                Self { to: if is_beside { home } else { lantern }, is_urgent: false }
            }
            // Chase.
            Some(_) => Self { to: lantern, is_urgent: !is_beside },
            // The nearest fetches it, and the others cover them.
            None => Self { to: lantern, is_urgent: is_nearest },
        })
    }
}

impl Bot {
    /// Heads for the errand's goal, looking the way that it goes.
    pub(super) fn run_errand(&mut self, world: &World, me: &Figure, errand: Errand) -> Intent {
        let (toward, distance_m) = (errand.to - me.feet).xz().normalize_and_length();
        let is_level = (errand.to.y - me.feet.y).abs() < world.move_params.capsule.height_m();
        let reach_m = world.tuning.lantern.reach_m.min(world.tuning.lantern.base_radius_m) as f32;
        let is_at_hand = is_level && distance_m < reach_m + DRIFT_M && {
            let lift = Vec3::Y * world.move_params.step_m;
            world.collision.is_clear(me.feet + lift, errand.to + lift)
        };
        if is_at_hand {
            // It circles a lantern that is not lit yet, just within reach, and watches all sides.
            self.navigation.stop();
            let round = toward.perp() * self.jitter.circling;
            let inward = 3.0 * (distance_m / reach_m - CIRCLE_SHARE);
            let way = (round + toward * inward).normalize_or(Vec2::X);
            return Intent { look: Aim::along(Vec3::new(way.x, 0.0, way.y)), way, jumps: false };
        }

        let has_drifted = self.errand_goal.is_none_or(|goal| goal.distance(errand.to) > DRIFT_M);
        if has_drifted && self.is_glancing(world) {
            self.navigation.stop();
        }
        self.keep_route(world, me, |bot| {
            bot.errand_goal = Some(errand.to);
            Goal::at_any_cost(errand.to)
        });
        let (way, jumps) = self.navigation.steer(world, me);
        let look = Aim::along(self.navigation.ahead().unwrap_or(errand.to) - me.feet);
        Intent { look: Aim { pitch: look.pitch / 2, ..look }, way, jumps }
    }
}
