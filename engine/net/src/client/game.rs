//! What a game gives the client.

use std::time::Duration;

use nightjar_core::{Files, Rules, Session};

use crate::protocol::Fault;

/// Whoever decides the input of each tick, from what is on screen.
pub type Player<'a, R> =
    dyn FnMut(&<R as Rules>::State, &<R as Rules>::World) -> <R as Rules>::Input + 'a;

/// What a view draws.
pub struct Picture<'a, R: Rules> {
    /// The world that both states are in.
    pub world: &'a R::World,
    /// The state one tick ago.
    pub previous: &'a R::State,
    /// The newest state.
    pub current: &'a R::State,
    /// How far the present is from `previous` to `current`.
    pub blend: f32,
    /// The other player's name, in a game for two.
    pub partner: Option<&'a str>,
}

/// How a match stands, for its player.
#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// Files are coming: this share of them has.
    Loading(f32),
    /// The game starts when both players are ready.
    Gathering {
        /// Whether this player is.
        ready: bool,
        /// The other player's name, and whether they are.
        partner: Option<(String, bool)>,
    },
    /// The game runs, perhaps with something to say.
    Playing(Option<String>),
    /// The game stands still until the one named is heard from.
    Waiting(String),
}

/// A client's side of a room.
pub trait Match {
    /// The game.
    type Rules: Rules;

    /// Takes a message that arrived at `at`. A fault ends the match.
    fn receive(&mut self, message: &[u8], at: Duration) -> Result<(), Fault>;

    /// Runs the ticks that are due.
    fn advance(
        &mut self,
        now: Duration,
        player: &mut Player<'_, Self::Rules>,
        events: &mut Vec<<Self::Rules as Rules>::Event>,
    ) -> Result<(), Fault>;

    /// Takes the messages written since the last call. They arrive once and in order, and small ones
    /// travel as [`Delivery::Urgent`](crate::channel::Delivery::Urgent).
    fn outgoing(&mut self) -> Vec<Vec<u8>>;

    /// What to draw, once there is something.
    fn picture(&self) -> Option<Picture<'_, Self::Rules>>;

    /// How the match stands.
    fn status(&self) -> Status;

    /// The measured round trip.
    fn round_trip(&self) -> Option<Duration>;

    /// Says whether the player is ready, in a game that waits for that.
    fn set_ready(&mut self, _ready: bool) {}

    /// The seat is lost for good. Returns whether the match can go on without it.
    fn outlives_connection(&mut self) -> bool {
        false
    }

    /// How many snapshots have been compared and how many differed, in a game that predicts.
    fn prediction_record(&self) -> Option<(u64, crate::predict::Corrections)> {
        None
    }

    /// Switches prediction on or off, in a game that predicts.
    fn toggle_prediction(&mut self) {}

    /// Offers the player's own project, which only a game run on its host's data uses.
    fn offer_files(&mut self, _files: &Files) {}
    /// The files that the host has sent, on a guest that draws their sprites.
    fn host_files(&self) -> Option<&Files> {
        None
    }
    /// Gives it the nickname that the player's run is to bear.
    fn set_nickname(&mut self, _nickname: &str) {}
    /// The whole game with its record, where this side runs it.
    fn session(&self) -> Option<&Session<Self::Rules>> {
        None
    }
    /// The file of a match that has ended, once, where a server records it.
    fn take_run(&mut self) -> Option<Vec<u8>> {
        None
    }
}
