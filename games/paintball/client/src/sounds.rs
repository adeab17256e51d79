//! What the player hears.

use glam::Vec3;
use nightjar_audio::{Audio, Listener, Sound};
use nightjar_core::{GameData, Seat};
use nightjar_paintball_rules::{Data, Event, LanternEvent, Phase, Struck, World, data::Cue};
use nightjar_render::Camera3d;

use crate::{
    Frame,
    actors::{Actors, Noise},
    hud::seconds,
};

/// A loose prop that hits something this fast is as loud as it gets.
const LOUDEST_KNOCK_M_PER_S: f32 = 6.0;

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
        for actor in actors.actors() {
            let (by, feet) = (Some(actor.figure.seat), actor.figure.feet);
            let cue = match actor.noise {
                Some(Noise::Step) => Cue::Step,
                Some(Noise::Landing) => Cue::Land,
                Some(Noise::Torch) => Cue::Torch,
                Some(Noise::Launch(pad)) => {
                    let sound = self.placed(frame, by, feet, sounds.splat_reach_percent, 1.0);
                    audio.play_with(&sound_of(frame.world, pad), sound);
                    continue;
                }
                None => continue,
            };
            let hush = if actor.figure.crouched { sounds.crouched_percent / 100.0 } else { 1.0 };
            let sound = self.placed(frame, by, feet, sounds.foot_reach_percent * hush, hush as f32);
            audio.play_with(cue.path(), sound);
        }
        for event in events {
            match *event {
                Event::Launched { ball, eye, .. } => {
                    audio.play_with(
                        Cue::Shot.path(),
                        self.placed(frame, Some(ball.owner), eye, sounds.shot_reach_percent, 1.0),
                    );
                }
                Event::Ended { at, struck, .. } if struck != Struck::Nothing => {
                    audio.play_with(
                        Cue::Splat.path(),
                        self.placed(frame, None, at, sounds.splat_reach_percent, 1.0),
                    );
                }
                Event::Knock { object, at, speed_m_per_s } => {
                    let volume = (speed_m_per_s / LOUDEST_KNOCK_M_PER_S).clamp(0.0, 1.0);
                    let sound = self.placed(frame, None, at, sounds.splat_reach_percent, volume);
                    audio.play_with(&sound_of(frame.world, object), sound);
                }
                Event::Lantern(event) => audio.play(&lantern_sound(event, frame)),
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
            && frame.state.phase != Phase::Scoreboard
            && (1..=sounds.countdown_s).contains(&left)
        {
            audio.play(Cue::Tick.path());
        }
    }

    /// How something sounds that `by` does at a place.
    fn placed(
        &mut self,
        frame: &Frame<'_>,
        by: Option<Seat>,
        position: Vec3,
        reach_percent: f64,
        volume: f32,
    ) -> Sound {
        // Sounds that repeat would drone at one pitch.
        self.placed = self.placed.wrapping_add(97);
        let sounds = &frame.world.looks.sounds;
        let stray = (sounds.pitch_variation_percent / 100.0) as f32;
        let sound = Sound::default().pitch(1.0 + stray * (f32::from(self.placed) / 127.5 - 1.0));
        let reach = (reach_percent / 100.0 * frame.world.tuning.bots.hearing_m) as f32;
        let is_own = by == Some(frame.seat) && frame.camera.is_none();
        if is_own {
            sound.volume(volume * (sounds.own_volume_percent / 100.0) as f32)
        } else {
            sound.volume(volume).at(position, reach)
        }
    }
}

/// The path of the sound of the loose prop or the jump pad with this tag.
fn sound_of(world: &World, tag: u32) -> String {
    let own = world.prop_of(tag).and_then(|prop| prop.sound?.in_project(Data::NAME));
    own.unwrap_or_else(|| Cue::Land.path().to_owned())
}

/// The path of the sound that tells everyone of `event`. Where `looks.toml` names none, one of the
/// game's own stands in.
fn lantern_sound(event: LanternEvent, frame: &Frame<'_>) -> String {
    let looks = &frame.world.looks.lantern;
    let own_team = frame.state.team_of(frame.seat, frame.world);
    let (named, usual) = match event {
        LanternEvent::Taken(_) => (looks.taken_sound, Cue::Hit),
        LanternEvent::Dropped(_) => (looks.dropped_sound, Cue::Land),
        LanternEvent::Lit => (looks.lit_sound, Cue::Return),
        LanternEvent::Captured(_, team) if own_team == Some(team.other()) => {
            (looks.lost_sound, Cue::Over)
        }
        LanternEvent::Captured(..) => (looks.won_sound, Cue::Begin),
    };
    named.and_then(|path| path.in_project(Data::NAME)).unwrap_or_else(|| usual.path().to_owned())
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
        Event::Launched { .. }
        | Event::Ended { .. }
        | Event::Hit { .. }
        | Event::Knock { .. }
        | Event::Lantern(_)
        | Event::Returned(_) => None,
    }
}
