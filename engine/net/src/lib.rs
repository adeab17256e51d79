//! Playing together: a server of rooms, its client, prediction and lockstep.
//!
//! Nothing here owns a socket: a [`Transport`] does. The rest takes messages and
//! the time, and returns messages, so the same code runs over QUIC, over WebSocket and over the seeded
//! [`Simulation`]. Times are [`Duration`](std::time::Duration)s since any moment the caller likes.
//!
//! Any game plays in [`lockstep`] with one line in its view: `Multiplayer::lockstep` of `nightjar-app`.
//! One that must answer at once has its own [`server::RoomKind`] and [`Match`], built from the parts
//! in [`predict`].
//!
//! ```
//! use std::time::Duration;
//!
//! use nightjar_net::{
//!     Conditions, Simulation,
//!     lockstep::Relay,
//!     server::{Limits, Server},
//! };
//!
//! // A server of lockstep rooms for one game, and a bad link to it, with no socket.
//! let server = Server::new(Limits::default(), vec![Box::new(Relay::new("moths"))]);
//! let mut network = Simulation::new(server, 1, Duration::ZERO);
//! let link = network.connect(Conditions { rtt_ms: 120.0, loss_percent: 2.0, ..Conditions::PERFECT });
//! assert_eq!(network.bytes_up_and_down(link), (0, 0));
//! ```

pub mod channel;
mod client;
mod link_kind;
pub mod lockstep;
pub mod predict;
pub mod protocol;
mod round_trips;
pub mod server;
mod simulation;
mod ticker;
pub mod transfer;
mod transport;

pub use client::{Client, Dial, Match, Phase, Picture, Player, Status};
pub use link_kind::LinkKind;
pub use simulation::{Conditions, LinkId, Simulation};
pub use ticker::Ticker;
pub use transport::{
    Arrival, Connection, LinkInfo, LocalSearch, LocalServer, RunningServer, Transport,
};
