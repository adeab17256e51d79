//! One connection: its hello, its messages, and the limits on them.

use std::time::Duration;

use nightjar_core::Seat;

use super::{Bucket, PeerId, Server};
use crate::{
    LinkKind,
    protocol::{
        self, Fault, HEARTBEAT, MAX_LABEL_CHARS, MAX_SILENCE, MAX_UP_BYTES, RoomOptions,
        SERVER_IS_FULL, SealedPassword, ToClient, ToServer, UnsealingKey, VERSION, decode,
    },
};

/// Who a client said it is.
#[derive(Debug)]
pub(super) struct Greeting {
    pub(super) name: String,
    pub(super) kind: usize,
    pub(super) is_host: bool,
    key: UnsealingKey,
}

#[derive(Debug)]
pub(super) struct Peer {
    pub(super) link: LinkKind,
    pub(super) greeting: Option<Greeting>,
    pub(super) place: Option<(u16, Seat)>,
    /// The number of its last visit to a room.
    pub(super) visit: u8,
    /// When it connected, or last answered a heartbeat.
    pub(super) heard: Duration,
    /// When it took its seat, or last said something to its room.
    pub(super) played: Duration,
    pub(super) guesses: Bucket,
    next_heartbeat: Duration,
    messages: Bucket,
    bytes: Bucket,
}

impl Peer {
    pub(super) fn has_datagrams(&self) -> bool {
        self.link == LinkKind::Quic
    }

    /// Holds what it has sent against its limits.
    pub(super) fn count(
        &mut self,
        messages: usize,
        bytes: usize,
        now: Duration,
    ) -> Result<(), Fault> {
        let fits = self.messages.take(messages as f64, now) && self.bytes.take(bytes as f64, now);
        fits.then_some(()).ok_or_else(|| Fault::new("Too many messages were sent too quickly."))
    }

    fn unseal(&mut self, password: &SealedPassword, now: Duration) -> Result<String, Fault> {
        // Unsealing takes as long as this many other messages do.
        const COST: usize = 30;
        self.count(COST, 0, now)?;
        self.greeting.as_ref().map_or(Ok(String::new()), |greeting| greeting.key.unseal(password))
    }
}

impl Server {
    /// A client has connected.
    pub fn connect(&mut self, id: PeerId, link: LinkKind, now: Duration) {
        if self.peers.len() >= self.limits.connections {
            // After an outage the server is full of the dead connections of those who now return.
            let is_dead = |peer: &Peer| peer.place.is_some() && now > peer.heard + 2 * HEARTBEAT;
            let Some((&dead, _)) = self.peers.iter().find(|(_, peer)| is_dead(peer)) else {
                tracing::debug!("client {} turned away: the server is full", id.0);
                self.outbox.send(id, &ToClient::Goodbye(SERVER_IS_FULL.into()));
                return self.outbox.close(id);
            };
            self.lose(dead);
            self.outbox.close(dead);
        }
        let peer = Peer {
            link,
            greeting: None,
            place: None,
            visit: 0,
            heard: now,
            played: now,
            guesses: Bucket::full(self.limits.guesses_by_client, now),
            next_heartbeat: now + HEARTBEAT,
            messages: Bucket::full(self.limits.messages, now),
            bytes: Bucket::full(self.limits.bytes, now),
        };
        self.peers.insert(id, peer);
    }

    /// A client has closed its connection on purpose, and so given up its seat.
    pub fn disconnect(&mut self, id: PeerId) {
        self.leave(id);
        self.peers.remove(&id);
    }

    /// Tells a client why, and drops it.
    pub fn dismiss(&mut self, id: PeerId, reason: &str) {
        tracing::debug!("client {} dropped: {reason}", id.0);
        self.disconnect(id);
        self.outbox.send(id, &ToClient::Goodbye(reason.to_owned()));
        self.outbox.close(id);
    }

    /// Takes one message. A client that breaks the protocol or a limit is told why and dropped.
    pub fn receive(&mut self, id: PeerId, message: &[u8], now: Duration) {
        self.now = now;
        if let Err(Fault(reason)) = self.handle(id, message, now) {
            self.dismiss(id, &reason);
        }
    }

    fn handle(&mut self, id: PeerId, bytes: &[u8], now: Duration) -> Result<(), Fault> {
        let Some(peer) = self.peers.get_mut(&id) else { return Ok(()) };
        if bytes.len() > MAX_UP_BYTES {
            return Err(oversized());
        }
        peer.count(1, bytes.len(), now)?;
        if peer.greeting.is_none() {
            peer.heard = now;
            return self.greet(id, bytes);
        }
        if peer.place.is_none() {
            peer.played = now;
        }
        let mut answer = Ok(());
        match decode(bytes)? {
            ToServer::Hello { .. } => return Err(Fault::new("A second hello was sent.")),
            ToServer::Heartbeat => peer.heard = now,
            ToServer::Create { options, password, was_sent_here } => {
                let options = RoomOptions { password: peer.unseal(&password, now)?, ..options };
                answer = self.create(id, options, was_sent_here);
            }
            ToServer::Join { room, password } => {
                let password = peer.unseal(&password, now)?;
                answer = self.admit(id, room, &password);
            }
            ToServer::Rejoin { room, ticket } => answer = self.rejoin(id, room, ticket),
            ToServer::Leave => self.leave(id),
            ToServer::Remove(seat) => self.remove(id, seat),
            ToServer::Room(packet) => self.pass_to_room(id, packet)?,
        }
        if let Err(Fault(reason)) = answer {
            self.outbox.send(id, &ToClient::Refused(reason));
        }
        Ok(())
    }

    fn greet(&mut self, id: PeerId, bytes: &[u8]) -> Result<(), Fault> {
        if let Some(theirs) = protocol::hello_version(bytes).filter(|&theirs| theirs != VERSION) {
            let older = if theirs < VERSION { "your game" } else { "the server" };
            return Err(Fault(format!(
                "The server speaks protocol version {VERSION} and your game speaks {theirs}: \
                 update {older}."
            )));
        }
        let ToServer::Hello { game, name, host_key, .. } = decode(bytes)? else {
            return Err(Fault::new("The first message was not a hello."));
        };
        let Some(kind) = self.kinds.iter().position(|kind| kind.game() == game) else {
            let game = protocol::clean(&game, MAX_LABEL_CHARS);
            return Err(Fault(format!("This server does not host the game \"{game}\".")));
        };
        let is_host = self.access.is_host(host_key);
        let Some(peer) = self.peers.get_mut(&id) else { return Ok(()) };
        let key = UnsealingKey::fresh();
        let welcome = ToClient::Welcome { key: key.public(), has_datagrams: peer.has_datagrams() };
        peer.greeting = Some(Greeting { name: protocol::clean_name(&name), kind, is_host, key });
        self.outbox.send(id, &welcome);
        self.outbox.send(id, &ToClient::Lobby(self.lobby(kind, is_host)));
        Ok(())
    }

    /// Sends heartbeats, and drops the clients that are silent or idle.
    pub(super) fn watch_peers(&mut self) {
        let (now, mut late, mut broken) = (self.now, Vec::new(), Vec::new());
        for (&id, peer) in &mut self.peers {
            let silence = now.saturating_sub(peer.heard);
            let room = peer.place.and_then(|(number, _)| self.rooms.get(&number));
            let most_idle = room.map(|hosted| match hosted.room.tick_rate() {
                Some(_) => self.limits.idle_in_match,
                None => self.limits.idle_waiting,
            });
            if peer.greeting.is_none() {
                late.extend(
                    (silence > self.limits.hello).then_some((id, "No hello came in time.")),
                );
            } else if silence > MAX_SILENCE && room.is_some() {
                broken.push(id);
            } else if silence > MAX_SILENCE {
                late.push((id, "Your game stopped answering."));
            } else if most_idle.is_some_and(|most| now.saturating_sub(peer.played) > most) {
                late.push((id, "You held a seat for too long without playing."));
            } else if now >= peer.next_heartbeat {
                peer.next_heartbeat = now + HEARTBEAT;
                self.outbox.send(id, &ToClient::Heartbeat);
            }
        }
        late.into_iter().for_each(|(id, reason)| self.dismiss(id, reason));
        for id in broken {
            self.lose(id);
            self.outbox.close(id);
        }
    }
}

/// What a client is told whose message is past [`MAX_UP_BYTES`].
pub fn oversized() -> Fault {
    Fault(format!("A message was larger than the limit of {MAX_UP_BYTES} bytes."))
}
