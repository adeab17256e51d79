//! Real links: WebSocket on tokio. Only here are there sockets, clocks and threads.

mod address;
mod connection;
mod host;
mod socket;

pub use address::{page_origin, reachable_urls, server_url};
pub use host::{Host, HostError, HostHandle, HostStats};
pub use socket::Socket;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

fn websocket_config(max_message_bytes: usize) -> WebSocketConfig {
    const READ_BUFFER_BYTES: usize = 4096;
    WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_BYTES)
        // Answers to pings pile up here if the other end does not read.
        .max_write_buffer_size(2 * crate::protocol::MAX_DOWN_BYTES)
        .max_message_size(Some(max_message_bytes))
        .max_frame_size(Some(max_message_bytes))
}

fn runtime() -> std::io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()
}
