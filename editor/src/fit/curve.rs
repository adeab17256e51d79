//! Which values a search tries, and which of them is best.

use nightjar_core::schema::Number;

use super::{Goal, Runs, Sample, Verdict};

const SWEEP_STEPS: u32 = 8;
/// A value that misses by this share of what is near enough ends the search.
const CLOSE_SHARE: f64 = 0.25;

/// The values to try first, the greatest first: even steps across `range`, and the current one.
pub(super) fn sweep([from, to]: [f64; 2], schema: &Number, current: Option<f64>) -> Vec<f64> {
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
pub(super) struct Curve<'a> {
    pub goal: &'a Goal,
    pub schema: Number,
    pub current: Option<f64>,
    pub samples: Vec<Sample>,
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

    pub(super) fn best(&self) -> Option<(&Sample, &Runs)> {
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
    pub(super) fn refinement(&self) -> Option<f64> {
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
    pub(super) fn shortfall(&self) -> Verdict {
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
