//! One game, played by the bot as fast as the rules run.

use nightjar_core::Progress;
use serde::Serialize;

use crate::{Cell, Event, Leak, Placement, Plan, State, Tower, World};

/// A run that is still standing after this many waves ends there.
pub const MAX_WAVES: u32 = 100;
/// A run's budget in ticks: about nine hours of play.
const MAX_TICKS: u64 = 2_000_000;

/// How one wave went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct WaveRecord {
    /// Its number.
    pub wave: u32,
    /// How long it ran.
    pub ticks: u64,
    /// What the node had left after it.
    pub node_hp: u32,
    /// The credits after it, before any were spent.
    pub credits: u64,
}

/// How one game went.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Run {
    /// The game's seed.
    pub seed: u64,
    /// `None` if the cluster still stood when the run's budget ended.
    pub fell_on_wave: Option<u32>,
    /// What the node had left as the wave that wins was cleared, if it was.
    #[serde(skip)]
    pub won_with_hp: Option<u32>,
    /// What got through.
    #[serde(skip)]
    pub leaks: Vec<Leak>,
    /// What stood at the end.
    #[serde(skip)]
    pub towers: Vec<Placement>,
    /// Each wave that was started.
    pub waves: Vec<WaveRecord>,
    /// The HP that enemies lost on each of [`World::cells`].
    #[serde(skip)]
    pub damage: Vec<f64>,
}

impl Run {
    /// Plays `plan` until the cluster falls or the budget ends. `None` if it was cancelled.
    pub fn play(world: &World, plan: &Plan, seed: u64, progress: &Progress) -> Option<Self> {
        Self::play_through(MAX_WAVES, world, plan, seed, progress)
    }

    /// As [`play`](Self::play), and no further than the wave that wins.
    pub fn play_to_win(world: &World, plan: &Plan, seed: u64, progress: &Progress) -> Option<Self> {
        Self::play_through(world.waves.waves_to_win, world, plan, seed, progress)
    }

    fn play_through(
        last_wave: u32,
        world: &World,
        plan: &Plan,
        seed: u64,
        progress: &Progress,
    ) -> Option<Self> {
        let damage = vec![0.0; world.cells().count()];
        let mut run = Self {
            seed,
            fell_on_wave: None,
            won_with_hp: None,
            leaks: Vec::new(),
            towers: Vec::new(),
            waves: Vec::new(),
            damage,
        };
        let (mut state, mut events, mut spent) = (State::new(world, seed), Vec::new(), 0);
        while state.is_between_waves() && state.wave_number < last_wave {
            plan.act(&mut state, world, &mut events);
            let mut ticks = 0;
            while state.wave.is_some() && !state.is_lost() && spent < MAX_TICKS {
                if progress.is_cancelled() {
                    return None;
                }
                spent += state.tick_cost();
                ticks += 1;
                state.tick(world, &mut events);
                run.tally(&events, world);
                events.clear();
            }
            let State { wave_number: wave, node_hp, credits, .. } = state;
            run.waves.push(WaveRecord { wave, ticks, node_hp, credits });
        }
        run.fell_on_wave = state.is_lost().then_some(state.wave_number);
        run.won_with_hp = state.won_with_hp;
        run.towers = state.towers.iter().map(Tower::placement).collect();
        run.leaks = state.leaks;
        Some(run)
    }

    /// How many ticks it ran.
    pub fn ticks(&self) -> u64 {
        self.waves.iter().map(|wave| wave.ticks).sum()
    }

    fn tally(&mut self, events: &[Event], world: &World) {
        for event in events {
            if let Event::Hurt { at, hp } = *event
                && let Some(index) = world.index_of(Cell::at(at))
            {
                self.damage[index] += hp;
            }
        }
    }
}
