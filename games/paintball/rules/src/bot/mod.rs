//! Bots. A mind sees only figures and props, and gives only controls, so it can also play over a network.

mod errand;
mod footwork;
mod navigation;
mod route;
mod senses;
mod target;
mod wander;

use errand::Errand;
use glam::{Vec2, Vec3, Vec3Swizzles};
use navigation::Navigation;
use nightjar_core::Rng;
use nightjar_physics::Bodies;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};
use target::Target;

use crate::{
    Aim, Controls, Figure, Keys, World,
    data::{Level, Skill},
    floors::Goal,
};

pub use senses::sight;

/// What one bot remembers and intends.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bot {
    rng: Rng,
    ticks: u32,
    target: Option<Target>,
    jitter: Jitter,
    navigation: Navigation,
    is_sneaking: bool,
    /// Where its errand led when it last planned a route for that.
    #[serde(default)]
    errand_goal: Option<Vec3>,
}

/// The chance choices that last for a moment.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Jitter {
    ticks_left: u32,
    /// 1 to circle one way, -1 the other.
    circling: f32,
    /// The error of its aim in yaw and pitch, as shares of the most.
    error: Vec2,
    fires: bool,
    hops: bool,
}

/// What it wants of this step.
struct Intent {
    look: Aim,
    way: Vec2,
    jumps: bool,
}

impl Bot {
    /// A mind whose choices follow from `seed`.
    pub fn new(seed: u64) -> Self {
        let (rng, jitter, navigation) =
            (Rng::seed_from_u64(seed), Jitter::default(), Navigation::default());
        Self {
            rng,
            ticks: 0,
            target: None,
            jitter,
            navigation,
            is_sneaking: false,
            errand_goal: None,
        }
    }

    /// Drops its target and its route, as after a respawn.
    pub fn forget(&mut self) {
        self.target = None;
        self.navigation = Navigation::default();
    }

    /// The controls of the next step for the player `me`. `figures` may include `me`, and
    /// `lantern` is where that is, in the mode that has one.
    pub fn think(
        &mut self,
        world: &World,
        loose: &Bodies,
        level: Level,
        me: &Figure,
        figures: &[Figure],
        lantern: Option<Vec3>,
    ) -> Controls {
        if me.out {
            self.forget();
            return Controls { aim: me.aim, ..Controls::default() };
        }
        let skill = world.tuning.bots.skill(level);
        self.ticks = self.ticks.wrapping_add(1);
        self.watch(world, loose, skill, me, figures);
        self.change_whim(world, skill);

        let sighted = self.target.and_then(|target| Some((target, target.mark?)));
        let errand = lantern.and_then(|lantern| Errand::of(world, me, figures, lantern));
        let intent = match (sighted, errand) {
            (Some((target, mark)), Some(errand)) if errand.is_urgent => {
                let look = self.aim_at(world, skill, me, &target, mark);
                Intent { look, ..self.run_errand(world, me, errand) }
            }
            (Some((target, mark)), _) => {
                self.errand_goal = None;
                self.fight(world, skill, me, &target, mark)
            }
            (None, Some(errand)) => self.run_errand(world, me, errand),
            (None, None) => self.prowl(world, skill, me, figures),
        };
        let most_rad = skill.turn_deg_per_s.to_radians() as f32 * world.move_params.tick_s;
        let (left_rad, up_rad) = me.aim.turn_to(intent.look);
        // In a fight it must keep up with its target; a stroll looks better eased.
        let turn =
            Vec2::new(left_rad, up_rad) * if sighted.is_some() { 1.0 } else { easing(world) };
        let allowed = turn.clamp_length_max(most_rad);
        let aim = me.aim.turned(allowed.x, allowed.y);

        let fires = sighted.is_some_and(|(target, mark)| {
            target.seen_ticks >= world.ticks(skill.reaction_s)
                && mark.distance(me.feet) < world.tuning.bots.fire_range_m as f32
                && turn.length() < 2.0 * most_rad
                && self.jitter.fires
        });
        let is_dark = world.map.time_of_day().daylight() < 0.5;
        let wants_torch = is_dark && (sighted.is_some() || !self.is_sneaking);
        let keys = self.navigation.keys(world, &mut self.rng, me, aim, intent.way)
            | Keys::JUMP.when(intent.jumps)
            | Keys::FIRE.when(fires)
            | Keys::TORCH.when(wants_torch != me.torch);
        Controls { keys, aim, viewed: None }
    }

    fn is_glancing(&self, world: &World) -> bool {
        self.ticks.is_multiple_of(world.ticks(world.tuning.bots.glance_s).max(1))
    }

    fn change_whim(&mut self, world: &World, skill: &Skill) {
        self.jitter.hops = false;
        if self.navigation.is_blocked(world) {
            self.jitter.circling = -self.jitter.circling;
        }
        if self.jitter.ticks_left > 0 {
            return self.jitter.ticks_left -= 1;
        }
        let rng = &mut self.rng;
        self.jitter = Jitter {
            ticks_left: world.ticks(world.tuning.bots.whim_s * rng.random_range(0.5..1.5)),
            circling: if rng.random() { 1.0 } else { -1.0 },
            error: Vec2::new(rng.random_range(-1.0..1.0), rng.random_range(-0.5..0.5)),
            fires: rng.random_bool(skill.trigger_percent / 100.0),
            hops: rng.random_bool(skill.hop_percent / 100.0),
        };
    }

    fn aim_at(
        &self,
        world: &World,
        skill: &Skill,
        me: &Figure,
        target: &Target,
        mark: Vec3,
    ) -> Aim {
        let (marker, eye) = (&world.tuning.marker, me.eye(world));
        let lead = target.velocity.with_y(0.0) * (skill.lead_percent / 100.0) as f32;
        let flight_to = |point: Vec3| point.distance(eye) / marker.speed_m_per_s as f32;
        let flight_s = flight_to(mark + lead * flight_to(mark));
        let drop_m = marker.gravity_m_per_s2 as f32 * flight_s * flight_s / 2.0;
        let error = self.jitter.error * skill.aim_error_deg.to_radians() as f32;
        Aim::along(mark + lead * flight_s + Vec3::Y * drop_m - eye)
            .turned(error.x, error.y - marker.loft_deg.to_radians() as f32)
    }

    fn fight(
        &mut self,
        world: &World,
        skill: &Skill,
        me: &Figure,
        target: &Target,
        mark: Vec3,
    ) -> Intent {
        let look = self.aim_at(world, skill, me, target, mark);
        let (toward, distance_m) = (target.feet - me.feet).xz().normalize_and_length();
        let excess = distance_m / world.tuning.bots.fight_range_m as f32 - 1.0;
        if excess > 1.0 {
            self.keep_route(world, me, |_| Goal::at_any_cost(target.feet));
            let (way, jumps) = self.navigation.steer(world, me);
            return Intent { look, way, jumps };
        }
        self.navigation.stop();
        let way =
            (toward.perp() * self.jitter.circling + toward * 2.0 * excess).normalize_or_zero();
        Intent { look, way, jumps: self.jitter.hops }
    }

    /// Goes to where its target was, or to a friend whom it hears firing, or else wanders.
    fn prowl(&mut self, world: &World, skill: &Skill, me: &Figure, figures: &[Figure]) -> Intent {
        let reach_m = world.tuning.bots.close_m as f32;
        let is_elsewhere = |feet: &Vec3| {
            feet.distance(me.feet) > reach_m / 2.0
                || (feet.y - me.feet.y).abs() > world.move_params.capsule.height_m()
        };
        let friend_in_need = || {
            let friends =
                figures.iter().filter(|it| it.seat != me.seat && me.is_with(it) && !it.out);
            friends.filter(|it| senses::hears(world, me, it)).map(|it| it.feet).find(is_elsewhere)
        };
        let trace =
            self.target.map(|target| target.feet).filter(is_elsewhere).or_else(friend_in_need);
        self.keep_route(world, me, |bot| {
            bot.is_sneaking = bot.rng.random_bool(skill.stealth_percent / 100.0);
            let known = trace.map(Goal::at_any_cost).or(bot.navigation.destination(world, me.feet));
            known.unwrap_or_else(|| wander::somewhere(world, &mut bot.rng))
        });
        let (way, jumps) = self.navigation.steer(world, me);
        let look =
            trace.or(self.navigation.ahead()).map_or(me.aim, |place| Aim::along(place - me.feet));
        Intent { look: Aim { pitch: look.pitch / 2, ..look }, way, jumps }
    }

    fn keep_route(&mut self, world: &World, me: &Figure, goal: impl FnOnce(&mut Self) -> Goal) {
        let is_stale = self.navigation.route_ticks > world.ticks(world.tuning.bots.patience_s);
        if self.is_glancing(world) && (is_stale || !self.navigation.has_route()) {
            let goal = goal(self);
            self.navigation.plan(world, me.feet, goal);
        }
    }
}

/// The share of the way to its goal that something which a bot eases covers in a tick.
fn easing(world: &World) -> f32 {
    1.0 - libm::expf(-world.move_params.tick_s / world.tuning.bots.settle_s as f32)
}
