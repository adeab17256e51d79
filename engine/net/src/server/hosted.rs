//! A room, with who has its seats and how to reach them.

use std::{collections::BTreeMap, time::Duration};

use nightjar_core::Seat;

use super::{Bucket, Outbox, PeerId, Post, Room};
use crate::{
    Ticker,
    channel::Channel,
    protocol::{MAX_LABEL_CHARS, Person, RoomOptions, ToClient, Token, clean},
};

/// The most ticks that a room catches up after a stall.
const MAX_CATCH_UP: u32 = 5;

/// Rooms tick in this many groups, spread evenly over a tick's time. A room then waits for a
/// quarter of the others, and a busy server's messages do not all go at once.
const TICK_GROUPS: u32 = 4;

/// Whether someone with a seat has a connection.
#[derive(Clone, Copy, Debug)]
pub(super) enum Presence {
    Connected { peer: PeerId, has_datagrams: bool },
    Away { kept_until: Duration },
}

/// Someone with a seat.
pub(super) struct Occupant {
    pub(super) name: String,
    pub(super) ticket: Token,
    pub(super) channel: Channel,
    pub(super) presence: Presence,
    /// Whether they have missed heartbeats, on a connection that has not ended.
    pub(super) is_silent: bool,
    pub(super) seated_at: Duration,
    /// Whether the server runs in their program.
    pub(super) runs_server: bool,
}

impl Occupant {
    pub(super) fn peer(&self) -> Option<PeerId> {
        if let Presence::Connected { peer, .. } = self.presence { Some(peer) } else { None }
    }
}

/// Someone whom a room's host has removed, by what little they can be known.
pub(super) struct Barred {
    pub(super) peer: Option<PeerId>,
    pub(super) name: Option<String>,
}

pub(super) struct Hosted {
    pub(super) room: Box<dyn Room>,
    pub(super) occupants: BTreeMap<Seat, Occupant>,
    pub(super) ticker: Ticker,
    /// How many rooms the server had opened before it.
    pub(super) serial: u32,
    pub(super) kind: usize,
    pub(super) options: RoomOptions,
    pub(super) guesses: Bucket,
    pub(super) barred: Vec<Barred>,
}

/// What a room has done in its turn.
#[derive(Default)]
pub(super) struct Turn {
    pub(super) has_ticked: bool,
    pub(super) is_relisted: bool,
    pub(super) outbox: Outbox,
}

impl Hosted {
    /// How far its group's ticks are ahead of the server's clock.
    fn lead(&self, rate: u32) -> Duration {
        Ticker::start_of((self.serial % TICK_GROUPS).into(), rate * TICK_GROUPS)
    }

    /// When its next tick is due, if it has any.
    pub(super) fn next_tick(&self, now: Duration) -> Option<Duration> {
        let rate = self.room.tick_rate()?;
        Some(Ticker::next_after(now + self.lead(rate), rate) - self.lead(rate))
    }

    /// Runs the ticks that are due. On a server that drains, it starts no new match.
    pub(super) fn run_ticks(&mut self, now: Duration, is_draining: bool) -> Turn {
        let (mut turn, mut post) = (Turn::default(), Post::default());
        let Some(rate) = self.room.tick_rate() else { return turn };
        for _ in 0..self.ticker.due(now + self.lead(rate), rate, MAX_CATCH_UP) {
            if is_draining && self.room.is_between_matches() {
                break;
            }
            self.room.tick(&mut post);
            turn.has_ticked = true;
        }
        if turn.has_ticked {
            turn.is_relisted = self.update_listing();
            self.deliver(post, &mut turn.outbox, now);
        }
        turn
    }

    /// Sends what the room has written, and what its channels have to repeat or acknowledge.
    pub(super) fn deliver(&mut self, mut post: Post, outbox: &mut Outbox, now: Duration) {
        for (seat, delivery, message) in post.drain() {
            if let Some(occupant) = self.occupants.get_mut(&seat) {
                occupant.channel.send(delivery, message);
            }
        }
        for occupant in self.occupants.values_mut() {
            if let Presence::Connected { peer, has_datagrams } = occupant.presence {
                for (carrier, packet) in occupant.channel.flush(now, has_datagrams) {
                    outbox.send_by(carrier, peer, &ToClient::Room(packet));
                }
            }
        }
    }

    /// Follows a room that has changed its map or its settings. Returns whether it has.
    fn update_listing(&mut self) -> bool {
        let Some((map, settings)) = self.room.take_listing() else { return false };
        self.options.map = clean(&map, MAX_LABEL_CHARS);
        self.options.settings = settings;
        true
    }

    pub(super) fn free_seat(&self) -> Option<Seat> {
        (0..self.room.seats()).map(Seat).find(|seat| !self.occupants.contains_key(seat))
    }

    /// Who may remove the others: whoever runs the server, or else whoever has been here longest.
    pub(super) fn host(&self) -> Option<Seat> {
        let first = self.occupants.iter().min_by_key(|(_, it)| (!it.runs_server, it.seated_at));
        first.map(|(&seat, _)| seat)
    }

    /// Tells everyone here who is here.
    pub(super) fn send_people(&self, outbox: &mut Outbox) {
        let host = self.host();
        let people = self.occupants.iter().map(|(&seat, occupant)| Person {
            seat,
            name: occupant.name.clone(),
            is_away: occupant.is_silent || occupant.peer().is_none(),
            is_host: Some(seat) == host,
        });
        let message = ToClient::People(people.collect());
        self.occupants.values().filter_map(Occupant::peer).for_each(|id| outbox.send(id, &message));
    }
}
