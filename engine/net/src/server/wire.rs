//! The server's way out to its connections.

use crate::{
    channel::Carrier,
    protocol::{ToClient, encode},
};

/// A connection, as its transport numbers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PeerId(pub u64);

/// The transport's side of the server's connections.
pub trait Wire {
    /// Queues a message, and returns how many bytes now wait on that client's stream.
    fn send(&mut self, peer: PeerId, carrier: Carrier, message: Vec<u8>) -> usize;

    /// Ends the connection, after what is queued if that can still be sent.
    fn close(&mut self, peer: PeerId);
}

pub(super) enum Output {
    Send(PeerId, Carrier, Vec<u8>),
    Close(PeerId),
}

/// What is yet to be given to the [`Wire`].
#[derive(Default)]
pub(super) struct Outbox(pub(super) Vec<Output>);

impl Outbox {
    pub(super) fn send(&mut self, peer: PeerId, message: &ToClient) {
        self.send_by(Carrier::Stream, peer, message);
    }

    pub(super) fn send_by(&mut self, carrier: Carrier, peer: PeerId, message: &ToClient) {
        self.0.push(Output::Send(peer, carrier, encode(message)));
    }

    pub(super) fn close(&mut self, peer: PeerId) {
        self.0.push(Output::Close(peer));
    }
}
