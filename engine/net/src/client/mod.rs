//! A client: the lobby's side of it, around the match that it plays.

mod game;
mod receive;
mod reconnect;

use std::time::Duration;

use nightjar_core::{Rules, Seat};

use self::reconnect::Absence;
pub use self::{
    game::{Match, Picture, Player, Status},
    reconnect::Dial,
};
use crate::{
    channel::{Carrier, Channel, Delivery},
    protocol::{
        Fault, Lobby, Person, RoomInfo, RoomOptions, SealingKey, ServerAddresses, TOO_SLOW,
        ToServer, Token, VERSION, clean, clean_name, encode,
    },
};

/// The most of a server's reason that is shown.
const MAX_REASON_CHARS: usize = 300;
/// The most bytes that the server may leave unacknowledged.
const MAX_UNACKNOWLEDGED_BYTES: usize = 2 * 1024 * 1024;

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

/// The seat that the player has asked for.
enum Request {
    Create(RoomOptions),
    Join { room: u16, map: String, password: String },
}

/// What a server said of the present connection.
#[derive(Clone, Copy)]
struct Welcome {
    key: SealingKey,
    has_datagrams: bool,
}

/// The client's hold on a seat.
struct Visit {
    ticket: Token,
    channel: Channel,
    people: Vec<Person>,
    absence: Option<Absence>,
    /// When it heard that the match is the room's last.
    warned_at: Option<Duration>,
}

/// One player's dealings with a server, over as many connections as those take.
pub struct Client<M: ?Sized> {
    phase: Phase<M>,
    lobby: Lobby,
    notice: Option<String>,
    enter: Enter<M>,
    nickname: String,
    hello: ToServer,
    welcome: Option<Welcome>,
    request: Option<Request>,
    visit: Option<Visit>,
    /// Which server it is with.
    server: Dial,
    /// Whether it needs a new connection to that.
    must_dial: bool,
    /// How often it has been sent on, since the player last asked for something.
    redirects: u8,
    /// Why the connection has ended, while a match outlives it.
    lost: Option<String>,
    now: Duration,
    heard: Option<Duration>,
    owes_heartbeat: bool,
    outgoing: Vec<ToServer>,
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
        host_key: Option<Token>,
        enter: impl FnMut(Seat, &str) -> Box<M> + 'static,
    ) -> Self {
        let nickname = clean_name(name);
        let name = nickname.clone();
        let hello = ToServer::Hello { version: VERSION, game: game.to_owned(), name, host_key };
        Self {
            phase: Phase::Connecting,
            lobby: Lobby::default(),
            notice: None,
            enter: Box::new(enter),
            nickname,
            outgoing: vec![hello.clone()],
            hello,
            welcome: None,
            request: None,
            visit: None,
            server: Dial::First,
            must_dial: false,
            redirects: 0,
            lost: None,
            now: Duration::ZERO,
            heard: None,
            owes_heartbeat: false,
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

    /// Everyone in its room.
    pub fn people(&self) -> &[Person] {
        self.visit.as_ref().map_or(&[], |visit| &visit.people)
    }

    /// If its room closes after this match, how long it has known that.
    pub fn last_match_known_for(&self) -> Option<Duration> {
        Some(self.now.saturating_sub(self.visit.as_ref()?.warned_at?))
    }

    /// Whether the player may [`remove`](Self::remove) the others in the room.
    pub fn is_room_host(&self) -> bool {
        self.people().iter().any(|person| person.is_host && Some(person.seat) == self.seat())
    }

    /// Asks for a new room, if it is in the lobby.
    pub fn create(&mut self, options: RoomOptions) {
        self.ask(Request::Create(options), None);
    }

    /// Asks for a seat in the room with this number, if it is in the lobby.
    pub fn join(&mut self, room: u16, password: &str) {
        match self.lobby.rooms.iter().find(|info| info.number == room).cloned() {
            Some(info) => self.join_listed(&info, password),
            None => {
                let (map, password) = (String::new(), password.to_owned());
                self.ask(Request::Join { room, map, password }, None);
            }
        }
    }

    /// As [`join`](Self::join), for one of the [`lobby`](Self::lobby)'s rooms.
    pub fn join_listed(&mut self, room: &RoomInfo, password: &str) {
        let (map, password) = (room.map.clone(), password.to_owned());
        self.ask(Request::Join { room: room.number, map, password }, room.server.clone());
    }

    fn ask(&mut self, request: Request, server: Option<ServerAddresses>) {
        if !matches!(self.phase, Phase::Lobby) {
            return;
        }
        self.phase = Phase::Joining;
        self.notice = None;
        self.request = Some(request);
        self.redirects = 0;
        match server.map(Dial::Other).filter(|server| *server != self.server) {
            Some(server) => self.dial(server),
            None => self.send_request(),
        }
    }

    fn send_request(&mut self) {
        let Some((request, welcome)) = self.request.as_ref().zip(self.welcome) else { return };
        self.outgoing.push(match request {
            Request::Create(options) => ToServer::Create {
                options: options.clone(),
                password: welcome.key.seal(&options.password),
                was_sent_here: self.redirects > 0,
            },
            Request::Join { room, password, .. } => {
                ToServer::Join { room: *room, password: welcome.key.seal(password) }
            }
        });
    }

    /// Asks that the player in `seat` be sent back to the lobby.
    pub fn remove(&mut self, seat: Seat) {
        self.outgoing.push(ToServer::Remove(seat));
    }

    /// Goes back to the lobby, if it is in a room.
    pub fn leave(&mut self) {
        if self.game().is_none() {
            return;
        }
        // The partner learns from these last words what ended the game.
        let packets = self.packets(false);
        self.outgoing.extend(packets.into_iter().map(|(_, packet)| packet));
        self.outgoing.push(ToServer::Leave);
        let absence = self.visit.take().and_then(|visit| visit.absence);
        let ended = self.lost.take().or(absence.map(|absence| absence.reason));
        self.phase = ended.map_or(Phase::Lobby, Phase::Closed);
    }

    /// Gives up on the server. The first reason stands, since the server's own comes first.
    pub fn close(&mut self, reason: &str) {
        if self.has_given_up() {
            return;
        }
        let reason = clean(reason, MAX_REASON_CHARS);
        // A try at rejoining may yet get through.
        self.outgoing.extend(self.visit.take().map(|_| ToServer::Leave));
        self.must_dial = false;
        if self.game_mut().is_some_and(M::outlives_connection) {
            self.lost = Some(reason);
        } else {
            self.phase = Phase::Closed(reason);
        }
    }

    fn has_given_up(&self) -> bool {
        self.lost.is_some() || matches!(self.phase, Phase::Closed(_))
    }

    fn back_to_lobby(&mut self, reason: &str) {
        self.phase = Phase::Lobby;
        self.request = None;
        self.visit = None;
        self.notice = Some(clean(reason, MAX_REASON_CHARS));
    }

    /// Runs the match up to `now`. Call it once all that has come has been
    /// [`received`](Self::receive), or it may take the server for silent.
    pub fn advance(
        &mut self,
        now: Duration,
        player: &mut Player<'_, M::Rules>,
        events: &mut Vec<<M::Rules as Rules>::Event>,
    ) {
        self.now = now;
        self.watch_connection();
        if std::mem::take(&mut self.owes_heartbeat) {
            self.outgoing.push(ToServer::Heartbeat);
        }
        self.play(|game| game.advance(now, player, events));
    }

    /// More has come than there was time to read, so the server is not silent.
    pub(crate) fn note_unread(&mut self, now: Duration) {
        self.heard = Some(now);
    }

    /// Takes the messages written since the last call. Act on [`take_dial`](Self::take_dial) first.
    pub fn outgoing(&mut self) -> Vec<(Carrier, Vec<u8>)> {
        let packets = self.packets(self.welcome.is_some_and(|it| it.has_datagrams));
        let written = std::mem::take(&mut self.outgoing).into_iter();
        let all = written.map(|message| (Carrier::Stream, message)).chain(packets);
        let is_wanted = |message: &ToServer| !self.has_given_up() || *message == ToServer::Leave;
        all.filter(|(_, message)| is_wanted(message))
            .map(|(by, message)| (by, encode(&message)))
            .collect()
    }

    fn packets(&mut self, has_datagrams: bool) -> Vec<(Carrier, ToServer)> {
        let visit = self.visit.as_mut().filter(|visit| visit.absence.is_none());
        let packets = visit.map(|it| it.channel.flush(self.now, has_datagrams)).unwrap_or_default();
        packets.into_iter().map(|(carrier, packet)| (carrier, ToServer::Room(packet))).collect()
    }

    fn play(&mut self, act: impl FnOnce(&mut M) -> Result<(), Fault>) {
        let Phase::Room { game, .. } = &mut self.phase else { return };
        let mut result = act(game);
        let written = game.outgoing();
        if let Some(Visit { channel, .. }) = &mut self.visit {
            written.into_iter().for_each(|message| channel.send(Delivery::Urgent, message));
            if channel.is_overfull(MAX_UNACKNOWLEDGED_BYTES) {
                result = Err(Fault::new(TOO_SLOW));
            }
        }
        if let Err(Fault(reason)) = result {
            self.leave();
            self.notice = Some(clean(&reason, MAX_REASON_CHARS));
        }
    }
}
