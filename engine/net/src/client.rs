//! A client: the lobby's side of it, around the match that it plays.

use std::time::Duration;

use nightjar_core::{Files, Rules, Seat, Session};

use crate::protocol::{
    Fault, HostKey, Lobby, MAX_SEATS, MAX_SILENCE, RoomOptions, ToClient, ToServer, VERSION, clean,
    decode, encode,
};

/// The most of a server's reason that is shown.
const MAX_REASON_CHARS: usize = 300;
/// The most rooms, and maps, that are listed.
const MAX_LISTED: usize = 1000;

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

    /// Takes the messages written since the last call.
    fn outgoing(&mut self) -> Vec<Vec<u8>>;

    /// What to draw, once there is something.
    fn picture(&self) -> Option<Picture<'_, Self::Rules>>;

    /// How the match stands.
    fn status(&self) -> Status;

    /// The measured round trip.
    fn round_trip(&self) -> Option<Duration>;

    /// Says whether the player is ready, in a game that waits for that.
    fn set_ready(&mut self, _ready: bool) {}

    /// The connection has ended. Returns whether the match can go on without it.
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

/// Where a client is.
pub enum Phase<M: ?Sized> {
    /// Waiting for the server's first answer.
    Connecting,
    /// In the lobby.
    Lobby,
    /// Waiting for a seat.
    Joining,
    /// In a room.
    Room {
        /// The room's number.
        number: u16,
        /// The player's place.
        seat: Seat,
        /// The match there.
        game: Box<M>,
    },
    /// The connection has ended, for this reason.
    Closed(String),
}

type Enter<M> = Box<dyn FnMut(Seat, &str) -> Box<M>>;

/// One player's connection to a server.
pub struct Client<M: ?Sized> {
    phase: Phase<M>,
    lobby: Lobby,
    notice: Option<String>,
    enter: Enter<M>,
    nickname: String,
    /// The map of the room being entered.
    map: String,
    /// Why the connection has ended, while a match outlives it.
    lost: Option<String>,
    heard: Option<Duration>,
    owes_heartbeat: bool,
    outgoing: Vec<Vec<u8>>,
}

impl<M: Match + ?Sized> Client<M> {
    /// A client that says hello. `enter` makes the match for a seat and a map's name.
    pub fn new(game: &str, name: &str, enter: impl FnMut(Seat, &str) -> Box<M> + 'static) -> Self {
        Self::with_key(game, name, None, enter)
    }

    /// As [`new`](Self::new), for a client that may be its server's host.
    pub fn with_key(
        game: &str,
        name: &str,
        host_key: Option<HostKey>,
        enter: impl FnMut(Seat, &str) -> Box<M> + 'static,
    ) -> Self {
        let nickname = crate::protocol::clean_name(name);
        let name = nickname.clone();
        let hello = ToServer::Hello { version: VERSION, game: game.to_owned(), name, host_key };
        Self {
            phase: Phase::Connecting,
            lobby: Lobby::default(),
            notice: None,
            enter: Box::new(enter),
            nickname,
            map: String::new(),
            lost: None,
            heard: None,
            owes_heartbeat: false,
            outgoing: vec![encode(&hello)],
        }
    }

    /// Where it is.
    pub fn phase(&self) -> &Phase<M> {
        &self.phase
    }

    /// The rooms as last heard of.
    pub fn lobby(&self) -> &Lobby {
        &self.lobby
    }

    /// Why the connection has ended, or else why the last room was refused or ended.
    pub fn notice(&self) -> Option<&str> {
        if let Phase::Closed(reason) = &self.phase { Some(reason) } else { self.notice.as_deref() }
    }

    /// The player's place, in a room.
    pub fn seat(&self) -> Option<Seat> {
        if let Phase::Room { seat, .. } = self.phase { Some(seat) } else { None }
    }

    /// The match, in a room.
    pub fn game(&self) -> Option<&M> {
        if let Phase::Room { game, .. } = &self.phase { Some(game) } else { None }
    }

    /// The match, in a room.
    pub fn game_mut(&mut self) -> Option<&mut M> {
        if let Phase::Room { game, .. } = &mut self.phase { Some(game) } else { None }
    }

    /// Asks for a new room, if it is in the lobby.
    pub fn create(&mut self, options: RoomOptions) {
        self.ask(options.map.clone(), &ToServer::Create(options));
    }

    /// Asks for a seat, if it is in the lobby.
    pub fn join(&mut self, room: u16, password: &str) {
        let listed = self.lobby.rooms.iter().find(|info| info.number == room);
        let map = listed.map(|info| info.map.clone()).unwrap_or_default();
        self.ask(map, &ToServer::Join { room, password: password.to_owned() });
    }

    fn ask(&mut self, map: String, request: &ToServer) {
        if matches!(self.phase, Phase::Lobby) {
            self.phase = Phase::Joining;
            self.notice = None;
            self.map = map;
            self.outgoing.push(encode(request));
        }
    }

    /// Goes back to the lobby, if it is in a room.
    pub fn leave(&mut self) {
        if self.game().is_some() {
            self.phase = self.lost.take().map_or(Phase::Lobby, Phase::Closed);
            self.outgoing.push(encode(&ToServer::Leave));
        }
    }

    /// The connection has ended. The first reason stands, since the server's own comes first.
    pub fn close(&mut self, reason: &str) {
        if !self.is_connected() {
            return;
        }
        let reason = clean(reason, MAX_REASON_CHARS);
        if self.game_mut().is_some_and(M::outlives_connection) {
            self.lost = Some(reason);
        } else {
            self.phase = Phase::Closed(reason);
        }
    }

    fn is_connected(&self) -> bool {
        self.lost.is_none() && !matches!(self.phase, Phase::Closed(_))
    }

    /// Takes a message that arrived at `at`.
    pub fn receive(&mut self, message: &[u8], at: Duration) {
        self.heard = Some(at);
        let message = match decode(message) {
            Ok(message) => message,
            Err(_) => return self.close("The server sent a message that could not be read."),
        };
        match message {
            ToClient::Goodbye(reason) => self.close(&reason),
            ToClient::Heartbeat => self.owes_heartbeat = true,
            ToClient::Lobby(mut lobby) => {
                lobby.rooms.truncate(MAX_LISTED);
                lobby.offer.maps.truncate(MAX_LISTED);
                lobby.offer.bots.truncate(MAX_SEATS.into());
                lobby.rooms.iter_mut().for_each(|room| room.players.truncate(MAX_SEATS.into()));
                self.lobby = lobby;
                if matches!(self.phase, Phase::Connecting) {
                    self.phase = Phase::Lobby;
                }
            }
            ToClient::Joined { room, seat } => {
                if matches!(self.phase, Phase::Joining) {
                    let mut game = (self.enter)(seat, &self.map);
                    game.set_nickname(&self.nickname);
                    self.phase = Phase::Room { number: room, seat, game };
                }
            }
            ToClient::Refused(reason) => {
                if matches!(self.phase, Phase::Joining) {
                    self.phase = Phase::Lobby;
                    self.notice = Some(clean(&reason, MAX_REASON_CHARS));
                }
            }
            ToClient::Room(message) => self.play(|game| game.receive(&message, at)),
        }
    }

    /// Runs the match up to `now`, and gives up on a silent server.
    pub fn advance(
        &mut self,
        now: Duration,
        player: &mut Player<'_, M::Rules>,
        events: &mut Vec<<M::Rules as Rules>::Event>,
    ) {
        if now.saturating_sub(*self.heard.get_or_insert(now)) > MAX_SILENCE {
            let seconds = MAX_SILENCE.as_secs();
            self.close(&format!("The server has not answered for {seconds} seconds."));
        }
        if std::mem::take(&mut self.owes_heartbeat) {
            self.outgoing.push(encode(&ToServer::Heartbeat));
        }
        self.play(|game| game.advance(now, player, events));
    }

    /// Takes the messages written since the last call.
    pub fn outgoing(&mut self) -> Vec<Vec<u8>> {
        let written = std::mem::take(&mut self.outgoing);
        if self.is_connected() { written } else { Vec::new() }
    }

    fn play(&mut self, act: impl FnOnce(&mut M) -> Result<(), Fault>) {
        let Phase::Room { game, .. } = &mut self.phase else { return };
        let result = act(game);
        let written = game.outgoing().into_iter();
        self.outgoing.extend(written.map(|message| encode(&ToServer::Room(message))));
        if let Err(Fault(reason)) = result {
            self.leave();
            self.notice = Some(clean(&reason, MAX_REASON_CHARS));
        }
    }
}
