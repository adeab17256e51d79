//! A run: tries, lives and stages, one after another.

use std::sync::Arc;

use glam::DVec2;
use nightjar_core::Rng;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::{
    Body, Course, Crash, Ground, Head, Keys, Lamp, Outcome, Rival, Role, Tally, World, direction,
    field::Lineup,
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
    /// The total of every docking so far.
    pub score: i64,
    /// The editor's test controls.
    pub practice: Practice,
    lineup: Lineup,
    /// The stage and its place in the set as the last tick saw them, for if it is deleted.
    last_seen: (Arc<Stage>, usize),
    /// What this try's `rng` started from.
    seed: u64,
    rng: Rng,
}

impl State {
    pub(super) fn new(world: &World, seed: u64) -> Self {
        let mut state = Self {
            phase: Phase::Ready,
            phase_ticks: 0,
            head: Head::default(),
            lamps: Head::default().lamps(&world.tuning.limits),
            rivals: Vec::new(),
            stage_name: world.first.clone(),
            lives: world.tuning.lives,
            score: 0,
            practice: Practice::default(),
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
        self.lineup.bodies(self.stage(world), &world.tuning)
    }

    /// How the try ended, while that is being shown.
    pub fn outcome(&self) -> Option<&Outcome> {
        match &self.phase {
            Phase::Landed(outcome) => Some(outcome),
            Phase::Ready | Phase::Flying | Phase::Won | Phase::Lost => None,
        }
    }

    /// Runs one tick.
    pub fn step(&mut self, world: &World, keys: Keys, events: &mut Vec<Event>) {
        self.last_seen = (self.stage(world).clone(), self.place(world));
        self.phase_ticks = self.phase_ticks.saturating_add(1);
        let (pauses, waited) = (&world.tuning.pauses, self.phase_ticks);
        match &self.phase {
            Phase::Ready if keys != Keys::default() || waited > pauses.ready_ticks => {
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
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.phase_ticks = 0;
    }

    fn set_up(&mut self, world: &World) {
        let (stage, arena) = (self.stage(world).clone(), &world.tuning.arena);
        self.enter(Phase::Ready);
        self.rng = Rng::seed_from_u64(self.seed);
        self.lineup = Lineup { draw: self.rng.random(), revealed: 0 };
        let fuel = world.fuel(&stage);
        self.head =
            Head { position: arena.wrapped(stage.start_px.into()), fuel, ..Head::default() };
        self.lamps = self.head.lamps(&world.tuning.limits);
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
        if self.lives == 0 && !self.practice.unlimited_lives {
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
        if self.practice.repeat_stage {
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

    fn fly(&mut self, world: &World, keys: Keys, events: &mut Vec<Event>) {
        let (tuning, had_fuel) = (&*world.tuning, self.head.fuel > 0);
        let luck = self.rng.random_range(-1.0..=1.0);
        self.head.fly(keys, tuning, world.gravity(self.stage(world)), luck);
        if had_fuel && self.head.fuel == 0 {
            events.push(Event::OutOfFuel);
        }
        for rival in &mut self.rivals {
            if let Some(kind) = tuning.rival(&rival.kind) {
                rival.course.advance(kind.speed, &tuning.arena);
            }
        }
        let Some(outcome) = self.contact(world, events) else {
            self.lamps = self.head.lamps(&tuning.limits);
            return;
        };
        match &outcome {
            Outcome::Docked(tally) => self.score += i64::from(tally.total()),
            Outcome::Crashed(_) if self.practice.unlimited_lives => {}
            Outcome::Crashed(_) => self.lives = self.lives.saturating_sub(1),
        }
        self.head.firing = Keys::default();
        self.enter(Phase::Landed(outcome.clone()));
        events.push(Event::Landed(outcome));
    }

    fn contact(&mut self, world: &World, events: &mut Vec<Event>) -> Option<Outcome> {
        let (tuning, head) = (&*world.tuning, self.head);
        let touches = |position, radius: f64| {
            tuning.arena.between(head.position, position).length() <= tuning.head_radius_px + radius
        };
        for (number, Body { role, position, radius }) in self.bodies(world).into_iter().enumerate()
        {
            match role {
                Role::True if touches(position, radius) => {
                    let red: Vec<Lamp> =
                        self.lamps.into_iter().filter(|lamp| !lamp.is_green()).collect();
                    let off_centre = tuning.arena.across(position.x, head.position.x);
                    return Some(match red.is_empty() {
                        true => Outcome::Docked(Tally::of(&head, off_centre, &tuning.scoring)),
                        false => Outcome::Crashed(Crash::Body(red)),
                    });
                }
                Role::Hidden if touches(position, tuning.bodies.reveal_radius_px) => {
                    self.lineup.revealed |= 1 << number;
                    events.push(Event::Revealed(position));
                }
                Role::Revealed if touches(position, radius) => {
                    return Some(Outcome::Crashed(Crash::Decoy));
                }
                Role::True | Role::Hidden | Role::Revealed => {}
            }
        }
        let hit = |rival: &Rival| {
            tuning.rival(&rival.kind).filter(|kind| touches(rival.course.position, kind.radius_px))
        };
        if let Some(kind) = self.rivals.iter().find_map(hit) {
            return Some(Outcome::Crashed(Crash::Rival(kind.title.clone())));
        }
        let ground = Ground::of(self.stage(world), &tuning.arena);
        ground
            .touches(head.position, tuning.head_radius_px)
            .then_some(Outcome::Crashed(Crash::Ground))
    }
}
