//! A [`Server`] on a port, with a thread of its own, so that it ticks whatever its program does.

mod accept;
mod ask;
mod connection;
mod event;
mod handle;
mod http;
mod neighbours;
mod site;
mod status;
mod ticking;

use std::{
    io,
    net::{SocketAddr, TcpListener, UdpSocket},
    sync::{Arc, OnceLock},
    thread::JoinHandle,
    time::Duration,
};

use nightjar_core::Files;
use nightjar_net::{RunningServer, server::Server};

use self::status::Status;
pub use self::{ask::probe, handle::ServerHandle, status::ServerStats};
use super::{ServerKey, discovery::Responder, quic, reachable};

/// With port 0, how many free TCP ports are tried for one whose UDP twin is free too.
const PORT_TRIES: usize = 16;

/// Every QUIC player's packets wait in this while rooms tick. The system may allow less.
const UDP_BUFFER_BYTES: usize = 4 * 1024 * 1024;

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
#[error("cannot listen on {address}: {reason}")]
pub struct ListenError {
    address: SocketAddr,
    reason: io::Error,
}

/// What a server's sockets need to know.
#[derive(Clone, Debug, Default)]
pub struct ServerOptions {
    /// Its key. The default is a new one.
    pub key: ServerKey,
    /// The `HOST:PORT`s of the servers that share its lobby and its key. A name may stand for several.
    pub peers: Vec<String>,
    /// The most QUIC connections from one address, where a proxy limits those by WebSocket.
    pub quic_per_address: Option<usize>,
}

/// What its connections share with its loop.
struct ServerContext {
    status: Status,
    options: ServerOptions,
    origins: Vec<String>,
    /// How long a connection has to make its request.
    patience: Duration,
    /// The web export that it serves, once its host has asked for that.
    site: OnceLock<Files>,
}

/// A server that is listening. Dropping it tells the players and stops it.
pub struct ServerThread {
    address: SocketAddr,
    games: Vec<String>,
    handle: ServerHandle,
    shared: Arc<ServerContext>,
    announcement: Option<Responder>,
    thread: Option<JoinHandle<()>>,
}

impl ServerThread {
    /// Starts `server` on `address`, for TCP and UDP, with a new key. Port 0 takes any free port.
    pub fn start(server: Server, address: SocketAddr) -> Result<Self, ListenError> {
        Self::start_with(server, address, ServerOptions::default())
    }

    /// As [`start`](Self::start), with these options.
    pub fn start_with(
        server: Server,
        address: SocketAddr,
        options: ServerOptions,
    ) -> Result<Self, ListenError> {
        Self::spawn(server, address, options).map_err(|reason| ListenError { address, reason })
    }

    fn spawn(server: Server, address: SocketAddr, options: ServerOptions) -> io::Result<Self> {
        let (tcp, udp) = bind(address)?;
        tcp.set_nonblocking(true)?;
        let address = tcp.local_addr()?;
        let runtime = super::runtime()?;
        let sockets = {
            let _inside = runtime.enter();
            let (config, tokio) =
                (quic::server_config(&options.key), Arc::new(quinn::TokioRuntime));
            let quic = udp
                .and_then(|udp| quinn::Endpoint::new(Default::default(), Some(config), udp, tokio));
            let quic = quic.inspect_err(|error| {
                tracing::warn!(
                    "UDP port {} cannot be used, so players get WebSocket: {error}",
                    address.port()
                );
            });
            accept::Sockets { tcp: tokio::net::TcpListener::from_std(tcp)?, quic: quic.ok() }
        };
        let shared = Arc::new(ServerContext {
            status: Status::new(),
            options,
            origins: server.limits().origins.clone(),
            patience: server.limits().hello,
            site: OnceLock::new(),
        });
        let (handle, games) =
            (ServerHandle::default(), server.games().map(str::to_owned).collect());
        let steering = (handle.files.subscribe(), handle.stop.subscribe());
        let work = ticking::run(server, sockets, shared.clone(), steering);
        let thread = std::thread::Builder::new().name("server".into());
        let thread = Some(thread.spawn(move || runtime.block_on(work))?);
        Ok(Self { address, games, handle, shared, announcement: None, thread })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// What reloads and stops it.
    pub fn handle(&self) -> &ServerHandle {
        &self.handle
    }

    /// How it is doing.
    pub fn stats(&self) -> ServerStats {
        self.shared.status.stats()
    }

    /// Waits until it is stopped through its handle. False if it ended in a panic instead.
    pub fn wait(mut self) -> bool {
        self.thread.take().is_some_and(|thread| thread.join().is_ok())
    }
}

/// A server does without UDP if it must, but not without TCP.
fn bind(address: SocketAddr) -> io::Result<(TcpListener, io::Result<UdpSocket>)> {
    let bind_both = || {
        let tcp = TcpListener::bind(address)?;
        let udp = UdpSocket::bind(tcp.local_addr()?).inspect(|udp| {
            socket2::SockRef::from(udp).set_recv_buffer_size(UDP_BUFFER_BYTES).ok();
        });
        Ok((tcp, udp))
    };
    let tries = if address.port() == 0 { PORT_TRIES } else { 0 };
    let mut both = std::iter::repeat_with(bind_both).take(tries);
    both.find(|bound| matches!(bound, Ok((_, Ok(_))))).unwrap_or_else(bind_both)
}

impl RunningServer for ServerThread {
    fn invites(&self) -> Vec<String> {
        let key = self.shared.options.key.fingerprint();
        reachable(self.address).map(|address| format!("{address}#{key}")).collect()
    }

    fn announce(&mut self, name: &str) {
        // Servers may share a key, so the name is made from a new one.
        let id = format!("nightjar-{:.12}", ServerKey::fresh().fingerprint().to_string());
        self.announcement = Responder::announcing(self.address, &id, name, &self.games);
    }

    fn reload(&self, files: &Files) {
        self.handle.reload(files);
    }

    fn serve_site(&self, site: Files) -> Vec<String> {
        self.shared.site.get_or_init(|| site);
        reachable(self.address).map(|address| format!("http://{address}/")).collect()
    }
}

impl Drop for ServerThread {
    fn drop(&mut self) {
        if let Some(thread) = self.thread.take() {
            self.handle.stop("The host has stopped the server.");
            thread.join().ok();
        }
    }
}
