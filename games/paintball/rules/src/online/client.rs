//! A player's side of a paintball room.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use glam::Vec3;
use nightjar_core::{GameData, Seat};
use nightjar_net::{
    Client, Match, Picture, Player, Status, Ticker,
    predict::{Corrections, Playhead},
    protocol::{Fault, decode, encode},
    transfer::{Piece, Receiver},
};

use super::{
    Hits, Request,
    replica::Replica,
    run_delivery::RunReceiver,
    wire::{Down, News, Snapshot, Up},
};
use crate::{Controls, Data, Event, Input, Keys, Paintball, World};

/// How long the server may be silent before the player is told, and the match stands still.
const PATIENCE: Duration = Duration::from_millis(1500);
/// How many inputs' times are kept to measure the round trip by.
const TIMED_INPUTS: usize = 128;
/// One map needs seven beside its models and textures, and three of the next may come before its own go.
const MAX_FILES: usize = 12;

/// A client that has yet to say hello to a paintball server.
pub fn client(nickname: &str) -> Client<Online> {
    Client::new(Data::NAME, nickname, |seat, _| Box::new(Online::new(seat)))
}

/// How a player's predictions have fared.
#[derive(Clone, Copy, Default)]
struct Record {
    compared: u64,
    corrections: Corrections,
    hits: Hits,
}

/// One player in a match that a server runs. It needs no data of its own.
pub struct Online {
    seat: Seat,
    files: Receiver<Data>,
    runs: RunReceiver,
    /// The world, and the server's number for its version.
    world: Option<(Arc<World>, u16)>,
    replica: Option<Replica>,
    /// The number of the room's match, as the server counts them for this player.
    moves: u8,
    /// The match before, which stays in the picture until the next can be shown.
    last_match: Option<(Arc<World>, Replica)>,
    /// That of all the matches before this one.
    earlier: Record,
    /// The last tick's, which are held through a tick in which the player makes a request.
    controls: Controls,
    ticker: Ticker,
    now: Duration,
    /// When each unconfirmed input was sent.
    sent: VecDeque<(u16, Duration)>,
    round_trip: Option<Duration>,
    outgoing: Vec<Vec<u8>>,
}

impl Online {
    /// The player in `seat`.
    pub fn new(seat: Seat) -> Self {
        let files = Receiver::new(MAX_FILES);
        let mut runs = RunReceiver::default();
        runs.viewer.seat = seat;
        Self {
            seat,
            files,
            runs,
            world: None,
            replica: None,
            moves: 0,
            last_match: None,
            earlier: Record::default(),
            controls: Controls::default(),
            ticker: Ticker::default(),
            now: Duration::ZERO,
            sent: VecDeque::new(),
            round_trip: None,
            outgoing: Vec::new(),
        }
    }

    /// Asks something of the room.
    pub fn request(&mut self, request: Request) {
        self.outgoing.push(encode(&Up::Request(request)));
    }

    /// How many snapshots have been compared with the prediction, and how many differed.
    pub fn corrections(&self) -> (u64, Corrections) {
        let record = self.record();
        (record.compared, record.corrections)
    }

    /// How the hits that this player saw were judged.
    pub fn hits(&self) -> Hits {
        self.record().hits
    }

    /// Where the server last had this player's feet.
    pub fn confirmed_feet(&self) -> Option<Vec3> {
        Some(self.replica.as_ref()?.own.predictor.confirmed().body.feet)
    }

    /// How far in the past the others are drawn.
    pub fn delay(&self) -> Option<Duration> {
        Some(self.replica.as_ref()?.playhead.delay())
    }

    fn record(&self) -> Record {
        let mut record = self.earlier;
        if let Some(Replica { own, balls, .. }) = &self.replica {
            record.compared += own.predictor.compared();
            record.corrections += own.predictor.corrections();
            record.hits.seen += balls.hits.seen;
            record.hits.confirmed += balls.hits.confirmed;
        }
        record
    }

    /// Sets the match aside, and waits for the next one's map.
    fn move_on(&mut self, moves: u8) {
        self.earlier = self.record();
        self.moves = moves;
        self.sent.clear();
        if let Some(((world, _), mut replica)) = self.world.take().zip(self.replica.take()) {
            replica.previous.clone_from(&replica.state);
            self.last_match = Some((world, replica));
        }
    }

    fn take_piece(&mut self, piece: Piece) -> Result<(), Fault> {
        let is_data = matches!(piece, Piece::Data(_));
        let version = self.files.receive(piece)?;
        if is_data {
            self.outgoing.push(encode(&Up::Received(self.files.received_bytes())));
        }
        let Some((data, revision)) = version else { return Ok(()) };
        let old = self.world.as_ref().map(|(world, _)| &**world);
        let like = old.or(self.last_match.as_ref().map(|(world, _)| &**world));
        let world = data.maps.keys().next().and_then(|map| World::new(&data, map, like));
        let mut world = world.ok_or_else(|| Fault::new("The server sent no map."))?;
        world.host_files = Some(self.files.files().clone());
        let rate = world.tuning.tick_rate_hz;
        match (old, &mut self.replica) {
            (None, _) => self.outgoing.push(encode(&Up::Loaded(self.moves))),
            (Some(old), Some(replica)) if old.tuning.tick_rate_hz != rate => {
                replica.playhead = Playhead::new(rate);
            }
            (Some(_), _) => {}
        }
        self.world = Some((Arc::new(world), revision));
        Ok(())
    }

    fn begin(&mut self, first: (News, Snapshot), at: Duration) -> Result<(), Fault> {
        let (world, _) =
            self.world.as_ref().ok_or_else(|| Fault::new("The server sent no map."))?;
        self.replica = Some(Replica::new(self.seat, world, first, at)?);
        self.last_match = None;
        Ok(())
    }

    fn take_snapshot(&mut self, snapshot: &Snapshot, at: Duration) -> Result<(), Fault> {
        // It may have overtaken the start of its match, or be of the match before.
        let (Some((world, revision)), Some(replica)) = (&self.world, &mut self.replica) else {
            return Ok(());
        };
        if !replica.take_snapshot((world, *revision), snapshot, at)? {
            return Ok(());
        }
        let confirmed =
            self.sent.iter().position(|(number, _)| Some(*number) == snapshot.acknowledged);
        if let Some((_, sent)) = confirmed.and_then(|last| self.sent.drain(..=last).next_back()) {
            let trip = at.saturating_sub(sent);
            self.round_trip = Some((self.round_trip.unwrap_or(trip) * 7 + trip) / 8);
        }
        Ok(())
    }
}

impl Match for Online {
    type Rules = Paintball;

    fn receive(&mut self, message: &[u8], at: Duration) -> Result<(), Fault> {
        match decode(message)? {
            Down::Piece(piece) => self.take_piece(piece),
            Down::Begin(news, snapshot) => self.begin((news, snapshot), at),
            Down::Snapshot(snapshot) => self.take_snapshot(&snapshot, at),
            Down::News(news) => match (&self.world, &mut self.replica) {
                (Some((world, _)), Some(replica)) => replica.take_news(world, news, at),
                _ => Err(Fault::new("A message came out of turn.")),
            },
            Down::NewMatch(moves) => {
                self.move_on(moves);
                Ok(())
            }
            Down::Run(piece) => {
                self.runs.receive(piece)?;
                self.outgoing.push(encode(&Up::RunReceived(self.runs.received_bytes)));
                Ok(())
            }
        }
    }

    fn advance(
        &mut self,
        now: Duration,
        player: &mut Player<'_, Paintball>,
        events: &mut Vec<Event>,
    ) -> Result<(), Fault> {
        self.now = now;
        let (Some((world, revision)), Some(replica)) = (&self.world, &mut self.replica) else {
            return Ok(());
        };
        let rate = world.tuning.tick_rate_hz;
        let due = self.ticker.due_online(now, rate);
        // The server would drop these steps, and the player be pulled back over all of them.
        if now > replica.heard_at + PATIENCE {
            replica.previous.clone_from(&replica.state);
            self.sent.clear();
            return Ok(());
        }
        for ticks_ago in (0..due).rev() {
            let controls = match player(&replica.state, world) {
                Input::Play(controls) => controls,
                Input::Request(request) => {
                    self.outgoing.push(encode(&Up::Request(request)));
                    Controls { keys: self.controls.keys.without(Keys::TORCH), ..self.controls }
                }
                Input::Idle | Input::Autopilot | Input::Setup(_) => {
                    Controls { aim: replica.own.shown().aim, ..Controls::default() }
                }
            };
            self.controls = controls;
            let began = Ticker::start_of(Ticker::index(now, rate) - u64::from(ticks_ago), rate);
            let (sequence, controls) = replica.step((world, *revision), controls, began, events);
            self.outgoing.push(encode(&Up::Input(sequence, controls)));
            if self.sent.len() == TIMED_INPUTS {
                self.sent.pop_front();
            }
            self.sent.push_back((sequence, now));
        }
        Ok(())
    }

    fn outgoing(&mut self) -> Vec<Vec<u8>> {
        std::mem::take(&mut self.outgoing)
    }

    fn picture(&self) -> Option<Picture<'_, Paintball>> {
        let playing = self.world.as_ref().map(|(world, _)| world).zip(self.replica.as_ref());
        let (world, replica) =
            playing.or(self.last_match.as_ref().map(|(world, it)| (world, it)))?;
        let blend = Ticker::blend(self.now, world.tuning.tick_rate_hz);
        let (previous, current) = (&replica.previous, &replica.state);
        Some(Picture { world, previous, current, blend, partner: None })
    }

    fn status(&self) -> Status {
        match &self.replica {
            None if self.last_match.is_some() => Status::Playing(None),
            None if self.world.is_some() => Status::Loading(1.0),
            None => Status::Loading(self.files.progress()),
            Some(replica) if self.now > replica.heard_at + PATIENCE => {
                Status::Waiting("the server".into())
            }
            Some(replica) => {
                Status::Playing((!replica.own.is_predicted).then(|| "Prediction is off.".into()))
            }
        }
    }

    fn round_trip(&self) -> Option<Duration> {
        self.round_trip
    }

    fn set_nickname(&mut self, nickname: &str) {
        self.runs.viewer.nickname = Some(nickname.to_owned());
    }

    fn take_run(&mut self) -> Option<Vec<u8>> {
        self.runs.run.take()
    }

    fn prediction_record(&self) -> Option<(u64, Corrections)> {
        Some(self.corrections())
    }

    fn toggle_prediction(&mut self) {
        if let Some(replica) = &mut self.replica {
            replica.own.is_predicted ^= true;
        }
    }
}
