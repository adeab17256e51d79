//! One simulated link: its delays and losses.

use std::{collections::VecDeque, time::Duration};

use nightjar_core::Rng;
use rand::RngExt;

use crate::{LinkKind, channel::Carrier};

/// The least that TCP waits before it sends a lost packet again, beyond a round trip.
const TCP_RESEND: Duration = Duration::from_millis(200);
/// QUIC knows of a loss once later packets are acknowledged, and a game sends those all the time.
const QUIC_RESEND: Duration = Duration::from_millis(100);
/// With a resend lost this often in a row, the stall is already many seconds.
const MAX_RESENDS: u32 = 5;
/// The most by which a datagram that is reordered, or the copy of one, is late.
const MAX_DETOUR: Duration = Duration::from_millis(150);

/// What a link is, and how good.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conditions {
    /// Its protocol. A change takes a new connection.
    pub kind: LinkKind,
    /// The time there and back, at best.
    pub rtt_ms: f64,
    /// Each message, each way, takes up to this much longer.
    pub jitter_ms: f64,
    /// The share of messages lost. One on a stream is sent again later, and holds up all behind it.
    pub loss_percent: f64,
    /// The share of datagrams that later ones overtake.
    pub reorder_percent: f64,
    /// The share of datagrams that come twice.
    pub repeat_percent: f64,
}

impl Default for Conditions {
    fn default() -> Self {
        Self::PERFECT
    }
}

impl Conditions {
    /// A WebSocket that takes no time and loses nothing.
    pub const PERFECT: Self = Self {
        kind: LinkKind::WebSocket,
        rtt_ms: 0.0,
        jitter_ms: 0.0,
        loss_percent: 0.0,
        reorder_percent: 0.0,
        repeat_percent: 0.0,
    };

    fn one_way(&self, rng: &mut Rng) -> Duration {
        millis(self.rtt_ms / 2.0 + self.jitter_ms * rng.random::<f64>())
    }

    fn stream_transit(&self, rng: &mut Rng) -> Duration {
        let wait = match self.kind {
            LinkKind::WebSocket => TCP_RESEND,
            LinkKind::Quic => QUIC_RESEND,
        };
        let time = self.one_way(rng);
        let resends = (0..MAX_RESENDS).take_while(|_| happens(self.loss_percent, rng));
        time + resends.map(|resend| (wait + millis(self.rtt_ms)) * (1 << resend)).sum::<Duration>()
    }

    /// How long each copy of a datagram takes that arrives at all.
    fn datagram_transits(&self, rng: &mut Rng) -> Vec<Duration> {
        if happens(self.loss_percent, rng) {
            return Vec::new();
        }
        let (direct, detour) = (self.one_way(rng), MAX_DETOUR.mul_f64(rng.random()));
        let first = if happens(self.reorder_percent, rng) { direct + detour } else { direct };
        let copy = happens(self.repeat_percent, rng).then_some(first + detour);
        [first].into_iter().chain(copy).collect()
    }
}

fn millis(ms: f64) -> Duration {
    Duration::try_from_secs_f64(ms / 1000.0).unwrap_or_default()
}

fn happens(percent: f64, rng: &mut Rng) -> bool {
    rng.random::<f64>() * 100.0 < percent
}

/// One direction of a link.
#[derive(Debug, Default)]
pub(super) struct Pipe {
    /// Messages in the order of the times at which they arrive.
    flying: VecDeque<(Duration, Vec<u8>)>,
    pub(super) flying_bytes: usize,
    /// Nothing sent on the stream from now on arrives before this.
    blocked_until: Duration,
    /// Until then, datagrams are lost and the stream waits.
    pub(super) down_until: Duration,
    pub(super) total_bytes: u64,
}

impl Pipe {
    pub(super) fn send(
        &mut self,
        (carrier, message): (Carrier, Vec<u8>),
        conditions: &Conditions,
        now: Duration,
        rng: &mut Rng,
    ) {
        self.total_bytes += message.len() as u64;
        match carrier {
            Carrier::Stream => {
                let arrival = (now + conditions.stream_transit(rng)).max(self.down_until);
                self.blocked_until = self.blocked_until.max(arrival);
                self.insert(self.blocked_until, message);
            }
            Carrier::Datagram if now < self.down_until => {}
            Carrier::Datagram => {
                for transit in conditions.datagram_transits(rng) {
                    self.insert(now + transit, message.clone());
                }
            }
        }
    }

    fn insert(&mut self, arrival: Duration, message: Vec<u8>) {
        self.flying_bytes += message.len();
        let place = self.flying.partition_point(|(other, _)| *other <= arrival);
        self.flying.insert(place, (arrival, message));
    }

    pub(super) fn pop(&mut self, now: Duration) -> Option<(Duration, Vec<u8>)> {
        let (at, message) = self.flying.pop_front_if(|(at, _)| *at <= now)?;
        self.flying_bytes -= message.len();
        Some((at, message))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.flying.is_empty()
    }

    /// Loses what is on its way.
    pub(super) fn clear(&mut self) {
        *self =
            Self { down_until: self.down_until, total_bytes: self.total_bytes, ..Self::default() };
    }
}
