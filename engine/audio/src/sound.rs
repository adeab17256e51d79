//! How loud a sound is, and from where.

use glam::Vec3;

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

/// How to play one sound. The default plays the file as it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    /// A factor on the amplitude, up to 4.
    pub volume: f32,
    /// A factor on the speed, from 1/8 to 8: 2 is an octave up.
    pub pitch: f32,
    /// From -1 (left) to 1 (right). A `place` adds to it.
    pub pan: f32,
    /// Where it is in a 3D scene.
    pub place: Option<Place>,
}

impl Default for Sound {
    fn default() -> Self {
        Self { volume: 1.0, pitch: 1.0, pan: 0.0, place: None }
    }
}

/// Where a sound starts, in the [`Listener`]'s space and units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// Its source.
    pub position: Vec3,
    /// The distance at which it has faded to nothing.
    pub reach: f32,
}

/// The ears that placed sounds are heard by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listener {
    /// Where they are.
    pub position: Vec3,
    /// The direction from the left ear to the right.
    pub right: Vec3,
}

impl Default for Listener {
    fn default() -> Self {
        Self { position: Vec3::ZERO, right: Vec3::X }
    }
}

/// The far ear always hears a little: a sound in one ear only is tiring on headphones.
const WIDEST_PAN: f32 = 0.85;

impl Sound {
    /// This sound with its place turned into volume and pan, or `None` if there is nothing to hear.
    pub(crate) fn heard_by(self, listener: Listener) -> Option<Self> {
        let (mut volume, mut pan) = (self.volume, self.pan);
        if let Some(Place { position, reach }) = self.place {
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
