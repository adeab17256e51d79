//! Night Paintball over a network: the server decides, and each client predicts its own player.

mod balls;
mod client;
mod library;
mod own;
mod rehearsal;
mod replica;
mod room;
pub mod wire;

pub use balls::Hits;
pub use client::{Online, client};
pub use library::Arenas;
pub use rehearsal::{Pilot, Rehearsal, Report, patrol};
