//! The sockets that carry an online game: QUIC and WebSocket on tokio, or in a web page the browser's
//! own WebSocket.
//!
//! A game names [`SOCKETS`] in its view's `MULTIPLAYER`. One that plays offline does not depend on
//! this crate, and so compiles neither tokio nor rustls.
//!
//! ```
//! use nightjar_net::{
//!     lockstep::Relay,
//!     server::{Limits, Server},
//! };
//! use nightjar_transport::SOCKETS;
//!
//! let server = Server::new(Limits::default(), vec![Box::new(Relay::new("moths"))]);
//! let running = (SOCKETS.listen)(server, ([127, 0, 0, 1], 0).into())?;
//! assert!(running.invites()[0].starts_with("127.0.0.1:"));
//! # Ok::<(), nightjar_net::protocol::Fault>(())
//! ```

mod address;
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "native/mod.rs")]
mod system;

use std::time::Duration;

pub use address::{Address, Fingerprint, page_origin, server_url};
use nightjar_net::Transport;
pub use system::Socket;
#[cfg(not(target_arch = "wasm32"))]
pub use system::{
    KeyError, ListenError, ServerHandle, ServerKey, ServerOptions, ServerStats, ServerThread,
    probe, reachable_urls,
};

/// The best link that the system, the network and the server allow.
pub const SOCKETS: Transport = Transport {
    url: server_url,
    connect: |url| Box::new(Socket::connect(url)),
    listen: system::listen,
    search: system::search,
};

const CONNECT_LIMIT: Duration = Duration::from_secs(10);
/// The code with which a page closes a WebSocket and keeps its seat. It cannot just break one off.
const KEEP_SEAT: u16 = 4000;
