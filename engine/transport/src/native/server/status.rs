//! How a running server is doing, for its program, for probes and for Prometheus.

use std::{
    collections::VecDeque,
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use nightjar_net::{
    LinkKind,
    server::{Listing, Server},
};
use prometheus_client::{
    metrics::{
        counter::{ConstCounter, Counter},
        family::Family,
        gauge::{ConstGauge, Gauge},
        histogram::Histogram,
    },
    registry::Registry,
};

/// A server is unhealthy once its loop has stood still for this long.
pub(super) const MAX_STANDSTILL: Duration = Duration::from_secs(2);
/// How many of the latest ticks' durations are kept.
const TICKS_KEPT: usize = 16_384;
const TICK_BUCKETS_S: [f64; 8] = [0.002, 0.005, 0.01, 0.02, 0.033, 0.05, 0.1, 0.5];

/// How a running server is doing.
#[derive(Clone, Debug, Default)]
pub struct ServerStats {
    /// Connected clients.
    pub connections: usize,
    /// Those of them on QUIC.
    pub quic_connections: usize,
    /// Open rooms.
    pub rooms: usize,
    /// People in rooms.
    pub seated: usize,
    /// How often a player has returned to their seat.
    pub rejoins: u64,
    /// The other servers that share its lobby now.
    pub neighbours: usize,
    /// Whether it is waiting for its matches to end, so as to stop.
    pub is_draining: bool,
    /// For each of the latest ticks, the time from when it was due until every room of its group had run it.
    pub ticks: VecDeque<Duration>,
    /// How many there have been in all.
    pub tick_count: usize,
}

struct Latest {
    at: Instant,
    stats: ServerStats,
    listing: Option<Listing>,
}

pub(super) struct Status {
    latest: Mutex<Latest>,
    tick_s: Histogram,
    pub(super) sent_bytes: Counter,
    pub(super) received_bytes: Counter,
}

impl Status {
    pub(super) fn new() -> Self {
        let latest = Latest { at: Instant::now(), stats: ServerStats::default(), listing: None };
        Self {
            latest: latest.into(),
            tick_s: Histogram::new(TICK_BUCKETS_S),
            sent_bytes: Counter::default(),
            received_bytes: Counter::default(),
        }
    }

    fn latest(&self) -> MutexGuard<'_, Latest> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Notes that the loop has run, and how late it was done with its tick if it had one.
    pub(super) fn record(&self, server: &Server, tick: Option<Duration>) {
        let latest = &mut *self.latest();
        let mut ticks = std::mem::take(&mut latest.stats.ticks);
        if let Some(tick) = tick {
            self.tick_s.observe(tick.as_secs_f64());
            ticks.push_back(tick);
            ticks.drain(..ticks.len().saturating_sub(TICKS_KEPT));
        }
        latest.at = Instant::now();
        latest.stats = ServerStats {
            connections: server.connections(),
            quic_connections: server.connections_by(LinkKind::Quic),
            rooms: server.rooms(),
            seated: server.seated(),
            rejoins: server.rejoins(),
            neighbours: server.neighbours(),
            is_draining: server.is_draining(),
            ticks,
            tick_count: latest.stats.tick_count + usize::from(tick.is_some()),
        };
    }

    pub(super) fn publish(&self, listing: Option<Listing>) {
        self.latest().listing = listing;
    }

    pub(super) fn listing(&self) -> Option<Listing> {
        self.latest().listing.clone()
    }

    pub(super) fn stats(&self) -> ServerStats {
        self.latest().stats.clone()
    }

    pub(super) fn is_ticking(&self) -> bool {
        self.latest().at.elapsed() < MAX_STANDSTILL
    }

    pub(super) fn is_draining(&self) -> bool {
        self.latest().stats.is_draining
    }

    /// In Prometheus's text format, OpenMetrics.
    pub(super) fn metrics(&self) -> String {
        let (stats, mut all) = (self.stats(), Registry::with_prefix("nightjar"));
        for (name, help, count) in [
            ("rooms", "Open rooms", stats.rooms),
            ("players", "People with a seat", stats.seated),
            ("neighbours", "Other servers that share the lobby", stats.neighbours),
            ("draining", "Whether it waits for its matches to end", stats.is_draining.into()),
        ] {
            all.register(name, help, ConstGauge::new(count as i64));
        }
        let connections = Family::<[(&str, &str); 1], Gauge>::default();
        let counts = [stats.connections - stats.quic_connections, stats.quic_connections];
        for (kind, count) in [LinkKind::WebSocket, LinkKind::Quic].into_iter().zip(counts) {
            connections.get_or_create(&[("transport", kind.name())]).set(count as i64);
        }
        all.register("connections", "Connected clients", connections);
        all.register(
            "rejoins",
            "Players who returned to their seat",
            ConstCounter::new(stats.rejoins),
        );
        all.register("sent_bytes", "Bytes of messages sent", self.sent_bytes.clone());
        all.register("received_bytes", "Bytes of messages received", self.received_bytes.clone());
        let help = "From a tick being due until every room of its group had run it";
        all.register("tick_seconds", help, self.tick_s.clone());
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &all)
            .expect("a string takes any text");
        text
    }
}
