//! The editor's test controls: short cuts to the moment that is being tuned.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{MAX_NAMED_WAVE, Plan, State, World};

/// A short cut.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Control {
    /// See [`State::start_at_wave`].
    StartAtWave(u32),
    /// See [`State::restart_wave`].
    RestartWave,
    /// Gives the game this many credits.
    SetCredits(u64),
    /// See [`State::hand_to_bot`].
    HandToBot {
        /// What the bot buys.
        plan: Plan,
        /// The new game's seed.
        seed: u64,
    },
}

impl State {
    pub(super) fn apply(&mut self, control: Control, world: &World) {
        match control {
            Control::StartAtWave(wave) => self.start_at_wave(wave, world),
            Control::RestartWave => self.restart_wave(world),
            Control::SetCredits(credits) => self.credits = credits,
            Control::HandToBot { plan, seed } => self.hand_to_bot(plan, seed, world),
        }
    }

    /// Starts `wave`, with what the bot would have bought had it stopped every enemy before it.
    pub fn start_at_wave(&mut self, wave: u32, world: &World) {
        let (wave, plan) = (wave.clamp(1, MAX_NAMED_WAVE), Plan::usual(world));
        *self = Self { speed: self.speed, ..Self::new(world, self.seed) };
        for skipped in 1..wave {
            plan.shop(self, world, &mut Vec::new());
            self.wave_number = skipped;
            self.earn(world.waves.summary(&world.rules, skipped).income);
        }
        plan.shop(self, world, &mut Vec::new());
        self.won = wave > world.waves.waves_to_win;
        self.start_wave(wave, world);
    }

    /// Plays the latest wave again, with the towers, credits and node HP that it started with.
    pub fn restart_wave(&mut self, world: &World) {
        let Some(before) = self.before_wave.clone() else { return };
        self.node_hp = before.node_hp;
        self.credits = before.credits;
        self.towers = before.towers.clone();
        self.shells = before.shells.clone();
        self.leaks = before.leaks.clone();
        self.stale = true;
        self.start_wave(self.wave_number, world);
    }

    /// Starts a new game that the bot plays, exactly as it does for the balance table.
    pub fn hand_to_bot(&mut self, plan: Plan, seed: u64, world: &World) {
        *self = Self { speed: self.speed, pilot: Some(Arc::new(plan)), ..Self::new(world, seed) };
    }
}
