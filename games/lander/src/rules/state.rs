//! A run: tries, lives and stages, one after another.

use std::sync::Arc;

use glam::DVec2;
use nightjar_core::Rng;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::{
    Body, Course, Head, Input, Keys, Lamp, Outcome, Rival, Terrain, World, direction, field::Lineup,
};
use crate::data::Stage;

/// Where a run has got to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    /// Everything holds still, until a key or the end of the pause.
    Ready,
    /// In flight.
    Flying,
    /// The try is over, and being shown.
    Landed(Outcome),
    /// Every stage is docked.
    Won,
    /// No lives are left.
    Lost,
}

/// Something for the view to show or sound.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A try at the stage with this title is set up.
    Ready(String),
    /// The decoy standing here was found out.
    Revealed(DVec2),
    /// The can that was here gave this much fuel.
    Refuelled(DVec2, u32),
    /// The last of the fuel was burnt.
    OutOfFuel,
    /// The try ended.
    Landed(Outcome),
    /// Every stage is docked.
    Won,
    /// No lives are left.
    Lost,
}

/// The editor's test controls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Practice {
    /// Each try at a stage has the slots, headings and wobble of the one before.
    pub keep_seed: bool,
    /// A crash costs no life.
    pub unlimited_lives: bool,
    /// A docking leads to the same stage again.
    pub repeat_stage: bool,
}

/// Everything that changes in play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// Where the run has got to.
    pub phase: Phase,
    /// Ticks since the phase began.
    pub phase_ticks: u32,
    /// The ticks that this try has flown. Rocks, walks and gusts keep time by it.
    #[serde(default)]
    pub flight_ticks: u32,
    /// The player.
    pub head: Head,
    /// As the last tick of flight left them.
    pub lamps: [Lamp; 4],
    /// The rival heads.
    pub rivals: Vec<Rival>,
    /// The stage's file name.
    pub stage_name: String,
    /// Lives left, the one in play included.
    pub lives: u32,
    /// The total of every docking so far or, in practice, the best one.
    pub score: i64,
    /// The editor's test controls.
    pub practice: Practice,
    /// The names of the fuel cans that this try has picked up.
    #[serde(default)]
    pub(super) emptied_cans: Vec<String>,
    pub(super) lineup: Lineup,
    /// The stage and its place in the set as the last tick saw them, for if it is deleted.
    last_seen: (Arc<Stage>, usize),
    /// What this try's `rng` started from.
    seed: u64,
    pub(super) rng: Rng,
}

impl State {
    pub(super) fn new(world: &World, seed: u64) -> Self {
        let mut state = Self {
            phase: Phase::Ready,
            phase_ticks: 0,
            flight_ticks: 0,
            head: Head::default(),
            lamps: Head::default().lamps(&world.tuning.limits, DVec2::ZERO),
            rivals: Vec::new(),
            stage_name: world.first.clone(),
            lives: world.tuning.lives,
            score: 0,
            practice: Practice::default(),
            emptied_cans: Vec::new(),
            lineup: Lineup::default(),
            last_seen: (world.stages[&world.first].clone(), 0),
            seed,
            rng: Rng::seed_from_u64(seed),
        };
        state.set_up(world);
        state
    }

    /// The first try of a run, already in flight.
    pub fn launched(world: &World, seed: u64) -> Self {
        Self { phase: Phase::Flying, ..Self::new(world, seed) }
    }

    /// Another try at this stage with `deal`, already in flight.
    pub(super) fn relaunched(&self, world: &World, deal: u64) -> Self {
        let mut state = Self { seed: deal, ..self.clone() };
        state.set_up(world);
        Self { phase: Phase::Flying, ..state }
    }

    /// What decides this try's slots, headings and wobble.
    pub fn deal(&self) -> u64 {
        self.seed
    }

    /// Whether a crash costs nothing.
    pub fn has_unlimited_lives(&self, world: &World) -> bool {
        self.practice.unlimited_lives || world.is_practice
    }

    /// The stage as it stands at this tick.
    pub fn terrain<'a>(&'a self, world: &'a World) -> Terrain<'a> {
        Terrain::of(self.stage(world), &world.tuning.arena).after(self.flight_ticks.into())
    }

    /// The stage being played, which outlives its file.
    pub fn stage<'a>(&'a self, world: &'a World) -> &'a Arc<Stage> {
        world.stages.get(&self.stage_name).unwrap_or(&self.last_seen.0)
    }

    /// The stage's place in its set, counted from 0.
    pub fn place(&self, world: &World) -> usize {
        world.place_of(&self.stage_name).unwrap_or(self.last_seen.1)
    }

    /// The true body, then the decoys.
    pub fn bodies(&self, world: &World) -> Vec<Body> {
        self.bodies_after(world, 0.0)
    }

    /// The [`bodies`](Self::bodies) as they will stand after so many ticks of flight.
    pub fn bodies_after(&self, world: &World, ticks: f64) -> Vec<Body> {
        self.lineup.bodies(self.terrain(world).after(ticks), &world.tuning)
    }

    /// How the try ended, while that is being shown.
    pub fn outcome(&self) -> Option<&Outcome> {
        match &self.phase {
            Phase::Landed(outcome) => Some(outcome),
            Phase::Ready | Phase::Flying | Phase::Won | Phase::Lost => None,
        }
    }

    /// Runs one tick.
    pub fn step(&mut self, world: &World, input: impl Into<Input>, events: &mut Vec<Event>) {
        let input = input.into();
        let keys = input.keys();
        self.last_seen = (self.stage(world).clone(), self.place(world));
        if world.is_practice && input.retries {
            events.push(self.next_try(world));
        }
        self.phase_ticks = self.phase_ticks.saturating_add(1);
        let (pauses, waited) = (&world.tuning.pauses, self.phase_ticks);
        match &self.phase {
            Phase::Ready
                if keys != Keys::default() || waited > pauses.ready_ticks && !input.waits =>
            {
                self.take_deal(world, input.deal);
                self.enter(Phase::Flying);
                self.fly(world, keys, events);
            }
            Phase::Flying => self.fly(world, keys, events),
            Phase::Landed(Outcome::Docked(_)) if waited >= pauses.docked_ticks => {
                events.extend(self.next_stage(world));
            }
            Phase::Landed(Outcome::Crashed(_)) if waited >= pauses.crash_ticks => {
                events.push(self.next_try(world));
            }
            Phase::Ready | Phase::Landed(_) | Phase::Won | Phase::Lost => {}
        }
        self.take_deal(world, input.deal);
    }

    /// In practice, a try that has yet to begin can be dealt again.
    fn take_deal(&mut self, world: &World, deal: Option<u64>) {
        let is_open = world.is_practice && self.phase == Phase::Ready;
        if let Some(deal) = deal.filter(|&deal| is_open && deal != self.seed) {
            self.seed = deal;
            self.set_up(world);
        }
    }

    pub(super) fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.phase_ticks = 0;
    }

    fn set_up(&mut self, world: &World) {
        let (stage, arena) = (self.stage(world).clone(), &world.tuning.arena);
        self.enter(Phase::Ready);
        self.flight_ticks = 0;
        self.emptied_cans.clear();
        self.rng = Rng::seed_from_u64(self.seed);
        self.lineup = Lineup { draw: self.rng.random(), revealed: 0 };
        let fuel = world.fuel(&stage);
        self.head =
            Head { position: arena.wrapped(stage.start_px.into()), fuel, ..Head::default() };
        self.lamps = self.read_lamps(world);
        self.rivals.clear();
        for rival in &stage.rivals {
            // Drawn even when unused, so that fixing one heading leaves the others as they were.
            let random = self.rng.random::<f64>() * std::f64::consts::TAU;
            let heading = direction(rival.heading_rad.unwrap_or(random));
            let course = Course { position: arena.wrapped(rival.start_px.into()), heading };
            self.rivals.push(Rival { kind: rival.kind.clone(), course });
        }
    }

    fn next_try(&mut self, world: &World) -> Event {
        if self.lives == 0 && !self.has_unlimited_lives(world) {
            self.enter(Phase::Lost);
            return Event::Lost;
        }
        if !self.practice.keep_seed {
            self.seed = self.rng.random();
        }
        self.set_up(world);
        Event::Ready(self.stage(world).title.clone())
    }

    /// Gives nothing, and waits, while the next stage is broken.
    fn next_stage(&mut self, world: &World) -> Option<Event> {
        if self.practice.repeat_stage || world.is_practice {
            return Some(self.next_try(world));
        }
        // When a stage is deleted, the one after it moves up into its place.
        let next = world.place_of(&self.stage_name).map_or(self.last_seen.1, |place| place + 1);
        let is_broken =
            world.order.get(next).is_some_and(|it| world.broken_stages.contains_key(it));
        (!is_broken).then(|| self.go_to(next, world))
    }

    /// Starts the stage at `place` in the set, or wins if the set is not that long.
    pub fn go_to(&mut self, place: usize, world: &World) -> Event {
        let Some(name) = world.order.get(place) else {
            self.enter(Phase::Won);
            return Event::Won;
        };
        self.stage_name.clone_from(name);
        self.last_seen = (self.stage(world).clone(), place);
        self.next_try(world)
    }
}
