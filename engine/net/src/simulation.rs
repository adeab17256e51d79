//! A server and its links in one thread, on a time that the caller advances.

use std::{collections::VecDeque, time::Duration};

use nightjar_core::{Rng, Rules};
use rand::{RngExt, SeedableRng};

use crate::{
    Client, Match, Player,
    server::{PeerId, Server, Wire},
};

/// The least that TCP waits before it sends a lost packet again.
const MIN_RESEND: Duration = Duration::from_millis(200);
/// With a resend lost this often in a row, the stall is already many seconds.
const MAX_RESENDS: u32 = 5;

/// How good a link is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conditions {
    /// The time there and back, at best.
    pub rtt_ms: f64,
    /// Each message, each way, takes up to this much longer.
    pub jitter_ms: f64,
    /// The share of messages lost. Each is sent again later, and holds up all behind it.
    pub loss_percent: f64,
}

impl Conditions {
    fn transit(&self, rng: &mut Rng) -> Duration {
        let millis = |ms: f64| Duration::try_from_secs_f64(ms / 1000.0).unwrap_or_default();
        let mut time = millis(self.rtt_ms / 2.0 + self.jitter_ms * rng.random::<f64>());
        for resend in 0..MAX_RESENDS {
            if rng.random::<f64>() * 100.0 >= self.loss_percent {
                break;
            }
            time += (MIN_RESEND + millis(self.rtt_ms)) * (1 << resend);
        }
        time
    }
}

/// One direction of an ordered stream.
#[derive(Debug, Default)]
struct Pipe {
    /// Messages with the times at which they arrive.
    flying: VecDeque<(Duration, Vec<u8>)>,
    flying_bytes: usize,
    /// Nothing sent from now on arrives before this.
    blocked_until: Duration,
    total_bytes: u64,
}

impl Pipe {
    fn push(&mut self, arrival: Duration, message: Vec<u8>) {
        self.blocked_until = self.blocked_until.max(arrival);
        self.flying_bytes += message.len();
        self.total_bytes += message.len() as u64;
        self.flying.push_back((self.blocked_until, message));
    }

    fn pop(&mut self, now: Duration) -> Option<(Duration, Vec<u8>)> {
        let (at, message) = self.flying.pop_front_if(|(at, _)| *at <= now)?;
        self.flying_bytes -= message.len();
        Some((at, message))
    }
}

#[derive(Debug)]
struct Link {
    conditions: Conditions,
    up: Pipe,
    down: Pipe,
    open: bool,
}

#[derive(Debug)]
struct Links {
    all: Vec<Link>,
    rng: Rng,
    now: Duration,
}

impl Wire for Links {
    fn send(&mut self, peer: PeerId, message: Vec<u8>) -> usize {
        let link = &mut self.all[peer.0 as usize];
        if link.open {
            link.down.push(self.now + link.conditions.transit(&mut self.rng), message);
        }
        link.down.flying_bytes
    }

    fn close(&mut self, peer: PeerId) {
        self.all[peer.0 as usize].open = false;
    }
}

/// A link of a [`Simulation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinkId(usize);

impl LinkId {
    fn peer(self) -> PeerId {
        PeerId(self.0 as u64)
    }
}

/// A server behind simulated links. The same seed and calls give the same run.
pub struct Simulation {
    /// The server.
    pub server: Server,
    links: Links,
}

impl Simulation {
    /// A simulation whose clock reads `uptime`.
    pub fn new(server: Server, seed: u64, uptime: Duration) -> Self {
        let links = Links { all: Vec::new(), rng: Rng::seed_from_u64(seed), now: uptime };
        Self { server, links }
    }

    /// The time.
    pub fn now(&self) -> Duration {
        self.links.now
    }

    /// Opens a link to the server.
    pub fn connect(&mut self, conditions: Conditions) -> LinkId {
        let id = LinkId(self.links.all.len());
        let (up, down) = Default::default();
        self.links.all.push(Link { conditions, up, down, open: true });
        self.server.connect(id.peer(), self.links.now);
        id
    }

    /// Changes how good a link is, for the messages sent from now on.
    pub fn set_conditions(&mut self, id: LinkId, conditions: Conditions) {
        self.links.all[id.0].conditions = conditions;
    }

    /// Holds up everything sent during `length`, both ways.
    pub fn outage(&mut self, id: LinkId, length: Duration) {
        let link = &mut self.links.all[id.0];
        for pipe in [&mut link.up, &mut link.down] {
            pipe.blocked_until = pipe.blocked_until.max(self.links.now + length);
        }
    }

    /// Breaks a link. What was on its way is lost.
    pub fn cut(&mut self, id: LinkId) {
        let link = &mut self.links.all[id.0];
        link.open = false;
        link.up.flying.clear();
        link.down.flying.clear();
        self.server.disconnect(id.peer());
    }

    /// Whether neither end has closed the link.
    pub fn is_open(&self, id: LinkId) -> bool {
        self.links.all[id.0].open
    }

    /// The message bytes sent so far to the server, and from it.
    pub fn bytes_up_and_down(&self, id: LinkId) -> (u64, u64) {
        let link = &self.links.all[id.0];
        (link.up.total_bytes, link.down.total_bytes)
    }

    /// Sends a message to the server.
    pub fn send(&mut self, id: LinkId, message: Vec<u8>) {
        let Links { all, rng, now } = &mut self.links;
        let link = &mut all[id.0];
        if link.open {
            link.up.push(*now + link.conditions.transit(rng), message);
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
        for (index, link) in self.links.all.iter_mut().enumerate() {
            while let Some((_, message)) = link.up.pop(now) {
                self.server.receive(LinkId(index).peer(), &message, now);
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
        if !self.is_open(id) && self.links.all[id.0].down.flying.is_empty() {
            client.close("The connection was lost.");
        }
        client.advance(self.now(), player, events);
        client.outgoing().into_iter().for_each(|message| self.send(id, message));
    }
}
