//! Playing together: a server of rooms, its client, prediction and lockstep.
//!
//! Nothing here but [`transport`] owns a socket, a clock or a thread. The rest takes messages and
//! the time, and returns messages, so the same code runs over WebSocket and over the seeded
//! [`Simulation`]. Times are [`Duration`](std::time::Duration)s since any moment the caller likes.
//!
//! This crate is internal to Nightjar as a whole, and may change in any release.

mod client;
pub mod lockstep;
pub mod predict;
pub mod protocol;
pub mod server;
mod simulation;
mod ticker;
pub mod transfer;
mod transport;

pub use client::{Client, Match, Phase, Picture, Player, Status};
pub use simulation::{Conditions, LinkId, Simulation};
pub use ticker::Ticker;
pub use transport::{Arrival, Connection, RunningServer, Transport};
