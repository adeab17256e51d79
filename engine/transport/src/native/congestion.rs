//! QUIC's congestion control, with a floor.
//!
//! Cubic takes every loss for congestion, and on Wi-Fi that keeps its window near two packets. quinn
//! holds datagrams to that window too, so a full room's snapshots would queue, and a map would crawl.

use std::{any::Any, sync::Arc, time::Instant};

use quinn::congestion::{Controller, ControllerFactory, CubicConfig};
use quinn_proto::RttEstimator;

/// Cubic, whose window never falls below that of a new connection: ten packets.
pub(super) struct FlooredCubic(Box<dyn Controller>);

struct Factory(Arc<CubicConfig>);

impl FlooredCubic {
    pub(super) fn factory() -> Arc<dyn ControllerFactory + Send + Sync> {
        Arc::new(Factory(Arc::default()))
    }
}

impl ControllerFactory for Factory {
    fn build(self: Arc<Self>, now: Instant, mtu: u16) -> Box<dyn Controller> {
        Box::new(FlooredCubic(self.0.clone().build(now, mtu)))
    }
}

impl Controller for FlooredCubic {
    fn window(&self) -> u64 {
        self.0.window().max(self.initial_window())
    }

    fn initial_window(&self) -> u64 {
        self.0.initial_window()
    }

    fn on_ack(
        &mut self,
        now: Instant,
        sent: Instant,
        bytes: u64,
        is_idle: bool,
        rtt: &RttEstimator,
    ) {
        self.0.on_ack(now, sent, bytes, is_idle, rtt);
    }

    fn on_congestion_event(
        &mut self,
        now: Instant,
        sent: Instant,
        persists: bool,
        lost_bytes: u64,
    ) {
        self.0.on_congestion_event(now, sent, persists, lost_bytes);
    }

    fn on_mtu_update(&mut self, mtu: u16) {
        self.0.on_mtu_update(mtu);
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(Self(self.0.clone_box()))
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}
