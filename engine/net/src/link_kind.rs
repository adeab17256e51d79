//! The protocols that a connection can use.

use std::{fmt, str::FromStr};

use crate::protocol::Fault;

/// The protocol of a connection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum LinkKind {
    /// A stream over TCP.
    #[default]
    WebSocket,
    /// A stream and datagrams over UDP.
    Quic,
}

impl LinkKind {
    /// Both.
    pub const ALL: [Self; 2] = [Self::WebSocket, Self::Quic];

    /// Its name on a command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::WebSocket => "websocket",
            Self::Quic => "quic",
        }
    }
}

impl fmt::Display for LinkKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::WebSocket => "WebSocket",
            Self::Quic => "QUIC",
        })
    }
}

impl FromStr for LinkKind {
    type Err = Fault;

    fn from_str(name: &str) -> Result<Self, Fault> {
        let named = Self::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name));
        named.ok_or_else(|| Fault::new("give websocket or quic"))
    }
}
