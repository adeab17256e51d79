//! Sounds and music from a project's files, played through kira.
//!
//! A sound is named by its project path, such as `assets/lander/sounds/dock.wav`. Its ending and its
//! case do not count: the first of `dock.ogg`, `dock.flac`, `dock.mp3` and `dock.wav` plays. It is
//! mono or stereo, and at most five minutes long.
//!
//! Nothing here fails: a sound that is missing or corrupt is one warning, and a machine with no sound
//! device plays in silence.
//!
//! Hidden items serve the program that hosts a game, and may change in any release.

mod audio;
mod capture;
mod decode;
mod library;
mod mixer;
mod output;
mod sound;
mod system;

pub use audio::Audio;
pub use sound::{Listener, Sound};
#[doc(hidden)]
pub use {
    capture::Capture,
    library::check,
    output::{Devices, Fill},
    sound::Volumes,
};
