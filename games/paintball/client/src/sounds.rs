//! What the player hears.

use glam::Vec3;
use nightjar_audio::{Audio, Listener, Sound};
use nightjar_core::Seat;
use nightjar_paintball_rules::{Event, Phase, Struck};
use nightjar_render::Camera3d;

use crate::{
    Frame,
    cast::{Cast, Noise},
    hud::seconds,
};

/// The last seconds of a match are counted aloud.
const COUNTDOWN_S: u32 = 5;
/// How far each sound carries, as a share of the distance from which bots hear a shot.
const SHOT_REACH: f32 = 1.5;
const SPLAT_REACH: f32 = 0.7;
const FOOT_REACH: f32 = 0.5;

fn path(name: &str) -> String {
    format!("assets/paintball/sounds/{name}.wav")
}

#[derive(Default)]
pub(crate) struct Sounds {
    /// Sounds placed so far, which varies their pitch.
    placed: u8,
    seconds_left: u32,
}

impl Sounds {
    pub(crate) fn play(
        &mut self,
        frame: &Frame<'_>,
        cast: &Cast,
        camera: &Camera3d,
        events: &[Event],
        audio: &mut Audio,
    ) {
        audio.set_listener(Listener::new(camera.position, camera.rotation() * Vec3::X));
        audio.hold(&path("wind"), true);
        let mut place = |audio: &mut Audio, name, by: Option<Seat>, position, reach: f32| {
            // Sounds that repeat would drone at one pitch.
            self.placed = self.placed.wrapping_add(97);
            let pitch = 0.9 + 0.2 * f32::from(self.placed) / 255.0;
            let reach = reach * frame.world.tuning.bots.hearing_m as f32;
            let is_own = by == Some(frame.seat) && frame.camera.is_none();
            let sound = if is_own {
                Sound::default().volume(0.6)
            } else {
                Sound::default().at(position, reach)
            };
            audio.play_with(&path(name), sound.pitch(pitch));
        };
        for actor in cast.actors() {
            let name = match actor.noise {
                Some(Noise::Step) => "step",
                Some(Noise::Landing) => "land",
                Some(Noise::Torch) => "torch",
                None => continue,
            };
            place(audio, name, Some(actor.figure.seat), actor.figure.feet, FOOT_REACH);
        }
        for event in events {
            match *event {
                Event::Launched { ball, eye, .. } => {
                    place(audio, "shot", Some(ball.owner), eye, SHOT_REACH)
                }
                Event::Ended { at, struck, .. } if struck != Struck::Nothing => {
                    place(audio, "splat", None, at, SPLAT_REACH)
                }
                _ => signal(event, frame.seat).into_iter().for_each(|name| audio.play(&path(name))),
            }
        }

        let left = seconds(frame.state.ticks_left(frame.world), frame.world);
        let has_ticked = std::mem::replace(&mut self.seconds_left, left) == left + 1;
        if has_ticked && frame.state.phase == Phase::Fight && (1..=COUNTDOWN_S).contains(&left) {
            audio.play(&path("tick"));
        }
    }
}

/// The sound that tells the player in `seat` of an event.
fn signal(event: &Event, seat: Seat) -> Option<&'static str> {
    match *event {
        Event::Hit { victim, knockout, .. } if victim == seat => {
            Some(if knockout { "out" } else { "hurt" })
        }
        Event::Hit { by, knockout, .. } if by == seat => {
            Some(if knockout { "knockout" } else { "hit" })
        }
        Event::Returned(who) if who == seat => Some("return"),
        Event::MatchOver => Some("over"),
        Event::MatchBegan => Some("begin"),
        Event::Launched { .. } | Event::Ended { .. } | Event::Hit { .. } | Event::Returned(_) => {
            None
        }
    }
}
