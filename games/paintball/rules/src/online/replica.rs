//! A client's copy of the match: the same [`State`] that a view draws offline, filled from snapshots.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use nightjar_core::Seat;
use nightjar_net::{
    predict::{Blend, Playhead, Track},
    protocol::{Fault, MAX_LABEL_CHARS, clean, clean_name, unwrap_count},
};

use super::{
    balls::Balls,
    loose::LooseTracks,
    own::Own,
    wire::{Seated, Snapshot, Vitals},
};
use crate::{Avatar, Bot, Controls, Event, MAX_SEATS, Moment, Player, Setup, State, World};

/// How many steps of each other player are kept: a second, at the highest tick rate.
const TRACK_STEPS: u32 = 240;
/// One player on a bad link may add this much to everyone's delay. Beyond it, they alone stutter.
const MAX_WAIT_S: f64 = 0.1;
/// The most hits and returns that one tick shows.
const MAX_HEARD: usize = 256;

#[derive(Clone)]
struct Pose(Avatar, Vitals);

impl Blend for Pose {
    fn blend(&self, next: &Self, share: f32) -> Self {
        let (mut avatar, to) = (self.0, next.0);
        if avatar.life == to.life {
            avatar.body.feet = avatar.body.feet.lerp(to.body.feet, share);
            avatar.aim = avatar.aim.blend(to.aim, share);
        }
        Self(avatar, self.1)
    }
}

pub(super) struct Replica {
    pub(super) previous: State,
    pub(super) state: State,
    pub(super) own: Own,
    pub(super) balls: Balls,
    pub(super) playhead: Playhead,
    seat: Seat,
    tracks: BTreeMap<Seat, Track<Pose>>,
    loose: LooseTracks,
    /// The tick of the newest snapshot.
    tick: i64,
    /// What has been heard, for the next tick to pass on.
    heard: Vec<Event>,
}

impl Replica {
    pub(super) fn new(
        seat: Seat,
        world: &World,
        mut first: Snapshot,
        at: Duration,
    ) -> Result<Self, Fault> {
        let mut state = State::new(world, 0, Setup { places: Some(0), ..Setup::default() });
        first.events.drain(..).for_each(|(_, event)| state.paint.note(&event, world));
        let mut replica = Self {
            previous: state.clone(),
            state,
            own: Own::new(seat, &first),
            balls: Balls::default(),
            playhead: Playhead::new(world.tuning.tick_rate_hz),
            seat,
            tracks: BTreeMap::new(),
            loose: LooseTracks::default(),
            tick: first.tick.into(),
            heard: Vec::new(),
        };
        replica.note(world, first, at)?;
        replica.pose(replica.tick as f64);
        replica.previous.clone_from(&replica.state);
        Ok(replica)
    }

    pub(super) fn receive(
        &mut self,
        (world, revision): (&World, u16),
        snapshot: Snapshot,
        at: Duration,
    ) -> Result<(), Fault> {
        self.own.reconcile(world, revision, &snapshot);
        self.balls.take_back(self.own.predictor.predicted().shots, &mut self.state);
        self.note(world, snapshot, at)
    }

    fn note(&mut self, world: &World, snapshot: Snapshot, at: Duration) -> Result<(), Fault> {
        let earlier = self.tick;
        self.tick = unwrap_count(snapshot.tick, self.tick);
        self.loose.hear([earlier, self.tick], &snapshot, &self.state.loose, world);
        self.state.phase = snapshot.phase;
        self.state.phase_ticks = snapshot.phase_ticks;
        self.state.deadline = crate::Deadline::given(snapshot.deadline_ticks);
        if let Some(roster) = snapshot.roster {
            self.seat_all(roster);
        }
        if let Some(contest) = snapshot.contest {
            contest.show_on(&mut self.state);
        }
        if let Some(mut evening) = snapshot.evening {
            evening.people.iter_mut().for_each(|person| person.name = clean_name(&person.name));
            evening.next_map = evening.next_map.map(|title| clean(&title, MAX_LABEL_CHARS));
            self.state.evening = Some(Arc::from(evening));
        }
        let own = self.state.player_mut(self.seat);
        snapshot.vitals.show_on(own.ok_or_else(|| Fault::new("The server's match lacks you."))?);
        for (seat, score) in snapshot.scores {
            if let Some(player) = self.state.player_mut(seat) {
                player.score = score;
            }
        }

        let mut behind = 0;
        for other in snapshot.others.iter().filter(|other| self.state.player(other.seat).is_some())
        {
            let track = self.tracks.entry(other.seat).or_insert_with(|| Track::new(TRACK_STEPS));
            track.push(self.tick - i64::from(other.behind), Pose(other.avatar(), other.vitals));
            behind = behind.max(u32::from(other.behind));
        }
        let covered = self.tick - i64::from(behind.min(world.ticks(MAX_WAIT_S)));
        self.playhead.arrived(self.tick, covered, at);

        let other = |seat| snapshot.others.iter().find(|other| other.seat == seat);
        for (age, event) in snapshot.events {
            if let Event::Launched { ball, .. } | Event::Ended { ball, .. } = event {
                // One's own are shown as soon as they are known.
                let tick =
                    other(ball.owner).map_or(f64::MIN, |_| (self.tick - i64::from(age)) as f64);
                let life = |seat| Some(other(seat)?.avatar().life);
                self.balls.hear((tick, event), life, &mut self.state, world);
            } else if let Event::Knock { .. } = event {
                self.balls.schedule((self.tick - i64::from(age)) as f64, event);
            } else if self.heard.len() < MAX_HEARD {
                self.heard.push(event);
            }
        }
        Ok(())
    }

    fn seat_all(&mut self, roster: Vec<Seated>) {
        let roster: BTreeMap<_, _> =
            roster.into_iter().filter(|it| it.seat.0 < MAX_SEATS).map(|it| (it.seat, it)).collect();
        self.tracks.retain(|seat, _| roster.contains_key(seat));
        let seated = roster.into_values().map(|Seated { seat, nickname, team }| {
            let mut player = Player::new(seat, nickname.as_deref().map(clean_name), Bot::new(0));
            player.avatar = self.state.player(seat).map(|old| old.avatar).unwrap_or_default();
            player.team = team;
            player
        });
        self.state.players = seated.collect();
    }

    /// Runs the tick that begins at `now` on these controls, and returns them as they are to be sent.
    pub(super) fn step(
        &mut self,
        (world, revision): (&World, u16),
        mut controls: Controls,
        now: Duration,
        events: &mut Vec<Event>,
    ) -> (u16, Controls) {
        let earlier_events = events.len();
        events.append(&mut self.heard);
        self.previous.clone_from(&self.state);
        self.state.tick = self.state.tick.wrapping_add(1);
        // With no snapshot to go on, everyone stands where the last one left them.
        let viewed = self.playhead.step(now).unwrap_or(f64::MAX).min(self.tick as f64);
        controls.viewed =
            Some(Moment::new(viewed.floor() as i64 as u32, viewed.rem_euclid(1.0) as f32));

        let (sequence, ball) = self.own.step(world, revision, controls);
        self.pose(viewed);
        if let Some(ball) = ball.filter(|_| self.own.is_predicted) {
            self.balls.fire(ball, &mut self.state, events);
        }
        self.balls.step(viewed, &mut self.state, world, events);
        events[earlier_events..].iter().for_each(|event| self.state.paint.note(event, world));
        (sequence, controls)
    }

    fn pose(&mut self, viewed: f64) {
        self.loose.show(viewed, &mut self.state.loose);
        for player in &mut self.state.players {
            if player.seat == self.seat {
                player.avatar = self.own.shown();
            } else if let Some(pose) =
                self.tracks.get(&player.seat).and_then(|track| track.at(viewed))
            {
                player.avatar = Avatar { steps: viewed as i64 as u16, ..pose.0 };
                pose.1.show_on(player);
            }
        }
    }
}
