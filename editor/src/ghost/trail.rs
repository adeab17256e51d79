//! Where a run goes.

use std::collections::BTreeMap;

use glam::DVec3;
use nightjar_core::{Playback, Progress, Rules};

use super::{Ending, GhostOptions};

/// How long a run goes on past the recording, with no keys held.
const OVERRUN_S: u64 = 10;
/// A longer path keeps only every second point, then every fourth, and so on.
const MAX_POINTS: usize = 4096;

#[derive(Debug, Default, PartialEq)]
pub(super) struct Trail {
    /// Each place of the player, and whether a line leads to it.
    pub points: Vec<(DVec3, bool)>,
    pub projectiles: BTreeMap<u64, Vec<DVec3>>,
    pub ending: Option<Ending>,
}

impl Trail {
    /// Plays `run` to its ending. `None` if that was cancelled.
    pub(super) fn record<R: Rules>(
        mut run: Playback<R>,
        options: &GhostOptions<R>,
        progress: &Progress,
    ) -> Option<Self> {
        let (start, rate) = (run.state().clone(), u64::from(R::tick_rate(run.world())));
        let mut last = R::position(&start);
        let mut trail =
            Self { points: Vec::from_iter(last.map(|at| (at, false))), ..Self::default() };
        let (end_tick, mut overrun) =
            (run.tick() + u64::from(options.seconds) * rate, OVERRUN_S * rate);
        let (mut events, mut stride, mut is_joined) = (Vec::new(), 1, true);
        loop {
            if progress.is_cancelled() {
                return None;
            }
            for (id, at) in (options.projectiles)(run.state()) {
                trail.projectiles.entry(id).or_default().push(at);
            }
            overrun -= u64::from(run.is_past_recording());
            run.step(&mut events);
            trail.ending =
                events.drain(..).find_map(|event| (options.ending)(&event, &start, run.world()));
            let is_last = trail.ending.is_some()
                || overrun == 0
                || run.tick() >= end_tick
                || R::is_over(run.state());
            let at = R::position(run.state());
            is_joined &=
                last.zip(at).is_some_and(|(from, to)| (options.is_joined)(from, to, run.world()));
            last = at;
            if let Some(at) = at.filter(|_| is_last || run.tick().is_multiple_of(stride)) {
                trail.points.push((at, std::mem::replace(&mut is_joined, true)));
            }
            if is_last {
                trail.ending =
                    trail.ending.or_else(|| (options.summary)(&start, run.state(), run.world()));
                return Some(trail);
            }
            if trail.points.len() == MAX_POINTS {
                trail.points = trail
                    .points
                    .chunks(2)
                    .map(|pair| (pair[1].0, pair[0].1 && pair[1].1))
                    .collect();
                stride *= 2;
            }
        }
    }

    /// Whether nothing in it moves, so that there is nothing to draw.
    pub(super) fn is_still(&self) -> bool {
        self.projectiles.is_empty()
            && self.points.windows(2).all(|pair| pair[0].0.distance(pair[1].0) < 1e-4)
    }

    pub(super) fn words(&self) -> &str {
        self.ending.as_ref().map_or("no ending yet", |ending| &ending.words)
    }
}
