//! Events as particles and sound.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DVec2, Vec2};
use nightjar_audio::{Audio, Sound};
use nightjar_render::{Emitter, Origin, Particles};

use super::{
    Frame, TITLE_MUSIC,
    actors::{Pose, STEP_PX},
    notices, sound,
};
use crate::rules::{Crash, Event, Outcome, Phase};

/// The count-up clicks once in this many ticks.
const CLICK_TICKS: u32 = 3;
/// How far to one side the world's edge sounds.
const WIDEST_PAN: f64 = 0.6;

/// How long what a can gave is shown.
const REFUELLED_S: f32 = 1.2;
/// A walking body and a moving rock are heard from this near.
const EARSHOT_PX: f64 = 600.0;

/// A can that has just been picked up.
pub(super) struct Refuelled {
    pub(super) at: DVec2,
    pub(super) fuel: u32,
    pub(super) age_s: f32,
}

#[derive(Default)]
pub(super) struct Effects {
    pub(super) particles: Particles,
    pub(super) refuelled: Vec<Refuelled>,
    /// How far the nearest body has walked since its last step was heard.
    walked_px: f64,
    /// The points that the count-up had reached at its last click, and that click's tick.
    counted: (u32, u32),
}

impl Effects {
    pub(super) fn react(&mut self, frame: &Frame<'_>, events: &[Event], audio: &mut Audio) {
        let (state, look) = (frame.state, &frame.world.look);
        self.particles.update(frame.dt_s);
        self.refuelled.iter_mut().for_each(|shown| shown.age_s += frame.dt_s);
        self.refuelled.retain(|shown| shown.age_s < REFUELLED_S);
        for event in events {
            let at = match *event {
                Event::Revealed(decoy) => decoy,
                Event::Refuelled(at, fuel) => {
                    self.refuelled.push(Refuelled { at, fuel, age_s: 0.0 });
                    at
                }
                _ => state.head.position,
            };
            let (name, bursts): (_, &[&Emitter]) = match event {
                Event::Ready(_) => ("ready", &[]),
                Event::Revealed(_) => ("reveal", &[&look.reveal]),
                Event::Refuelled(..) => ("refuel", &[&look.rays]),
                Event::OutOfFuel => ("empty", &[]),
                Event::Landed(Outcome::Docked(_)) => ("dock", &[&look.rays]),
                Event::Landed(Outcome::Crashed(Crash::Ceiling | Crash::Rock)) => {
                    ("bonk", &[&look.screws, &look.sparks])
                }
                Event::Landed(Outcome::Crashed(_)) => ("crash", &[&look.screws, &look.sparks]),
                Event::Won => ("win", &[&look.rays]),
                Event::Lost => ("lose", &[]),
            };
            audio.play_with(&sound(name), heard_from(frame, at));
            for emitter in bursts {
                copies(frame, at).for_each(|at| self.particles.burst(emitter, at));
            }
        }
        self.streams(frame);
        self.count_up(frame, audio);
        self.surroundings(frame, audio);
        let firing = state.head.firing;
        audio.hold(&sound("thrust"), firing.up);
        audio.hold(&sound("turn"), firing.left || firing.right);
        let is_over = matches!(state.phase, Phase::Won | Phase::Lost);
        // The fanfare or the trombone has the floor for as long as a docking would.
        let is_solo = is_over && state.phase_ticks < frame.world.tuning.pauses.docked_ticks / 2;
        let music = if is_over { TITLE_MUSIC } else { &sound("music_flight") };
        audio.music((!is_solo).then_some(music));
    }

    /// The wind that the head is in, and the rocks and bodies that move near it.
    fn surroundings(&mut self, frame: &Frame<'_>, audio: &mut Audio) {
        let (state, tuning) = (frame.state, &frame.world.tuning);
        let (terrain, head) = (state.terrain(frame.world), state.head.position);
        let is_flying = state.phase == Phase::Flying;
        let distance = |to: DVec2| tuning.arena.between(head, to).length();
        let mut winds = terrain.stage.winds.iter().filter(|wind| wind.covers(head, &tuning.arena));
        audio
            .hold(&sound("wind"), is_flying && winds.any(|wind| wind.strength(terrain.tick) > 0.3));
        let mut moving = terrain.stage.rocks.iter().filter(|rock| rock.travel.is_some());
        let is_near = moving.any(|rock| distance(rock.position(terrain.tick)) < EARSHOT_PX);
        audio.hold(&sound("hover"), is_flying && is_near);

        let walkers = state.bodies(frame.world).into_iter().filter(|body| is_flying && body.walks);
        let nearest = walkers.min_by(|a, b| distance(a.position).total_cmp(&distance(b.position)));
        let Some(body) = nearest.filter(|body| distance(body.position) < EARSHOT_PX) else {
            return;
        };
        self.walked_px +=
            body.velocity.x.abs() * f64::from(frame.dt_s) * f64::from(tuning.tick_rate_hz);
        if self.walked_px >= STEP_PX {
            self.walked_px %= STEP_PX;
            let volume = 1.0 - distance(body.position) / EARSHOT_PX;
            audio.play_with(&sound("step"), heard_from(frame, body.position).volume(volume as f32));
        }
    }

    fn streams(&mut self, frame: &Frame<'_>) {
        let (state, look, tuning) = (frame.state, &frame.world.look, &frame.world.tuning);
        let head = Pose::of_head(frame.previous, state, frame.world, frame.blend.into());
        let velocity = (state.head.velocity * f64::from(tuning.tick_rate_hz)).as_vec2();
        let mut stream = |emitter, bearing: f64, pointing: f64, velocity: Vec2| {
            for at in copies(frame, head.toward(bearing, tuning.head_radius_px * 1.1)) {
                let origin = Origin::flat(at, pointing as f32).moving(velocity);
                self.particles.stream(emitter, origin, frame.dt_s);
            }
        };
        let firing = state.head.firing;
        if firing.up {
            stream(&look.smoke, PI, head.angle, velocity);
            stream(&look.exhaust, PI, head.angle, velocity);
        }
        if firing.left || firing.right {
            // The ear on the outside of the turn blows down, and the other up.
            let side = if firing.left { FRAC_PI_2 } else { -FRAC_PI_2 };
            stream(&look.jet, side, head.angle + PI, velocity);
            stream(&look.jet, -side, head.angle, velocity);
        }
        match state.outcome() {
            Some(Outcome::Crashed(_)) => stream(&look.smoke, 0.0, PI, Vec2::ZERO),
            Some(Outcome::Docked(_)) if !frame.reduced_motion => {
                self.particles.stream(&look.rays, head.position.as_vec2(), frame.dt_s);
            }
            Some(Outcome::Docked(_)) | None => {}
        }
    }

    fn count_up(&mut self, frame: &Frame<'_>, audio: &mut Audio) {
        let Some(&Outcome::Docked(tally)) = frame.state.outcome() else {
            self.counted = (0, 0);
            return;
        };
        let (points, tick) = (notices::counted(frame).total(), frame.state.phase_ticks);
        if points == self.counted.0 {
            return;
        }
        if points == tally.total() {
            audio.play(&sound("total"));
        } else if tick >= self.counted.1 + CLICK_TICKS {
            let pitch = 1.0 + points as f32 / tally.total() as f32;
            audio.play_with(&sound("count"), Sound::default().pitch(pitch));
        } else {
            return;
        }
        self.counted = (points, tick);
    }
}

/// A sound that is panned to the side that `at` is on.
fn heard_from(frame: &Frame<'_>, at: DVec2) -> Sound {
    let pan = (2.0 * at.x / frame.world.tuning.arena.width_px - 1.0) * WIDEST_PAN;
    Sound::default().pan(pan as f32)
}

/// A place, and its echo beyond the nearer seam if that is near enough to be seen.
fn copies(frame: &Frame<'_>, at: DVec2) -> impl Iterator<Item = Vec2> {
    let width = frame.world.tuning.arena.width_px;
    let is_seen = move |at: &DVec2| (at.x - width / 2.0).abs() < 0.7 * width;
    [-width, 0.0, width]
        .map(|lap| at + DVec2::X * lap)
        .into_iter()
        .filter(is_seen)
        .map(|at| at.as_vec2())
}
