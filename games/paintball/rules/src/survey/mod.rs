//! What many games on one map add up to: where people go, and how each spawn serves them.

mod estimate;
mod fairness;
mod heat;
mod lives;

use std::ops::ControlFlow;

use self::{estimate::Ratio, heat::Heat, lives::Lives};
use crate::{
    Event, Player, Setup, State, Tally, World,
    data::{PerTeam, Team},
};

pub use self::{
    estimate::Estimate,
    fairness::{MAX_LOOKS, MIN_LIVES, SpawnReport, Unfairness},
    heat::{Activity, HeatMap, Spot},
    lives::OPENING_S,
};

/// How long Balance plays each seed for.
pub const GAME_S: u32 = 600;

/// Whose play is counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Players {
    /// People and bots.
    #[default]
    All,
    /// People alone.
    People,
}

impl Players {
    fn includes(self, player: &Player) -> bool {
        self == Self::All || !player.is_bot()
    }
}

/// How much fighting there is, whoever does it. Each is `None` until there is something to measure.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// Knockouts in ten minutes.
    pub knockouts: Option<Estimate>,
    /// Shots in ten minutes.
    pub shots: Option<Estimate>,
    /// The share of shots that hurt someone.
    pub accuracy_percent: Option<Estimate>,
    /// Each team's captures in ten minutes, if the lantern has been played for.
    pub captures: PerTeam<Option<Estimate>>,
}

/// The sums of any number of games. Each method must be given the world that it was made for.
#[derive(Clone, Debug)]
pub struct Survey {
    /// Everyone's shots, hits and knockouts.
    pub tally: Tally,
    /// The ticks that have been noted.
    pub ticks: u64,
    /// Their length, in the game's time.
    pub played_s: f64,
    /// The time, knockouts, shots, hits and each team's captures of all games so far, as each [ended](Self::end_game).
    ends: Vec<[f64; 6]>,
    players: Players,
    heat: Heat,
    lives: Lives,
}

impl Survey {
    /// An empty one of `world`.
    pub fn new(world: &World, players: Players) -> Self {
        Self {
            tally: Tally::default(),
            ticks: 0,
            played_s: 0.0,
            ends: Vec::new(),
            players,
            heat: Heat::new(world),
            lives: Lives::new(world),
        }
    }

    /// Has bots play one game, and shows `watcher` each tick. Returns the last state.
    ///
    /// # Errors
    /// With whatever `watcher` broke off with. The game is then left half counted.
    pub fn play<E>(
        &mut self,
        world: &World,
        mut state: State,
        seconds: u32,
        mut watcher: impl FnMut(&State) -> ControlFlow<E>,
    ) -> Result<State, E> {
        let mut events = Vec::new();
        for _ in 0..world.ticks(seconds.into()) {
            events.clear();
            state.step(world, &[], &mut events);
            self.note(world, &state, world, &events);
            if let ControlFlow::Break(reason) = watcher(&state) {
                return Err(reason);
            }
        }
        self.end_game();
        Ok(state)
    }

    /// Has bots play one of Balance's games. Returns false, with it half counted, if `is_cancelled`.
    pub fn play_seed(&mut self, world: &World, seed: u64, is_cancelled: impl Fn() -> bool) -> bool {
        let watcher = |_: &State| match is_cancelled() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        self.play(world, State::new(world, seed, Setup::default()), GAME_S, watcher).is_ok()
    }

    /// Counts one tick: the state after it, and its events. A recorded game was `played_in` a world
    /// that may have been edited since. Its places are then put on the nearest floors of `world`.
    pub fn note(&mut self, world: &World, state: &State, played_in: &World, events: &[Event]) {
        self.ticks += 1;
        self.played_s += f64::from(played_in.move_params.tick_s);
        self.tally.note(state, played_in, events);
        self.heat.note(world, self.players, state, played_in.move_params.tick_s, events);
        self.lives.note(self.players, state, played_in);
    }

    /// Ends the lives under way, so that the next tick can be another game's.
    pub fn end_game(&mut self) {
        let Tally { knockouts, shots, hits, .. } = self.tally;
        let [red, blue] =
            Team::BOTH.map(|team| self.tally.captures.unwrap_or_default()[team] as f64);
        self.ends.push([self.played_s, knockouts as f64, shots as f64, hits as f64, red, blue]);
        self.lives.end_all();
    }

    /// How many games have ended.
    pub fn games(&self) -> u32 {
        self.ends.len() as u32
    }

    /// The pace of those games.
    pub fn pace(&self) -> Pace {
        let [mut knockouts, mut shots, mut accuracy] = [Ratio::default(); 3];
        let mut captures = PerTeam::<Ratio>::default();
        for (end, start) in self.ends.iter().zip([[0.0; 6]].iter().chain(&self.ends)) {
            let [time_s, outs, fired, hits, red, blue] =
                std::array::from_fn(|sum| end[sum] - start[sum]);
            knockouts.add(outs, time_s / f64::from(GAME_S));
            shots.add(fired, time_s / f64::from(GAME_S));
            accuracy.add(hits, fired);
            captures.red.add(red, time_s / f64::from(GAME_S));
            captures.blue.add(blue, time_s / f64::from(GAME_S));
        }
        Pace {
            knockouts: knockouts.estimate(),
            shots: shots.estimate(),
            accuracy_percent: accuracy.estimate().map(Estimate::in_percent),
            captures: PerTeam::from_fn(|team| self.tally.captures.and(captures[team].estimate())),
        }
    }

    /// How each of the map's spawns has served, in the map's order.
    pub fn spawns(&self) -> Vec<SpawnReport> {
        fairness::judge(self.lives.by_spawn())
    }

    /// Where `activity` has happened.
    pub fn heat_map(&self, world: &World, activity: Activity) -> HeatMap {
        self.heat.map(world, activity, self.played_s)
    }
}
