//! The players as they are in this frame, with what only animation and sound need to remember.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec3Swizzles};
use nightjar_core::{Color, Seat};
use nightjar_paintball_rules::{Aim, Event, Figure, World, data::PlayerModel};

use nightjar_scene::Animator;

use crate::Frame;

/// Slower than this share of full speed is standing.
const LEAST_PACE: f32 = 0.25;

/// The way from one footfall to the next.
const PACE_M: f32 = 1.75;
/// How quickly legs take up a new speed, and a marker a new aim.
const SETTLING_PER_S: f32 = 12.0;
/// The time that it takes to be drawn down into a crouch, or up from one.
const CROUCH_S: f32 = 0.12;
/// A shorter time in the air is a bump, not a jump.
const SHORTEST_FALL_S: f32 = 0.25;

/// One player.
pub(crate) struct Actor {
    pub(crate) figure: Figure,
    pub(crate) color: Color,
    /// Whether they are on the viewer's team.
    pub(crate) is_friend: bool,
    /// How far down into a crouch they are drawn, from 0 to 1.
    pub(crate) crouch: f32,
    /// Their velocity over the ground, as a share of full speed.
    pub(crate) pace: Vec2,
    /// The phase of their walk. A foot falls at each half turn.
    pub(crate) stride_rad: f32,
    /// Their aim a moment ago, which the marker in their hands lags toward.
    pub(crate) trailing_aim: Aim,
    pub(crate) since: Since,
    /// What they did in this frame that makes a sound.
    pub(crate) noise: Option<Noise>,
    /// The clips that they are playing, if they are a model.
    pub(crate) animator: Animator,
    air_s: f32,
}

/// Seconds since each thing last happened to a player.
pub(crate) struct Since {
    pub(crate) shot_s: f32,
    pub(crate) hurt_s: f32,
    pub(crate) landing_s: f32,
    pub(crate) knockout_s: f32,
    launch_s: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Noise {
    Step,
    Landing,
    Torch,
    /// The jump pad with this tag threw them.
    Launch(u32),
}

#[derive(Default)]
pub(crate) struct Actors(Vec<Actor>);

impl Actors {
    /// Moves everyone on to this frame. `own_aim` is newer than any tick.
    pub(crate) fn update(&mut self, frame: &Frame<'_>, own_aim: Option<Aim>, events: &[Event]) {
        let mut before = std::mem::take(&mut self.0);
        let own_team = frame.state.team_of(frame.seat, frame.world);
        for player in frame.state.players.iter().filter(|player| !player.is_hidden) {
            let now = frame.state.figure(player, frame.world);
            let earlier = frame.previous.player(player.seat).filter(|it| !it.is_hidden);
            let earlier = earlier.map_or(now, |player| frame.previous.figure(player, frame.world));
            let mut figure = now.blended_from(&earlier, frame.blend);
            figure.aim = own_aim.filter(|_| player.seat == frame.seat).unwrap_or(figure.aim);
            let known = before.iter().position(|actor| actor.figure.seat == player.seat);
            let mut actor =
                known.map_or_else(|| Actor::new(figure), |index| before.swap_remove(index));
            actor.color = frame.state.color_of(player.seat, frame.world);
            actor.is_friend = own_team.is_some() && figure.team == own_team;
            actor.update(figure, frame);
            if let Some(looks) = &frame.world.looks.player {
                animate(&mut actor, looks, frame.dt_s);
            }
            self.0.push(actor);
        }
        for event in events {
            match *event {
                Event::Launched { ball, .. } => self.note(ball.owner, |since| since.shot_s = 0.0),
                Event::Hit { victim, .. } => self.note(victim, |since| since.hurt_s = 0.0),
                _ => {}
            }
        }
    }

    pub(crate) fn actors(&self) -> &[Actor] {
        &self.0
    }

    pub(crate) fn get(&self, seat: Seat) -> Option<&Actor> {
        self.0.iter().find(|actor| actor.figure.seat == seat)
    }

    fn note(&mut self, seat: Seat, change: impl FnOnce(&mut Since)) {
        if let Some(actor) = self.0.iter_mut().find(|actor| actor.figure.seat == seat) {
            change(&mut actor.since);
        }
    }
}

impl Actor {
    fn new(figure: Figure) -> Self {
        let never = f32::INFINITY;
        Self {
            figure,
            color: Color::WHITE,
            is_friend: false,
            crouch: figure.crouched.into(),
            pace: Vec2::ZERO,
            stride_rad: 0.0,
            trailing_aim: figure.aim,
            since: Since {
                shot_s: never,
                hurt_s: never,
                landing_s: never,
                knockout_s: never,
                launch_s: never,
            },
            noise: None,
            animator: Animator::default(),
            air_s: 0.0,
        }
    }

    fn update(&mut self, figure: Figure, frame: &Frame<'_>) {
        let before = std::mem::replace(&mut self.figure, figure);
        let (dt_s, since) = (frame.dt_s, &mut self.since);
        for time_s in [
            &mut since.shot_s,
            &mut since.hurt_s,
            &mut since.landing_s,
            &mut since.knockout_s,
            &mut since.launch_s,
        ] {
            *time_s += dt_s;
        }
        if figure.out && !before.out {
            since.knockout_s = 0.0;
        }
        self.noise = None;
        if figure.life != before.life || dt_s == 0.0 {
            self.trailing_aim = figure.aim;
            self.crouch = figure.crouched.into();
            return;
        }
        let way = if figure.crouched { 1.0 } else { -1.0 };
        self.crouch = (self.crouch + way * dt_s / CROUCH_S).clamp(0.0, 1.0);

        let moved_m = (figure.feet - before.feet).xz();
        let settled = 1.0 - (-SETTLING_PER_S * dt_s).exp();
        let pace = (moved_m / (dt_s * frame.world.move_params.speed_m_per_s)).clamp_length_max(1.0);
        self.pace = self.pace.lerp(pace, settled);
        self.trailing_aim = self.trailing_aim.blend(figure.aim, settled);

        let paces = self.stride_rad / PI;
        let walked = if figure.grounded { moved_m.length() / PACE_M } else { 0.0 };
        self.stride_rad = (paces + walked) % 2.0 * PI;
        let air_s = if figure.grounded { 0.0 } else { self.air_s + dt_s };
        // It is told from the figure, and not by an event, so that online one's own is heard at once.
        let is_thrown = !figure.grounded
            && figure.feet.y > before.feet.y
            && self.since.launch_s > SHORTEST_FALL_S;
        let pad = is_thrown.then(|| frame.world.pad_under(before.feet)).flatten();
        let has_landed =
            std::mem::replace(&mut self.air_s, air_s) > SHORTEST_FALL_S && figure.grounded;
        if let Some(pad) = pad {
            self.noise = Some(Noise::Launch(pad));
            self.since.launch_s = 0.0;
        } else if has_landed {
            self.noise = Some(Noise::Landing);
            self.since.landing_s = 0.0;
        } else if figure.torch != before.torch {
            self.noise = Some(Noise::Torch);
        } else if paces.fract() + walked >= 1.0 {
            self.noise = Some(Noise::Step);
        }
    }

    /// Where their eye is drawn. That of the rules drops and rises in one tick.
    pub(crate) fn eye(&self, world: &World) -> Vec3 {
        let feet = self.figure.feet;
        world.eye(feet, false).lerp(world.eye(feet, true), self.crouch)
    }

    /// How tall they are drawn.
    pub(crate) fn height_m(&self, world: &World) -> f32 {
        let [standing_m, crouched_m] = [false, true].map(|it| world.capsule(it).height_m());
        standing_m + (crouched_m - standing_m) * self.crouch
    }

    /// How far into the air their legs should be tucked, from 0 to 1.
    pub(crate) fn tuck(&self) -> f32 {
        (self.air_s / SHORTEST_FALL_S).min(1.0)
    }
}

/// 1 at the moment that something happens, falling to 0 over `length_s`.
pub(crate) fn fading(since_s: f32, length_s: f32) -> f32 {
    (1.0 - since_s / length_s).clamp(0.0, 1.0)
}

/// Moves the clips of `actor` on by `dt_s`.
fn animate(actor: &mut Actor, looks: &PlayerModel, dt_s: f32) {
    let figure = &actor.figure;
    let once = if figure.out {
        &looks.out
    } else if actor.tuck() > 0.3 {
        &looks.jump
    } else {
        &None
    };
    let wanted = [
        (figure.crouched, &looks.crouch),
        (actor.pace.length() > LEAST_PACE, &looks.run),
        (figure.firing, &looks.shoot),
        (true, &looks.idle),
    ];
    match (once, wanted.into_iter().find_map(|(is_due, clip)| clip.as_ref().filter(|_| is_due))) {
        (Some(clip), _) => actor.animator.play_once(clip, dt_s),
        (None, Some(clip)) => actor.animator.play(clip, dt_s),
        (None, None) => actor.animator = Default::default(),
    }
}
