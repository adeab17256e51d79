//! Running any game's rules: whole ticks from real time, and a record that can be gone back through.

mod clock;
pub(crate) mod playback;
mod session;
pub(crate) mod timeline;

pub use clock::Clock;
pub use playback::Playback;
pub use session::{EndedRound, Session};
