//! Night Paintball over a network: the server decides, and each client predicts its own player.

mod arenas;
mod balls;
mod client;
mod flags;
mod loose;
mod map_cache;
mod member;
mod own;
mod packed_avatar;
mod perception;
mod replica;
mod room;
mod run_delivery;
mod settings;
mod simulated;
mod warm_up;
pub mod wire;

pub use arenas::Arenas;
pub use balls::Hits;
pub use client::{Online, client};
pub use settings::Settings;
pub use simulated::{Pilot, Report, SimulatedMatch, patrol};

pub use crate::play::{Attendee, Evening, Request};
