//! Fit a value: finding what one number of the data must be for a bot to reach a goal.
//!
//! Any game has it, from [`Rules::bot`](nightjar_core::Rules::bot) and
//! [`Rules::measures`](nightjar_core::Rules::measures). [`FitOptions`] gives it other bots.

mod attempt;
mod curve;
mod form;
mod goal;
mod number;
mod options;
mod outcome;
mod panel;
mod plot;
mod runs;
mod search;
mod subject;

pub use self::{
    goal::Goal,
    options::{FitGame, FitOptions, Target, Trial},
    outcome::{Best, Outcome, Sample, Verdict},
    runs::{Measures, Runs},
    search::{FRESH_SEED, Fit, FitError},
};
pub(crate) use self::{
    panel::{FitPanel, TAB},
    subject::Subject,
};
