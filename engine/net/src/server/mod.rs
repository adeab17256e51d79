//! The server: a lobby, and the ticks of its rooms.

mod access;
mod cluster;
mod drain;
mod hosted;
mod limits;
mod lobby;
mod peer;
mod room;
mod seats;
mod wire;

use std::{collections::BTreeMap, time::Duration};

use nightjar_core::Files;
use rayon::prelude::*;

use self::{
    access::Access,
    cluster::Cluster,
    hosted::{Hosted, Presence},
    limits::Bucket,
    peer::Peer,
    wire::{Outbox, Output},
};
pub use self::{
    access::Hosting,
    cluster::Listing,
    limits::{Limits, Rate},
    peer::oversized,
    room::{Loader, Post, Room, RoomKind},
    wire::{PeerId, Wire},
};
use crate::{
    LinkKind, Ticker,
    protocol::{MAX_ABSENCE, TOO_SLOW},
};

/// From this many rooms on, they tick on every core. Fewer take less time than waking a thread is worth.
const ROOMS_FOR_THREADS: usize = 128;
/// How often heartbeats, time limits and the lobby's list are seen to, each second.
const CHORE_RATE: u32 = 10;

/// A lobby and its rooms.
pub struct Server {
    limits: Limits,
    access: Access,
    /// Wrong tries at the host's password, since a guesser can reconnect.
    guesses: Bucket,
    kinds: Vec<Box<dyn RoomKind>>,
    peers: BTreeMap<PeerId, Peer>,
    rooms: BTreeMap<u16, Hosted>,
    cluster: Option<Cluster>,
    is_draining: bool,
    lobby_changed: bool,
    rooms_opened: u32,
    rejoins: u64,
    /// The last time that it was told.
    now: Duration,
    chores: Ticker,
    outbox: Outbox,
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
            cluster: None,
            is_draining: false,
            lobby_changed: false,
            rooms_opened: 0,
            rejoins: 0,
            now: Duration::ZERO,
            chores: Ticker::default(),
            outbox: Outbox::default(),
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

    /// The names of the games that it hosts.
    pub fn games(&self) -> impl Iterator<Item = &str> {
        self.kinds.iter().map(|kind| kind.game())
    }

    /// How many clients are connected.
    pub fn connections(&self) -> usize {
        self.peers.len()
    }

    /// How many of them by this kind of link.
    pub fn connections_by(&self, link: LinkKind) -> usize {
        self.peers.values().filter(|peer| peer.link == link).count()
    }

    /// How many rooms are open.
    pub fn rooms(&self) -> usize {
        self.rooms.len()
    }

    /// How many people have a seat, those included for whom one is being kept.
    pub fn seated(&self) -> usize {
        self.rooms.values().map(|room| room.occupants.len()).sum()
    }

    /// How often a player has returned to their seat.
    pub fn rejoins(&self) -> u64 {
        self.rejoins
    }

    /// Runs the ticks that are due, and returns whether any room had one.
    pub fn advance(&mut self, now: Duration) -> bool {
        self.now = now;
        let is_draining = self.is_draining;
        let run = |hosted: &mut Hosted| hosted.run_ticks(now, is_draining);
        let done: Vec<_> = if self.rooms.len() < ROOMS_FOR_THREADS {
            self.rooms.values_mut().map(run).collect()
        } else {
            self.rooms.par_iter_mut().map(|(_, hosted)| run(hosted)).collect()
        };
        let ticked = done.iter().any(|room| room.has_ticked);
        for room in done {
            self.lobby_changed |= room.is_relisted;
            self.outbox.0.extend(room.outbox.0);
        }
        if self.is_draining {
            self.close_finished_rooms();
        }
        if self.chores.due(now, CHORE_RATE, 1) > 0 {
            self.watch_peers();
            self.watch_seats();
            self.push_lobby();
        }
        ticked
    }

    /// The server itself has not run for `pause`, so that time is held against no client.
    pub fn resume_after(&mut self, pause: Duration) {
        if pause > MAX_ABSENCE {
            let seconds = pause.as_secs();
            tracing::warn!("the server stood still for {seconds} s, so its players have given up");
            return self
                .shut_down(&format!("The server stood still for {seconds} seconds. Join again."));
        }
        for peer in self.peers.values_mut() {
            peer.heard += pause;
            peer.played += pause;
        }
        for occupant in self.rooms.values_mut().flat_map(|hosted| hosted.occupants.values_mut()) {
            if let Presence::Away { kept_until } = &mut occupant.presence {
                *kept_until += pause;
            }
        }
    }

    /// When [`advance`](Self::advance) next has work.
    pub fn next_due(&self, now: Duration) -> Duration {
        let ticks = self.rooms.values().filter_map(|hosted| hosted.next_tick(now));
        ticks.fold(Ticker::next_after(now, CHORE_RATE), Duration::min)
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

    /// Hands over all that there is to send, and drops clients who have too much unread.
    pub fn flush(&mut self, wire: &mut impl Wire) {
        while !self.outbox.0.is_empty() {
            for output in std::mem::take(&mut self.outbox.0) {
                match output {
                    Output::Send(id, carrier, message) => {
                        let unsent = wire.send(id, carrier, message);
                        if unsent > self.limits.unsent_bytes && self.peers.contains_key(&id) {
                            self.dismiss(id, TOO_SLOW);
                        }
                    }
                    Output::Close(id) => wire.close(id),
                }
            }
        }
    }
}
