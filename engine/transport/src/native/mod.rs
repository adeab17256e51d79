//! Sockets on tokio.

mod client;
mod congestion;
mod discovery;
mod key;
mod quic;
mod server;
mod tls;

use std::net::{IpAddr, SocketAddr};

pub use client::Socket;
pub(crate) use discovery::search;
pub use key::{KeyError, ServerKey};
use nightjar_net::{
    RunningServer,
    protocol::{Fault, PATH},
    server::Server,
};
pub use server::{ListenError, ServerHandle, ServerOptions, ServerStats, ServerThread, probe};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

/// TCP, with or without TLS.
trait Duplex: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Duplex for T {}

pub(crate) fn listen(server: Server, address: SocketAddr) -> Result<Box<dyn RunningServer>, Fault> {
    match ServerThread::start(server, address) {
        Ok(running) => Ok(Box::new(running)),
        Err(error) => Err(Fault(error.to_string())),
    }
}

/// The URLs at which a server listening on `address` can be reached. Loopback comes last.
pub fn reachable_urls(address: SocketAddr) -> Vec<String> {
    reachable(address).map(|address| format!("ws://{address}{PATH}")).collect()
}

fn reachable(address: SocketAddr) -> impl Iterator<Item = SocketAddr> {
    let mut hosts = vec![address.ip()];
    if address.ip().is_unspecified() {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let usable = interfaces.iter().filter(|interface| !interface.is_link_local());
        hosts = usable.map(|it| it.ip()).filter(|ip| ip.is_ipv4() == address.is_ipv4()).collect();
        hosts.sort_by_key(IpAddr::is_loopback);
    }
    hosts.into_iter().map(move |ip| SocketAddr::new(ip, address.port()))
}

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
    /// How many sockets are seen to between two ticks of an overloaded server. With tokio's 61, most
    /// would never be, and their players would all connect again.
    const TASKS_AT_ONCE: u32 = 4096;
    tokio::runtime::Builder::new_current_thread().event_interval(TASKS_AT_ONCE).enable_all().build()
}
