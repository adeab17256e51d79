//! Night Paintball over a network: the server decides, and each client predicts its own player.

mod balls;
mod client;
mod evening;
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

pub use balls::Hits;
pub use client::{Online, client};
pub use evening::{Attendee, Evening};
pub use map_cache::Arenas;
pub use settings::Settings;
pub use simulated::{Pilot, Report, SimulatedMatch, patrol};
pub use wire::Request;
