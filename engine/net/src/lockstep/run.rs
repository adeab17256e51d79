//! The game that both peers run, and the inputs and hashes that keep it the same.

use std::collections::VecDeque;

use nightjar_core::{Rules, Seat, Session, Version, run::Viewer};
use serde::{Deserialize, Serialize};

use super::relay::partner_of;
use crate::protocol::Fault;

/// An honest partner is never this many ticks or reloads ahead.
const MAX_AHEAD: usize = 2048;

/// One seat's part of one tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Turn<I> {
    pub(super) input: I,
    /// The host's next version of the data takes effect before this tick.
    pub(super) reload: bool,
}

pub(super) struct Run<R: Rules> {
    pub(super) session: Session<R>,
    /// Each seat's turns, from the next tick on.
    pub(super) turns: [VecDeque<Turn<R::Input>>; 2],
    /// The versions that reloads will take, oldest first.
    pub(super) versions: VecDeque<Version<R::Data>>,
    /// Each seat's hashes that have not been compared, from tick `agreed + 1` on.
    hashes: [VecDeque<u32>; 2],
    pub(super) agreed: u64,
    seat: Seat,
}

impl<R: Rules> Run<R> {
    pub(super) fn start(
        data: Version<R::Data>,
        map: &str,
        seed: u64,
        viewer: Viewer,
    ) -> Result<Self, Fault> {
        let missing = || Fault(format!("The host's project has no map called \"{map}\"."));
        let (mut session, seat) = (Session::new(data, map, seed).ok_or_else(missing)?, viewer.seat);
        session.set_viewer(viewer);
        Ok(Self {
            session,
            turns: Default::default(),
            versions: VecDeque::new(),
            hashes: Default::default(),
            agreed: 0,
            seat,
        })
    }

    pub(super) fn tick_rate(&self) -> u32 {
        R::tick_rate(self.session.world())
    }

    pub(super) fn own_turns(&mut self) -> &mut VecDeque<Turn<R::Input>> {
        &mut self.turns[usize::from(self.seat.0)]
    }

    pub(super) fn hear(
        &mut self,
        turns: Vec<Turn<R::Input>>,
        hashes: Vec<u32>,
    ) -> Result<(), Fault> {
        let partner = usize::from(partner_of(self.seat).0);
        self.turns[partner].extend(turns);
        self.hashes[partner].extend(hashes);
        self.check()
    }

    pub(super) fn queue_version(&mut self, version: Version<R::Data>) -> Result<(), Fault> {
        self.versions.push_back(version);
        self.check()
    }

    /// Runs the next tick if every input that is still to be expected has come, and returns the hash.
    pub(super) fn step(&mut self, alone: bool, events: &mut Vec<R::Event>) -> Option<u32> {
        if self.own_turns().is_empty() || (!alone && self.turns.iter().any(VecDeque::is_empty)) {
            return None;
        }
        let turns = self.turns.each_mut().map(VecDeque::pop_front);
        if turns[0].as_ref().is_some_and(|turn| turn.reload)
            && let Some(version) = self.versions.pop_front()
        {
            self.session.change(version);
        }
        let seated = (0..).map(Seat).zip(turns);
        let inputs: Vec<_> = seated.filter_map(|(seat, turn)| Some((seat, turn?.input))).collect();
        self.session.step(&inputs, events);
        let hash = self.session.hash() as u32;
        if !alone {
            self.hashes[usize::from(self.seat.0)].push_back(hash);
        }
        Some(hash)
    }

    /// Compares the hashes of the ticks that both have run.
    pub(super) fn check(&mut self) -> Result<(), Fault> {
        while self.hashes.iter().all(|hashes| !hashes.is_empty()) {
            let [host, guest] = self.hashes.each_mut().map(VecDeque::pop_front);
            if host != guest {
                let tick = self.agreed + 1;
                return Err(Fault(format!(
                    "The two games came apart at tick {tick}. Do both run the same release?"
                )));
            }
            self.agreed += 1;
        }
        let queued =
            self.turns.iter().map(VecDeque::len).chain(self.hashes.iter().map(VecDeque::len));
        if queued.chain([self.versions.len()]).any(|length| length > MAX_AHEAD) {
            return Err(Fault::new("The other game does not keep in step."));
        }
        Ok(())
    }
}
