//! What a search has found.

use super::Runs;

/// One value that was tried.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    /// The number's value.
    pub value: f64,
    /// Its games, or the error for which it was skipped.
    pub runs: Result<Runs, String>,
}

/// The end of a search.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// The values that were tried, ascending.
    pub samples: Vec<Sample>,
    /// `None` if no value was valid, or no game had the measure.
    pub best: Option<Best>,
}

/// The value that came nearest to the goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Best {
    /// The number's value.
    pub value: f64,
    /// Its games in the search.
    pub searched: Runs,
    /// Its games on seeds that had no part in the search.
    pub fresh: Runs,
    /// Whether it meets the goal.
    pub verdict: Verdict,
}

/// Whether a goal was met and, if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// In the search, and again on fresh seeds.
    Confirmed,
    /// In the search, but not on fresh seeds.
    NotConfirmed,
    /// Every value gave the same.
    NoEffect,
    /// Every value gave too much.
    AlwaysAbove,
    /// Every value gave too little.
    AlwaysBelow,
    /// Some gave too much and some too little, and none between them was near enough.
    JumpsOver,
}

impl Verdict {
    /// What to tell the designer: the verdict, and what to do about it.
    pub(super) fn in_words(self) -> (&'static str, &'static str) {
        match self {
            Self::Confirmed => ("Confirmed", ""),
            Self::NotConfirmed => {
                ("Not confirmed", "It met the goal only on the search's seeds: try more seeds.")
            }
            Self::NoEffect => ("Out of reach", "In this range the value makes no difference."),
            Self::AlwaysAbove => ("Out of reach", "Every value in this range gives too much."),
            Self::AlwaysBelow => ("Out of reach", "Every value in this range gives too little."),
            Self::JumpsOver => {
                ("Out of reach", "The result jumps over the goal between two values.")
            }
        }
    }
}
