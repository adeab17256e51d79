//! Bots play the real rules, to show how hard a map is.

mod run;

use nightjar_core::Progress;
use rayon::prelude::*;
pub use run::{MAX_WAVES, Run, WaveRecord};

use crate::{Plan, World};

/// The table's columns: how many of the map's towers the bot builds.
pub const TOWER_COUNTS: [usize; 4] = [1, 3, 6, 12];

/// Enough games of each plan to show a spread, and few enough to follow a drag.
pub const SEEDS: u32 = 8;

/// One plan, played once for each seed.
#[derive(Clone, Debug, PartialEq)]
pub struct PlanResults {
    /// The column that it belongs to. A short tower list gives the plan fewer towers than this.
    pub towers: usize,
    /// What the bot bought.
    pub plan: Plan,
    /// The games, in the order of their seeds.
    pub runs: Vec<Run>,
}

impl PlanResults {
    /// The first run with the commonest ending. Between two as common, the earlier fall wins.
    pub fn typical(&self) -> &Run {
        let alike =
            |run: &Run| self.runs.iter().filter(|it| it.fell_on_wave == run.fell_on_wave).count();
        let rank = |run: &&Run| (std::cmp::Reverse(alike(run)), reach(run));
        self.runs.iter().min_by_key(rank).expect("a table has at least one seed")
    }

    /// The runs that fell soonest and latest.
    pub fn extremes(&self) -> [&Run; 2] {
        let runs = || self.runs.iter();
        [runs().min_by_key(|run| reach(run)), runs().max_by_key(|run| reach(run))]
            .map(|run| run.expect("a table has at least one seed"))
    }
}

fn reach(run: &Run) -> u32 {
    run.fell_on_wave.unwrap_or(u32::MAX)
}

/// How far the bot gets with more and more towers: first with upgrades, then without.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// Two rows of [`TOWER_COUNTS`].
    pub entries: Vec<PlanResults>,
}

impl Table {
    /// Plays every plan on `seeds` seeds (one at least) from `first_seed`, on all cores.
    ///
    /// `None` if it was cancelled.
    pub fn play(world: &World, first_seed: u64, seeds: u32, progress: &Progress) -> Option<Self> {
        let seeds = seeds.max(1);
        let plans = [true, false].map(|upgrades| TOWER_COUNTS.map(|towers| (towers, upgrades)));
        let plans = plans.as_flattened();
        progress.set_total(plans.len() as u64 * u64::from(seeds));
        let listed = world.bot_towers();
        let entry = |&(towers, upgrades): &(usize, bool)| {
            let plan = Plan::first(listed, towers, upgrades);
            let game = |nth: u32| {
                Run::play(world, &plan, first_seed.wrapping_add(nth.into()), progress)
                    .inspect(|_| progress.advance())
            };
            let runs =
                (0..seeds).into_par_iter().with_max_len(1).map(game).collect::<Option<_>>()?;
            Some(PlanResults { towers, plan, runs })
        };
        // Games differ tenfold in length, so each is a task of its own for idle cores to take.
        let entries = plans.par_iter().with_max_len(1).map(entry).collect::<Option<_>>()?;
        Some(Self { entries })
    }

    /// Every game that was played.
    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        self.entries.iter().flat_map(|entry| &entry.runs)
    }
}
