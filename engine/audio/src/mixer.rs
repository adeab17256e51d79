//! kira's side: the device, and a track each for effects and music.

use std::{any::Any, error::Error, time::Duration};

use kira::{
    AudioManager, AudioManagerSettings, Capacities, Decibels, Easing, Tween,
    backend::{
        Backend,
        cpal::{
            self, CpalBackend, CpalBackendSettings,
            cpal::{
                BufferSize, StreamConfig, SupportedBufferSize, default_host,
                traits::{DeviceTrait, HostTrait},
            },
        },
    },
    effect::compressor::CompressorBuilder,
    track::{MainTrackBuilder, TrackBuilder, TrackHandle},
};

use crate::{Capture, Volumes};

/// About 5 ms: short enough that a sound seems to start with its key.
const BUFFER_FRAMES: u32 = 256;

pub(crate) struct Mixer {
    pub(crate) effects: TrackHandle,
    pub(crate) music: TrackHandle,
    pub(crate) buffer_ms: f32,
    /// Dropping it closes the device.
    _manager: Box<dyn Any + Send>,
}

impl Mixer {
    pub(crate) fn on_device() -> Result<Self, Box<dyn Error>> {
        let device = default_host().default_output_device();
        let offered = device.ok_or(cpal::Error::NoDefaultOutputDevice)?.default_output_config()?;
        let frames = match *offered.buffer_size() {
            SupportedBufferSize::Range { min, max } => BUFFER_FRAMES.min(max).max(min),
            SupportedBufferSize::Unknown => BUFFER_FRAMES,
        };
        let config = StreamConfig { buffer_size: BufferSize::Fixed(frames), ..offered.config() };
        // With no device named, kira follows the system's default when headphones are plugged in.
        let settings = CpalBackendSettings { device: None, config: Some(config) };
        Ok(Self::new::<CpalBackend>(settings, frames, config.sample_rate)?)
    }

    pub(crate) fn capturing(capture: Capture) -> Self {
        let Ok(mixer) = Self::new::<Capture>(capture, BUFFER_FRAMES, Capture::SAMPLE_RATE);
        mixer
    }

    fn new<B: Backend + Send + 'static>(
        backend_settings: B::Settings,
        buffer_frames: u32,
        sample_rate: u32,
    ) -> Result<Self, B::Error> {
        // Many sounds at once are turned down rather than clipped.
        let limiter = CompressorBuilder::new()
            .threshold(-3.0)
            .ratio(12.0)
            .attack_duration(Duration::from_millis(1));
        let mut manager = AudioManager::<B>::new(AudioManagerSettings {
            capacities: Capacities::default(),
            main_track_builder: MainTrackBuilder::new().with_effect(limiter),
            internal_buffer_size: BUFFER_FRAMES as usize / 2,
            backend_settings,
        })?;
        let mut track =
            || manager.add_sub_track(TrackBuilder::new()).expect("a new mixer has room");
        let (effects, music) = (track(), track());
        let buffer_ms = 1000.0 * buffer_frames as f32 / sample_rate as f32;
        Ok(Self { effects, music, buffer_ms, _manager: Box::new(manager) })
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
