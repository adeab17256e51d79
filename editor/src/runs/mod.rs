//! The designer's side of run files: what-ifs, playtests, a run's data, and the state at the playhead.

mod compare;
pub(crate) mod playtests;
mod state_tab;
mod verdict;
mod what_if;

pub(crate) use compare::{Comparison, in_words as change_in_words};
pub(crate) use playtests::{Playtests, PlaytestsAction};
pub(crate) use state_tab::StateTab;
pub(crate) use verdict::WhatIfStart;
pub(crate) use what_if::WhatIf;

use nightjar_core::run::RunError;

/// A time as minutes, seconds and hundredths.
pub(crate) fn clock(tick: u64, rate: u64) -> String {
    let whole = nightjar_core::internal::minutes_and_seconds(tick / rate);
    format!("{whole}.{:02}", tick % rate * 100 / rate)
}

/// What to say of the run file called `name`, which did not open.
pub(crate) fn not_opened(name: impl std::fmt::Display, error: &RunError) -> String {
    format!("{name} cannot be opened: {error}")
}
