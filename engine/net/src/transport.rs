//! What a game needs of real sockets. `nightjar-transport` provides it, so that a game which plays
//! offline links none.

use std::{
    net::{IpAddr, SocketAddr},
    time::Duration,
};

use nightjar_core::{Files, Rules};
use web_time::Instant;

use crate::{
    Client, Dial, LinkKind, Match, Player, channel::Carrier, protocol::Fault, server::Server,
};

/// Messages can be slow to act on, as a new map is. After this long the rest wait for the next frame.
const READING_BUDGET: Duration = Duration::from_millis(100);

/// A message with the time at which it came, or why the connection ended.
pub type Arrival = Result<(Duration, Vec<u8>), Fault>;

/// A system's sockets.
#[derive(Clone, Copy, Debug)]
pub struct Transport {
    /// The URL meant by an address as someone typed it.
    pub url: fn(&str) -> Result<String, Fault>,
    /// Starts connecting to a URL.
    pub connect: fn(&str) -> Box<dyn Connection>,
    /// Starts a server on an address.
    pub listen: fn(Server, SocketAddr) -> Result<Box<dyn RunningServer>, Fault>,
    /// Starts looking for a game's servers on the networks that this local address is on, if it can.
    pub search: fn(&str, IpAddr) -> Option<Box<dyn LocalSearch>>,
}

/// What a connection has turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinkInfo {
    /// Its protocol.
    pub kind: LinkKind,
    /// Whether the server has proved who it is, by an invite's key or by a certificate.
    pub is_verified: bool,
}

/// A connection to a server. Dropping it closes it and gives up the player's seat.
pub trait Connection {
    /// The time since it was first made.
    fn now(&self) -> Duration;

    /// Queues a message. After the connection has ended, [`receive`](Self::receive) says why.
    fn send(&self, carrier: Carrier, message: Vec<u8>);

    /// The next message or, once, why the connection ended.
    fn receive(&mut self) -> Option<Arrival>;

    /// What it is, once it has been made.
    fn info(&self) -> Option<LinkInfo>;

    /// Breaks off without giving up the seat, and starts connecting again.
    fn redial(&mut self, server: &Dial);
}

/// A server that is listening. Dropping it tells the players and stops it.
pub trait RunningServer {
    /// The addresses at which it can be reached, each with its key's fingerprint. Loopback comes last.
    fn invites(&self) -> Vec<String>;

    /// Has a [`LocalSearch`] find it under this name, unless it listens on loopback.
    fn announce(&mut self, name: &str);

    /// Gives it a new version of its project.
    fn reload(&self, files: &Files);

    /// Has it also serve `site`, a web export, and let in the players of that page. Returns the
    /// page's URLs, in the order of [`invites`](Self::invites).
    fn serve_site(&self, site: Files) -> Vec<String>;
}

/// A server that has announced itself on the local network.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LocalServer {
    /// Its host's nickname. It is empty for a server with no host.
    pub name: String,
    /// Where it listens.
    pub address: SocketAddr,
}

/// A search of the local network, which lasts until it is dropped.
pub trait LocalSearch {
    /// The servers that are there now.
    fn servers(&mut self) -> Vec<LocalServer>;
}

impl<M: Match + ?Sized> Client<M> {
    /// Runs up to the present: reads from `connection`, plays and writes.
    pub fn exchange(
        &mut self,
        connection: &mut dyn Connection,
        player: &mut Player<'_, M::Rules>,
        events: &mut Vec<<M::Rules as Rules>::Event>,
    ) {
        let began = Instant::now();
        while let Some(arrival) = connection.receive() {
            match arrival {
                Ok((at, message)) => self.receive(&message, at),
                Err(Fault(reason)) => self.connection_ended(&reason),
            }
            if began.elapsed() > READING_BUDGET {
                self.note_unread(connection.now());
                break;
            }
        }
        self.advance(connection.now(), player, events);
        if let Some(server) = self.take_dial() {
            connection.redial(&server);
        }
        for (carrier, message) in self.outgoing() {
            connection.send(carrier, message);
        }
    }
}
