//! A match against a server and bot clients in this process, with a record of how it goes.

use std::{collections::VecDeque, time::Duration};

use nightjar_app::{Remote, StateView, online};
use nightjar_core::Files;
use nightjar_net::{
    Conditions, LinkKind,
    predict::Corrections,
    protocol::{Fault, RoomOptions},
};
use nightjar_paintball_rules::{
    Event, Input, Paintball, State, World,
    online::{Online, SimulatedMatch},
};

const CATCH_UP: Duration = Duration::from_millis(250);
pub(super) const SAMPLE_EVERY: Duration = Duration::from_millis(500);
pub(super) const SAMPLES: usize = 60;

/// The designer's totals at one moment.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) at: Duration,
    pub(super) corrections: Corrections,
    pub(super) bytes_up_and_down: (u64, u64),
}

/// A simulated match in which the designer is the first client.
pub(super) struct Practice {
    pub(super) simulated: SimulatedMatch,
    pub(super) samples: VecDeque<Sample>,
}

impl Practice {
    pub(super) fn start(
        files: &Files,
        (map, players): (&str, u8),
        seed: u64,
        kind: LinkKind,
    ) -> Result<Self, Fault> {
        let mut simulated = SimulatedMatch::new(files, seed, players, Duration::ZERO);
        let options = RoomOptions { map: map.to_owned(), ..RoomOptions::default() };
        for client in 0..players {
            let pilot = SimulatedMatch::bot(seed.wrapping_add(client.into()));
            simulated.seat(&options, Conditions { kind, ..Conditions::PERFECT }, pilot)?;
        }
        Ok(Self { simulated, samples: VecDeque::new() })
    }

    pub(super) fn game(&self) -> Option<&Online> {
        self.simulated.client(0).game()
    }

    /// For each sample but the first: how many seconds ago it was, and what `rate` makes of it and
    /// the one before.
    pub(super) fn series(&self, rate: impl Fn(&Sample, &Sample) -> f64) -> Vec<[f64; 2]> {
        let newest = self.samples.back().map(|sample| sample.at).unwrap_or_default();
        let pairs = self.samples.iter().zip(self.samples.iter().skip(1));
        pairs.map(|(from, to)| [-(newest - to.at).as_secs_f64(), rate(from, to)]).collect()
    }
}

impl Remote<Paintball> for Practice {
    fn advance(
        &mut self,
        elapsed: Duration,
        input: &mut dyn FnMut(StateView<'_, Paintball>) -> Input,
        events: &mut Vec<Event>,
    ) {
        let seat = self.simulated.client(0).seat().unwrap_or_default();
        let mut person = |state: &State, world: &World| input(StateView::still(world, state, seat));
        self.simulated.play(elapsed.min(CATCH_UP), Some(&mut person), events);

        let at = self.simulated.simulation.now();
        if self.samples.back().is_none_or(|last| at >= last.at + SAMPLE_EVERY) {
            let corrections = self.game().map(|game| game.corrections().1).unwrap_or_default();
            let bytes_up_and_down =
                self.simulated.simulation.bytes_up_and_down(self.simulated.links()[0]);
            self.samples.push_back(Sample { at, corrections, bytes_up_and_down });
            self.samples.drain(..self.samples.len().saturating_sub(SAMPLES + 1));
        }
    }

    fn state_view(&self) -> Option<StateView<'_, Paintball>> {
        online::state_view(self.simulated.client(0))
    }
}
