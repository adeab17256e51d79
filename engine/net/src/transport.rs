//! What a game needs of real sockets. `nightjar-transport` provides it, so that a game which plays
//! offline links none.

use std::{net::SocketAddr, time::Duration};

use nightjar_core::{Files, Rules};
use web_time::Instant;

use crate::{Client, Match, Player, protocol::Fault, server::Server};

/// Messages can be slow to act on, as a new map is. After this long the rest wait for the next frame.
const READING_BUDGET: Duration = Duration::from_millis(100);

/// A message with the time at which it came, or why the connection ended.
pub type Arrival = Result<(Duration, Vec<u8>), Fault>;

/// A kind of socket.
#[derive(Clone, Copy, Debug)]
pub struct Transport {
    /// The URL meant by an address as someone typed it.
    pub url: fn(&str) -> Result<String, Fault>,
    /// Starts connecting to a URL.
    pub connect: fn(&str) -> Box<dyn Connection>,
    /// Starts a server on an address.
    pub listen: fn(Server, SocketAddr) -> Result<Box<dyn RunningServer>, Fault>,
}

/// A connection to a server. No call waits, and dropping it closes it.
pub trait Connection {
    /// The time since it was made.
    fn now(&self) -> Duration;

    /// Queues a message. After the connection has ended, [`receive`](Self::receive) says why.
    fn send(&self, message: Vec<u8>);

    /// The next message or, once, why the connection ended.
    fn receive(&mut self) -> Option<Arrival>;
}

/// A server that is listening. Dropping it tells the players and stops it.
pub trait RunningServer {
    /// The URLs at which it can be reached. Loopback comes last.
    fn urls(&self) -> Vec<String>;

    /// Gives it a new version of its project.
    fn reload(&self, files: &Files);

    /// Has it also serve `site`, a web export, and let in the players of that page. Returns the
    /// page's URLs, in the order of [`urls`](Self::urls).
    fn serve_site(&self, site: Files) -> Vec<String>;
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
        while began.elapsed() < READING_BUDGET
            && let Some(arrival) = connection.receive()
        {
            match arrival {
                Ok((at, message)) => self.receive(&message, at),
                Err(Fault(reason)) => self.close(&reason),
            }
        }
        self.advance(connection.now(), player, events);
        self.outgoing().into_iter().for_each(|message| connection.send(message));
    }
}
