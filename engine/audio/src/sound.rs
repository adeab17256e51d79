//! How loud a sound is, and from where.

use glam::Vec3;
use nightjar_core::internal::SoundLevel;

/// The player's volume settings, each from 0 (silent) to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    /// Everything.
    pub master: f64,
    /// Sounds and held loops.
    pub effects: f64,
    /// Music.
    pub music: f64,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, effects: 1.0, music: 1.0 }
    }
}

/// How to play one sound: `Sound::default().pitch(2.0)`. The default plays the file as it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    pub(crate) volume: f32,
    pub(crate) pitch: f32,
    pub(crate) pan: f32,
    /// Its source, and its reach.
    place: Option<(Vec3, f32)>,
}

impl Default for Sound {
    fn default() -> Self {
        Self { volume: 1.0, pitch: 1.0, pan: 0.0, place: None }
    }
}

/// The ears that placed sounds are heard by.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Listener {
    /// Where they are.
    pub position: Vec3,
    /// The direction from the left ear to the right.
    pub right: Vec3,
}

impl Listener {
    /// Ears at `position`, with the right one towards `right`.
    pub fn new(position: Vec3, right: Vec3) -> Self {
        Self { position, right }
    }
}

impl Default for Listener {
    fn default() -> Self {
        Self { position: Vec3::ZERO, right: Vec3::X }
    }
}

/// The far ear always hears a little: a sound in one ear only is tiring on headphones.
const WIDEST_PAN: f32 = 0.85;

impl Sound {
    /// With its amplitude multiplied by `volume`, up to 4.
    pub fn volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    /// With its speed multiplied by `pitch`, from 1/8 to 8: 2 is an octave up.
    pub fn pitch(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }

    /// Heard from one side: -1 is the left, and 1 the right.
    pub fn pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }

    /// Starting at `position` in the [`Listener`]'s space, and fading to nothing at a distance of `reach`.
    pub fn at(self, position: Vec3, reach: f32) -> Self {
        Self { place: Some((position, reach)), ..self }
    }

    /// This sound as its game's `sounds.toml` has it.
    pub(crate) fn at_level(self, level: &SoundLevel) -> Self {
        let share = |percent: f64| (percent / 100.0) as f32;
        Self {
            volume: self.volume * share(level.volume_percent),
            pitch: self.pitch * share(level.pitch_percent),
            place: self
                .place
                .map(|(position, reach)| (position, reach * share(level.reach_percent))),
            ..self
        }
    }

    /// This sound with its place turned into volume and pan, or `None` if there is nothing to hear.
    pub(crate) fn heard_by(self, listener: Listener) -> Option<Self> {
        let (mut volume, mut pan) = (self.volume, self.pan);
        if let Some((position, reach)) = self.place {
            let offset = position - listener.position;
            volume *= (1.0 - offset.length() / reach).max(0.0).powi(2);
            pan += offset.normalize_or_zero().dot(listener.right.normalize_or_zero()) * WIDEST_PAN;
        }
        (volume > 0.0 && pan.is_finite() && self.pitch.is_finite()).then(|| Self {
            volume: volume.min(4.0),
            pitch: self.pitch.clamp(0.125, 8.0),
            pan: pan.clamp(-1.0, 1.0),
            place: None,
        })
    }
}
