//! The search: a sweep across the range, then bisection where the mean crosses the goal.
//!
//! Every value is played on the same seeds, so that luck does not differ between them. The best is
//! then partly best by luck, which is why it is played again on seeds that had no part in the search.

use std::ops::Range;

use nightjar_core::{
    Parsed, Progress,
    schema::{Number, Schema},
};

use super::{Best, FitGame, Outcome, Runs, Sample, Verdict};
use crate::{ValuePath, cli::FIRST_SEED};

/// The first of the seeds that confirm a value.
pub const FRESH_SEED: u64 = 1001;
/// The most seeds for each value. They end before [`FRESH_SEED`].
pub(super) const MOST_SEEDS: u32 = 1000;
/// How many times as many seeds confirm a value as found it.
const FRESH_FACTOR: u64 = 2;
const SWEEP_STEPS: u32 = 8;
const MOST_REFINEMENTS: usize = 10;
/// A value that misses by this share of what is near enough ends the search.
const CLOSE_SHARE: f64 = 0.25;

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
    fn miss(&self, runs: &Runs) -> Option<f64> {
        Some(runs.mean(&self.measure)? - self.value)
    }

    fn is_met_by(&self, runs: &Runs) -> bool {
        self.miss(runs).is_some_and(|miss| miss.abs() <= self.within + 1e-9)
    }
}

/// A number to search for.
#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    /// Where it is in the data.
    pub number: ValuePath,
    /// The ends of the range to search. What is outside the number's own range is left out.
    pub range: [f64; 2],
    /// What it is to bring about.
    pub goal: Goal,
    /// How many games each value is tried on.
    pub seeds: u32,
}

/// Why a search has no outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FitError {
    /// Its [`Progress`] was cancelled.
    #[error("It was cancelled.")]
    Cancelled,
    /// The data has no number there.
    #[error("The data has no such number.")]
    NoSuchNumber,
}

impl Fit {
    /// Searches on `map` of `files`, and shows `watch` each value as it has been tried.
    ///
    /// # Errors
    /// If it is cancelled, or there is no such number.
    pub fn run(
        &self,
        game: FitGame,
        files: &Parsed,
        map: &str,
        progress: &Progress,
        watch: &dyn Fn(&Sample),
    ) -> Result<Outcome, FitError> {
        let ValuePath { file, field } = &self.number;
        let tree = files.tree(file).ok_or(FitError::NoSuchNumber)?;
        let Some(&Schema::Number(schema)) = files.schema(file).and_then(|it| it.at(field, &tree))
        else {
            return Err(FitError::NoSuchNumber);
        };
        let current = field.get(&tree).and_then(|value| value.as_f64());
        let known_errors = (game.prepare)(files, map).errors;
        let play = |value: f64, seeds: Range<u64>| {
            let mut files = files.clone();
            files.set_values(file, &[(field.clone(), schema.value(value))], &mut tree.clone());
            let prepared = (game.prepare)(&files, map);
            // A value may not break this map, nor another that was whole.
            let Some(player) =
                prepared.player.filter(|_| prepared.errors.len() <= known_errors.len())
            else {
                let new = prepared.errors.iter().find(|error| !known_errors.contains(error));
                let why = new.or(prepared.errors.first()).map_or("there is no such map", |it| it);
                return Ok(Sample { value, runs: Err(why.to_owned()) });
            };
            let runs = Runs::play(&player, &self.goal.bot, seeds, progress);
            Ok(Sample { value, runs: Ok(runs.ok_or(FitError::Cancelled)?) })
        };

        let seeds = u64::from(self.seeds.clamp(1, MOST_SEEDS));
        let mut planned = sweep(self.range, &schema, current);
        let most_values = planned.len() + MOST_REFINEMENTS;
        progress.set_total((most_values as u64 + FRESH_FACTOR) * seeds);
        let mut curve = Curve { goal: &self.goal, schema, current, samples: Vec::new() };
        while curve.samples.len() < most_values
            && let Some(value) = planned.pop().or_else(|| curve.refinement())
        {
            let sample = play(value, FIRST_SEED..FIRST_SEED + seeds)?;
            watch(&sample);
            curve.samples.insert(curve.samples.partition_point(|it| it.value < value), sample);
        }

        let Some((sample, searched)) = curve.best() else {
            return Ok(Outcome { samples: curve.samples, best: None });
        };
        let fresh = play(sample.value, FRESH_SEED..FRESH_SEED + FRESH_FACTOR * seeds)?;
        let fresh = fresh.runs.unwrap_or_default();
        let verdict = match (self.goal.is_met_by(searched), self.goal.is_met_by(&fresh)) {
            (true, true) => Verdict::Confirmed,
            (true, false) => Verdict::NotConfirmed,
            (false, _) => curve.shortfall(),
        };
        let best = Best { value: sample.value, searched: searched.clone(), fresh, verdict };
        Ok(Outcome { samples: curve.samples, best: Some(best) })
    }
}

/// The values to try first, the greatest first: even steps across `range`, and the current one.
fn sweep([from, to]: [f64; 2], schema: &Number, current: Option<f64>) -> Vec<f64> {
    let [low, high] = [from.min(to), from.max(to)].map(|end| end.clamp(schema.min, schema.max));
    let step = (high - low) / f64::from(SWEEP_STEPS);
    let inner = (1..SWEEP_STEPS).map(|nth| rounded(low + step * f64::from(nth), step, schema));
    let ends = if schema.whole { [low.ceil(), high.floor()] } else { [low, high] };
    let mut values: Vec<_> = inner.chain(ends).chain(current).collect();
    values.retain(|value| (low..=high).contains(value));
    values.sort_by(|a, b| b.total_cmp(a));
    values.dedup();
    values
}

/// `value` with no more digits than it takes to tell it from others that are `gap` away.
pub(super) fn rounded(value: f64, gap: f64, schema: &Number) -> f64 {
    if gap <= 0.0 {
        return value;
    }
    let exponent = (gap / 2.0).log10().floor() as i32;
    let exponent = if schema.whole { exponent.max(0) } else { exponent };
    // By way of its digits, so that 0.3 is not 0.30000000000000004.
    let digits = (value / 10_f64.powi(exponent)).round();
    format!("{digits}e{exponent}").parse().unwrap_or(value) + 0.0
}

/// The values tried so far, ascending.
struct Curve<'a> {
    goal: &'a Goal,
    schema: Number,
    current: Option<f64>,
    samples: Vec<Sample>,
}

impl Curve<'_> {
    fn miss(&self, sample: &Sample) -> Option<f64> {
        self.goal.miss(sample.runs.as_ref().ok()?)
    }

    /// The nearer to the goal comes first and, of two as near, the smaller change.
    fn compare(&self, a: &Sample, b: &Sample) -> std::cmp::Ordering {
        let miss = |sample| self.miss(sample).map_or(f64::INFINITY, f64::abs);
        let change = |it: &Sample| self.current.map_or(0.0, |current| (it.value - current).abs());
        miss(a).total_cmp(&miss(b)).then(change(a).total_cmp(&change(b)))
    }

    fn best(&self) -> Option<(&Sample, &Runs)> {
        let measured = self.samples.iter().filter(|sample| self.miss(sample).is_some());
        let best = measured.min_by(|a, b| self.compare(a, b))?;
        Some((best, best.runs.as_ref().ok()?))
    }

    /// The neighbours that have the goal between them.
    fn crossings(&self) -> impl Iterator<Item = [&Sample; 2]> {
        let crosses = |[a, b]: &[&Sample; 2]| {
            self.miss(a).zip(self.miss(b)).is_some_and(|(a, b)| a * b < 0.0)
        };
        self.samples.windows(2).map(|pair| [&pair[0], &pair[1]]).filter(crosses)
    }

    fn middle(&self, [a, b]: [&Sample; 2]) -> Option<f64> {
        let middle = rounded(f64::midpoint(a.value, b.value), b.value - a.value, &self.schema);
        (a.value < middle && middle < b.value).then_some(middle)
    }

    /// The next value to try, while there is hope of a better one.
    fn refinement(&self) -> Option<f64> {
        let (best, runs) = self.best()?;
        if self.miss(best)?.abs() <= self.goal.within * CLOSE_SHARE {
            return None;
        }
        let open = self.crossings().filter_map(|[a, b]| {
            let nearer = std::cmp::min_by(a, b, |a, b| self.compare(a, b));
            Some((nearer, self.middle([a, b])?))
        });
        if let Some((_, middle)) = open.min_by(|a, b| self.compare(a.0, b.0)) {
            return Some(middle);
        }
        // The goal may yet be reached at a peak beside the best value, or just short of invalid ones.
        let is_inside = self.samples.first() != Some(best) && self.samples.last() != Some(best);
        if !is_inside || self.goal.is_met_by(runs) || self.shortfall() == Verdict::NoEffect {
            return None;
        }
        let pairs = self.samples.windows(2).filter(|pair| pair.contains(best));
        let gaps = pairs.filter_map(|pair| self.middle([&pair[0], &pair[1]]));
        gaps.max_by(|a, b| (a - best.value).abs().total_cmp(&(b - best.value).abs()))
    }

    /// Why no value meets the goal.
    fn shortfall(&self) -> Verdict {
        let misses: Vec<_> = self.samples.iter().filter_map(|it| self.miss(it)).collect();
        if misses.len() > 1 && misses.iter().all(|miss| *miss == misses[0]) {
            Verdict::NoEffect
        } else if misses.iter().all(|miss| *miss > 0.0) {
            Verdict::AlwaysAbove
        } else if misses.iter().all(|miss| *miss < 0.0) {
            Verdict::AlwaysBelow
        } else {
            Verdict::JumpsOver
        }
    }
}
