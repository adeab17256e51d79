//! What the player hears.

use glam::Vec3;
use nightjar_audio::{Audio, Listener, Sound};
use nightjar_core::Seat;
use nightjar_paintball_rules::{Event, Phase, Struck, data::Cue};
use nightjar_render::Camera3d;

use crate::{
    Frame,
    actors::{Actors, Noise},
    hud::seconds,
};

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
        actors: &Actors,
        camera: &Camera3d,
        events: &[Event],
        audio: &mut Audio,
    ) {
        audio.set_listener(Listener::new(camera.position, camera.rotation() * Vec3::X));
        audio.hold(Cue::Wind.path(), true);
        let sounds = &frame.world.looks.sounds;
        let mut place =
            |audio: &mut Audio, name: Cue, by: Option<Seat>, position, reach_percent: f64| {
                // Sounds that repeat would drone at one pitch.
                self.placed = self.placed.wrapping_add(97);
                let pitch = 0.9 + 0.2 * f32::from(self.placed) / 255.0;
                let reach = (reach_percent / 100.0 * frame.world.tuning.bots.hearing_m) as f32;
                let is_own = by == Some(frame.seat) && frame.camera.is_none();
                let sound = if is_own {
                    Sound::default().volume(0.6)
                } else {
                    Sound::default().at(position, reach)
                };
                audio.play_with(name.path(), sound.pitch(pitch));
            };
        for actor in actors.actors() {
            let name = match actor.noise {
                Some(Noise::Step) => Cue::Step,
                Some(Noise::Landing) => Cue::Land,
                Some(Noise::Torch) => Cue::Torch,
                None => continue,
            };
            place(
                audio,
                name,
                Some(actor.figure.seat),
                actor.figure.feet,
                sounds.foot_reach_percent,
            );
        }
        for event in events {
            match *event {
                Event::Launched { ball, eye, .. } => {
                    place(audio, Cue::Shot, Some(ball.owner), eye, sounds.shot_reach_percent)
                }
                Event::Ended { at, struck, .. } if struck != Struck::Nothing => {
                    place(audio, Cue::Splat, None, at, sounds.splat_reach_percent)
                }
                _ => {
                    if let Some(name) = signal(event, frame.seat) {
                        audio.play(name.path());
                    }
                }
            }
        }

        let left = seconds(frame.state.ticks_left(frame.world), frame.world);
        let has_ticked = std::mem::replace(&mut self.seconds_left, left) == left + 1;
        if has_ticked
            && frame.state.phase == Phase::Fight
            && (1..=sounds.countdown_s).contains(&left)
        {
            audio.play(Cue::Tick.path());
        }
    }
}

/// The sound that tells the player in `seat` of an event.
fn signal(event: &Event, seat: Seat) -> Option<Cue> {
    match *event {
        Event::Hit { victim, knockout, .. } if victim == seat => {
            Some(if knockout { Cue::Out } else { Cue::Hurt })
        }
        Event::Hit { by, knockout, .. } if by == seat => {
            Some(if knockout { Cue::Knockout } else { Cue::Hit })
        }
        Event::Returned(who) if who == seat => Some(Cue::Return),
        Event::MatchOver => Some(Cue::Over),
        Event::MatchBegan => Some(Cue::Begin),
        Event::Launched { .. } | Event::Ended { .. } | Event::Hit { .. } | Event::Returned(_) => {
            None
        }
    }
}
