//! Two players in one game, who exchange only their inputs.
//!
//! Both run the same [`Rules`] on the host's data and seed, and a tick runs only once both its inputs
//! are there. Each input is sent for a tick a little ahead, so that it usually is.

mod relay;
mod run;
mod source;
mod trip;

use std::time::Duration;

use nightjar_core::{Files, Rules, Seat, Session, Version, run::Viewer};
use serde::{Deserialize, Serialize};

use self::{
    relay::{REOPEN, Relayed},
    run::{Run, Turn},
    source::DataOffer,
    trip::Trip,
};
use crate::{
    Match, Picture, Player, Status, Ticker,
    protocol::{Fault, clean_name, decode, encode},
    transfer::{Piece, Receiver},
};

pub use self::relay::Relay;

/// How long the game stands still before it says who it is waiting for.
const PATIENCE: Duration = Duration::from_millis(400);
/// How long the player is told that their partner has gone.
const NOTE_SHOWN: Duration = Duration::from_secs(8);
/// How often files are sent on, each second.
const TRANSFER_RATE: u32 = 15;
/// The most files that a guest takes.
const MAX_FILES: usize = 4096;
/// The most turns written in a tick. The second lets the delay grow.
const TURNS_AT_ONCE: usize = 2;

/// What one peer tells the other.
#[derive(Serialize, Deserialize)]
enum Said<I> {
    Turns { turns: Vec<Turn<I>>, hashes: Vec<u32> },
    Ping,
    Pong,
    Ready(bool),
    Start { map: String, seed: u64 },
    Piece(Piece),
    Received(u32),
}

enum Role<R: Rules> {
    Host { source: Box<DataOffer<R::Data>>, seed: u64, reloads: usize },
    Guest(Box<Receiver<R::Data>>),
}

struct Partner {
    name: String,
    ready: bool,
    /// When they left, or the connection ended.
    left: Option<Duration>,
}

/// One of the two players.
pub struct Lockstep<R: Rules> {
    role: Role<R>,
    viewer: Viewer,
    ready: bool,
    partner: Option<Partner>,
    /// The version that both have, until the game starts on it.
    shared: Option<Version<R::Data>>,
    run: Option<Run<R>>,
    trip: Trip,
    ticker: Ticker,
    transfers: Ticker,
    /// What the guest has yet to acknowledge. Answers go at this side's pace, since they count toward
    /// this side's limit at the server.
    receipt: Option<u32>,
    now: Duration,
    /// Since when a tick has been due that could not run.
    stalled: Option<Duration>,
    outgoing: Vec<Vec<u8>>,
}

impl<R: Rules> Lockstep<R> {
    /// The player in `seat`. `Seat(0)` is the host, and only it uses `files`, `map` and `seed`.
    pub fn new(seat: Seat, files: &Files, map: &str, seed: u64) -> Self {
        let role = if seat == Seat(0) {
            Role::Host { source: Box::new(DataOffer::new(files, map)), seed, reloads: 0 }
        } else {
            Role::Guest(Box::new(Receiver::new(MAX_FILES)))
        };
        Self {
            role,
            viewer: Viewer { seat: Seat(seat.0.min(1)), nickname: None, is_online: true },
            ready: false,
            partner: None,
            shared: None,
            run: None,
            trip: Trip::default(),
            ticker: Ticker::default(),
            transfers: Ticker::default(),
            receipt: None,
            now: Duration::ZERO,
            stalled: None,
            outgoing: Vec::new(),
        }
    }

    /// How many ticks have run here.
    pub fn tick(&self) -> u64 {
        self.run.as_ref().map_or(0, |run| run.session.tick())
    }

    /// The last tick up to which both games are known to have been the same.
    pub fn agreed(&self) -> u64 {
        self.run.as_ref().map_or(0, |run| run.agreed)
    }

    /// The ticks between an input and its effect.
    pub fn delay_ticks(&self) -> usize {
        let run = self.run.as_ref().filter(|_| !self.is_alone());
        run.map_or(0, |run| self.trip.delay_ticks(run.tick_rate()))
    }

    /// The running game. Amending it on one side shows what a bug in the rules would do.
    pub fn session_mut(&mut self) -> Option<&mut Session<R>> {
        self.run.as_mut().map(|run| &mut run.session)
    }

    fn is_alone(&self) -> bool {
        self.partner.as_ref().is_none_or(|partner| partner.left.is_some())
    }

    fn say(&mut self, said: &Said<R::Input>) {
        if !self.is_alone() {
            self.outgoing.push(encode(said));
        }
    }

    fn hear(&mut self, said: Said<R::Input>, at: Duration) -> Result<(), Fault> {
        let out_of_turn = || Fault::new("The other game sent a message out of turn.");
        match said {
            Said::Turns { turns, hashes } => {
                self.run.as_mut().ok_or_else(out_of_turn)?.hear(turns, hashes)?;
            }
            Said::Ping => {
                if self.trip.may_answer(at) {
                    self.say(&Said::Pong);
                }
            }
            Said::Pong => self.trip.answered(at),
            Said::Ready(ready) => self.partner.as_mut().ok_or_else(out_of_turn)?.ready = ready,
            Said::Start { map, seed } => {
                let is_guest = matches!(self.role, Role::Guest(_));
                let data = self.shared.take().filter(|_| is_guest).ok_or_else(out_of_turn)?;
                self.run = Some(Run::start(data, &map, seed, self.viewer.clone())?);
            }
            Said::Piece(piece) => {
                let Role::Guest(receiver) = &mut self.role else { return Err(out_of_turn()) };
                let version = receiver.receive(piece)?;
                self.receipt = Some(receiver.received_bytes());
                version.map_or(Ok(()), |(version, _)| self.share(version))?;
            }
            Said::Received(bytes) => {
                let Role::Host { source, .. } = &mut self.role else { return Err(out_of_turn()) };
                source.acknowledge(bytes);
            }
        }
        Ok(())
    }

    /// Takes a version that both peers have, or will have before any later message.
    fn share(&mut self, version: Version<R::Data>) -> Result<(), Fault> {
        let Some(run) = &mut self.run else {
            self.shared = Some(version);
            return Ok(());
        };
        if let Role::Host { reloads, .. } = &mut self.role {
            *reloads += 1;
        }
        run.queue_version(version)
    }

    /// The host's work: sending its files, and starting the game.
    fn host(&mut self, now: Duration) -> Result<(), Fault> {
        let Role::Host { source, seed, .. } = &mut self.role else { return Ok(()) };
        source.version()?;
        let Some(partner) = &self.partner else { return Ok(()) };
        let starts = self.ready && partner.ready && self.run.is_none() && source.is_done();
        if let Some(data) = self.shared.take_if(|_| starts) {
            self.run = Some(Run::start(data, &source.map, *seed, self.viewer.clone())?);
            let start = Said::Start { map: source.map.clone(), seed: *seed };
            self.say(&start);
        } else if !source.is_done() && self.transfers.due(now, TRANSFER_RATE, 1) > 0 {
            let (pieces, sent) =
                if partner.left.is_some() { (Vec::new(), source.skip()) } else { source.pieces() };
            pieces.into_iter().for_each(|piece| self.say(&Said::Piece(piece)));
            sent.map_or(Ok(()), |version| self.share(version))?;
        }
        Ok(())
    }

    fn play(
        &mut self,
        player: &mut Player<'_, R>,
        events: &mut Vec<R::Event>,
    ) -> Result<(), Fault> {
        let (delay, alone) = (self.delay_ticks(), self.is_alone());
        let Some(run) = &mut self.run else { return Ok(()) };
        let (mut turns, mut hashes) = (Vec::new(), Vec::new());
        // Time lost in a stall is not made up, so the peer that is ahead falls back into step.
        for _ in 0..self.ticker.due_online(self.now, run.tick_rate()) {
            for _ in 0..(delay + 1).saturating_sub(run.own_turns().len()).min(TURNS_AT_ONCE) {
                let input = player(run.session.state(), run.session.world());
                let mut turn = Turn { input, reload: false };
                if let Role::Host { reloads: reloads @ 1.., .. } = &mut self.role {
                    *reloads -= 1;
                    turn.reload = true;
                }
                run.own_turns().push_back(turn.clone());
                turns.push(turn);
            }
            let hash = run.step(alone, events);
            self.stalled = if hash.is_some() { None } else { self.stalled.or(Some(self.now)) };
            hashes.extend(hash);
        }
        let checked = run.check();
        if !turns.is_empty() || !hashes.is_empty() {
            self.say(&Said::Turns { turns, hashes });
        }
        checked
    }
}

impl<R: Rules> Match for Lockstep<R> {
    type Rules = R;

    fn receive(&mut self, message: &[u8], at: Duration) -> Result<(), Fault> {
        match decode(message)? {
            Relayed::Arrived(name) => {
                self.partner = Some(Partner { name: clean_name(&name), ready: false, left: None });
                self.say(&Said::Ready(self.ready));
            }
            Relayed::Said(message) => self.hear(decode(&message)?, at)?,
            Relayed::Left => {
                let Some(partner) = &mut self.partner else { return Ok(()) };
                partner.left = Some(at);
                match (&self.run, &mut self.role) {
                    (Some(_), _) => {}
                    (None, Role::Guest(_)) => {
                        return Err(Fault(format!("{} left before the game began.", partner.name)));
                    }
                    (None, Role::Host { source, .. }) => {
                        source.restart();
                        self.partner = None;
                        self.shared = None;
                        self.trip = Trip::default();
                        self.outgoing.push(REOPEN.to_vec());
                    }
                }
            }
        }
        Ok(())
    }

    fn advance(
        &mut self,
        now: Duration,
        player: &mut Player<'_, R>,
        events: &mut Vec<R::Event>,
    ) -> Result<(), Fault> {
        self.now = now;
        if !self.is_alone() && self.trip.ping(now) {
            self.say(&Said::Ping);
        }
        if let Some(bytes) = self.receipt.take_if(|_| self.transfers.due(now, TRANSFER_RATE, 1) > 0)
        {
            self.say(&Said::Received(bytes));
        }
        self.host(now)?;
        self.play(player, events)
    }

    fn outgoing(&mut self) -> Vec<Vec<u8>> {
        std::mem::take(&mut self.outgoing)
    }

    fn picture(&self) -> Option<Picture<'_, R>> {
        let run = self.run.as_ref()?;
        let moving = self.stalled.is_none();
        let blend = if moving { Ticker::blend(self.now, run.tick_rate()) } else { 1.0 };
        let (previous, current) = (run.session.previous(), run.session.state());
        let partner = self.partner.as_ref().map(|partner| partner.name.as_str());
        Some(Picture { world: run.session.world(), previous, current, blend, partner })
    }

    fn status(&self) -> Status {
        match (&self.run, &self.partner, &self.role) {
            (None, _, Role::Guest(receiver)) if self.shared.is_none() => {
                Status::Loading(receiver.progress())
            }
            (Some(_), Some(Partner { name, left: Some(since), .. }), _) => {
                let note = format!("{name} is gone. You play on alone.");
                Status::Playing((self.now < *since + NOTE_SHOWN).then_some(note))
            }
            (Some(_), Some(Partner { name, .. }), _) => match self.stalled {
                Some(since) if self.now >= since + PATIENCE => Status::Waiting(name.clone()),
                Some(_) | None => Status::Playing(None),
            },
            (None, partner, _) | (_, partner @ None, _) => {
                let partner = partner.as_ref().map(|partner| (partner.name.clone(), partner.ready));
                Status::Gathering { ready: self.ready, partner }
            }
        }
    }

    fn round_trip(&self) -> Option<Duration> {
        self.trip.quantile(0.5).filter(|_| !self.is_alone())
    }

    fn set_ready(&mut self, ready: bool) {
        if std::mem::replace(&mut self.ready, ready) != ready {
            self.say(&Said::Ready(ready));
        }
    }

    fn outlives_connection(&mut self) -> bool {
        self.partner.iter_mut().for_each(|partner| _ = partner.left.get_or_insert(self.now));
        self.run.is_some()
    }

    fn set_nickname(&mut self, nickname: &str) {
        self.viewer.nickname = Some(nickname.to_owned());
    }

    fn session(&self) -> Option<&Session<R>> {
        self.run.as_ref().map(|run| &run.session)
    }

    fn host_files(&self) -> Option<&Files> {
        match &self.role {
            Role::Guest(receiver) => Some(receiver.files()),
            Role::Host { .. } => None,
        }
    }

    fn offer_files(&mut self, files: &Files) {
        if let Role::Host { source, .. } = &mut self.role {
            source.update(files);
        }
    }
}
