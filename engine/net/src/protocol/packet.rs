//! What a [`Channel`](crate::channel::Channel) puts on a connection.

use serde::{Deserialize, Serialize};

/// The low bits of an ordered message's number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sequence(#[serde(with = "postcard::fixint::le")] pub u16);

/// Messages that travel together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Packet {
    /// Which of a connection's visits to rooms it is of, since a datagram can outlast its room.
    pub visit: u8,
    /// The number of the first ordered message that its sender lacks.
    pub expected: Sequence,
    /// Ordered messages.
    pub ordered: Vec<(Sequence, Vec<u8>)>,
    /// An unreliable one.
    pub unreliable: Option<Vec<u8>>,
}
