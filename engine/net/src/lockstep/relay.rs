//! The server's side of lockstep: a room for two that passes on bytes it cannot read.

use std::time::Duration;

use nightjar_core::Seat;
use serde::{Deserialize, Serialize};

use crate::{
    channel::Delivery,
    protocol::{Fault, Offer, RoomOptions},
    server::{Post, Room, RoomKind},
};

/// The one message that is for the relay itself.
pub(super) const REOPEN: &[u8] = &[];

/// What a relay tells a player.
#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Relayed {
    Arrived(String),
    Said(Vec<u8>),
    Left,
}

/// Lockstep rooms for one game, of which the server needs only the name.
#[derive(Debug)]
pub struct Relay {
    game: String,
}

impl Relay {
    /// Rooms for the game called `game`.
    pub fn new(game: &str) -> Self {
        Self { game: game.to_owned() }
    }
}

impl RoomKind for Relay {
    fn game(&self) -> &str {
        &self.game
    }

    fn offer(&self) -> Offer {
        Offer::default()
    }

    fn open(&mut self, _: &RoomOptions, seats: u8, _: Duration) -> Result<Box<dyn Room>, Fault> {
        if seats < 2 {
            return Err(Fault::new(
                "This server's rooms hold one player, and this game needs two.",
            ));
        }
        Ok(Box::<Pair>::default())
    }
}

#[derive(Default)]
struct Pair {
    host_name: String,
    /// A game in progress cannot be joined, so a room that someone has left is shut until its host
    /// reopens it. By then nothing meant for the last guest is still on its way.
    parted: bool,
    has_guest: bool,
}

/// The other seat of a room for two.
pub(super) fn partner_of(seat: Seat) -> Seat {
    Seat(seat.0 ^ 1)
}

impl Room for Pair {
    fn seats(&self) -> u8 {
        2
    }

    fn is_open(&self) -> bool {
        !self.parted
    }

    /// It cannot see a game, but there is none while the host waits alone.
    fn is_between_matches(&self) -> bool {
        !self.has_guest && !self.parted
    }

    fn join(&mut self, seat: Seat, name: &str, post: &mut Post) {
        if seat == Seat(0) {
            name.clone_into(&mut self.host_name);
        } else {
            self.has_guest = true;
            post.send(seat, &Relayed::Arrived(self.host_name.clone()));
            post.send(partner_of(seat), &Relayed::Arrived(name.to_owned()));
        }
    }

    fn leave(&mut self, seat: Seat, post: &mut Post) {
        self.parted = true;
        self.has_guest &= seat == Seat(0);
        post.send(partner_of(seat), &Relayed::Left);
    }

    fn receive(&mut self, seat: Seat, message: &[u8], post: &mut Post) -> Result<(), Fault> {
        if message == REOPEN {
            self.parted &= seat != Seat(0);
        } else {
            post.send_as(Delivery::Urgent, partner_of(seat), &Relayed::Said(message.to_vec()));
        }
        Ok(())
    }
}
