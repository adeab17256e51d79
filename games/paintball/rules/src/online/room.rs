//! One match on the server.

use std::{collections::BTreeMap, sync::Arc};

use nightjar_core::{Seat, Session};
use nightjar_net::{
    predict::{CorrectionCounters, InputQueue},
    protocol::{Fault, decode},
    server::{Post, Room},
    transfer::Sender,
};
use nightjar_physics::Bodies;

use super::{
    map_cache::{BuiltMap, MapCache, Watcher},
    run_delivery::{Packing, RECORD_BYTES},
    wire::{Down, Other, Snapshot, Up, Vitals},
};
use crate::{Control, Controls, Event, Input, MAX_SEATS, Paintball, Score, State};

const SNAPSHOTS_PER_S: u32 = 15;

/// Someone with a seat. They enter the match once they have its map.
struct Member {
    nickname: String,
    files: Sender,
    runs: Sender,
    inputs: InputQueue<Controls>,
    has_entered: bool,
    /// What they have been told. It is empty before their first snapshot.
    roster: Vec<(Seat, Option<String>)>,
    scores: [Option<Score>; MAX_SEATS as usize],
    loose: Bodies,
}

pub(super) struct Arena {
    map_cache: MapCache,
    built_map: Arc<BuiltMap>,
    session: Session<Paintball>,
    /// The run of the match that has just ended.
    packing: Option<Packing>,
    seats: u8,
    members: BTreeMap<Seat, Member>,
    watcher: Option<Watcher>,
    /// The events since the last snapshot, each with its age in ticks.
    news: Vec<(u8, Event)>,
    ticks_since_snapshot: u32,
    inputs: Vec<(Seat, Input)>,
    events: Vec<Event>,
}

impl Arena {
    pub(super) fn new(
        map_cache: MapCache,
        built_map: Arc<BuiltMap>,
        mut session: Session<Paintball>,
        seats: u8,
        watcher: Option<Watcher>,
    ) -> Self {
        let (members, news, inputs, events) = Default::default();
        session.limit_record(RECORD_BYTES);
        let seats = seats.min(MAX_SEATS);
        Self {
            map_cache,
            built_map,
            session,
            packing: None,
            seats,
            members,
            watcher,
            news,
            ticks_since_snapshot: 0,
            inputs,
            events,
        }
    }

    /// Takes the newest version. If the map has been deleted, the match goes on in the old one.
    fn take_newest_map(&mut self) {
        let newer = self
            .map_cache
            .built_map(self.session.map())
            .filter(|new| !Arc::ptr_eq(new, &self.built_map));
        if let Some(built_map) = newer {
            for member in self.members.values_mut() {
                member.files.offer(built_map.files.clone(), built_map.revision);
            }
            self.session.change_to(built_map.version.clone(), built_map.world.clone());
            self.built_map = built_map;
        }
    }

    /// Offers the run of a match that has ended to all who are in the match.
    fn offer_run(&mut self) {
        if self.watcher.is_none() {
            self.session.forget_earlier_rounds();
        }
        if self.events.contains(&Event::MatchOver) {
            self.packing = Some(Packing::start(&self.session));
        }
        if let Some(run) = self.packing.take_if(Packing::is_due).and_then(Packing::finish) {
            for member in self.members.values_mut().filter(|member| member.has_entered) {
                member.runs.offer(run.clone(), 0);
            }
        }
    }
}

impl Member {
    fn snapshot(
        &mut self,
        seat: Seat,
        state: &State,
        revision: u16,
        news: &[(u8, Event)],
    ) -> Option<Snapshot> {
        let own = state.player(seat).filter(|_| self.has_entered)?;
        let events = if self.roster.is_empty() { paint_so_far(state) } else { news.to_vec() };

        let roster = state.players.iter().map(|player| (player.seat, &player.nickname));
        let is_news = !roster.clone().eq(self.roster.iter().map(|(seat, name)| (*seat, name)));
        if is_news {
            self.roster = roster.map(|(seat, name)| (seat, name.clone())).collect();
            self.scores = Default::default();
        }
        let scores = state.players.iter().map(|player| (player.seat, player.score));
        let scores = scores.filter(|&(seat, score)| {
            self.scores[usize::from(seat.0)].replace(score) != Some(score)
        });

        let told = std::mem::replace(&mut self.loose, state.loose.clone());
        let loose =
            state.loose.changes_since(&told).into_iter().map(|(id, status)| (id, status.into()));

        Some(Snapshot {
            scores: scores.collect(),
            loose: loose.collect(),
            tick: state.tick as u16,
            phase: state.phase,
            phase_ticks: state.phase_ticks,
            deadline_ticks: state.deadline.ticks(),
            acknowledged: self.inputs.acknowledged(),
            marks: CorrectionCounters {
                respawns: own.avatar.life,
                stalls: self.inputs.stalls(),
                revision,
            },
            avatar: own.avatar,
            vitals: Vitals::of(own),
            others: state
                .players
                .iter()
                .filter(|other| other.seat != seat)
                .map(Other::of)
                .collect(),
            roster: is_news.then(|| self.roster.clone()),
            events,
        })
    }
}

/// The splats that a newcomer has missed, as the events that made them.
fn paint_so_far(state: &State) -> Vec<(u8, Event)> {
    state.paint.splats().map(|splat| (0, splat.event())).collect()
}

impl Room for Arena {
    fn seats(&self) -> u8 {
        self.seats
    }

    fn tick_rate(&self) -> Option<u32> {
        Some(self.built_map.world.tuning.tick_rate_hz)
    }

    fn join(&mut self, seat: Seat, name: &str, _: &mut Post) {
        let (mut files, runs, inputs, roster, scores, loose) = Default::default();
        Sender::offer(&mut files, self.built_map.files.clone(), self.built_map.revision);
        let nickname = name.to_owned();
        self.members.insert(
            seat,
            Member { nickname, files, runs, inputs, has_entered: false, roster, scores, loose },
        );
    }

    fn leave(&mut self, seat: Seat, _: &mut Post) {
        if self.members.remove(&seat).is_some_and(|member| member.has_entered) {
            self.session.control(&Control::Leave(seat));
        }
    }

    fn receive(&mut self, seat: Seat, message: &[u8], _: &mut Post) -> Result<(), Fault> {
        let Some(member) = self.members.get_mut(&seat) else { return Ok(()) };
        match (decode(message)?, member.has_entered) {
            (Up::Input(sequence, controls), true) => member.inputs.push(sequence, controls)?,
            (Up::Received(bytes), _) => member.files.acknowledge(bytes),
            (Up::RunReceived(bytes), _) => member.runs.acknowledge(bytes),
            (Up::Loaded, false) => {
                member.has_entered = true;
                self.session.control(&Control::Join(seat, member.nickname.clone()));
            }
            (Up::Input(..), false) | (Up::Loaded, true) => {
                return Err(Fault::new("A message came out of turn."));
            }
        }
        Ok(())
    }

    fn tick(&mut self, post: &mut Post) {
        self.take_newest_map();

        self.inputs.clear();
        for (&seat, member) in &mut self.members {
            let neutral = |last: &Controls| Controls { aim: last.aim, ..Controls::default() };
            member.inputs.tick(neutral, |controls| self.inputs.push((seat, Input::Play(controls))));
        }
        self.session.step(&self.inputs, &mut self.events);
        self.offer_run();
        let (BuiltMap { world, revision, .. }, state) = (&*self.built_map, self.session.state());
        if let Some(watcher) = &self.watcher {
            watcher(&self.session, &self.events);
        }
        self.news.iter_mut().for_each(|(age, _)| *age += 1);
        self.news.extend(self.events.drain(..).map(|event| (0, event)));

        self.ticks_since_snapshot += 1;
        let is_due = self.ticks_since_snapshot >= world.tuning.tick_rate_hz / SNAPSHOTS_PER_S;
        for (&seat, member) in &mut self.members {
            if is_due && let Some(snapshot) = member.snapshot(seat, state, *revision, &self.news) {
                post.send(seat, &Down::Snapshot(snapshot));
            }
            member
                .files
                .pieces()
                .into_iter()
                .for_each(|piece| post.send(seat, &Down::Piece(piece)));
            member.runs.pieces().into_iter().for_each(|piece| post.send(seat, &Down::Run(piece)));
        }
        if is_due {
            self.ticks_since_snapshot = 0;
            self.news.clear();
        }
    }
}
