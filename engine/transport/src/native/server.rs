//! A [`Server`] on a port, with a thread of its own, so that it ticks whatever its program does.

use std::{
    collections::{BTreeMap, VecDeque},
    io,
    net::{IpAddr, SocketAddr},
    sync::{Arc, Mutex, OnceLock, PoisonError},
    thread::JoinHandle,
    time::{Duration, Instant},
};

use nightjar_core::Files;
use nightjar_net::{
    RunningServer,
    server::{Loader, PeerId, Server, Wire},
};
use tokio::{
    net::TcpListener,
    sync::{Semaphore, mpsc, watch},
    time::{sleep, sleep_until, timeout},
};

use super::{
    connection::{self, Event, FAREWELL, Outlet},
    reachable, reachable_urls,
};

/// `/healthz` fails once the tick loop has stood still for this long.
const MAX_STANDSTILL: Duration = Duration::from_secs(2);
/// Messages waiting for the loop. Beyond these, sockets are not read.
const INBOX: usize = 1024;
/// Sockets beyond the limit on connections, so that those can be told that the server is full.
const SPARE_SOCKETS: usize = 64;
/// Sockets from one address that have not yet made their request. It is less than the spare ones,
/// so that one address cannot use them all up by saying nothing.
const MAX_UNKNOWN: usize = 56;
/// How many of the latest ticks' durations are kept.
const TICKS_KEPT: usize = 4096;
/// The pause after a failed accept, which usually means that no file descriptor is free.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
#[error("cannot listen on {address}: {reason}")]
pub struct ListenError {
    address: SocketAddr,
    reason: io::Error,
}

/// How a running server is doing.
#[derive(Clone, Debug, Default)]
pub struct ServerStats {
    /// Connected clients.
    pub connections: usize,
    /// Open rooms.
    pub rooms: usize,
    /// People in rooms.
    pub seated: usize,
    /// For each of the latest ticks, the time from when it was due until every room had run it.
    pub ticks: VecDeque<Duration>,
}

pub(crate) struct Shared {
    health: Mutex<(Instant, ServerStats)>,
    pub(crate) origins: Vec<String>,
    /// The web export that it serves, once its host has asked for that.
    pub(crate) site: OnceLock<Files>,
}

impl Shared {
    fn with<T>(&self, act: impl FnOnce(&mut Instant, &mut ServerStats) -> T) -> T {
        let (beat, stats) = &mut *self.health.lock().unwrap_or_else(PoisonError::into_inner);
        act(beat, stats)
    }

    pub(crate) fn is_ticking(&self) -> bool {
        self.with(|beat, _| beat.elapsed() < MAX_STANDSTILL)
    }
}

/// Steers a [`ServerThread`] from any thread.
#[derive(Clone)]
pub struct ServerHandle {
    files: watch::Sender<Files>,
    farewell: watch::Sender<String>,
}

impl ServerHandle {
    /// Gives the server a new version of its project.
    pub fn reload(&self, files: &Files) {
        self.files.send_replace(files.clone());
    }

    /// Tells the players why, and stops the server.
    pub fn stop(&self, reason: &str) {
        self.farewell.send_replace(reason.to_owned());
    }

    /// Has SIGTERM or Ctrl+C [`stop`](Self::stop) the server, rather than end the program. The
    /// hang-up of its terminal then does neither.
    pub fn stop_on_signal(&self, reason: &'static str) -> io::Result<()> {
        let runtime = super::runtime()?;
        let _inside = runtime.enter();
        #[cfg(unix)]
        let [first, second] = {
            use tokio::signal::unix::{SignalKind, signal};
            // tokio's handler stays in place when its stream is dropped.
            drop(signal(SignalKind::hangup())?);
            [SignalKind::terminate(), SignalKind::interrupt()].map(signal)
        };
        #[cfg(windows)]
        let (first, second) =
            (tokio::signal::windows::ctrl_close(), tokio::signal::windows::ctrl_c());
        let (mut first, mut second, handle) = (first?, second?, self.clone());
        std::thread::spawn(move || {
            runtime.block_on(async {
                tokio::select! {
                    _ = first.recv() => {}
                    _ = second.recv() => {}
                }
            });
            handle.stop(reason);
        });
        Ok(())
    }
}

/// A server that is listening. Dropping it tells the players and stops it.
pub struct ServerThread {
    address: SocketAddr,
    handle: ServerHandle,
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

impl ServerThread {
    /// Starts `server` on `address`. Port 0 takes any free port.
    pub fn start(server: Server, address: SocketAddr) -> Result<Self, ListenError> {
        Self::spawn(server, address).map_err(|reason| ListenError { address, reason })
    }

    fn spawn(server: Server, address: SocketAddr) -> io::Result<Self> {
        let listener = std::net::TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        let runtime = super::runtime()?;
        let listener = {
            let _inside = runtime.enter();
            TcpListener::from_std(listener)?
        };
        let handle = ServerHandle { files: Default::default(), farewell: Default::default() };
        let health = Mutex::new((Instant::now(), ServerStats::default()));
        let origins = server.limits().origins.clone();
        let shared = Arc::new(Shared { health, origins, site: OnceLock::new() });
        let (files, farewell) = (handle.files.subscribe(), handle.farewell.subscribe());
        let work = run(server, listener, shared.clone(), files, farewell);
        let thread = std::thread::Builder::new().name("server".into());
        let thread = Some(thread.spawn(move || runtime.block_on(work))?);
        Ok(Self { address, handle, shared, thread })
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
        self.shared.with(|_, stats| stats.clone())
    }

    /// Waits until it is stopped through its handle. False if it ended in a panic instead.
    pub fn wait(mut self) -> bool {
        self.thread.take().is_some_and(|thread| thread.join().is_ok())
    }
}

impl RunningServer for ServerThread {
    fn urls(&self) -> Vec<String> {
        reachable_urls(self.address)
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

#[derive(Default)]
struct Outlets(BTreeMap<PeerId, Outlet>);

impl Wire for Outlets {
    fn send(&mut self, peer: PeerId, message: Vec<u8>) -> usize {
        self.0.get(&peer).map_or(0, |outlet| outlet.send(message))
    }

    fn close(&mut self, peer: PeerId) {
        self.0.remove(&peer);
    }
}

async fn run(
    mut server: Server,
    listener: TcpListener,
    shared: Arc<Shared>,
    files: watch::Receiver<Files>,
    mut farewell: watch::Receiver<String>,
) {
    let (events, mut inbox) = mpsc::channel(INBOX);
    let reloader = tokio::spawn(reload(server.loader(), files, events.clone()));
    let sockets = server.limits().connections + SPARE_SOCKETS;
    let acceptor = accept(listener, sockets, server.limits().hello, shared.clone(), events);
    let acceptor = tokio::spawn(acceptor);
    let mut outlets = Outlets::default();
    let epoch = Instant::now();
    let mut due = Duration::ZERO;
    let mut alarm = std::pin::pin!(sleep(due));
    loop {
        let event = tokio::select! {
            biased;
            _ = farewell.changed() => break,
            () = &mut alarm => None,
            Some(event) = inbox.recv() => Some(event),
        };
        let now = epoch.elapsed();
        if now > due + MAX_STANDSTILL {
            server.resume_after(now - due);
            due = now;
        }
        match event {
            None => {
                let ticked = server.advance(now);
                shared.with(|beat, stats| {
                    *beat = Instant::now();
                    record(stats, &server, ticked.then(|| epoch.elapsed().saturating_sub(due)));
                });
                due = server.next_due(now);
                alarm.set(sleep_until((epoch + due).into()));
            }
            Some(Event::Opened(id, outlet)) => {
                outlets.0.insert(id, outlet);
                server.connect(id, now);
            }
            Some(Event::Message(id, message)) => server.receive(id, &message, now),
            Some(Event::Broke(id, fault)) => server.dismiss(id, &fault.0),
            Some(Event::Reloaded) => server.offers_changed(),
            Some(Event::Closed(id)) => {
                outlets.close(id);
                server.disconnect(id);
            }
        }
        server.flush(&mut outlets);
    }
    acceptor.abort();
    reloader.abort();
    let reason = farewell.borrow().clone();
    server.shut_down(&reason);
    server.flush(&mut outlets);
    // The inbox ends when the last connection has.
    timeout(FAREWELL, async { while inbox.recv().await.is_some() {} }).await.ok();
}

/// Reads each new version of the project on another thread, since a large map takes several ticks.
async fn reload(loader: Loader, mut files: watch::Receiver<Files>, events: mpsc::Sender<Event>) {
    while files.changed().await.is_ok() {
        let (loader, files) = (loader.clone(), files.borrow_and_update().clone());
        if tokio::task::spawn_blocking(move || loader(&files)).await.is_ok() {
            events.send(Event::Reloaded).await.ok();
        }
    }
}

fn record(stats: &mut ServerStats, server: &Server, tick: Option<Duration>) {
    stats.connections = server.connections();
    stats.rooms = server.rooms();
    stats.seated = server.seated();
    stats.ticks.extend(tick);
    if stats.ticks.len() > TICKS_KEPT {
        stats.ticks.pop_front();
    }
}

async fn accept(
    listener: TcpListener,
    sockets: usize,
    patience: Duration,
    shared: Arc<Shared>,
    events: mpsc::Sender<Event>,
) {
    let sockets = Arc::new(Semaphore::new(sockets));
    let mut unknown = BTreeMap::<IpAddr, Arc<()>>::new();
    for id in (0..).map(PeerId) {
        let Ok(permit) = sockets.clone().acquire_owned().await else { return };
        match listener.accept().await {
            Ok((stream, from)) => {
                unknown.retain(|_, count| Arc::strong_count(count) > 1);
                let count = unknown.entry(from.ip()).or_default();
                if Arc::strong_count(count) > MAX_UNKNOWN {
                    continue;
                }
                let patience = (patience, count.clone());
                let served =
                    connection::serve(stream, id, patience, shared.clone(), events.clone());
                tokio::spawn(async move {
                    served.await;
                    drop(permit);
                });
            }
            Err(error) => {
                tracing::warn!("a connection could not be accepted: {error}");
                sleep(ACCEPT_PAUSE).await;
            }
        }
    }
}
