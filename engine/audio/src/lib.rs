//! Sounds and music from a project's files, played through kira.
//!
//! A sound is named by its project path, such as `assets/lander/sounds/dock.wav`. It is a mono or
//! stereo WAV or Ogg Vorbis file of at most five minutes. Nothing here fails: a sound that is
//! missing or corrupt is one warning, and a machine with no sound device plays in silence.
//!
//! Hidden items serve the program that hosts a game, and may change in any release.

mod audio;
mod capture;
mod library;
mod mixer;
mod sound;

pub use audio::Audio;
pub use sound::{Listener, Sound};
#[doc(hidden)]
pub use {capture::Capture, library::check, sound::Volumes};
