//! Accepting TCP and QUIC connections, within the limits on sockets.

use std::{collections::BTreeMap, net::IpAddr, sync::Arc, time::Duration};

use nightjar_net::server::PeerId;
use tokio::{
    net::{TcpListener, TcpStream},
    sync::{Semaphore, mpsc},
    time::{sleep, timeout},
};
use tokio_rustls::TlsAcceptor;

use super::{
    ServerContext, connection,
    event::Event,
    http::{self, Answer},
};
use crate::system::{Duplex, tls};

/// Sockets beyond the limit on connections, so that those can be told that the server is full.
const SPARE_SOCKETS: usize = 64;
/// Sockets from one address that have not yet made their request. It is less than the spare ones,
/// so that one address cannot use them all up by saying nothing.
const MAX_UNKNOWN: usize = 56;
/// With this many sockets yet to make their request, a new QUIC client must first show that it
/// gets what is sent to its own. That costs it a round trip, and a forger the server's attention.
const MAX_UNPROVEN: usize = 16;
/// The pause after a failed accept, which usually means that no file descriptor is free.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);
/// The first byte of a TLS handshake, with which no HTTP request begins.
const TLS_HANDSHAKE: u8 = 22;

pub(super) struct Sockets {
    pub(super) tcp: TcpListener,
    pub(super) quic: Option<quinn::Endpoint>,
}

enum Incoming {
    Tcp(TcpStream),
    Quic(Box<quinn::Incoming>),
}

impl Sockets {
    async fn next(&self) -> std::io::Result<(Incoming, IpAddr)> {
        let by_quic = async { self.quic.as_ref()?.accept().await };
        tokio::select! {
            accepted = self.tcp.accept() => accepted.map(|(tcp, from)| (Incoming::Tcp(tcp), from.ip())),
            Some(incoming) = by_quic => {
                let from = incoming.remote_address().ip();
                Ok((Incoming::Quic(incoming.into()), from))
            }
        }
    }
}

/// Counts of sockets. Each counts for as long as what [`add`](Self::add) gave for it is held.
#[derive(Default)]
struct ByAddress(BTreeMap<IpAddr, Arc<()>>);

impl ByAddress {
    fn total(&self) -> usize {
        self.0.values().map(|count| Arc::strong_count(count) - 1).sum()
    }

    /// Counts one more, unless that address has `most` already.
    fn add(&mut self, from: IpAddr, most: usize) -> Option<Arc<()>> {
        self.0.retain(|_, count| Arc::strong_count(count) > 1);
        let count = self.0.entry(from).or_default();
        (Arc::strong_count(count) <= most).then(|| count.clone())
    }
}

/// One connection's task.
struct Caller {
    id: PeerId,
    /// Counts it against its address, until it has made its request.
    unknown: Arc<()>,
    shared: Arc<ServerContext>,
    events: mpsc::Sender<Event>,
}

pub(super) async fn accept(
    sockets: Sockets,
    most: usize,
    shared: Arc<ServerContext>,
    events: mpsc::Sender<Event>,
) {
    let permits = Arc::new(Semaphore::new(most + SPARE_SOCKETS));
    let tls = TlsAcceptor::from(Arc::new(tls::server_config(&shared.options.key)));
    let (mut unknown, mut by_quic) = (ByAddress::default(), ByAddress::default());
    let most_by_quic = shared.options.quic_per_address.unwrap_or(usize::MAX);
    for id in (0..).map(PeerId) {
        let Ok(permit) = permits.clone().acquire_owned().await else { return };
        let (incoming, from) = match sockets.next().await {
            Ok(accepted) => accepted,
            Err(error) => {
                tracing::warn!("a connection could not be accepted: {error}");
                sleep(ACCEPT_PAUSE).await;
                continue;
            }
        };
        let is_busy = unknown.total() >= MAX_UNPROVEN;
        let Some(unknown) = unknown.add(from, MAX_UNKNOWN) else { continue };
        let caller = Caller { id, unknown, shared: shared.clone(), events: events.clone() };
        match incoming {
            Incoming::Quic(incoming) if is_busy && !incoming.remote_address_validated() => {
                incoming.retry().ok();
            }
            Incoming::Quic(incoming) => {
                let Some(counted) = by_quic.add(from, most_by_quic) else { continue };
                tokio::spawn(async move { (caller.by_quic(*incoming).await, permit, counted) });
            }
            Incoming::Tcp(tcp) => {
                let tls = tls.clone();
                tokio::spawn(async move { (caller.by_tcp(tcp, tls).await, permit) });
            }
        }
    }
}

impl Caller {
    async fn by_tcp(self, tcp: TcpStream, tls: TlsAcceptor) {
        let request = async {
            tcp.set_nodelay(true)?;
            let mut first = [0];
            tcp.peek(&mut first).await?;
            let stream: Box<dyn Duplex> = match first {
                [TLS_HANDSHAKE] => Box::new(tls.accept(tcp).await?),
                _ => Box::new(tcp),
            };
            http::answer(stream, &self.shared).await
        };
        match timeout(self.shared.patience, request).await {
            Ok(Ok(Answer::WebSocket(socket))) => {
                drop(self.unknown);
                connection::over_websocket(*socket, self.id, &self.events).await;
            }
            Ok(Ok(Answer::Http(stream, response))) => response.send(stream).await,
            Ok(Err(_)) | Err(_) => {}
        }
    }

    async fn by_quic(self, incoming: quinn::Incoming) {
        let request = async {
            let connection = incoming.await?;
            let stream = connection.accept_bi().await?;
            Ok::<_, quinn::ConnectionError>((connection, stream))
        };
        if let Ok(Ok((connection, stream))) = timeout(self.shared.patience, request).await {
            drop(self.unknown);
            connection::over_quic(connection, stream, self.id, &self.events).await;
        }
    }
}
