//! How hard each stage is for each pilot.

use nightjar_core::{Progress, Rules};
use rayon::prelude::*;
use serde::Serialize;

use super::{Crash, Keys, Lander, Outcome, State, World, pilots::Pilot};
use crate::{Data, data::Autopilot};

/// One pilot's first tries at one stage, over many seeds.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Results {
    /// The pilot's name.
    pub pilot: String,
    /// How many tries it had.
    pub flights: u32,
    /// How many docked.
    pub docked: u32,
    /// The mean score of those that docked.
    pub mean_score: Option<f64>,
    /// How many hit a rival.
    pub hit_rival: u32,
    /// How many hit the ground, the ceiling, a rock, a decoy, or the body too hard.
    pub hit_other: u32,
    /// How many were still flying when the tick budget ran out.
    pub out_of_time: u32,
    /// How many of the crashes came with an empty tank.
    pub ran_dry: u32,
}

impl Results {
    /// Those of the pilot called `pilot` on the first stage of `world`, flown on every core.
    /// `None` if there is no such pilot.
    pub fn of(world: &World, pilot: &str, first_seed: u64, progress: &Progress) -> Option<Self> {
        let flights = world.tuning.autopilot.balance_seeds;
        let fly = |index: u32| {
            let (ended, _) = flight(world, pilot, first_seed.wrapping_add(index.into()), progress)?;
            progress.advance();
            Some(ended)
        };
        let mut results = Self { pilot: pilot.to_owned(), flights, ..Self::default() };
        let mut points = 0.0;
        for ended in (0..flights).into_par_iter().map(fly).collect::<Option<Vec<_>>>()? {
            match ended.outcome() {
                Some(Outcome::Docked(tally)) => {
                    results.docked += 1;
                    points += f64::from(tally.total());
                }
                Some(Outcome::Crashed(Crash::Rival(_))) => results.hit_rival += 1,
                Some(Outcome::Crashed(_)) => results.hit_other += 1,
                None => results.out_of_time += 1,
            }
            let has_crashed = matches!(ended.outcome(), Some(Outcome::Crashed(_)));
            results.ran_dry += u32::from(has_crashed && ended.head.fuel == 0);
        }
        results.mean_score = (results.docked > 0).then(|| points / f64::from(results.docked));
        Some(results)
    }

    /// The share that docked, from 0 to 1.
    pub fn docking_rate(&self) -> f64 {
        f64::from(self.docked) / f64::from(self.flights)
    }
}

/// Every pilot's results on one stage.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    /// The stage's file name.
    pub stage: String,
    /// What players see.
    pub title: String,
    /// The autopilot's.
    #[serde(flatten)]
    pub autopilot: Results,
    /// The human pilots', in the rules' order.
    pub pilots: Vec<Results>,
}

impl Row {
    /// The human pilots' results, and then the autopilot's.
    pub fn all(&self) -> impl Iterator<Item = &Results> {
        self.pilots.iter().chain([&self.autopilot])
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

/// As [`fly`], by the pilot called `pilot`, who gives up at the tick budget or when it is cancelled.
/// `None` if there is no such pilot.
pub fn flight(world: &World, pilot: &str, seed: u64, progress: &Progress) -> Option<(State, u32)> {
    let mut pilot = Pilot::named(pilot, &world.tuning, seed)?;
    let budget = world.tuning.autopilot.budget_ticks;
    let goes_on = |state: &State| state.phase_ticks < budget && !progress.is_cancelled();
    Some(fly(world, seed, |state| goes_on(state).then(|| pilot.keys(state, world))))
}

/// A row for each of `stages` that exists. `None` if it was cancelled.
pub fn table(
    data: &Data,
    stages: &[String],
    first_seed: u64,
    progress: &Progress,
) -> Option<Vec<Row>> {
    let (humans, flights) = (&data.tuning.pilots, data.tuning.autopilot.balance_seeds);
    progress.set_total((stages.len() * (humans.len() + 1)) as u64 * u64::from(flights));
    let row = |name: &String| {
        let (stage, world) = (data.stages.get(name)?, Lander::build(data, name)?);
        let results = |pilot: &str| Results::of(&world, pilot, first_seed, progress);
        Some(Row {
            stage: name.clone(),
            title: stage.title.clone(),
            autopilot: results(Autopilot::NAME)?,
            pilots: humans.iter().map(|pilot| results(&pilot.name)).collect::<Option<_>>()?,
        })
    };
    let rows = stages.par_iter().filter_map(row).collect();
    (!progress.is_cancelled()).then_some(rows)
}
