//! The clocks of a match and of its players, and the changes of phase.

use nightjar_physics::Bodies;

use super::{Deadline, Event, Lantern, Phase, Score, Setup, State};
use crate::{World, data::PerTeam};

impl State {
    pub(super) fn run_clocks(&mut self, world: &World, events: &mut Vec<Event>) {
        self.deadline = self.fitted_deadline(world);
        let waits = self.phase == Phase::WarmUp && self.is_held;
        self.phase_ticks = if waits { 0 } else { self.phase_ticks + 1 };
        if self.ticks_left(world) == 0 {
            return self.change_phase(world, events);
        }
        for index in 0..self.players.len() {
            let player = &mut self.players[index];
            player.fresh_ticks =
                player.fresh_ticks.filter(|_| player.is_safe(world)).map(|ticks| ticks + 1);
            if self.phase.is_played() && player.ticks_to_return(world) == Some(0) {
                events.push(Event::Returned(player.seat));
                self.spawn(world, index);
            } else {
                player.out_ticks = player.out_ticks.map(|ticks| ticks + 1);
            }
        }
    }

    pub(super) fn warm_up(&mut self, world: &World) {
        self.phase = Phase::WarmUp;
        self.phase_ticks = 0;
        self.deadline = Deadline::of(self.phase, world);
        self.is_held = true;
    }

    /// Takes a player's choices. Another mode waits for the next match, unless this one is just beginning.
    pub(super) fn choose(&mut self, world: &World, setup: Setup) {
        self.setup = setup;
        let is_beginning = self.phase == Phase::Fight && self.phase_ticks == 0;
        if is_beginning && self.chosen_mode != setup.mode {
            self.line_up(world);
        }
    }

    /// Takes up the setup's mode, clears the scores and puts everyone on a spawn.
    pub(super) fn line_up(&mut self, world: &World) {
        self.players.iter_mut().for_each(|player| player.avatar.in_play = false);
        self.chosen_mode = self.setup.mode;
        self.bench.clear();
        self.fill(world);
        if self.mode(world).has_teams() {
            self.find_an_opponent();
        }
        self.loose = Bodies::default();
        self.teams = PerTeam::default();
        self.lantern = Lantern::default();
        for index in 0..self.players.len() {
            self.players[index].score = Score::default();
            self.spawn(world, index);
        }
    }

    fn change_phase(&mut self, world: &World, events: &mut Vec<Event>) {
        self.phase_ticks = 0;
        self.players.iter_mut().for_each(|player| player.avatar.set_in_play(false));
        match self.phase {
            Phase::Fight => {
                self.phase = Phase::Scoreboard;
                events.push(Event::MatchOver);
            }
            Phase::Scoreboard | Phase::WarmUp => {
                self.phase = Phase::Fight;
                events.push(Event::MatchBegan);
                self.line_up(world);
            }
        }
        self.deadline = Deadline::of(self.phase, world);
    }
}
