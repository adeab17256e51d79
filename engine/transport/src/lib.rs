//! The sockets that carry an online game: WebSocket on tokio, with or without TLS.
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
mod connection;
mod server;
mod socket;

pub use address::{page_origin, reachable_urls, server_url};
use nightjar_net::{Transport, protocol::Fault};
pub use server::{ListenError, ServerHandle, ServerStats, ServerThread};
pub use socket::Socket;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

/// WebSocket: `ws://`, and `wss://` for a server behind TLS.
pub const WEBSOCKET: Transport = Transport {
    url: server_url,
    connect: |url| Box::new(Socket::connect(url)),
    listen: |server, address| match ServerThread::start(server, address) {
        Ok(running) => Ok(Box::new(running)),
        Err(error) => Err(Fault(error.to_string())),
    },
};

fn websocket_config(max_message_bytes: usize) -> WebSocketConfig {
    const READ_BUFFER_BYTES: usize = 4096;
    WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_BYTES)
        // Answers to pings pile up here if the other end does not read.
        .max_write_buffer_size(2 * nightjar_net::protocol::MAX_DOWN_BYTES)
        .max_message_size(Some(max_message_bytes))
        .max_frame_size(Some(max_message_bytes))
}

fn runtime() -> std::io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()
}
