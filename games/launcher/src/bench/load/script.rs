//! A client that costs little: it sends a player's inputs and reads all that comes, but builds no map.

use std::{cell::Cell, f32::consts::TAU, rc::Rc, time::Duration};

use glam::Vec3;
use nightjar_net::{
    Match, Picture, Player, Status, Ticker,
    protocol::{Fault, decode, encode},
    transfer::Piece,
};
use nightjar_paintball_rules::{
    Aim, Controls, Event, Keys, Moment, Paintball,
    online::wire::{Down, Snapshot, Up},
};

/// It turns this often, and back toward the middle when it is this far from there.
const LEG_TICKS: u16 = 40;
const RANGE_M: f32 = 30.0;
const JUMP_TICKS: u16 = 90;
const PITCH_RAD: f32 = 0.115;
/// How far behind the newest snapshot it claims to see the others.
const DELAY_TICKS: u16 = 3;

/// Runs, jumps and fires all the time, as [`patrol`](nightjar_paintball_rules::online::patrol) does.
#[derive(Default)]
pub(super) struct Script {
    tick_rate_hz: u32,
    /// The newest snapshot's tick, and where it has this player.
    seen: Option<(u16, Vec3)>,
    sequence: u16,
    yaw_rad: f32,
    /// The bytes of files, and of runs, that have come.
    received: [u32; 2],
    moves: u8,
    ticker: Ticker,
    outgoing: Vec<Vec<u8>>,
    /// The last input that the server has said it has run or dropped, and its count of stalls.
    acknowledged: Option<u16>,
    stalls: u16,
    is_dark: bool,
    totals: Rc<Totals>,
}

/// What the server has told all of the scripts.
#[derive(Default)]
pub(super) struct Totals {
    /// Inputs that it has run. Those in a snapshot that tells of a stall are left out.
    pub(super) inputs_run: Cell<u64>,
    pub(super) stalls: Cell<u64>,
}

impl Script {
    /// One that `is_dark` has its torch off and holds its fire, so the server must work out who can see it.
    pub(super) fn new(tick_rate_hz: u32, yaw_rad: f32, is_dark: bool, totals: Rc<Totals>) -> Self {
        Self { tick_rate_hz, yaw_rad, is_dark, totals, ..Self::default() }
    }

    /// Sends an input that is due.
    fn step(&mut self, tick: u16, feet: Vec3) {
        self.sequence = self.sequence.wrapping_add(1);
        if self.sequence.is_multiple_of(LEG_TICKS) {
            self.yaw_rad = (self.yaw_rad + TAU * 0.382) % TAU;
        }
        if feet.x.abs().max(feet.z.abs()) > RANGE_M {
            self.yaw_rad = Aim::along(-feet).yaw_rad();
        }
        let keys = Keys::FORWARD
            | Keys::FIRE.when(!self.is_dark)
            | Keys::TORCH.when(self.is_dark && self.sequence == 1)
            | Keys::JUMP.when(self.sequence.is_multiple_of(JUMP_TICKS));
        let viewed = Some(Moment::new(tick.wrapping_sub(DELAY_TICKS).into(), 0.0));
        let controls = Controls { keys, aim: Aim::new(self.yaw_rad, PITCH_RAD), viewed };
        self.outgoing.push(encode(&Up::Input(self.sequence, controls)));
    }

    fn note(&mut self, snapshot: &Snapshot) {
        if self.seen.is_none_or(|(tick, _)| snapshot.tick.wrapping_sub(tick).cast_signed() <= 0) {
            return;
        }
        self.seen = Some((snapshot.tick, snapshot.avatar.body.feet));
        let earlier = std::mem::replace(&mut self.acknowledged, snapshot.acknowledged);
        if std::mem::replace(&mut self.stalls, snapshot.marks.stalls) != snapshot.marks.stalls {
            self.totals.stalls.update(|count| count + 1);
        } else if let Some((earlier, now)) = earlier.zip(snapshot.acknowledged) {
            self.totals.inputs_run.update(|count| count + u64::from(now.wrapping_sub(earlier)));
        }
    }

    fn count(&mut self, which: usize, data: &[u8]) -> u32 {
        self.received[which] = self.received[which].wrapping_add(data.len() as u32);
        self.received[which]
    }
}

impl Match for Script {
    type Rules = Paintball;

    fn receive(&mut self, message: &[u8], _: Duration) -> Result<(), Fault> {
        let answer = match decode(message)? {
            Down::Piece(Piece::Data(data)) => Some(Up::Received(self.count(0, &data))),
            Down::Run(Piece::Data(data)) => Some(Up::RunReceived(self.count(1, &data))),
            Down::Piece(Piece::Commit(_)) if self.seen.is_none() => Some(Up::Loaded(self.moves)),
            Down::Begin(_, snapshot) => {
                self.seen = Some((snapshot.tick, snapshot.avatar.body.feet));
                None
            }
            Down::Snapshot(snapshot) => {
                self.note(&snapshot);
                None
            }
            Down::NewMatch(moves) => {
                self.moves = moves;
                self.seen = None;
                None
            }
            Down::Piece(_) | Down::Run(_) | Down::News(_) => None,
        };
        self.outgoing.extend(answer.as_ref().map(encode));
        Ok(())
    }

    fn advance(
        &mut self,
        now: Duration,
        _: &mut Player<'_, Paintball>,
        _: &mut Vec<Event>,
    ) -> Result<(), Fault> {
        if let Some((tick, feet)) = self.seen {
            (0..self.ticker.due_online(now, self.tick_rate_hz)).for_each(|_| self.step(tick, feet));
        }
        Ok(())
    }

    fn outgoing(&mut self) -> Vec<Vec<u8>> {
        std::mem::take(&mut self.outgoing)
    }

    fn picture(&self) -> Option<Picture<'_, Paintball>> {
        None
    }

    fn status(&self) -> Status {
        if self.seen.is_some() { Status::Playing(None) } else { Status::Loading(0.0) }
    }

    fn round_trip(&self) -> Option<Duration> {
        None
    }
}
