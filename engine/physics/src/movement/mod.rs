//! The one movement function, which a server and a predicting client both call.
//!
//! A step moves across, then up or down. Rapier's controller handles the colliders. The ground comes
//! from the terrain's sampler, because the controller takes a hundred times as long on a heightfield.

mod riding;

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use serde::{Deserialize, Serialize};

use crate::{
    Capsule, CollisionWorld, Kinematic,
    nearby::{Nearby, Obstacle, SKIN_M},
};

/// A falling character that gets less than this share of its fall is wedged, and may jump out.
const WEDGED: f32 = 0.01;

/// The angle that a 16-bit yaw stands for. It turns left, and 65,536 is a full turn.
pub fn yaw_rad(yaw: u16) -> f32 {
    f32::from(yaw) * (TAU / 65_536.0)
}

/// How a character moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveParams {
    /// Its shape.
    pub capsule: Capsule,
    /// The length of a step.
    pub tick_s: f32,
    /// How fast it walks.
    pub speed_m_per_s: f32,
    /// How fast a jump leaves the ground.
    pub jump_m_per_s: f32,
    /// How fast it falls.
    pub gravity_m_per_s2: f32,
    /// For how many steps a jump counts after leaving the ground, or before landing.
    pub grace_ticks: u8,
    /// The steepest slope that it can climb.
    pub max_slope_rad: f32,
    /// The highest ledge that it walks up without a jump.
    pub step_m: f32,
}

impl Default for MoveParams {
    /// A person, at 60 ticks a second.
    fn default() -> Self {
        Self {
            capsule: Capsule { half_height_m: 0.5, radius_m: 0.35 },
            tick_s: 1.0 / 60.0,
            speed_m_per_s: 5.0,
            jump_m_per_s: 6.0,
            gravity_m_per_s2: 18.0,
            grace_ticks: 6,
            max_slope_rad: TAU / 8.0,
            step_m: 0.35,
        }
    }
}

impl MoveParams {
    /// The least upward part that the normal of a walkable surface has.
    pub fn min_normal_y(&self) -> f32 {
        libm::cosf(self.max_slope_rad)
    }

    /// How high a jump goes.
    pub fn jump_height_m(&self) -> f32 {
        self.jump_m_per_s * self.jump_m_per_s / (2.0 * self.gravity_m_per_s2)
    }

    pub(crate) fn controller(&self, can_step: bool) -> KinematicCharacterController {
        let autostep = CharacterAutostep {
            max_height: CharacterLength::Absolute(self.step_m),
            min_width: CharacterLength::Absolute(self.capsule.radius_m / 2.0),
            include_dynamic_bodies: true,
        };
        KinematicCharacterController {
            offset: CharacterLength::Absolute(SKIN_M),
            autostep: can_step.then_some(autostep),
            max_slope_climb_angle: self.max_slope_rad,
            min_slope_slide_angle: self.max_slope_rad,
            snap_to_ground: None,
            ..KinematicCharacterController::default()
        }
    }
}

/// What a character tries to do in one step. It is all integers, so it survives any link exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct MoveInput {
    /// Forward if positive, back if negative.
    pub forward: i8,
    /// Right if positive, left if negative.
    pub right: i8,
    /// Which way is forward: see [`yaw_rad`].
    pub yaw: u16,
    /// Whether to jump.
    pub jump: bool,
}

impl MoveInput {
    /// Walks along an x and z, or stands still if that is zero.
    pub fn toward(way: Vec2) -> Self {
        let turns = libm::atan2f(-way.x, -way.y) / TAU;
        Self {
            forward: (way != Vec2::ZERO).into(),
            yaw: (turns * 65_536.0) as i32 as u16,
            ..Self::default()
        }
    }

    /// The way that it walks: of length 1, or zero.
    pub fn direction(self) -> Vec3 {
        let (sin, cos) = libm::sincosf(yaw_rad(self.yaw));
        let (forward, right) = (f32::from(self.forward.signum()), f32::from(self.right.signum()));
        Vec3::new(right * cos - forward * sin, 0.0, -right * sin - forward * cos)
            .normalize_or_zero()
    }
}

/// The whole state of a character's movement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// The capsule's lowest point.
    pub feet: Vec3,
    /// Its vertical speed, upward.
    pub rise_m_per_s: f32,
    /// Whether it stands on something that it can jump from.
    pub grounded: bool,
    /// Steps for which it can still jump, having left the ground.
    pub ledge_ticks: u8,
    /// Steps for which a jump that came too early is still wanted.
    pub wish_ticks: u8,
}

impl Body {
    /// A body at rest. Its first step frees it, if that place is covered.
    pub fn at(feet: Vec3) -> Self {
        Self { feet, ..Self::default() }
    }

    /// Runs one step.
    pub fn step(&mut self, input: MoveInput, params: &MoveParams, collision: &CollisionWorld) {
        self.step_among(input, params, collision, &[]);
    }

    /// Runs one step among solids that the game moves. It rides on them, and they push it.
    pub fn step_among(
        &mut self,
        input: MoveInput,
        params: &MoveParams,
        collision: &CollisionWorld,
        kinematics: &[Kinematic],
    ) {
        if !kinematics.is_empty() {
            self.ride(params, collision, kinematics);
        }
        self.feet = collision.freed(params.capsule, self.feet);
        self.jump(input.jump, params);

        let pull_m_per_s = params.gravity_m_per_s2 * params.tick_s;
        let rise_m = (self.rise_m_per_s - pull_m_per_s / 2.0) * params.tick_s;
        self.rise_m_per_s -= pull_m_per_s;

        let pace_m = params.speed_m_per_s * params.tick_s;
        // Walking downhill, a character keeps to the ground rather than skipping off it.
        let cling_m = params.step_m.max(pace_m * libm::tanf(params.max_slope_rad)) + SKIN_M;
        let reach = Vec3::new(2.0 * pace_m, cling_m + rise_m.abs(), 2.0 * pace_m);
        let mut nearby = collision.nearby(params.capsule, self.feet, reach);
        let is_near = |it: &&Kinematic| {
            it.collider.bounds().meets(&params.capsule.bounds(self.feet).grown(reach))
        };
        nearby
            .colliders
            .extend(kinematics.iter().filter(is_near).map(|it| Obstacle::of(&it.collider)));
        let mover =
            Mover { params, collision, nearby, min_normal_y: params.min_normal_y(), pace_m };

        let start = self.feet;
        self.feet = mover.walk(self, input.direction() * pace_m);
        if rise_m > 0.0 {
            self.ascend(&mover, rise_m);
        } else {
            self.descend(&mover, -rise_m, if self.grounded { cling_m } else { 0.0 });
        }
        // Very rarely, rapier's iterative casts miss a shape that they graze. The
        // next step would take the overlap for a new object, and lift the character on top of it.
        if mover.nearby.deepest(self.feet).is_some_and(|overlap| overlap.is_deep()) {
            self.feet = start;
        }
    }

    /// Throws it upward, as a jump or a spring does.
    pub fn launch(&mut self, rise_m_per_s: f32) {
        *self = Self { rise_m_per_s, ..Self::at(self.feet) };
    }

    fn jump(&mut self, pressed: bool, params: &MoveParams) {
        // Each timer includes the present step.
        let window = params.grace_ticks.saturating_add(1);
        let renewed = |now, ticks: u8| if now { window } else { ticks.saturating_sub(1) };
        self.ledge_ticks = renewed(self.grounded, self.ledge_ticks);
        self.wish_ticks = renewed(pressed, self.wish_ticks);
        if self.ledge_ticks > 0 && self.wish_ticks > 0 {
            self.launch(params.jump_m_per_s);
        }
    }

    fn ascend(&mut self, mover: &Mover, rise_m: f32) {
        let ceiling = mover.nearby.sweep(self.feet, rise_m);
        self.feet.y += ceiling.as_ref().map_or(rise_m, |stop| stop.distance_m);
        if ceiling.is_some() {
            self.rise_m_per_s = 0.0;
        }
    }

    fn descend(&mut self, mover: &Mover, fall_m: f32, cling_m: f32) {
        let reach_m = fall_m.max(cling_m);
        let ground = mover.collision.terrain().ground(self.feet.xz());
        let clearance_m = self.feet.y - ground.height_m;
        let collider =
            mover.nearby.sweep(self.feet, -reach_m.min(clearance_m).max(f32::MIN_POSITIVE));
        let (gap_m, normal) = collider
            .as_ref()
            .map_or((clearance_m, ground.normal), |stop| (stop.distance_m, stop.normal));
        let before_m = self.feet.y;
        self.grounded = gap_m <= reach_m && normal.y >= mover.min_normal_y;
        if self.grounded {
            self.feet.y -= gap_m;
        } else if gap_m > fall_m {
            self.feet.y -= fall_m;
        } else {
            self.feet = mover.slip(self.feet, fall_m, collider.is_none().then_some(ground.normal));
            self.grounded = before_m - self.feet.y < WEDGED * fall_m.min(mover.pace_m);
        }
        if self.grounded {
            self.rise_m_per_s = 0.0;
        }
    }
}

/// What the parts of one step share.
struct Mover<'a> {
    params: &'a MoveParams,
    collision: &'a CollisionWorld,
    nearby: Nearby<'a>,
    min_normal_y: f32,
    pace_m: f32,
}

impl Mover<'_> {
    /// Where a level move ends. Against ground too steep to climb, it turns along the slope.
    fn walk(&self, body: &Body, mut travel: Vec3) -> Vec3 {
        let controller = self.params.controller(body.grounded);
        for _ in 0..2 {
            let to = self.nearby.slide(&controller, body.feet, travel);
            match self.onto_ground(to) {
                Ok(to) => return to,
                Err(downhill) => travel -= downhill * (travel.dot(downhill).min(0.0) - SKIN_M),
            }
        }
        body.feet
    }

    /// Lifts a place to the ground. If that cannot be climbed, gives the way down from it.
    fn onto_ground(&self, to: Vec3) -> Result<Vec3, Vec3> {
        let to = self.collision.fenced(self.params.capsule, to);
        let ground = self.collision.terrain().ground(to.xz());
        let lift_m = ground.height_m - to.y;
        // On a fine grid one pace can cross a whole cliff and land on the level top.
        let most_m = self.params.step_m.max(self.pace_m * libm::tanf(self.params.max_slope_rad));
        if lift_m <= 0.0 {
            Ok(to)
        } else if ground.normal.y < self.min_normal_y
            || lift_m > most_m + SKIN_M
            || self.nearby.sweep(to, lift_m).is_some()
        {
            Err(ground.normal.with_y(0.0).normalize_or_zero())
        } else {
            Ok(to.with_y(ground.height_m))
        }
    }

    /// Where a fall onto something steep ends. `slope` is the ground's normal, if it was the ground.
    fn slip(&self, feet: Vec3, fall_m: f32, slope: Option<Vec3>) -> Vec3 {
        let aside = slope.map_or(Vec2::ZERO, |normal| {
            (normal.xz() * normal.y / normal.xz().length_squared() * fall_m)
                .clamp_length_max(self.pace_m)
        });
        let travel = Vec3::new(aside.x, -fall_m, aside.y);
        let to = self.nearby.slide(&self.params.controller(false), feet, travel);
        let to = self.collision.fenced(self.params.capsule, to);
        let to = to.with_y(to.y.max(self.collision.terrain().height_m(to.xz())));
        if to.y > feet.y || self.nearby.deepest(to).is_some() { feet } else { to }
    }
}
