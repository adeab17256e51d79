//! How much the server lets its clients take.

use std::time::Duration;

/// How often something may happen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate {
    /// The amount allowed each second, in the long run.
    pub per_s: f64,
    /// The amount allowed at once.
    pub burst: f64,
}

/// The server's limits.
#[derive(Clone, Debug, PartialEq)]
pub struct Limits {
    /// Rooms, of all games together.
    pub rooms: u16,
    /// People in a room.
    pub seats: u8,
    /// Connections, those that have not said hello included.
    pub connections: usize,
    /// The time from connecting to the hello.
    pub hello: Duration,
    /// The time that a seat in a room with ticks is kept for someone who sends it nothing.
    pub idle_in_match: Duration,
    /// The same in any other room, where people wait for a partner.
    pub idle_waiting: Duration,
    /// Messages from one client.
    pub messages: Rate,
    /// Bytes from one client.
    pub bytes: Rate,
    /// Bytes waiting for one client to read them.
    pub unsent_bytes: usize,
    /// Wrong passwords from one client.
    pub guesses_by_client: Rate,
    /// Wrong passwords for one room, since a guesser can reconnect.
    pub guesses_by_room: Rate,
    /// The web pages whose players are let in, as `https://example.org`. A game names no page.
    pub origins: Vec<String>,
}

impl Limits {
    /// The most rooms that one server may be given.
    pub const MAX_ROOMS: u16 = 1000;

    /// The limits of a server with this many rooms and seats.
    pub fn for_rooms(rooms: u16, seats: u8) -> Self {
        const IN_THE_LOBBY: usize = 64;
        Self {
            rooms,
            seats,
            connections: usize::from(rooms) * usize::from(seats) + IN_THE_LOBBY,
            hello: Duration::from_secs(5),
            idle_in_match: Duration::from_secs(60),
            idle_waiting: Duration::from_secs(600),
            // The burst holds all that an honest client writes during the longest outage.
            messages: Rate { per_s: 300.0, burst: 4000.0 },
            // Enough to send files. A burst, passed on by a relay, must not overfill its reader.
            bytes: Rate { per_s: 7e5, burst: 1e6 },
            unsent_bytes: 2 * 1024 * 1024,
            guesses_by_client: Rate { per_s: 0.2, burst: 3.0 },
            guesses_by_room: Rate { per_s: 1.0, burst: 10.0 },
            origins: Vec::new(),
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::for_rooms(3, 3)
    }
}

/// A token bucket.
#[derive(Debug)]
pub(super) struct Bucket {
    rate: Rate,
    tokens: f64,
    filled: Duration,
}

impl Bucket {
    pub(super) fn full(rate: Rate, now: Duration) -> Self {
        Self { rate, tokens: rate.burst, filled: now }
    }

    pub(super) fn has(&mut self, amount: f64, now: Duration) -> bool {
        let earned = now.saturating_sub(self.filled).as_secs_f64() * self.rate.per_s;
        self.tokens = (self.tokens + earned).min(self.rate.burst);
        self.filled = now;
        self.tokens >= amount
    }

    pub(super) fn take(&mut self, amount: f64, now: Duration) -> bool {
        let enough = self.has(amount, now);
        if enough {
            self.tokens -= amount;
        }
        enough
    }
}
