//! Taking a seat, keeping it through a lost connection, and losing it.

use std::time::Duration;

use nightjar_core::Seat;

use super::{
    PeerId, Post, Server,
    hosted::{Barred, Occupant, Presence},
};
use crate::{
    channel::{Channel, Packet},
    protocol::{Fault, MAX_ABSENCE, NO_NAME, TOO_SLOW, ToClient, Token},
};

/// How long a seat is kept after its player's last heartbeat. They notice the loss a little later.
pub(super) const SEAT_KEPT: Duration = MAX_ABSENCE.saturating_add(Duration::from_secs(5));
/// After this long with no heartbeat, the others are told that a player is away.
const SILENT_AFTER: Duration = Duration::from_secs(3);
/// The most people that a room remembers having removed.
const MAX_BARRED: usize = 64;

impl Server {
    pub(super) fn seat(&mut self, id: PeerId, number: u16) -> Result<(), Fault> {
        let (Some(hosted), Some(peer)) = (self.rooms.get_mut(&number), self.peers.get_mut(&id))
        else {
            return Ok(());
        };
        let Some(greeting) = &peer.greeting else { return Ok(()) };
        let seat = hosted.free_seat().ok_or_else(|| Fault(format!("Room {number} is full.")))?;
        peer.place = Some((number, seat));
        peer.visit = peer.visit.wrapping_add(1);
        tracing::info!("{:?} joined room {number}", greeting.name);
        let (ticket, visit) = (Token::fresh(), peer.visit);
        let occupant = Occupant {
            name: greeting.name.clone(),
            ticket,
            channel: Channel::new(visit),
            presence: Presence::Connected { peer: id, has_datagrams: peer.has_datagrams() },
            is_silent: false,
            seated_at: self.now,
            runs_server: greeting.is_host,
        };
        hosted.occupants.insert(seat, occupant);
        self.outbox.send(id, &ToClient::Joined { room: number, seat, ticket, visit });
        let mut post = Post::default();
        hosted.room.join(seat, &greeting.name, &mut post);
        hosted.send_people(&mut self.outbox);
        hosted.deliver(post, &mut self.outbox, self.now);
        self.lobby_changed = true;
        Ok(())
    }

    /// Gives a client the seat that came with `ticket`, in place of any connection that has it.
    pub(super) fn rejoin(&mut self, id: PeerId, number: u16, ticket: Token) -> Result<(), Fault> {
        self.browsing(id)?;
        let gone = || Fault::new("Your seat is no longer kept for you.");
        let hosted = self.rooms.get_mut(&number).ok_or_else(gone)?;
        let (&seat, occupant) =
            hosted.occupants.iter_mut().find(|(_, it)| it.ticket == ticket).ok_or_else(gone)?;
        if let Some(old) = occupant.peer() {
            self.peers.remove(&old);
            self.outbox.close(old);
        }
        let Some(peer) = self.peers.get_mut(&id) else { return Ok(()) };
        tracing::info!("{:?} is back in room {number}", occupant.name);
        peer.place = Some((number, seat));
        peer.visit = occupant.channel.visit();
        occupant.presence = Presence::Connected { peer: id, has_datagrams: peer.has_datagrams() };
        occupant.is_silent = false;
        occupant.channel.resume();
        self.rejoins += 1;
        self.outbox.send(id, &ToClient::Rejoined);
        if self.is_draining {
            self.outbox.send(id, &ToClient::LastMatch);
        }
        hosted.send_people(&mut self.outbox);
        hosted.deliver(Post::default(), &mut self.outbox, self.now);
        Ok(())
    }

    /// Gives a packet's messages to its sender's room.
    pub(super) fn pass_to_room(&mut self, id: PeerId, packet: Packet) -> Result<(), Fault> {
        let Some(peer) = self.peers.get_mut(&id) else { return Ok(()) };
        let Some((number, seat)) = peer.place else { return Ok(()) };
        let Some(hosted) = self.rooms.get_mut(&number) else { return Ok(()) };
        let Some(Occupant { channel, .. }) = hosted.occupants.get_mut(&seat) else { return Ok(()) };
        let messages = channel.receive(packet, self.now)?;
        if let Some(round_trip) = channel.round_trip() {
            hosted.room.set_round_trip(seat, round_trip);
        }
        if !messages.is_empty() {
            peer.played = self.now;
            // The packet has been counted as one.
            peer.count(messages.len() - 1, 0, self.now)?;
        }
        let was_open = hosted.room.is_open();
        let mut post = Post::default();
        let result = messages.iter().try_for_each(|it| hosted.room.receive(seat, it, &mut post));
        self.lobby_changed |= was_open != hosted.room.is_open();
        // A room with ticks would only acknowledge what its next one does anyway.
        if !post.is_empty() || hosted.room.tick_rate().is_none() {
            hosted.deliver(post, &mut self.outbox, self.now);
        }
        result
    }

    /// A connection has broken. Its seat is kept for a while, for whoever has the ticket.
    pub fn lose(&mut self, id: PeerId) {
        let Some(peer) = self.peers.remove(&id) else { return };
        if let Some((number, seat)) = peer.place
            && let Some(hosted) = self.rooms.get_mut(&number)
            && let Some(occupant) = hosted.occupants.get_mut(&seat)
        {
            tracing::info!("{:?} lost the connection to room {number}", occupant.name);
            occupant.presence = Presence::Away { kept_until: peer.heard + SEAT_KEPT };
            hosted.send_people(&mut self.outbox);
        }
    }

    /// Has a room's host send another player back to the lobby.
    pub(super) fn remove(&mut self, id: PeerId, seat: Seat) {
        let Some((number, own)) = self.peers.get(&id).and_then(|peer| peer.place) else { return };
        let hosted = self.rooms.get_mut(&number).filter(|it| it.host() == Some(own) && seat != own);
        let Some(hosted) = hosted else { return };
        let Some(occupant) = hosted.occupants.get(&seat) else { return };
        let name = Some(occupant.name.clone()).filter(|name| name != NO_NAME);
        hosted.barred.push(Barred { peer: occupant.peer(), name });
        hosted.barred.drain(..hosted.barred.len().saturating_sub(MAX_BARRED));
        self.unseat(number, seat, &removed_from(number));
    }

    /// Frees a seat, and tells its player why.
    pub(super) fn unseat(&mut self, number: u16, seat: Seat, reason: &str) {
        let occupant = self.rooms.get(&number).and_then(|hosted| hosted.occupants.get(&seat));
        if let Some(id) = occupant.and_then(Occupant::peer) {
            self.outbox.send(id, &ToClient::Unseated(reason.to_owned()));
        }
        self.free(number, seat);
    }

    pub(super) fn leave(&mut self, id: PeerId) {
        if let Some((number, seat)) = self.peers.get(&id).and_then(|peer| peer.place) {
            self.free(number, seat);
        }
    }

    fn free(&mut self, number: u16, seat: Seat) {
        let Some(hosted) = self.rooms.get_mut(&number) else { return };
        let Some(occupant) = hosted.occupants.remove(&seat) else { return };
        tracing::info!("{:?} left room {number}", occupant.name);
        if let Some(peer) = occupant.peer().and_then(|id| self.peers.get_mut(&id)) {
            peer.place = None;
        }
        let mut post = Post::default();
        hosted.room.leave(seat, &mut post);
        hosted.send_people(&mut self.outbox);
        hosted.deliver(post, &mut self.outbox, self.now);
        if hosted.occupants.is_empty() {
            self.rooms.remove(&number);
        }
        self.lobby_changed = true;
    }

    /// Notes who has fallen silent, and frees the seats of those who have been away too long or have
    /// too much left to read.
    pub(super) fn watch_seats(&mut self) {
        let mut lapsed = Vec::new();
        for (&number, hosted) in &mut self.rooms {
            hosted.deliver(Post::default(), &mut self.outbox, self.now);
            let mut has_changed = false;
            for (&seat, occupant) in &mut hosted.occupants {
                let peer = occupant.peer().and_then(|id| self.peers.get(&id));
                let is_silent = peer.is_some_and(|peer| self.now > peer.heard + SILENT_AFTER);
                has_changed |= std::mem::replace(&mut occupant.is_silent, is_silent) != is_silent;
                let is_late = matches!(occupant.presence, Presence::Away { kept_until } if self.now > kept_until);
                if is_late || occupant.channel.is_overfull(self.limits.unsent_bytes) {
                    lapsed.push((number, seat, occupant.peer()));
                }
            }
            if has_changed {
                hosted.send_people(&mut self.outbox);
            }
        }
        for (number, seat, peer) in lapsed {
            match peer {
                Some(id) => self.dismiss(id, TOO_SLOW),
                None => self.free(number, seat),
            }
        }
    }
}

pub(super) fn removed_from(room: u16) -> String {
    format!("The host has removed you from room {room}.")
}
