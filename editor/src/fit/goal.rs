//! What a search aims for.

use super::Runs;

/// What a bot's games should come to.
#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    /// One of [`FitOptions::bots`](super::FitOptions::bots).
    pub bot: String,
    /// The key of one of its games' measures.
    pub measure: String,
    /// What the mean of that should be.
    pub value: f64,
    /// How far from that is near enough.
    pub within: f64,
}

impl Goal {
    /// By how much `runs` are above it.
    pub(super) fn miss(&self, runs: &Runs) -> Option<f64> {
        Some(runs.mean(&self.measure)? - self.value)
    }

    /// How many of `runs` are each near enough, if that is under half: their mean then hides much.
    pub(super) fn met_by_few(&self, runs: &Runs) -> Option<usize> {
        let values = runs.values(&self.measure);
        let near = values.iter().filter(|it| (*it - self.value).abs() <= self.within).count();
        (2 * near < values.len() && !runs.is_rate(&self.measure)).then_some(near)
    }

    pub(super) fn is_met_by(&self, runs: &Runs) -> bool {
        self.miss(runs).is_some_and(|miss| miss.abs() <= self.within + 1e-9)
    }
}
