//! Tells an unfair spawn from an unlucky one.
//!
//! Each spawn is compared with the median of the others, so that one outlier does not make the rest
//! look odd. A difference must be large enough to matter, and too large for chance. Chance is judged
//! with Bonferroni's correction, over every spawn, both measures, and every seed after which someone
//! may have looked.

use std::{f64::consts::SQRT_2, fmt};

use serde::Serialize;

use super::{Estimate, lives::Record};

/// The most seeds that Balance plays, and so the most times that it looks at one map.
pub const MAX_LOOKS: u32 = 40;
/// A spawn with fewer lives is not judged: their mean is too far from a normal distribution.
pub const MIN_LIVES: u32 = 30;
/// The chance that any spawn of a fair map is ever found to differ.
const FALSE_ALARM: f64 = 0.05;
/// Lives that are within this factor of the usual are fair, however sure the difference is.
const LEAST_LIFE_FACTOR: f64 = 1.25;
/// The same for exposure, in percentage points.
const LEAST_EXPOSURE_POINTS: f64 = 10.0;

/// How one spawn has served.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SpawnReport {
    /// The lives that began there.
    pub uses: u32,
    /// Their share of all lives.
    pub uses_percent: Option<Estimate>,
    /// Their mean length: the time lived for each knockout.
    pub life_s: Option<Estimate>,
    /// The share of their first [seconds](super::OPENING_S) that an opponent had the player in sight.
    pub exposure_percent: Option<Estimate>,
    /// What is unfair about it, if that is beyond doubt.
    pub unfair: Option<Unfairness>,
}

/// How a spawn differs from the usual one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Unfairness {
    /// Its players are knocked out sooner.
    ShortLives {
        /// How much shorter their lives are.
        by_percent: f64,
    },
    /// Its players last longer.
    LongLives {
        /// How much longer their lives are.
        by_percent: f64,
    },
    /// Its players are seen more as they enter.
    Exposed {
        /// How much higher its exposure is, in percentage points.
        by_points: f64,
    },
}

impl fmt::Display for Unfairness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ShortLives { by_percent } => write!(f, "lives are {by_percent:.0}% shorter"),
            Self::LongLives { by_percent } => write!(f, "lives are {by_percent:.0}% longer"),
            Self::Exposed { by_points } => write!(f, "exposure is {by_points:.0} points higher"),
        }
    }
}

pub(super) fn judge(records: &[Record]) -> Vec<SpawnReport> {
    let all_uses: u32 = records.iter().map(|record| record.life_s.samples).sum();
    let judged = |measure: fn(&Record) -> Option<Estimate>| -> Vec<Option<Estimate>> {
        let of = |record: &Record| measure(record).filter(|_| record.life_s.samples >= MIN_LIVES);
        records.iter().map(of).collect()
    };
    let (lives, exposures) = (judged(log_life), judged(exposure_percent));
    let least_z = critical_z(FALSE_ALARM / f64::from(2 * MAX_LOOKS) / records.len() as f64);
    let sure = |excess: Estimate| excess.value.abs() > least_z * excess.standard_error();

    let report = |(spawn, record): (usize, &Record)| {
        let factor = excess(&lives, spawn).filter(|&it| sure(it)).map(|it| it.value.exp());
        let points = excess(&exposures, spawn).filter(|&it| sure(it)).map(|it| it.value);
        let unfair = match (factor, points) {
            (Some(factor), _) if factor * LEAST_LIFE_FACTOR < 1.0 => {
                Some(Unfairness::ShortLives { by_percent: 100.0 * (1.0 - factor) })
            }
            (Some(factor), _) if factor > LEAST_LIFE_FACTOR => {
                Some(Unfairness::LongLives { by_percent: 100.0 * (factor - 1.0) })
            }
            (_, Some(by_points)) if by_points > LEAST_EXPOSURE_POINTS => {
                Some(Unfairness::Exposed { by_points })
            }
            _ => None,
        };
        SpawnReport {
            uses: record.life_s.samples,
            uses_percent: share_percent(record.life_s.samples, all_uses),
            life_s: record.life_s.estimate(),
            exposure_percent: exposure_percent(record),
            unfair,
        }
    };
    records.iter().enumerate().map(report).collect()
}

fn log_life(record: &Record) -> Option<Estimate> {
    let mut life_s = record.life_s;
    // Where nobody is ever knocked out, the mean is at least what one knockout would make it.
    if life_s.bottom == 0.0 {
        life_s.add(0.0, 1.0);
    }
    life_s.estimate().map(Estimate::ln)
}

fn exposure_percent(record: &Record) -> Option<Estimate> {
    record.exposure.estimate().map(Estimate::in_percent)
}

fn share_percent(part: u32, whole: u32) -> Option<Estimate> {
    let share = f64::from(part) / f64::from(whole);
    let error = (share * (1.0 - share) / f64::from(whole)).sqrt();
    (whole > 0).then(|| Estimate::new(share, error).in_percent())
}

/// How far one spawn's measure is above the median of the others'. Of two in the middle, the nearer counts.
fn excess(measures: &[Option<Estimate>], spawn: usize) -> Option<Estimate> {
    let own = measures[spawn]?;
    let others = measures.iter().enumerate().filter(|&(other, _)| other != spawn);
    let mut others: Vec<Estimate> = others.filter_map(|(_, measure)| *measure).collect();
    others.sort_by(|a, b| a.value.total_cmp(&b.value));
    let middle = [others.len().checked_sub(1)? / 2, others.len() / 2];
    let excesses = middle.into_iter().map(|place| own.minus(others[place]));
    excesses.min_by(|a, b| a.value.abs().total_cmp(&b.value.abs()))
}

/// The number of standard errors that a normal error exceeds, either way, with this chance.
fn critical_z(chance: f64) -> f64 {
    const STEP: f64 = 0.01;
    let mut z = 0.0;
    while libm::erfc(z / SQRT_2) > chance {
        z += STEP;
    }
    z
}
