//! Bots. A mind sees only figures and gives only controls, so it can also play over a network.

mod floors;
mod legs;
mod search;
mod senses;

use glam::{Vec2, Vec3, Vec3Swizzles};
use nightjar_core::{Rng, Seat};
use rand::{RngExt, SeedableRng};
use serde::Serialize;

use crate::{
    Aim, Controls, Figure, Keys, World,
    data::{Level, Skill},
};
pub(crate) use floors::Floors;
use legs::Legs;
pub(crate) use search::are_connected;
pub use senses::sight;

/// What one bot remembers and intends.
#[derive(Clone, Debug, Serialize)]
pub struct Mind {
    rng: Rng,
    ticks: u32,
    quarry: Option<Quarry>,
    whim: Whim,
    legs: Legs,
    is_sneaking: bool,
}

/// Someone it has seen or heard.
#[derive(Clone, Copy, Debug, Serialize)]
struct Quarry {
    seat: Seat,
    /// Their feet when last noticed.
    feet: Vec3,
    velocity: Vec3,
    /// The point to shoot at, while they are in sight.
    mark: Option<Vec3>,
    seen_ticks: u32,
    lost_ticks: u32,
}

/// The chance choices that last for a moment.
#[derive(Clone, Copy, Debug, Default, Serialize)]
struct Whim {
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

impl Mind {
    /// A mind whose choices follow from `seed`.
    pub fn new(seed: u64) -> Self {
        let (rng, whim, legs) = (Rng::seed_from_u64(seed), Whim::default(), Legs::default());
        Self { rng, ticks: 0, quarry: None, whim, legs, is_sneaking: false }
    }

    /// Drops its quarry and its route, as after a respawn.
    pub fn forget(&mut self) {
        (self.quarry, self.legs) = (None, Legs::default());
    }

    /// The controls of the next step for the player `me`. `figures` may include `me`.
    pub fn think(
        &mut self,
        world: &World,
        level: Level,
        me: &Figure,
        figures: &[Figure],
    ) -> Controls {
        if me.out {
            self.forget();
            return Controls { aim: me.aim, ..Controls::default() };
        }
        let skill = world.tuning.bots.skill(level);
        self.ticks = self.ticks.wrapping_add(1);
        self.watch(world, skill, me, figures);
        self.change_whim(world, skill);

        let sighted = self.quarry.and_then(|quarry| Some((quarry, quarry.mark?)));
        let intent = match sighted {
            Some((quarry, mark)) => self.fight(world, skill, me, &quarry, mark),
            None => self.prowl(world, skill, me),
        };
        let most_rad = skill.turn_deg_per_s.to_radians() as f32 * world.gait.tick_s;
        let (left_rad, up_rad) = me.aim.turn_to(intent.look);
        // In a fight it must keep up with its target; a stroll looks better eased.
        let turn =
            Vec2::new(left_rad, up_rad) * if sighted.is_some() { 1.0 } else { easing(world) };
        let allowed = turn.clamp_length_max(most_rad);
        let aim = me.aim.turned(allowed.x, allowed.y);

        let fires = sighted.is_some_and(|(quarry, mark)| {
            quarry.seen_ticks >= world.ticks(skill.reaction_s)
                && mark.distance(me.feet) < world.tuning.bots.fire_range_m as f32
                && turn.length() < 2.0 * most_rad
                && self.whim.fires
        });
        let wants_torch = sighted.is_some() || !self.is_sneaking;
        let keys = self.legs.keys(world, &mut self.rng, me, aim, intent.way)
            | Keys::JUMP.when(intent.jumps)
            | Keys::FIRE.when(fires)
            | Keys::TORCH.when(wants_torch != me.torch);
        Controls { keys, aim, viewed: None }
    }

    fn is_glancing(&self, world: &World) -> bool {
        self.ticks.is_multiple_of(world.ticks(world.tuning.bots.glance_s).max(1))
    }

    fn watch(&mut self, world: &World, skill: &Skill, me: &Figure, figures: &[Figure]) {
        let others = || figures.iter().filter(|other| other.seat != me.seat && !other.out);
        self.quarry = self.quarry.and_then(|quarry| {
            let other = others().find(|other| other.seat == quarry.seat)?;
            quarry.followed(world, other.feet, sight(world, skill.view_deg, me, other))
        });
        if !self.is_glancing(world) || self.quarry.is_some_and(|quarry| quarry.mark.is_some()) {
            return;
        }
        let noticed = others().filter_map(|other| {
            let mark = sight(world, skill.view_deg, me, other);
            (mark.is_some() || senses::hears(world, me, other)).then_some((other, mark))
        });
        let rank = |(other, mark): &(&Figure, Option<Vec3>)| {
            (mark.is_none(), other.feet.distance_squared(me.feet).to_bits())
        };
        if let Some((other, mark)) = noticed.min_by_key(rank) {
            if self.quarry.is_none() {
                self.legs.stop();
            }
            let (seat, feet) = (other.seat, other.feet);
            self.quarry = Some(Quarry {
                seat,
                feet,
                velocity: Vec3::ZERO,
                mark,
                seen_ticks: 0,
                lost_ticks: 0,
            });
        }
    }

    fn change_whim(&mut self, world: &World, skill: &Skill) {
        self.whim.hops = false;
        if self.legs.is_blocked(world) {
            self.whim.circling = -self.whim.circling;
        }
        if self.whim.ticks_left > 0 {
            return self.whim.ticks_left -= 1;
        }
        let rng = &mut self.rng;
        self.whim = Whim {
            ticks_left: world.ticks(world.tuning.bots.whim_s * rng.random_range(0.5..1.5)),
            circling: if rng.random() { 1.0 } else { -1.0 },
            error: Vec2::new(rng.random_range(-1.0..1.0), rng.random_range(-0.5..0.5)),
            fires: rng.random_bool(skill.trigger_percent / 100.0),
            hops: rng.random_bool(skill.hop_percent / 100.0),
        };
    }

    fn fight(
        &mut self,
        world: &World,
        skill: &Skill,
        me: &Figure,
        quarry: &Quarry,
        mark: Vec3,
    ) -> Intent {
        let (marker, eye) = (&world.tuning.marker, world.eye(me.feet));
        let lead = quarry.velocity.with_y(0.0) * (skill.lead_percent / 100.0) as f32;
        let flight_to = |point: Vec3| point.distance(eye) / marker.speed_m_per_s as f32;
        let flight_s = flight_to(mark + lead * flight_to(mark));
        let drop_m = marker.gravity_m_per_s2 as f32 * flight_s * flight_s / 2.0;
        let error = self.whim.error * skill.aim_error_deg.to_radians() as f32;
        let look = Aim::along(mark + lead * flight_s + Vec3::Y * drop_m - eye)
            .turned(error.x, error.y - marker.loft_deg.to_radians() as f32);

        let (toward, distance_m) = (quarry.feet - me.feet).xz().normalize_and_length();
        let excess = distance_m / world.tuning.bots.fight_range_m as f32 - 1.0;
        if excess > 1.0 {
            self.keep_route(world, me, |_| quarry.feet.xz());
            let (way, jumps) = self.legs.follow(world, me.feet);
            return Intent { look, way, jumps };
        }
        self.legs.stop();
        let way = (toward.perp() * self.whim.circling + toward * 2.0 * excess).normalize_or_zero();
        Intent { look, way, jumps: self.whim.hops }
    }

    /// Goes to where its quarry was, or else wanders.
    fn prowl(&mut self, world: &World, skill: &Skill, me: &Figure) -> Intent {
        let reach_m = world.tuning.bots.close_m as f32;
        let trace = self
            .quarry
            .map(|quarry| quarry.feet)
            .filter(|feet| feet.distance(me.feet) > reach_m / 2.0);
        self.keep_route(world, me, |mind| {
            mind.is_sneaking = mind.rng.random_bool(skill.stealth_percent / 100.0);
            // The difference of two throws favours the middle, where bots are likeliest to meet.
            let mut along_m = || {
                (mind.rng.random::<f32>() - mind.rng.random::<f32>()) * world.map.size_m as f32
                    / 2.0
            };
            trace.map_or_else(|| Vec2::new(along_m(), along_m()), Vec3Swizzles::xz)
        });
        let (way, jumps) = self.legs.follow(world, me.feet);
        let look = trace.or(self.legs.ahead()).map_or(me.aim, |place| Aim::along(place - me.feet));
        Intent { look: Aim { pitch: look.pitch / 2, ..look }, way, jumps }
    }

    fn keep_route(&mut self, world: &World, me: &Figure, goal: impl FnOnce(&mut Self) -> Vec2) {
        let is_stale = self.legs.route_ticks > world.ticks(world.tuning.bots.patience_s);
        if self.is_glancing(world) && (is_stale || !self.legs.has_route()) {
            let goal = goal(self);
            self.legs.plan(world, me.feet, goal);
        }
    }
}

impl Quarry {
    /// What is known a tick later. `None` once they are forgotten.
    fn followed(self, world: &World, feet: Vec3, mark: Option<Vec3>) -> Option<Self> {
        if mark.is_none() {
            let (seen_ticks, lost_ticks) = (self.seen_ticks.saturating_sub(1), self.lost_ticks + 1);
            let is_fresh = lost_ticks <= world.ticks(world.tuning.bots.memory_s);
            return is_fresh.then_some(Self { mark, seen_ticks, lost_ticks, ..self });
        }
        let moved =
            if self.mark.is_some() { (feet - self.feet) / world.gait.tick_s } else { Vec3::ZERO };
        let velocity =
            self.velocity.lerp(moved.clamp_length_max(world.gait.speed_m_per_s), easing(world));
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

/// The share of the way to its goal that something which a bot eases covers in a tick.
fn easing(world: &World) -> f32 {
    1.0 - libm::expf(-world.gait.tick_s / world.tuning.bots.settle_s as f32)
}
