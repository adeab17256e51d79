//! The sockets that carry an online game: WebSocket on tokio, with or without TLS, or in a web page
//! the browser's own.
//!
//! A game names [`WEBSOCKET`] in its view's `MULTIPLAYER`. One that plays offline does not depend on
//! this crate, and so compiles neither tokio nor rustls.
//!
//! ```
//! use nightjar_net::{
//!     lockstep::Relay,
//!     server::{Limits, Server},
//! };
//! use nightjar_transport::WEBSOCKET;
//!
//! let server = Server::new(Limits::default(), vec![Box::new(Relay::new("moths"))]);
//! let running = (WEBSOCKET.listen)(server, ([127, 0, 0, 1], 0).into())?;
//! assert!(running.urls()[0].starts_with("ws://127.0.0.1:"));
//! # Ok::<(), nightjar_net::protocol::Fault>(())
//! ```

mod address;
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "native/mod.rs")]
mod system;

use std::time::Duration;

pub use address::{page_origin, server_url};
use nightjar_net::Transport;
pub use system::Socket;
#[cfg(not(target_arch = "wasm32"))]
pub use system::{ListenError, ServerHandle, ServerStats, ServerThread, reachable_urls};

/// WebSocket: `ws://`, and `wss://` for a server behind TLS.
pub const WEBSOCKET: Transport = Transport {
    url: server_url,
    connect: |url| Box::new(Socket::connect(url)),
    listen: system::listen,
};

const CONNECT_LIMIT: Duration = Duration::from_secs(10);
