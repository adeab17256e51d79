//! What a player and their room say to each other, numbered so that it outlasts lost datagrams and
//! lost connections.
//!
//! Each ordered message is kept until the other end acknowledges it. A small, urgent one is repeated
//! in the next datagrams, so a loss costs one tick and not a round trip. The rest go on the stream,
//! and the receiver merges the two by their numbers. A new connection is sent all that is still kept.

use std::{
    collections::{BTreeMap, VecDeque},
    time::Duration,
};

pub use crate::protocol::packet::{Packet, Sequence};
use crate::{
    protocol::{Fault, unwrap_count},
    round_trips::RoundTrips,
};

/// The most bytes of messages in a datagram. With every header it is under 1,200.
const DATAGRAM_BYTES: usize = 1100;
/// The most in a packet on the stream, unless one message alone is larger.
const STREAM_PACKET_BYTES: usize = 12 * 1024;
/// What a packet adds to each message, at most.
const HEADER_BYTES: usize = 5;
/// A larger message goes on the stream, urgent or not.
const MAX_URGENT_BYTES: usize = 256;
/// An urgent message is in this many datagrams in a row.
const COPIES: u8 = 3;
/// After that it is in one of this many, until it is acknowledged.
const REPEAT_ALL_EVERY: u8 = 4;
/// With nothing new to say, urgent messages are repeated after this long.
const REPEAT_AFTER: Duration = Duration::from_millis(50);
/// An acknowledgement waits this long for a packet that goes anyway.
const ACKNOWLEDGE_AFTER: Duration = Duration::from_millis(100);
/// The most messages kept, either way. It is far less than their 16-bit numbers can tell apart.
const MAX_KEPT: usize = 8192;
/// The most bytes that wait for an earlier message.
const MAX_EARLY_BYTES: usize = 256 * 1024;
/// How many round trips are remembered.
const TRIPS: usize = 8;

/// How a message is to travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// Once and in order.
    Ordered,
    /// The same, and repeated ahead of any loss. It costs some four times the bytes.
    Urgent,
    /// Perhaps late, twice or never. A newer one takes the place of one that has not been sent.
    Unreliable,
}

/// The part of a connection that carries a packet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carrier {
    /// Reliable and ordered. Every connection has one.
    Stream,
    /// Neither.
    Datagram,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Route {
    ToStream,
    Streamed,
    /// It has been in this many datagrams.
    Repeated(u8),
}

#[derive(Debug)]
struct Unacknowledged {
    bytes: Vec<u8>,
    route: Route,
    sent_at: Option<Duration>,
}

/// One end of the messages between a player and their room.
#[derive(Debug, Default)]
pub struct Channel {
    visit: u8,
    kept: VecDeque<Unacknowledged>,
    /// The number of the first of those.
    first_kept: i64,
    kept_bytes: usize,
    unreliable: Option<Vec<u8>>,
    datagrams_since_all: u8,
    sent_at: Duration,
    expected: i64,
    early: BTreeMap<i64, Vec<u8>>,
    early_bytes: usize,
    owes_acknowledgement: bool,
    trips: RoundTrips<TRIPS>,
}

impl Channel {
    /// One end of the channel of this [`Packet::visit`].
    pub fn new(visit: u8) -> Self {
        Self { visit, ..Self::default() }
    }

    /// Its [`Packet::visit`].
    pub fn visit(&self) -> u8 {
        self.visit
    }

    /// Queues a message for the next [`flush`](Self::flush).
    pub fn send(&mut self, delivery: Delivery, bytes: Vec<u8>) {
        let route = match delivery {
            Delivery::Unreliable => return self.unreliable = Some(bytes),
            Delivery::Urgent if bytes.len() <= MAX_URGENT_BYTES => Route::Repeated(0),
            Delivery::Urgent | Delivery::Ordered => Route::ToStream,
        };
        self.kept_bytes += bytes.len();
        self.kept.push_back(Unacknowledged { bytes, route, sent_at: None });
    }

    /// Whether more than `most_bytes`, or too many messages, wait to be acknowledged.
    pub fn is_overfull(&self, most_bytes: usize) -> bool {
        self.kept_bytes > most_bytes || self.kept.len() > MAX_KEPT
    }

    /// The median of the last few times from sending a message to its acknowledgement.
    pub fn round_trip(&self) -> Option<Duration> {
        let trips = self.trips.shortest_first();
        trips.get(trips.len() / 2).copied()
    }

    /// There is a new connection, which has been sent nothing.
    pub fn resume(&mut self) {
        for message in &mut self.kept {
            message.route = Route::ToStream;
            message.sent_at = None;
        }
        self.owes_acknowledgement = true;
    }

    /// Takes a packet, and returns the messages that are now due.
    pub fn receive(&mut self, packet: Packet, now: Duration) -> Result<Vec<Vec<u8>>, Fault> {
        if packet.visit != self.visit {
            return Ok(Vec::new());
        }
        self.acknowledge(unwrap_count(packet.expected.0, self.first_kept), now);
        let mut due = Vec::new();
        for (Sequence(low), bytes) in packet.ordered {
            self.owes_acknowledgement = true;
            let number = unwrap_count(low, self.expected);
            if number >= self.expected && !self.early.contains_key(&number) {
                self.early_bytes += bytes.len();
                self.early.insert(number, bytes);
            }
            while let Some(bytes) = self.early.remove(&self.expected) {
                self.early_bytes -= bytes.len();
                self.expected += 1;
                due.push(bytes);
            }
        }
        if self.early_bytes > MAX_EARLY_BYTES || self.early.len() > MAX_KEPT {
            return Err(Fault::new("Too many messages came ahead of their turn."));
        }
        due.extend(packet.unreliable);
        Ok(due)
    }

    fn acknowledge(&mut self, expected: i64, now: Duration) {
        let count = (expected - self.first_kept).clamp(0, self.kept.len() as i64);
        self.first_kept += count;
        let mut newest = None;
        for message in self.kept.drain(..count as usize) {
            self.kept_bytes -= message.bytes.len();
            newest = message.sent_at;
        }
        if let Some(sent_at) = newest {
            self.trips.push(now.saturating_sub(sent_at));
        }
    }

    /// The packets to send now.
    pub fn flush(&mut self, now: Duration, has_datagrams: bool) -> Vec<(Carrier, Packet)> {
        let unreliable = self.unreliable.take();
        let unreliable_bytes = unreliable.as_ref().map_or(0, |it| it.len() + HEADER_BYTES);
        let room_bytes = DATAGRAM_BYTES.checked_sub(unreliable_bytes).filter(|_| has_datagrams);
        self.move_to_stream_beyond(room_bytes.unwrap_or(0));

        let quiet = now.saturating_sub(self.sent_at);
        let mut streamed = self.stream_packets(now);
        let must_acknowledge =
            self.owes_acknowledgement && quiet >= ACKNOWLEDGE_AFTER && streamed.is_empty();
        let is_wanted = unreliable.is_some() || must_acknowledge;
        let mut datagram = None;
        if room_bytes.is_some() {
            let ordered = self.repeat_urgent(now, quiet >= REPEAT_AFTER);
            if is_wanted || !ordered.is_empty() {
                datagram = Some(Packet { ordered, unreliable, ..self.empty_packet() });
            }
        } else if is_wanted {
            let last = streamed.pop().unwrap_or_else(|| self.empty_packet());
            streamed.push(Packet { unreliable, ..last });
        }

        let streamed = streamed.into_iter().map(|packet| (Carrier::Stream, packet));
        let packets: Vec<_> = streamed.chain(datagram.map(|it| (Carrier::Datagram, it))).collect();
        if !packets.is_empty() {
            self.sent_at = now;
            self.owes_acknowledgement = false;
        }
        packets
    }

    fn empty_packet(&self) -> Packet {
        Packet { visit: self.visit, expected: Sequence(self.expected as u16), ..Packet::default() }
    }

    /// Leaves the newest urgent messages that fit `room_bytes` to the datagrams.
    fn move_to_stream_beyond(&mut self, room_bytes: usize) {
        let mut bytes = 0;
        for message in self.kept.iter_mut().rev() {
            if let Route::Repeated(_) = message.route {
                bytes += message.bytes.len() + HEADER_BYTES;
                if bytes > room_bytes {
                    message.route = Route::ToStream;
                }
            }
        }
    }

    fn stream_packets(&mut self, now: Duration) -> Vec<Packet> {
        let (empty, mut packets, mut bytes) = (self.empty_packet(), Vec::<Packet>::new(), 0);
        let numbered = (self.first_kept..).zip(&mut self.kept);
        for (number, message) in numbered.filter(|(_, it)| it.route == Route::ToStream) {
            message.route = Route::Streamed;
            message.sent_at.get_or_insert(now);
            let entry = (Sequence(number as u16), message.bytes.clone());
            bytes += message.bytes.len() + HEADER_BYTES;
            match packets.last_mut().filter(|_| bytes <= STREAM_PACKET_BYTES) {
                Some(packet) => packet.ordered.push(entry),
                None => {
                    bytes = message.bytes.len() + HEADER_BYTES;
                    packets.push(Packet { ordered: vec![entry], ..empty.clone() });
                }
            }
        }
        packets
    }

    /// The urgent messages for a datagram, if one of them is new or they are `overdue`.
    fn repeat_urgent(&mut self, now: Duration, overdue: bool) -> Vec<(Sequence, Vec<u8>)> {
        let has_news = self.kept.iter().any(|message| message.route == Route::Repeated(0));
        if !(has_news || overdue) {
            return Vec::new();
        }
        self.datagrams_since_all = (self.datagrams_since_all + 1) % REPEAT_ALL_EVERY;
        let takes_all = !has_news || self.datagrams_since_all == 0;
        let mut ordered = Vec::new();
        for (number, message) in (self.first_kept..).zip(&mut self.kept) {
            if let Route::Repeated(times) = &mut message.route
                && (takes_all || *times < COPIES)
            {
                *times = times.saturating_add(1);
                message.sent_at.get_or_insert(now);
                ordered.push((Sequence(number as u16), message.bytes.clone()));
            }
        }
        ordered
    }
}
