//! Someone with a seat in a room, and what they have been told.

use std::{collections::VecDeque, time::Duration};

use nightjar_core::Seat;
use nightjar_net::{
    channel::Delivery,
    predict::{CorrectionCounters, InputQueue, MOST_DELAY_S},
    server::Post,
    transfer::Sender,
};
use nightjar_physics::Bodies;

use super::{
    Evening, Request,
    map_cache::BuiltMap,
    perception::{Moving, Perception},
    wire::{Change, Clock, Contest, Down, News, Other, Seated, Snapshot, Vitals},
};
use crate::{Controls, Event, Input, MAX_SEATS, Moment, Player, Score, State, World};

/// An input waits up to a tick to be sent and another to be run, and a repeated one a third.
const QUEUE_TICKS: usize = 3;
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
    /// The server's measure of the time to them and back.
    pub(super) round_trip: Duration,
    perception: Perception,
    told: Told,
}

/// It is empty before their first snapshot of a match.
#[derive(Default)]
struct Told {
    /// With the tick at which it read so.
    clock: Option<(Clock, u32)>,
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
        self.files.offer_instead(map.files.clone(), map.revision);
        self.moves = self.moves.wrapping_add(1);
        self.has_map = false;
        self.inputs = InputQueue::default();
        self.perception = Perception::default();
        self.told = Told::default();
    }

    /// Gives `run` their steps of the tick numbered `tick`. None sees further into the past than
    /// their link explains, or a changed client could shoot people who had long since taken cover.
    pub(super) fn steps(&mut self, tick: u32, world: &World, mut run: impl FnMut(Input)) {
        let lag_ticks = world.ticks(self.round_trip.as_secs_f64() + MOST_DELAY_S) as usize
            + QUEUE_TICKS
            + self.inputs.waiting().saturating_sub(1);
        let most_parts = u16::try_from(lag_ticks).unwrap_or(u16::MAX).saturating_mul(Moment::PARTS);
        let neutral = |last: &Controls| Controls { aim: last.aim, ..Controls::default() };
        self.inputs.tick(neutral, |controls| {
            let viewed = controls.viewed.map(|viewed| viewed.within(most_parts, tick));
            run(Input::Play(Controls { viewed, ..controls }));
        });
    }

    /// Writes them a snapshot, and any news.
    pub(super) fn report(&mut self, seat: Seat, scene: &Scene<'_>, post: &mut Post) {
        let Some(own) = scene.state.player(seat).filter(|_| self.has_map) else { return };
        let is_first = self.told.roster.is_empty();
        let events = if is_first { paint_so_far(scene.state) } else { scene.events.to_vec() };
        let news = News { tick: scene.state.tick as u16, changes: self.told.update(scene), events };
        let snapshot = self.snapshot(own, scene);
        if is_first {
            return post.send(seat, &Down::Begin(news, snapshot));
        }
        if !(news.changes.is_empty() && news.events.is_empty()) {
            post.send(seat, &Down::News(news));
        }
        post.send_as(Delivery::Unreliable, seat, &Down::Snapshot(snapshot));
    }

    fn snapshot(&mut self, own: &Player, scene: &Scene<'_>) -> Snapshot {
        let others = self.perception.others(
            (scene.state, &scene.map.world),
            (own, self.round_trip.as_secs_f32()),
            (scene.moving, scene.events),
        );
        Snapshot {
            tick: scene.state.tick as u16,
            acknowledged: self.inputs.acknowledged(),
            marks: CorrectionCounters {
                respawns: own.avatar.life.wrapping_add(own.avatar.handovers),
                stalls: self.inputs.stalls(),
                revision: scene.map.revision,
            },
            avatar: own.avatar,
            vitals: Vitals::of(own),
            others: others.into_iter().map(Other::of).collect(),
        }
    }
}

/// All that a room could tell its players at one tick.
pub(super) struct Scene<'a> {
    pub(super) state: &'a State,
    pub(super) map: &'a BuiltMap,
    pub(super) evening: &'a Evening,
    pub(super) moving: Moving,
    /// The events since the last snapshot, each with its age in ticks.
    pub(super) events: &'a [(u8, Event)],
}

impl Told {
    /// Catches up with `scene`, and returns what that has changed.
    fn update(&mut self, &Scene { state, map, evening, .. }: &Scene<'_>) -> Vec<Change> {
        let mut changes = Vec::new();
        let clock = Clock::of(state);
        let earlier = self.clock.replace((clock, state.tick));
        if earlier.map(|(earlier, tick)| earlier.after(state.tick.wrapping_sub(tick)))
            != Some(clock)
        {
            changes.push(Change::Clock(clock));
        }
        let roster = state.players.iter().map(|it| (it.seat, &it.nickname, it.team));
        if !roster.eq(self.roster.iter().map(|it| (it.seat, &it.nickname, it.team))) {
            self.roster = state.players.iter().map(Seated::of).collect();
            self.scores = Default::default();
            changes.push(Change::Roster(self.roster.clone()));
        }
        let contest = if_changed(&mut self.contest, &Contest::of(state, &map.world));
        changes.extend(contest.map(|contest| Change::Contest(contest.into())));
        changes.extend(if_changed(&mut self.evening, evening).map(|it| Change::Evening(it.into())));
        for Player { seat, score, .. } in &state.players {
            let score = if_changed(&mut self.scores[usize::from(seat.0)], score);
            changes.extend(score.map(|score| Change::Score(*seat, score)));
        }
        let known = std::mem::replace(&mut self.loose, state.loose.clone());
        let loose = state.loose.changes_since(&known).into_iter();
        let loose: Vec<_> = loose.map(|(id, status)| (id, status.into())).collect();
        changes.extend((!loose.is_empty()).then_some(Change::Loose(loose)));
        changes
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
