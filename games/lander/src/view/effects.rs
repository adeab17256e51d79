//! Events as particles and sound.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DVec2, Vec2};
use nightjar_audio::{Audio, Sound};
use nightjar_render::{Emitter, Origin, Particles};

use super::{Frame, TITLE_MUSIC, actors::Pose, notices, sound};
use crate::rules::{Event, Outcome, Phase};

/// The count-up clicks once in this many ticks.
const CLICK_TICKS: u32 = 3;
/// How far to one side the world's edge sounds.
const WIDEST_PAN: f64 = 0.6;

#[derive(Default)]
pub(super) struct Effects {
    pub(super) particles: Particles,
    /// The points that the count-up had reached at its last click, and that click's tick.
    counted: (u32, u32),
}

impl Effects {
    pub(super) fn react(&mut self, frame: &Frame<'_>, events: &[Event], audio: &mut Audio) {
        let (state, look) = (frame.state, &frame.world.look);
        self.particles.update(frame.dt_s);
        for event in events {
            let at = match event {
                Event::Revealed(decoy) => *decoy,
                _ => state.head.position,
            };
            let (name, bursts): (_, &[&Emitter]) = match event {
                Event::Ready(_) => ("ready", &[]),
                Event::Revealed(_) => ("reveal", &[&look.reveal]),
                Event::OutOfFuel => ("empty", &[]),
                Event::Landed(Outcome::Docked(_)) => ("dock", &[&look.rays]),
                Event::Landed(Outcome::Crashed(_)) => ("crash", &[&look.screws, &look.sparks]),
                Event::Won => ("win", &[&look.rays]),
                Event::Lost => ("lose", &[]),
            };
            let pan = (2.0 * at.x / frame.world.tuning.arena.width_px - 1.0) * WIDEST_PAN;
            audio.play_with(&sound(name), Sound::default().pan(pan as f32));
            for emitter in bursts {
                copies(frame, at).for_each(|at| self.particles.burst(emitter, at));
            }
        }
        self.streams(frame);
        self.count_up(frame, audio);
        let firing = state.head.firing;
        audio.hold(&sound("thrust"), firing.up);
        audio.hold(&sound("turn"), firing.left || firing.right);
        let is_over = matches!(state.phase, Phase::Won | Phase::Lost);
        // The fanfare or the trombone has the floor for as long as a docking would.
        let is_solo = is_over && state.phase_ticks < frame.world.tuning.pauses.docked_ticks / 2;
        let music = if is_over { TITLE_MUSIC } else { &sound("music_flight") };
        audio.music((!is_solo).then_some(music));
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
