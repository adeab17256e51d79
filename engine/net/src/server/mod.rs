//! The server: connections, their limits, and the ticks of their rooms.

mod access;
mod limits;
mod lobby;
mod room;

use std::{collections::BTreeMap, time::Duration};

use nightjar_core::{Files, Seat};

use self::{access::Access, limits::Bucket, lobby::Hosted};
pub use self::{
    access::Hosting,
    limits::{Limits, Rate},
    room::{Loader, Post, Room, RoomKind},
};
use crate::{
    Ticker,
    protocol::{
        self, Fault, HEARTBEAT, MAX_LABEL_CHARS, MAX_SILENCE, MAX_UP_BYTES, ToClient, ToServer,
        VERSION, decode, encode,
    },
};

/// The most ticks that a room catches up after a stall.
const MAX_CATCH_UP: u32 = 5;
/// How often heartbeats, time limits and the lobby's list are seen to, each second.
const CHORE_RATE: u32 = 10;

/// A connection, as its transport numbers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PeerId(pub u64);

/// The transport's side of the server's connections.
pub trait Wire {
    /// Queues a message, and returns how many bytes now wait for that client.
    fn send(&mut self, peer: PeerId, message: Vec<u8>) -> usize;

    /// Ends the connection, after what is queued if that can still be sent.
    fn close(&mut self, peer: PeerId);
}

/// Who a client said it is.
#[derive(Debug)]
struct Greeting {
    name: String,
    kind: usize,
    is_host: bool,
}

#[derive(Debug)]
struct Peer {
    greeting: Option<Greeting>,
    place: Option<(u16, Seat)>,
    /// When it connected, or last answered a heartbeat.
    heard: Duration,
    /// When it took its seat, or last said something to its room.
    played: Duration,
    next_heartbeat: Duration,
    messages: Bucket,
    bytes: Bucket,
    guesses: Bucket,
}

impl Peer {
    fn name(&self) -> &str {
        self.greeting.as_ref().map_or("", |greeting| &greeting.name)
    }
}

enum Output {
    Send(PeerId, Vec<u8>),
    Close(PeerId),
}

/// A lobby and its rooms.
pub struct Server {
    limits: Limits,
    access: Access,
    /// Wrong tries at the host's password, since a guesser can reconnect.
    guesses: Bucket,
    kinds: Vec<Box<dyn RoomKind>>,
    peers: BTreeMap<PeerId, Peer>,
    rooms: BTreeMap<u16, Hosted>,
    lobby_changed: bool,
    chores: Ticker,
    post: Post,
    outputs: Vec<Output>,
}

impl Server {
    /// A server for these games.
    pub fn new(limits: Limits, kinds: Vec<Box<dyn RoomKind>>) -> Self {
        Self {
            guesses: Bucket::full(limits.guesses_by_room, Duration::ZERO),
            limits,
            access: Access::default(),
            kinds,
            peers: BTreeMap::new(),
            rooms: BTreeMap::new(),
            lobby_changed: false,
            chores: Ticker::default(),
            post: Post::default(),
            outputs: Vec::new(),
        }
    }

    /// This server, as one that runs in a player's own program.
    pub fn hosted(self, hosting: Hosting) -> Self {
        Self { access: Access { hosting: Some(hosting), password: None }, ..self }
    }

    /// Its limits.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// How many clients are connected.
    pub fn connections(&self) -> usize {
        self.peers.len()
    }

    /// How many rooms are open.
    pub fn rooms(&self) -> usize {
        self.rooms.len()
    }

    /// How many people have a seat.
    pub fn seated(&self) -> usize {
        self.rooms.values().map(|room| room.members.len()).sum()
    }

    /// A client has connected.
    pub fn connect(&mut self, id: PeerId, now: Duration) {
        if self.peers.len() >= self.limits.connections {
            return self.dismiss(id, "The server is full. Try again later.");
        }
        let peer = Peer {
            greeting: None,
            place: None,
            heard: now,
            played: now,
            next_heartbeat: now + HEARTBEAT,
            messages: Bucket::full(self.limits.messages, now),
            bytes: Bucket::full(self.limits.bytes, now),
            guesses: Bucket::full(self.limits.guesses_by_client, now),
        };
        self.peers.insert(id, peer);
    }

    /// A connection has ended.
    pub fn disconnect(&mut self, id: PeerId) {
        self.leave(id);
        self.peers.remove(&id);
    }

    /// Takes one message. A client that breaks the protocol or a limit is told why and dropped.
    pub fn receive(&mut self, id: PeerId, message: &[u8], now: Duration) {
        if let Err(Fault(reason)) = self.handle(id, message, now) {
            self.dismiss(id, &reason);
        }
    }

    /// Runs the ticks that are due, and returns whether any room had one.
    pub fn advance(&mut self, now: Duration) -> bool {
        let mut ticked = false;
        for hosted in self.rooms.values_mut() {
            let Some(rate) = hosted.room.tick_rate() else { continue };
            for _ in 0..hosted.ticker.due(now, rate, MAX_CATCH_UP) {
                hosted.room.tick(&mut self.post);
                ticked = true;
            }
            self.lobby_changed |= hosted.update_listing();
            hosted.deliver(&mut self.post, &mut self.outputs);
        }
        if self.chores.due(now, CHORE_RATE, 1) > 0 {
            self.watch_peers(now);
            self.push_lobby();
        }
        ticked
    }

    /// The server itself has not run for `pause`, so that time is held against no client.
    pub fn resume_after(&mut self, pause: Duration) {
        if pause > MAX_SILENCE {
            let seconds = pause.as_secs();
            tracing::warn!("the server stood still for {seconds} s, so its players have given up");
            return self
                .shut_down(&format!("The server stood still for {seconds} seconds. Join again."));
        }
        for peer in self.peers.values_mut() {
            peer.heard += pause;
            peer.played += pause;
        }
    }

    /// When [`advance`](Self::advance) next has work.
    pub fn next_due(&self, now: Duration) -> Duration {
        let next = |rate| Ticker::start_of(Ticker::index(now, rate) + 1, rate);
        let rates = self.rooms.values().filter_map(|hosted| hosted.room.tick_rate());
        rates.map(next).fold(next(CHORE_RATE), Duration::min)
    }

    /// Gives a new version of the project to every game.
    pub fn reload(&mut self, files: &Files) {
        self.loader()(files);
        self.offers_changed();
    }

    /// The slow half of [`reload`](Self::reload), to run on another thread.
    pub fn loader(&self) -> Loader {
        let loaders: Vec<_> = self.kinds.iter().filter_map(|kind| kind.loader()).collect();
        std::sync::Arc::new(move |files| loaders.iter().for_each(|loader| loader(files)))
    }

    /// The quick half of [`reload`](Self::reload): has the lobby list what has been loaded.
    pub fn offers_changed(&mut self) {
        self.lobby_changed = true;
    }

    /// Tells every client why the server stops, and drops them.
    pub fn shut_down(&mut self, reason: &str) {
        self.rooms.clear();
        for id in std::mem::take(&mut self.peers).into_keys() {
            self.dismiss(id, reason);
        }
    }

    /// Hands over all that there is to send, and drops clients who have too much unread.
    pub fn flush(&mut self, wire: &mut impl Wire) {
        while !self.outputs.is_empty() {
            for output in std::mem::take(&mut self.outputs) {
                match output {
                    Output::Send(id, message) => {
                        let unsent = wire.send(id, message);
                        if unsent > self.limits.unsent_bytes && self.peers.contains_key(&id) {
                            self.dismiss(id, "Your connection could not keep up.");
                        }
                    }
                    Output::Close(id) => wire.close(id),
                }
            }
        }
    }

    /// Tells a client why, and drops it.
    pub fn dismiss(&mut self, id: PeerId, reason: &str) {
        tracing::debug!("client {} dropped: {reason}", id.0);
        self.disconnect(id);
        self.send(id, &ToClient::Goodbye(reason.to_owned()));
        self.outputs.push(Output::Close(id));
    }

    fn send(&mut self, id: PeerId, message: &ToClient) {
        self.outputs.push(Output::Send(id, encode(message)));
    }

    fn handle(&mut self, id: PeerId, bytes: &[u8], now: Duration) -> Result<(), Fault> {
        let Some(peer) = self.peers.get_mut(&id) else { return Ok(()) };
        if bytes.len() > MAX_UP_BYTES {
            return Err(oversized());
        }
        if !peer.messages.take(1.0, now) || !peer.bytes.take(bytes.len() as f64, now) {
            return Err(Fault::new("Too many messages were sent too quickly."));
        }
        if peer.greeting.is_none() {
            peer.heard = now;
            return self.greet(id, bytes);
        }
        let message = decode(bytes)?;
        if peer.place.is_none() || matches!(message, ToServer::Room(_)) {
            peer.played = now;
        }
        match message {
            ToServer::Hello { .. } => return Err(Fault::new("A second hello was sent.")),
            ToServer::Heartbeat => peer.heard = now,
            ToServer::Create(options) => {
                let room = self.create(id, options, now);
                self.answer(id, room);
            }
            ToServer::Join { room, password } => {
                let room = self.admit(id, room, &password, now);
                self.answer(id, room);
            }
            ToServer::Leave => self.leave(id),
            ToServer::Room(message) => {
                if let Some((number, seat)) = peer.place
                    && let Some(hosted) = self.rooms.get_mut(&number)
                {
                    let was_open = hosted.room.is_open();
                    let result = hosted.room.receive(seat, &message, &mut self.post);
                    self.lobby_changed |= was_open != hosted.room.is_open();
                    hosted.deliver(&mut self.post, &mut self.outputs);
                    result?;
                }
            }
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
        if let Some(peer) = self.peers.get_mut(&id) {
            peer.greeting = Some(Greeting { name: protocol::clean_name(&name), kind, is_host });
        }
        self.send(id, &ToClient::Lobby(self.lobby(kind, is_host)));
        Ok(())
    }

    fn watch_peers(&mut self, now: Duration) {
        let mut late = Vec::new();
        for (&id, peer) in &mut self.peers {
            let (limit, reason) = match peer.greeting {
                Some(_) => (MAX_SILENCE, "Your game stopped answering."),
                None => (self.limits.hello, "No hello came in time."),
            };
            let room = peer.place.and_then(|(number, _)| self.rooms.get(&number));
            let most_idle = room.map(|hosted| match hosted.room.tick_rate() {
                Some(_) => self.limits.idle_in_match,
                None => self.limits.idle_waiting,
            });
            if now.saturating_sub(peer.heard) > limit {
                late.push((id, reason));
            } else if most_idle.is_some_and(|most| now.saturating_sub(peer.played) > most) {
                late.push((id, "You held a seat for too long without playing."));
            } else if peer.greeting.is_some() && now >= peer.next_heartbeat {
                peer.next_heartbeat = now + HEARTBEAT;
                self.outputs.push(Output::Send(id, encode(&ToClient::Heartbeat)));
            }
        }
        late.into_iter().for_each(|(id, reason)| self.dismiss(id, reason));
    }
}

/// What a client is told whose message is past [`MAX_UP_BYTES`].
pub fn oversized() -> Fault {
    Fault(format!("A message was larger than the limit of {MAX_UP_BYTES} bytes."))
}
