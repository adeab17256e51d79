//! Listing, creating, joining and leaving rooms.

use std::{collections::BTreeMap, time::Duration};

use nightjar_core::Seat;

use super::{Bucket, Greeting, Output, PeerId, Post, Room, Server};
use crate::{
    Ticker,
    protocol::{
        Fault, Lobby, MAX_LABEL_CHARS, MIN_SEATS, MapChoice, Offer, Opening, RoomInfo, RoomOptions,
        ToClient, clean, encode,
    },
};

/// A room with what the lobby knows of it.
pub(super) struct Hosted {
    pub(super) room: Box<dyn Room>,
    pub(super) members: BTreeMap<Seat, PeerId>,
    pub(super) ticker: Ticker,
    kind: usize,
    options: RoomOptions,
    guesses: Bucket,
}

impl Hosted {
    pub(super) fn deliver(&self, post: &mut Post, outputs: &mut Vec<Output>) {
        for (seat, message) in post.drain() {
            if let Some(&id) = self.members.get(&seat) {
                outputs.push(Output::Send(id, encode(&ToClient::Room(message))));
            }
        }
    }

    /// Follows a room that has changed its map or its settings. Returns whether it has.
    pub(super) fn update_listing(&mut self) -> bool {
        let Some((map, settings)) = self.room.take_listing() else { return false };
        self.options.map = clean(&map, MAX_LABEL_CHARS);
        self.options.settings = settings;
        true
    }

    fn free_seat(&self) -> Option<Seat> {
        (0..self.room.seats()).map(Seat).find(|seat| !self.members.contains_key(seat))
    }
}

impl Server {
    pub(super) fn lobby(&self, kind: usize, is_host: bool) -> Lobby {
        let name = |id| Some(self.peers.get(id)?.greeting.as_ref()?.name.clone());
        let rooms = self.rooms.iter().filter(|(_, hosted)| hosted.kind == kind);
        let rooms = rooms.map(|(&number, hosted)| RoomInfo {
            number,
            map: hosted.options.map.clone(),
            bots: hosted.options.bots.clone(),
            settings: hosted.options.settings.clone(),
            players: hosted.members.values().filter_map(name).collect(),
            seats: hosted.room.seats(),
            locked: !hosted.options.password.is_empty()
                || (!is_host && self.access.guard().is_some()),
            open: hosted.room.is_open() && hosted.free_seat().is_some(),
        });
        let rooms: Vec<_> = rooms.collect();
        let mut offer = self.offer(kind);
        let opening = if is_host { Opening::Free } else { self.access.opening(&offer) };
        if opening == Opening::HostOnly {
            offer.maps.retain(|MapChoice { name, .. }| rooms.iter().any(|room| room.map == *name));
        }
        Lobby { offer, opening, rooms }
    }

    /// A game's offer, within this server's limits.
    fn offer(&self, kind: usize) -> Offer {
        let mut offer = self.kinds[kind].offer();
        if let Some(seats) = &mut offer.seats {
            seats.most = seats.most.min(self.limits.seats);
        }
        offer
    }

    /// Sends the list at a bounded rate, so that one restless client cannot flood the others.
    pub(super) fn push_lobby(&mut self) {
        if !std::mem::take(&mut self.lobby_changed) {
            return;
        }
        let mut messages = BTreeMap::new();
        for (&id, peer) in self.peers.iter().filter(|(_, peer)| peer.place.is_none()) {
            let Some(&Greeting { kind, is_host, .. }) = peer.greeting.as_ref() else { continue };
            let lobby = || encode(&ToClient::Lobby(self.lobby(kind, is_host)));
            let message = messages.entry((kind, is_host)).or_insert_with(lobby).clone();
            self.outputs.push(Output::Send(id, message));
        }
    }

    /// The game of a client who is in the lobby, and whether it is the host.
    fn browsing(&self, id: PeerId) -> Result<(usize, bool), Fault> {
        let peer = self.peers.get(&id).filter(|peer| peer.place.is_none());
        let greeting = peer.and_then(|peer| peer.greeting.as_ref());
        let browsing = greeting.map(|greeting| (greeting.kind, greeting.is_host));
        browsing.ok_or_else(|| Fault::new("Leave your room first."))
    }

    /// Lets a guest past the host's password, if there is one.
    fn pass_guard(&mut self, id: PeerId, password: &str, now: Duration) -> Result<(), Fault> {
        match self.access.guard().zip(self.peers.get_mut(&id)) {
            Some((guard, peer)) => {
                try_password(password == guard, [&mut peer.guesses, &mut self.guesses], now)
            }
            None => Ok(()),
        }
    }

    pub(super) fn create(
        &mut self,
        id: PeerId,
        mut options: RoomOptions,
        now: Duration,
    ) -> Result<u16, Fault> {
        let (kind, is_host) = self.browsing(id)?;
        let offer = self.offer(kind);
        if !is_host {
            if self.access.opening(&offer) == Opening::HostOnly {
                return Err(Fault::new("Only the host can open a room here just now."));
            }
            self.pass_guard(id, &options.password, now)?;
        }
        let most = self.limits.rooms;
        let Some(number) = (1..=most).find(|number| !self.rooms.contains_key(number)) else {
            return Err(Fault(format!("The server is full: all {most} rooms are in use.")));
        };
        if options.password.chars().count() > MAX_LABEL_CHARS {
            return Err(Fault(format!("A password has at most {MAX_LABEL_CHARS} characters.")));
        }
        if options.bots.as_ref().is_some_and(|wanted| !offer.bots.contains(wanted)) {
            return Err(Fault::new("This server has no such bots."));
        }
        let is_offered = |(name, choice): (&String, &String)| {
            offer.settings.contains_key(name) && choice.len() <= MAX_LABEL_CHARS
        };
        if !options.settings.iter().all(is_offered) {
            return Err(Fault::new("This server's rooms have no such setting."));
        }
        let most = self.limits.seats;
        if options.seats.is_some_and(|seats| !(MIN_SEATS..=most).contains(&seats)) {
            return Err(Fault(format!("A room here has {MIN_SEATS} to {most} places.")));
        }
        let room = self.kinds[kind].open(&options, options.seats.unwrap_or(most), now)?;
        if is_host {
            self.access.password = Some(options.password.clone());
        }
        options.map = clean(&options.map, MAX_LABEL_CHARS);
        let guesses = Bucket::full(self.limits.guesses_by_room, now);
        let (members, ticker) = Default::default();
        self.rooms.insert(number, Hosted { room, members, ticker, kind, options, guesses });
        Ok(number)
    }

    pub(super) fn admit(
        &mut self,
        id: PeerId,
        number: u16,
        password: &str,
        now: Duration,
    ) -> Result<u16, Fault> {
        let (kind, is_host) = self.browsing(id)?;
        let is_locked = self.rooms.get(&number).is_some_and(|it| !it.options.password.is_empty());
        if !is_host && !is_locked {
            self.pass_guard(id, password, now)?;
        }
        let hosted = self.rooms.get_mut(&number).filter(|hosted| hosted.kind == kind);
        let (Some(hosted), Some(peer)) = (hosted, self.peers.get_mut(&id)) else {
            return Err(Fault(format!("Room {number} has closed.")));
        };
        if is_locked {
            let is_right = password == hosted.options.password;
            try_password(is_right, [&mut peer.guesses, &mut hosted.guesses], now)?;
        }
        if !hosted.room.is_open() {
            return Err(Fault(format!("Room {number} takes no more players.")));
        }
        Ok(number)
    }

    /// Seats a client in the room that it may enter, or tells it why not.
    pub(super) fn answer(&mut self, id: PeerId, room: Result<u16, Fault>) {
        if let Err(Fault(reason)) = room.and_then(|number| self.seat(id, number)) {
            self.send(id, &ToClient::Refused(reason));
        }
    }

    fn seat(&mut self, id: PeerId, number: u16) -> Result<(), Fault> {
        let (Some(hosted), Some(peer)) = (self.rooms.get_mut(&number), self.peers.get_mut(&id))
        else {
            return Ok(());
        };
        let seat = hosted.free_seat().ok_or_else(|| Fault(format!("Room {number} is full.")))?;
        peer.place = Some((number, seat));
        let name = peer.name();
        tracing::info!("{name:?} joined room {number}");
        hosted.members.insert(seat, id);
        self.outputs.push(Output::Send(id, encode(&ToClient::Joined { room: number, seat })));
        hosted.room.join(seat, name, &mut self.post);
        hosted.deliver(&mut self.post, &mut self.outputs);
        self.lobby_changed = true;
        Ok(())
    }

    pub(super) fn leave(&mut self, id: PeerId) {
        let Some(peer) = self.peers.get_mut(&id) else { return };
        let Some((number, seat)) = peer.place.take() else { return };
        tracing::info!("{:?} left room {number}", peer.name());
        let Some(hosted) = self.rooms.get_mut(&number) else { return };
        hosted.members.remove(&seat);
        hosted.room.leave(seat, &mut self.post);
        hosted.deliver(&mut self.post, &mut self.outputs);
        if hosted.members.is_empty() {
            self.rooms.remove(&number);
        }
        self.lobby_changed = true;
    }
}

/// Counts a wrong password against each of `limits`.
fn try_password(is_right: bool, mut limits: [&mut Bucket; 2], now: Duration) -> Result<(), Fault> {
    // The right password is turned away too, or the limit would not slow a guesser.
    if !limits.iter_mut().all(|limit| limit.has(1.0, now)) {
        return Err(Fault::new("Too many wrong passwords. Wait a few seconds."));
    }
    if is_right {
        return Ok(());
    }
    for limit in limits {
        limit.take(1.0, now);
    }
    Err(Fault::new("Wrong password."))
}
