//! The messages of the lobby. What a room and its players say to each other travels inside them.

mod lobby;
pub(crate) mod packet;
mod secret;

use std::time::Duration;

use nightjar_core::Seat;
pub use nightjar_core::internal::clean;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use self::packet::Packet;
pub(crate) use self::secret::UnsealingKey;
pub use self::{
    lobby::{Lobby, MapChoice, Offer, Opening, RoomInfo, RoomOptions, RoomSettings, Seats},
    secret::{SealedPassword, SealingKey, Token},
};

/// Raised whenever any message changes, a game's own included.
pub const VERSION: u32 = 7;
/// The port that a server listens on unless told otherwise.
pub const PORT: u16 = 4000;
/// The path of the WebSocket.
pub const PATH: &str = "/fps";
/// The largest message that a client may send.
pub const MAX_UP_BYTES: usize = 16 * 1024;
/// The largest message that a server may send.
pub const MAX_DOWN_BYTES: usize = 1024 * 1024;
/// The most characters in a nickname.
pub const MAX_NAME_CHARS: usize = 20;
/// The most characters in a room's password, or in a map's name or title.
pub const MAX_LABEL_CHARS: usize = 64;
/// The fewest places that a room may be given.
pub const MIN_SEATS: u8 = 2;
/// The most players in a room.
pub const MAX_SEATS: u8 = 8;
/// How often the server shows that it is there, and asks the client to.
pub const HEARTBEAT: Duration = Duration::from_secs(1);
/// How long either end waits for a heartbeat.
pub const MAX_SILENCE: Duration = Duration::from_secs(15);
/// How long a player who has lost their connection tries to return to their seat.
pub const MAX_ABSENCE: Duration = Duration::from_secs(60);

/// The most rooms, and maps, that a lobby lists.
pub(crate) const MAX_LISTED: usize = 1000;
/// Why a player is dropped who has too much on its way, in either direction.
pub(crate) const TOO_SLOW: &str = "Your connection could not keep up.";
/// The nickname of someone who has given none.
pub(crate) const NO_NAME: &str = "Player";

/// The ways in which players reach one server of several, as they would be typed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ServerAddresses(pub Vec<String>);

/// What a client says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToServer {
    /// The first message. In every release it is the first variant and starts with the version.
    Hello {
        /// The client's [`VERSION`].
        version: u32,
        /// The game whose rooms it wants to see.
        game: String,
        /// The player's nickname.
        name: String,
        /// Shows that the client is the program that the server runs in.
        host_key: Option<Token>,
    },
    /// The answer to [`ToClient::Heartbeat`].
    Heartbeat,
    /// Opens a room and takes its first seat.
    Create {
        /// What the room is to be.
        options: RoomOptions,
        /// Its password.
        password: SealedPassword,
        /// Whether a [`ToClient::Redirect`] has sent the client here for it.
        was_sent_here: bool,
    },
    /// Takes a seat.
    Join {
        /// The room's number.
        room: u16,
        /// Its password.
        password: SealedPassword,
    },
    /// Goes back to the lobby.
    Leave,
    /// For the client's room.
    Room(Packet),
    /// Takes up the seat that an earlier connection had.
    Rejoin {
        /// The room's number.
        room: u16,
        /// What came with the seat.
        ticket: Token,
    },
    /// Of a room's host: sends the player in this seat back to the lobby.
    Remove(Seat),
}

impl ToServer {
    /// The first message of a client that is no host.
    pub fn hello(game: &str, name: &str) -> Self {
        Self::Hello { version: VERSION, game: game.into(), name: name.into(), host_key: None }
    }
}

/// What a server says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToClient {
    /// Why the connection ends. It is the first variant in every release, so any client can read it.
    Goodbye(String),
    /// Keeps proxies from closing an idle connection.
    Heartbeat,
    /// The lobby, whenever it changes while the client is in it.
    Lobby(Lobby),
    /// The client has a seat.
    Joined {
        /// The room's number.
        room: u16,
        /// The client's place in it.
        seat: Seat,
        /// What gets it back after a lost connection.
        ticket: Token,
        /// The [`Packet::visit`] of its packets.
        visit: u8,
    },
    /// Why a room was not created, joined or rejoined.
    Refused(String),
    /// From the client's room.
    Room(Packet),
    /// The answer to a hello. The lobby follows.
    Welcome {
        /// What passwords are sealed to, on this connection.
        key: SealingKey,
        /// Whether this connection carries datagrams.
        has_datagrams: bool,
    },
    /// The client has its seat again.
    Rejoined,
    /// Who is in the client's room, whenever that changes.
    People(Vec<Person>),
    /// Why the client is back in the lobby.
    Unseated(String),
    /// The client is to go on at another server, and ask again there for any room that it asked for.
    Redirect(ServerAddresses),
    /// The server drains, so the client's room closes after this match.
    LastMatch,
}

/// The [goodbye](ToClient::Goodbye) of a server with no room for a connection. It comes before any version
/// is compared, so it is text that every release can show. A player who is returning to their seat tries again.
pub(crate) const SERVER_IS_FULL: &str = "The server is full. Try again later.";

/// Someone with a seat in a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Person {
    /// Their place.
    pub seat: Seat,
    /// Their nickname.
    pub name: String,
    /// Whether they have lost their connection, and their seat is being kept.
    pub is_away: bool,
    /// Whether they may remove the others.
    pub is_host: bool,
}

/// The other end broke the protocol, or the game cannot go on. The text is shown to the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);

impl Fault {
    /// A fault with this reason.
    pub fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }
}

/// A message's bytes.
pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("a message is plain data")
}

/// The message that is exactly these bytes.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Fault> {
    match postcard::take_from_bytes(bytes) {
        Ok((message, [])) => Ok(message),
        Ok(_) | Err(_) => Err(Fault::new("A message could not be read.")),
    }
}

/// The version in a hello from any release.
pub(crate) fn hello_version(bytes: &[u8]) -> Option<u32> {
    let ((variant, version), _) = postcard::take_from_bytes::<(u32, u32)>(bytes).ok()?;
    (variant == 0).then_some(version)
}

/// A nickname made fit to show.
pub fn clean_name(name: &str) -> String {
    let name = clean(name, MAX_NAME_CHARS);
    if name.is_empty() { NO_NAME.to_owned() } else { name }
}

/// The whole count nearest to `near` whose low 16 bits are `low`.
pub fn unwrap_count(low: u16, near: i64) -> i64 {
    near + i64::from(low.wrapping_sub(near as u16) as i16)
}
