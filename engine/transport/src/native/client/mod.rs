//! A client's connection, which runs beside its program.

mod converse;
mod dial;

use std::{
    sync::{Arc, LazyLock, OnceLock},
    time::{Duration, Instant},
};

use nightjar_net::{
    Arrival, Connection, Dial, LinkInfo, LinkKind, channel::Carrier, protocol::Fault,
};
use tokio::{runtime::Runtime, sync::mpsc, task::AbortHandle};

use self::converse::Ends;
use crate::Address;

/// Messages waiting for the program: half a minute's. Beyond these, the socket is not read.
const INBOX: usize = 1024;
/// How long dropping a socket waits for the server to be told, since the program may be ending.
const FAREWELL: Duration = Duration::from_millis(200);

/// One thread serves all of a program's connections.
static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    builder.worker_threads(1).thread_name("sockets").enable_all();
    builder.build().expect("the system can start a thread")
});

/// A connection to a server. Only dropping it waits, and that for a moment.
pub struct Socket {
    first: Result<Address, Fault>,
    only: Option<LinkKind>,
    epoch: Instant,
    attempt: Attempt,
}

/// The program's end of one try at connecting, and of the connection that comes of it.
struct Attempt {
    /// `None` once the player has left.
    outbox: Option<mpsc::UnboundedSender<(Carrier, Vec<u8>)>>,
    inbox: mpsc::Receiver<Arrival>,
    /// Set once it has connected.
    kind: Arc<OnceLock<LinkKind>>,
    task: AbortHandle,
    /// It disconnects when the task ends.
    running: std::sync::mpsc::Receiver<()>,
}

impl Attempt {
    fn start(address: Result<Address, Fault>, only: Option<LinkKind>, epoch: Instant) -> Self {
        let (outbox, queue) = mpsc::unbounded_channel();
        let (arrivals, inbox) = mpsc::channel(INBOX);
        let (alive, running) = std::sync::mpsc::channel();
        let kind = Arc::<OnceLock<LinkKind>>::default();
        let known = kind.clone();
        let task = RUNTIME.spawn(async move {
            let _alive = alive;
            let connected = async {
                let link = dial::dial(&address?, only).await?;
                known.get_or_init(|| link.kind());
                converse::converse(link, Ends { epoch, queue, arrivals: &arrivals }).await
            };
            let closed = || Fault::new("The server closed the connection.");
            arrivals.send(Err(connected.await.err().unwrap_or_else(closed))).await.ok();
        });
        Self { outbox: Some(outbox), inbox, kind, task: task.abort_handle(), running }
    }
}

impl Socket {
    /// Starts connecting to `address`, as [`Address`] reads it: by QUIC if that gets through, and
    /// else by WebSocket. A `wss://` server's certificate must be one that the system trusts, or that
    /// `SSL_CERT_FILE` names.
    pub fn connect(address: &str) -> Self {
        Self::new(address, None)
    }

    /// As [`connect`](Self::connect), by one kind of link alone.
    pub fn connect_by(kind: LinkKind, address: &str) -> Self {
        Self::new(address, Some(kind))
    }

    fn new(address: &str, only: Option<LinkKind>) -> Self {
        let (first, epoch) = (address.parse::<Address>(), Instant::now());
        Self { attempt: Attempt::start(first.clone(), only, epoch), first, only, epoch }
    }
}

impl Connection for Socket {
    fn now(&self) -> Duration {
        self.epoch.elapsed()
    }

    fn send(&self, carrier: Carrier, message: Vec<u8>) {
        if let Some(outbox) = &self.attempt.outbox {
            outbox.send((carrier, message)).ok();
        }
    }

    fn receive(&mut self) -> Option<Arrival> {
        self.attempt.inbox.try_recv().ok()
    }

    fn info(&self) -> Option<LinkInfo> {
        let is_verified = self.first.as_ref().is_ok_and(Address::is_checked);
        self.attempt.kind.get().map(|&kind| LinkInfo { kind, is_verified })
    }

    fn redial(&mut self, server: &Dial) {
        let address = self.first.clone().and_then(|first| first.following(server));
        let mut old =
            std::mem::replace(&mut self.attempt, Attempt::start(address, self.only, self.epoch));
        // The task would take the end of its queue for the player leaving.
        if let Some(outbox) = old.outbox.take() {
            RUNTIME.spawn(async move { outbox.closed().await });
        }
        old.task.abort();
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        let Attempt { outbox, inbox, kind, task, running } = &mut self.attempt;
        *outbox = None;
        inbox.close();
        if kind.get().is_some() {
            running.recv_timeout(FAREWELL).ok();
        }
        task.abort();
    }
}
