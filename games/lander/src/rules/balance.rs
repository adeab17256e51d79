//! How hard each stage is for the autopilot.

use nightjar_core::{Progress, Rules};
use rayon::prelude::*;
use serde::Serialize;

use super::{Crash, Keys, Lander, Outcome, State, World};
use crate::Data;

/// The autopilot's first tries at one stage, over many seeds.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Row {
    /// The stage's file name.
    pub stage: String,
    /// What players see.
    pub title: String,
    /// How many tries it had.
    pub flights: u32,
    /// How many docked.
    pub docked: u32,
    /// The mean score of those that docked.
    pub mean_score: Option<f64>,
    /// How many hit a rival.
    pub hit_rival: u32,
    /// How many hit the ground, a decoy, or the body too hard.
    pub hit_other: u32,
    /// How many were still flying when the tick budget ran out.
    pub out_of_time: u32,
}

impl Row {
    /// The share that docked, from 0 to 1.
    pub fn docking_rate(&self) -> f64 {
        f64::from(self.docked) / f64::from(self.flights)
    }
}

/// One try, until it ends or `pilot` has no more keys: its last state, and the ticks that it took.
pub fn fly(
    world: &World,
    seed: u64,
    mut pilot: impl FnMut(&State) -> Option<Keys>,
) -> (State, u32) {
    let (mut state, mut ticks) = (State::launched(world, seed), 0);
    while state.outcome().is_none()
        && let Some(keys) = pilot(&state)
    {
        state.step(world, keys, &mut Vec::new());
        ticks += 1;
    }
    (state, ticks)
}

/// As [`fly`], by the autopilot, which gives up at its tick budget or when it is cancelled.
pub fn flight(world: &World, seed: u64, progress: &Progress) -> (State, u32) {
    let budget = world.tuning.autopilot.budget_ticks;
    let goes_on = |state: &State| state.phase_ticks < budget && !progress.is_cancelled();
    fly(world, seed, |state| goes_on(state).then(|| Lander::bot(state, world)))
}

/// A row for each of `stages` that exists, flown on every core. `None` if it was cancelled.
pub fn table(
    data: &Data,
    stages: &[String],
    first_seed: u64,
    progress: &Progress,
) -> Option<Vec<Row>> {
    let flights = data.tuning.autopilot.balance_seeds;
    progress.set_total(stages.len() as u64 * u64::from(flights));
    let row = |name: &String| {
        let (stage, world) = (data.stages.get(name)?, Lander::build(data, name)?);
        let fly = |index: u32| {
            let (ended, _) = flight(&world, first_seed.wrapping_add(index.into()), progress);
            progress.advance();
            ended.outcome().cloned()
        };
        let mut row =
            Row { stage: name.clone(), title: stage.title.clone(), flights, ..Row::default() };
        let mut points = 0.0;
        for outcome in (0..flights).into_par_iter().map(fly).collect::<Vec<_>>() {
            match outcome {
                Some(Outcome::Docked(tally)) => {
                    row.docked += 1;
                    points += f64::from(tally.total());
                }
                Some(Outcome::Crashed(Crash::Rival(_))) => row.hit_rival += 1,
                Some(Outcome::Crashed(_)) => row.hit_other += 1,
                None => row.out_of_time += 1,
            }
        }
        row.mean_score = (row.docked > 0).then(|| points / f64::from(row.docked));
        Some(row)
    };
    let rows = stages.par_iter().filter_map(row).collect();
    (!progress.is_cancelled()).then_some(rows)
}
