//! Rooms, as the lobby lists them and as their creators ask for them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ServerAddresses;

/// A game's own choices for a room, such as its mode: the name of each, and of what is picked.
pub type RoomSettings = BTreeMap<String, String>;

/// What a room's creator picks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RoomOptions {
    /// The map's name.
    pub map: String,
    /// One of [`Offer::bots`], or `None` to leave empty places empty.
    pub bots: Option<String>,
    /// How many it holds, or `None` for as many as the server allows.
    pub seats: Option<u8>,
    /// Empty for an open room. It travels beside the rest, sealed.
    #[serde(skip)]
    pub password: String,
    /// Any of [`Offer::settings`]. The game's rules decide those that are left out.
    pub settings: RoomSettings,
}

/// What a server lets a room's creator pick from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    /// The maps. There are none where the game runs on its creator's own data.
    pub maps: Vec<MapChoice>,
    /// The kinds of bot.
    pub bots: Vec<String>,
    /// How many a room may hold, if its creator has a say.
    pub seats: Option<Seats>,
    /// The game's own settings, each as it usually is.
    pub settings: RoomSettings,
}

/// How many places a new room may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seats {
    /// What the game's rules say.
    pub usual: u8,
    /// The most. The fewest is [`MIN_SEATS`](super::MIN_SEATS).
    pub most: u8,
}

/// Whether a client may open a room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Opening {
    /// It may.
    #[default]
    Free,
    /// It may, with the host's password.
    WithPassword,
    /// It may only join the host's.
    HostOnly,
}

/// A map on offer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapChoice {
    /// What [`RoomOptions::map`] takes.
    pub name: String,
    /// What players see.
    pub title: String,
}

/// One game's rooms on a server.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lobby {
    /// What a new room may be.
    pub offer: Offer,
    /// Whether this client may open one.
    pub opening: Opening,
    /// The rooms, by number.
    pub rooms: Vec<RoomInfo>,
}

/// A room as the lobby lists it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomInfo {
    /// Its number. On a lone server it is the lowest from 1 that was free when it opened.
    pub number: u16,
    /// The map's name.
    pub map: String,
    /// The bots that fill its empty places.
    pub bots: Option<String>,
    /// The game's own settings.
    pub settings: RoomSettings,
    /// The nicknames of the people in it.
    pub players: Vec<String>,
    /// How many people it holds.
    pub seats: u8,
    /// Whether it has a password.
    pub locked: bool,
    /// Whether someone may still join.
    pub open: bool,
    /// Where it is, if several servers share the lobby.
    pub server: Option<ServerAddresses>,
}
