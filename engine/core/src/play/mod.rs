//! Running any game's rules: whole ticks from real time, and a record that can be gone back through.

mod clock;
mod control;
mod playback;
mod session;
mod timeline;

pub use clock::Clock;
pub use control::TestControl;
pub use playback::Playback;
pub use session::{EndedRound, Session};
pub use timeline::TimelineMarker;
