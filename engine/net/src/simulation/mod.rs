//! A server and its links in one thread, on a time that the caller advances.

mod link;

use std::time::Duration;

use nightjar_core::{Rng, Rules};
use rand::SeedableRng;

pub use self::link::Conditions;
use self::link::Pipe;
use crate::{
    Client, Match, Player,
    channel::Carrier,
    server::{PeerId, Server, Wire},
};

#[derive(Debug)]
struct Link {
    conditions: Conditions,
    up: Pipe,
    down: Pipe,
    /// The connection over it, unless that has ended.
    peer: Option<PeerId>,
}

#[derive(Debug)]
struct Links {
    all: Vec<Link>,
    /// For each connection that there has been, the index of its link.
    connections: Vec<usize>,
    rng: Rng,
    now: Duration,
}

impl Wire for Links {
    fn send(&mut self, peer: PeerId, carrier: Carrier, message: Vec<u8>) -> usize {
        let link = &mut self.all[self.connections[peer.0 as usize]];
        if link.peer != Some(peer) {
            return 0;
        }
        link.down.send((carrier, message), &link.conditions, self.now, &mut self.rng);
        link.down.flying_bytes
    }

    fn close(&mut self, peer: PeerId) {
        self.all[self.connections[peer.0 as usize]].peer.take_if(|current| *current == peer);
    }
}

/// A link of a [`Simulation`]: the way from one player to the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinkId(usize);

/// A server behind simulated links. The same seed and calls give the same run.
pub struct Simulation {
    /// The server.
    pub server: Server,
    links: Links,
}

impl Simulation {
    /// A simulation whose clock reads `uptime`.
    pub fn new(server: Server, seed: u64, uptime: Duration) -> Self {
        let links = Links {
            all: Vec::new(),
            connections: Vec::new(),
            rng: Rng::seed_from_u64(seed),
            now: uptime,
        };
        Self { server, links }
    }

    /// The time.
    pub fn now(&self) -> Duration {
        self.links.now
    }

    /// Adds a link, and connects over it.
    pub fn connect(&mut self, conditions: Conditions) -> LinkId {
        let id = LinkId(self.links.all.len());
        self.links.all.push(Link {
            conditions,
            up: Pipe::default(),
            down: Pipe::default(),
            peer: None,
        });
        self.redial(id);
        id
    }

    /// Makes a new connection over a link. The server is not told that the old one is dead.
    fn redial(&mut self, id: LinkId) {
        self.drop_connection(id);
        let (link, peer) = (&mut self.links.all[id.0], PeerId(self.links.connections.len() as u64));
        self.links.connections.push(id.0);
        link.peer = Some(peer);
        // A link that is down brings the server the connection along with its hello.
        self.server.connect(peer, link.conditions.kind, self.links.now.max(link.up.down_until));
    }

    fn drop_connection(&mut self, id: LinkId) -> Option<PeerId> {
        let link = &mut self.links.all[id.0];
        link.up.clear();
        link.down.clear();
        link.peer.take()
    }

    /// Changes a link, for the messages sent from now on. A new protocol [`cut`](Self::cut)s it.
    pub fn set_conditions(&mut self, id: LinkId, conditions: Conditions) {
        if std::mem::replace(&mut self.links.all[id.0].conditions, conditions).kind
            != conditions.kind
        {
            self.cut(id);
        }
    }

    /// Takes a link down for `length`, both ways. Neither end is told.
    pub fn outage(&mut self, id: LinkId, length: Duration) {
        let link = &mut self.links.all[id.0];
        for pipe in [&mut link.up, &mut link.down] {
            pipe.down_until = pipe.down_until.max(self.links.now + length);
        }
    }

    /// Breaks a link's connection, as both ends notice. What was on its way is lost.
    pub fn cut(&mut self, id: LinkId) {
        if let Some(peer) = self.drop_connection(id) {
            self.server.lose(peer);
        }
    }

    /// Closes a link's connection as a player who quits does.
    pub fn hang_up(&mut self, id: LinkId) {
        if let Some(peer) = self.drop_connection(id) {
            self.server.disconnect(peer);
        }
    }

    /// Whether the link has a connection that neither end has closed.
    pub fn is_open(&self, id: LinkId) -> bool {
        self.links.all[id.0].peer.is_some()
    }

    /// The message bytes sent so far to the server, and from it.
    pub fn bytes_up_and_down(&self, id: LinkId) -> (u64, u64) {
        let link = &self.links.all[id.0];
        (link.up.total_bytes, link.down.total_bytes)
    }

    /// Sends a message to the server, on the stream.
    pub fn send(&mut self, id: LinkId, message: Vec<u8>) {
        self.send_by(Carrier::Stream, id, message);
    }

    /// Sends a message to the server.
    pub fn send_by(&mut self, carrier: Carrier, id: LinkId, message: Vec<u8>) {
        let Links { all, rng, now, .. } = &mut self.links;
        let link = &mut all[id.0];
        if link.peer.is_some() {
            link.up.send((carrier, message), &link.conditions, *now, rng);
        }
    }

    /// The next message that has come from the server, with the time at which it came.
    pub fn receive(&mut self, id: LinkId) -> Option<(Duration, Vec<u8>)> {
        self.links.all[id.0].down.pop(self.links.now)
    }

    /// Lets time pass, and the server do what is then due.
    pub fn advance(&mut self, elapsed: Duration) {
        self.links.now += elapsed;
        let now = self.links.now;
        for link in &mut self.links.all {
            while let Some(((_, message), peer)) = link.up.pop(now).zip(link.peer) {
                self.server.receive(peer, &message, now);
            }
        }
        self.server.advance(now);
        self.server.flush(&mut self.links);
    }

    /// Runs a client up to the present: it reads, plays and writes.
    pub fn exchange<M: Match>(
        &mut self,
        id: LinkId,
        client: &mut Client<M>,
        player: &mut Player<'_, M::Rules>,
        events: &mut Vec<<M::Rules as Rules>::Event>,
    ) {
        while let Some((at, message)) = self.receive(id) {
            client.receive(&message, at);
        }
        if !self.is_open(id) && self.links.all[id.0].down.is_empty() {
            client.connection_ended("The connection was lost.");
        }
        client.advance(self.now(), player, events);
        if client.take_dial().is_some() {
            self.redial(id);
        }
        for (carrier, message) in client.outgoing() {
            self.send_by(carrier, id, message);
        }
    }
}
