//! For a game in which the server decides and clients predict.
//!
//! The server runs each player's inputs through an [`InputQueue`]. That player's client runs the same
//! inputs at once in a [`Predictor`], and draws everyone else a little in the past: a [`Playhead`]
//! says how far, and a [`Track`] gives the pose at that time.

mod playhead;
mod predictor;
mod queue;
mod track;

pub use playhead::{MOST_DELAY_S, Playhead};
pub use predictor::{CorrectionCounters, Corrections, Predict, Predictor};
pub use queue::{InputQueue, MAX_CREDIT};
pub use track::{Blend, Track};
