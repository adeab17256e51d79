//! What Fit flies: one pilot's first try at the open stage.

use nightjar_editor::fit::{FitOptions, Measures, Runs, Target, Trial};

use crate::{
    Lander,
    rules::{Outcome, balance, pilots::Pilot},
};

const DOCKED: &str = "docked_percent";

pub(super) const OPTIONS: FitOptions<Lander> = FitOptions {
    bots: |data| Pilot::names(&data.tuning),
    play,
    seeds: 60,
    target: Some(Target { measure: DOCKED, value: 50.0, within: 10.0 }),
    summary: Some(|runs: &Runs| format!("docks {} of {}", runs.count_positive(DOCKED), runs.len())),
};

fn play(trial: &Trial<'_, Lander>) -> Option<Measures> {
    let (ended, ticks) = balance::flight(trial.world, trial.bot, trial.seed, trial.progress)?;
    let measures = match ended.outcome() {
        Some(Outcome::Docked(tally)) => vec![
            (DOCKED, 100.0),
            ("score", tally.total().into()),
            ("fuel_left", tally.fuel.into()),
            ("time_s", f64::from(ticks) / f64::from(trial.world.tuning.tick_rate_hz)),
        ],
        Some(Outcome::Crashed(_)) | None => vec![(DOCKED, 0.0)],
    };
    (!trial.progress.is_cancelled()).then_some(measures)
}
