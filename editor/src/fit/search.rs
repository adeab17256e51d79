//! The search: a sweep across the range, then bisection where the mean crosses the goal.
//!
//! Every value is played on the same seeds, so that luck does not differ between them. The best is
//! then partly best by luck, which is why it is played again on seeds that had no part in the search.

use std::ops::Range;

use nightjar_core::{Parsed, Progress, schema::Schema};

use super::{
    Best, FitGame, Goal, Outcome, Runs, Sample, Verdict,
    curve::{Curve, sweep},
};
use crate::{ValuePath, cli::FIRST_SEED};

/// The first of the seeds that confirm a value.
pub const FRESH_SEED: u64 = 1001;
/// The most seeds for each value. They end before [`FRESH_SEED`].
pub(super) const MOST_SEEDS: u32 = 1000;
/// How many times as many seeds confirm a value as found it.
const FRESH_FACTOR: u64 = 2;
const MOST_REFINEMENTS: usize = 10;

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
