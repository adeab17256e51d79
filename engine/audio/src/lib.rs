//! Sounds and music from a project's files, played through kira.
//!
//! A sound is named by its project path, such as `assets/lander/sounds/dock.wav`. Its ending and its
//! case do not count: the first of `dock.ogg`, `dock.flac`, `dock.mp3` and `dock.wav` plays. It is
//! mono or stereo, and at most five minutes long.
//!
//! A game's `sounds.toml` scales the volume, pitch and reach that each sound is asked for with.
//!
//! Nothing here fails: a sound that is missing or corrupt is one warning, and a machine with no sound
//! device plays in silence.
//!
//! ```
//! use nightjar_audio::{Audio, Sound};
//!
//! // A game's view is given the output, in `View::react`.
//! fn on_landing(audio: &mut Audio, speed_m_per_s: f32) {
//!     let sound = Sound::default().volume(speed_m_per_s / 10.0);
//!     audio.play_with("assets/hop/sounds/thud.wav", sound);
//! }
//!
//! let (mut audio, _) = Audio::capturing(&nightjar_core::Files::default());
//! on_landing(&mut audio, 4.0);
//! assert_eq!(audio.problems()[0].file, "assets/hop/sounds/thud.wav");
//! ```

mod audio;
#[cfg(not(target_arch = "wasm32"))]
mod buffer;
mod capture;
mod decode;
mod levels;
mod library;
mod mixer;
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
mod output;
mod preload;
mod sound;
#[cfg(not(target_arch = "wasm32"))]
mod system;

pub use audio::Audio;
pub use capture::Capture;
pub use sound::{Listener, Sound, Volumes};

/// What the engine's other crates and the editor need of this one. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::library::check;
    #[cfg(not(target_arch = "wasm32"))]
    pub use crate::output::{Devices, Fill, OnUnderrun};
}
