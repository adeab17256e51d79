//! What a game gives the server.

use std::{sync::Arc, time::Duration};

use nightjar_core::{Files, Seat};

use crate::{
    channel::Delivery,
    protocol::{Fault, Offer, RoomOptions, RoomSettings, encode},
};

/// Takes a new version of the project, on any thread. Rooms follow from their next tick.
pub type Loader = Arc<dyn Fn(&Files) + Send + Sync>;

/// One game's way of opening rooms.
pub trait RoomKind: Send {
    /// The name that its clients give in their hello.
    fn game(&self) -> &str;

    /// What a room's creator may pick.
    fn offer(&self) -> Offer;

    /// A room for at most `seats` people, or why there is none.
    fn open(
        &mut self,
        options: &RoomOptions,
        seats: u8,
        now: Duration,
    ) -> Result<Box<dyn Room>, Fault>;

    /// What gives it a new version of the project, if it reads one.
    fn loader(&self) -> Option<Loader> {
        None
    }
}

/// A game in progress on the server.
pub trait Room: Send {
    /// How many people it holds.
    fn seats(&self) -> u8;

    /// Whether someone may take a free seat.
    fn is_open(&self) -> bool {
        true
    }

    /// Ticks in a second, if it has any.
    fn tick_rate(&self) -> Option<u32> {
        None
    }

    /// Someone has taken a free seat.
    fn join(&mut self, seat: Seat, name: &str, post: &mut Post);

    /// Someone has gone for good. While they only lack a connection, the room hears nothing from
    /// them, and what it writes to them waits.
    fn leave(&mut self, seat: Seat, post: &mut Post);

    /// Takes a player's message. A fault drops that player.
    fn receive(&mut self, seat: Seat, message: &[u8], post: &mut Post) -> Result<(), Fault>;

    /// Takes the server's measure of the time to a player and back.
    fn set_round_trip(&mut self, _seat: Seat, _round_trip: Duration) {}

    /// Whether it could close now and cut no match short. A server that drains closes it then, or
    /// else waits for its players to leave.
    fn is_between_matches(&self) -> bool {
        false
    }

    /// Runs one tick.
    fn tick(&mut self, _post: &mut Post) {}

    /// The map and the settings for the lobby to list, once after a tick has changed them.
    fn take_listing(&mut self) -> Option<(String, RoomSettings)> {
        None
    }
}

/// The messages that a room has written to its players.
#[derive(Debug, Default)]
pub struct Post(Vec<(Seat, Delivery, Vec<u8>)>);

impl Post {
    /// Writes to the player in `seat`, who gets each such message once and in order.
    pub fn send(&mut self, seat: Seat, message: &impl serde::Serialize) {
        self.send_as(Delivery::Ordered, seat, message);
    }

    /// Writes to the player in `seat`.
    pub fn send_as(&mut self, delivery: Delivery, seat: Seat, message: &impl serde::Serialize) {
        self.0.push((seat, delivery, encode(message)));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes the messages, oldest first.
    pub fn drain(&mut self) -> impl Iterator<Item = (Seat, Delivery, Vec<u8>)> {
        self.0.drain(..)
    }
}
