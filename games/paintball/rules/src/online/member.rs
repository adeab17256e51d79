//! Someone with a seat in a room, and what they have been told.

use std::collections::VecDeque;

use nightjar_core::Seat;
use nightjar_net::{
    predict::{CorrectionCounters, InputQueue},
    transfer::Sender,
};
use nightjar_physics::Bodies;

use super::{
    Evening, Request,
    map_cache::BuiltMap,
    wire::{Contest, Other, Seated, Snapshot, Vitals},
};
use crate::{Controls, Event, MAX_SEATS, Score, State};

/// A link that has stalled brings several requests at once. Past this many, the oldest is dropped.
const MAX_REQUESTS: usize = 8;

/// They enter the match once they have its map.
#[derive(Default)]
pub(super) struct Member {
    pub(super) nickname: String,
    pub(super) files: Sender,
    pub(super) runs: Sender,
    pub(super) inputs: InputQueue<Controls>,
    /// Whether they are one of the match's players. They stay one while the next map loads.
    pub(super) has_entered: bool,
    /// How many times they have been moved to a new match, and whether they have its map.
    pub(super) moves: u8,
    pub(super) has_map: bool,
    /// Those that are yet to be met, the oldest first. Meeting one a tick bounds what they can cost.
    pub(super) requests: VecDeque<Request>,
    told: Told,
}

/// It is empty before their first snapshot of a match.
#[derive(Default)]
struct Told {
    roster: Vec<Seated>,
    scores: [Option<Score>; MAX_SEATS as usize],
    loose: Bodies,
    contest: Option<Contest>,
    evening: Option<Evening>,
}

impl Member {
    pub(super) fn new(nickname: &str, map: &BuiltMap) -> Self {
        let mut member = Self { nickname: nickname.to_owned(), ..Self::default() };
        member.files.offer(map.files.clone(), map.revision);
        member
    }

    pub(super) fn queue(&mut self, request: Request) {
        if self.requests.len() == MAX_REQUESTS {
            self.requests.pop_front();
        }
        self.requests.push_back(request);
    }

    /// Starts them afresh, in a new match on `map`.
    pub(super) fn move_to(&mut self, map: &BuiltMap) {
        self.files.offer(map.files.clone(), map.revision);
        self.moves = self.moves.wrapping_add(1);
        self.has_map = false;
        self.inputs = InputQueue::default();
        self.told = Told::default();
    }

    pub(super) fn snapshot(
        &mut self,
        seat: Seat,
        (state, map): (&State, &BuiltMap),
        evening: &Evening,
        news: &[(u8, Event)],
    ) -> Option<Snapshot> {
        let (own, told) = (state.player(seat).filter(|_| self.has_map)?, &mut self.told);
        let events = if told.roster.is_empty() { paint_so_far(state) } else { news.to_vec() };

        let roster = state.players.iter().map(|it| (it.seat, &it.nickname, it.team));
        let is_news = !roster.eq(told.roster.iter().map(|it| (it.seat, &it.nickname, it.team)));
        if is_news {
            told.roster = state.players.iter().map(Seated::of).collect();
            told.scores = Default::default();
        }
        let scores = state.players.iter().map(|player| (player.seat, player.score));
        let scores = scores.filter(|&(seat, score)| {
            told.scores[usize::from(seat.0)].replace(score) != Some(score)
        });

        let known = std::mem::replace(&mut told.loose, state.loose.clone());
        let loose =
            state.loose.changes_since(&known).into_iter().map(|(id, status)| (id, status.into()));
        let others = state.players.iter().filter(|other| other.seat != seat);

        Some(Snapshot {
            scores: scores.collect(),
            loose: loose.collect(),
            tick: state.tick as u16,
            phase: state.phase,
            phase_ticks: state.phase_ticks,
            deadline_ticks: state.deadline.ticks(),
            acknowledged: self.inputs.acknowledged(),
            marks: CorrectionCounters {
                respawns: own.avatar.life.wrapping_add(own.avatar.handovers),
                stalls: self.inputs.stalls(),
                revision: map.revision,
            },
            avatar: own.avatar,
            vitals: Vitals::of(own),
            others: others.map(Other::of).collect(),
            roster: is_news.then(|| told.roster.clone()),
            contest: if_changed(&mut told.contest, &Contest::of(state, &map.world)).map(Box::new),
            evening: if_changed(&mut told.evening, evening).map(Box::new),
            events,
        })
    }
}

/// `now`, unless that is what was last `told`.
fn if_changed<T: Clone + PartialEq>(told: &mut Option<T>, now: &T) -> Option<T> {
    (told.as_ref() != Some(now)).then(|| told.insert(now.clone()).clone())
}

/// The splats that a newcomer has missed, as the events that made them.
fn paint_so_far(state: &State) -> Vec<(u8, Event)> {
    state.paint.splats().map(|splat| (0, splat.event())).collect()
}
