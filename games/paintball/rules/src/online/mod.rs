//! Night Paintball over a network: the server decides, and each client predicts its own player.

mod balls;
mod client;
mod loose;
mod map_cache;
mod own;
mod replica;
mod room;
mod run_delivery;
mod simulated;
pub mod wire;

pub use balls::Hits;
pub use client::{Online, client};
pub use map_cache::Arenas;
pub use simulated::{Pilot, Report, SimulatedMatch, patrol};
