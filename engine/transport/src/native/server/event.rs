//! What passes between the server's loop and its tasks.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use nightjar_net::{
    LinkKind,
    channel::Carrier,
    protocol::Fault,
    server::{Listing, PeerId},
};
use tokio::sync::{mpsc, oneshot};

/// What the loop is told.
pub(super) enum Event {
    Opened(PeerId, LinkKind, Outlet),
    Message(PeerId, Vec<u8>),
    /// The client has broken a rule.
    Faulted(PeerId, Fault),
    /// The player has closed the connection on purpose.
    Left(PeerId),
    /// It has ended in any other way.
    Lost(PeerId),
    /// The games have taken new files.
    Reloaded,
    /// These are the servers that share the lobby now.
    Listings(Vec<Listing>),
}

/// The loop's end of a connection. Dropping it closes the connection.
pub(super) struct Outlet {
    pub(super) messages: mpsc::UnboundedSender<Vec<u8>>,
    pub(super) unsent_bytes: Arc<AtomicUsize>,
    pub(super) datagrams: Option<quinn::Connection>,
    pub(super) _open: oneshot::Sender<()>,
}

impl Outlet {
    /// Queues a message, and returns the bytes that now wait for the stream.
    pub(super) fn send(&self, carrier: Carrier, message: Vec<u8>) -> usize {
        if let (Carrier::Datagram, Some(connection)) = (carrier, &self.datagrams) {
            connection.send_datagram(message.into()).ok();
            return self.unsent_bytes.load(Relaxed);
        }
        let unsent = self.unsent_bytes.fetch_add(message.len(), Relaxed) + message.len();
        // If the task has ended, word of that is on the way.
        self.messages.send(message).map_or(0, |()| unsent)
    }
}
