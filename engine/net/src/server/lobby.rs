//! Listing, creating and joining rooms.

use std::{collections::BTreeMap, time::Duration};

use super::{Bucket, Hosted, Output, PeerId, Server, drain::DRAINING, peer::Greeting, seats};
use crate::{
    Ticker,
    channel::Carrier,
    protocol::{
        Fault, Lobby, MAX_LABEL_CHARS, MAX_LISTED, MIN_SEATS, MapChoice, Offer, Opening, RoomInfo,
        RoomOptions, ToClient, clean, encode,
    },
};

impl Server {
    pub(super) fn room_info(&self, number: u16, hosted: &Hosted, is_host: bool) -> RoomInfo {
        RoomInfo {
            number,
            map: hosted.options.map.clone(),
            bots: hosted.options.bots.clone(),
            settings: hosted.options.settings.clone(),
            players: hosted.occupants.values().map(|it| it.name.clone()).collect(),
            seats: hosted.room.seats(),
            locked: !hosted.options.password.is_empty()
                || (!is_host && self.access.guard().is_some()),
            open: hosted.room.is_open() && hosted.free_seat().is_some() && !self.is_draining,
            server: self.cluster.as_ref().map(|cluster| cluster.own.clone()),
        }
    }

    pub(super) fn lobby(&self, kind: usize, is_host: bool) -> Lobby {
        let here = self.rooms.iter().filter(|(_, hosted)| hosted.kind == kind);
        let here = here.map(|(&number, hosted)| self.room_info(number, hosted, is_host));
        let elsewhere = self.others().iter().flat_map(|other| &other.rooms);
        let elsewhere = elsewhere.filter(|(game, _)| game == self.kinds[kind].game());
        let mut rooms: Vec<_> = here.chain(elsewhere.map(|(_, room)| room.clone())).collect();
        if rooms.len() > MAX_LISTED {
            rooms.sort_by_key(|room| !room.open);
            rooms.truncate(MAX_LISTED);
        }
        rooms.sort_by_key(|room| room.number);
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
            self.outbox.0.push(Output::Send(id, Carrier::Stream, message));
        }
    }

    /// The game of a client who is in the lobby, and whether it is the host.
    pub(super) fn browsing(&self, id: PeerId) -> Result<(usize, bool), Fault> {
        let peer = self.peers.get(&id).filter(|peer| peer.place.is_none());
        let greeting = peer.and_then(|peer| peer.greeting.as_ref());
        let browsing = greeting.map(|greeting| (greeting.kind, greeting.is_host));
        browsing.ok_or_else(|| Fault::new("Leave your room first."))
    }

    /// Lets a guest past the host's password, if there is one.
    fn pass_guard(&mut self, id: PeerId, password: &str) -> Result<(), Fault> {
        match self.access.guard().zip(self.peers.get_mut(&id)) {
            Some((guard, peer)) => {
                try_password(password == guard, [&mut peer.guesses, &mut self.guesses], self.now)
            }
            None => Ok(()),
        }
    }

    /// Opens a room and seats its creator, or sends them to the server that is to have it.
    pub(super) fn create(
        &mut self,
        id: PeerId,
        mut options: RoomOptions,
        was_sent_here: bool,
    ) -> Result<(), Fault> {
        let (kind, is_host) = self.browsing(id)?;
        if !(was_sent_here && self.free_rooms() > 0)
            && let Some(server) = self.pick_server()
        {
            self.outbox.send(id, &ToClient::Redirect(server));
            return Ok(());
        }
        if self.is_draining {
            return Err(Fault::new(DRAINING));
        }
        let offer = self.offer(kind);
        if !is_host {
            if self.access.opening(&offer) == Opening::HostOnly {
                return Err(Fault::new("Only the host can open a room here just now."));
            }
            self.pass_guard(id, &options.password)?;
        }
        let most = self.limits.rooms;
        let Some(number) = self.free_number().filter(|_| self.free_rooms() > 0) else {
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
        let room = self.kinds[kind].open(&options, options.seats.unwrap_or(most), self.now)?;
        if is_host {
            self.access.password = Some(options.password.clone());
        }
        options.map = clean(&options.map, MAX_LABEL_CHARS);
        let guesses = Bucket::full(self.limits.guesses_by_room, self.now);
        let serial = self.rooms_opened;
        self.rooms_opened = serial.wrapping_add(1);
        self.rooms.insert(
            number,
            Hosted {
                room,
                occupants: BTreeMap::new(),
                ticker: Ticker::default(),
                serial,
                kind,
                options,
                guesses,
                barred: Vec::new(),
            },
        );
        self.seat(id, number)
    }

    /// Seats a client in a room, if it may enter.
    pub(super) fn admit(&mut self, id: PeerId, number: u16, password: &str) -> Result<(), Fault> {
        let (kind, is_host) = self.browsing(id)?;
        let is_locked = self.rooms.get(&number).is_some_and(|it| !it.options.password.is_empty());
        if !is_host && !is_locked {
            self.pass_guard(id, password)?;
        }
        let hosted = self.rooms.get_mut(&number).filter(|hosted| hosted.kind == kind);
        let (Some(hosted), Some(peer)) = (hosted, self.peers.get_mut(&id)) else {
            return Err(Fault(format!("Room {number} has closed.")));
        };
        if is_locked {
            let is_right = password == hosted.options.password;
            try_password(is_right, [&mut peer.guesses, &mut hosted.guesses], self.now)?;
        }
        let name = peer.greeting.as_ref().map(|greeting| &greeting.name);
        if hosted.barred.iter().any(|it| it.peer == Some(id) || it.name.as_ref() == name) {
            return Err(Fault(seats::removed_from(number)));
        }
        if !hosted.room.is_open() || self.is_draining {
            return Err(Fault(format!("Room {number} takes no more players.")));
        }
        self.seat(id, number)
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
