//! kira's side: a track each for effects and music.

use std::time::Duration;

use kira::{
    AudioManager, AudioManagerSettings, Capacities, Decibels, Easing, Tween,
    effect::compressor::CompressorBuilder,
    track::{MainTrackBuilder, TrackBuilder, TrackHandle},
};

use crate::{Capture, Volumes};

/// How many frames are mixed at a time, and so how often a fade takes a step.
const CHUNK_FRAMES: usize = 128;

pub(crate) struct Mixer {
    pub(crate) effects: TrackHandle,
    pub(crate) music: TrackHandle,
    _manager: AudioManager<Capture>,
}

impl Mixer {
    pub(crate) fn new(backend_settings: Capture) -> Self {
        // Many sounds at once are turned down rather than clipped. Any attack would let their start clip.
        let limiter =
            CompressorBuilder::new().threshold(-3.0).ratio(12.0).attack_duration(Duration::ZERO);
        let Ok(mut manager) = AudioManager::<Capture>::new(AudioManagerSettings {
            capacities: Capacities::default(),
            main_track_builder: MainTrackBuilder::new().with_effect(limiter),
            internal_buffer_size: CHUNK_FRAMES,
            backend_settings,
        });
        let mut track =
            || manager.add_sub_track(TrackBuilder::new()).expect("a new mixer has room");
        let (effects, music) = (track(), track());
        Self { effects, music, _manager: manager }
    }

    pub(crate) fn set_volumes(&mut self, Volumes { master, effects, music }: Volumes) {
        for (track, volume) in [(&mut self.effects, effects), (&mut self.music, music)] {
            // Squared, so that the middle of a slider sounds about half as loud.
            let amplitude = (master.clamp(0.0, 1.0) * volume.clamp(0.0, 1.0)).powi(2);
            track.set_volume(decibels(amplitude as f32), Tween::default());
        }
    }
}

pub(crate) fn decibels(amplitude: f32) -> Decibels {
    Decibels((20.0 * amplitude.log10()).max(Decibels::SILENCE.0))
}

/// kira fades in decibels, where a straight line spends most of its time near silence.
pub(crate) fn fade_in(duration: Duration) -> Tween {
    Tween { duration, easing: Easing::OutPowi(3), ..Tween::default() }
}

pub(crate) fn fade_out(duration: Duration) -> Tween {
    Tween { duration, easing: Easing::InPowi(2), ..Tween::default() }
}
