//! A client's copy of the match: the same [`State`] that a view draws offline, filled from snapshots and news.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use nightjar_core::Seat;
use nightjar_net::{
    predict::{Blend, Playhead, Track},
    protocol::{Fault, MAX_LABEL_CHARS, clean, clean_name, unwrap_count},
};

use super::{
    Evening,
    balls::Balls,
    loose::{self, LooseTracks},
    own::Own,
    wire::{Change, Clock, News, Seated, Snapshot, Vitals, snapshot_period},
};
use crate::{Avatar, Bot, Controls, Event, MAX_SEATS, Moment, Player, Setup, State, World};

/// How many steps of each other player are kept: a second, at the highest tick rate.
const TRACK_STEPS: u32 = 240;
/// One player on a bad link may add this much to everyone's delay. Beyond it, they alone stutter.
const MAX_WAIT_S: f64 = 0.1;
/// The most hits and returns that one tick shows.
const MAX_HEARD: usize = 256;
/// More than any news holds under any rules.
const MAX_EVENTS: usize = 1024;
/// Older news, as comes after an outage, leaves its paint but is not played out.
const STALE_S: f64 = 1.5;

#[derive(Clone)]
enum Pose {
    Shown(Avatar, Vitals),
    Hidden,
}

impl Blend for Pose {
    fn blend(&self, next: &Self, share: f32) -> Self {
        match (self, next) {
            (Self::Shown(from, vitals), Self::Shown(to, _)) if from.life == to.life => {
                let mut avatar = *from;
                avatar.body.feet = from.body.feet.lerp(to.body.feet, share);
                avatar.aim = from.aim.blend(to.aim, share);
                Self::Shown(avatar, *vitals)
            }
            (Self::Shown(..) | Self::Hidden, _) => self.clone(),
        }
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
    /// When that came.
    pub(super) heard_at: Duration,
    /// The phase, and the tick at which it was so.
    clock: Option<(Clock, i64)>,
    /// What has been heard, for the next tick to pass on.
    heard: Vec<Event>,
}

impl Replica {
    pub(super) fn new(
        seat: Seat,
        world: &World,
        (mut news, first): (News, Snapshot),
        at: Duration,
    ) -> Result<Self, Fault> {
        let mut state = State::new(world, 0, Setup { places: Some(0), ..Setup::default() });
        news.events.drain(..).for_each(|(_, event)| state.paint.note(&event, world));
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
            heard_at: at,
            clock: None,
            heard: Vec::new(),
        };
        replica.take_news(world, news, at)?;
        replica.note(world, &first, at)?;
        replica.pose(replica.tick as f64);
        replica.previous.clone_from(&replica.state);
        Ok(replica)
    }

    /// Takes a snapshot, unless it has had a newer one. Returns whether it did.
    pub(super) fn take_snapshot(
        &mut self,
        (world, revision): (&World, u16),
        snapshot: &Snapshot,
        at: Duration,
    ) -> Result<bool, Fault> {
        if unwrap_count(snapshot.tick, self.tick) <= self.tick {
            return Ok(false);
        }
        self.note(world, snapshot, at)?;
        self.own.reconcile(world, revision, snapshot);
        self.balls.take_back(self.own.predictor.predicted().shots, &mut self.state);
        Ok(true)
    }

    fn note(&mut self, world: &World, snapshot: &Snapshot, at: Duration) -> Result<(), Fault> {
        let body = snapshot.avatar.body;
        if !(body.feet.is_finite() && body.rise_m_per_s.is_finite()) {
            return Err(not_a_number());
        }
        if snapshot.others.len() >= MAX_SEATS.into() {
            return Err(too_much());
        }
        self.tick = unwrap_count(snapshot.tick, self.tick);
        self.heard_at = at;
        self.show_clock();
        let own = self.state.player_mut(self.seat);
        snapshot.vitals.show_on(own.ok_or_else(|| Fault::new("The server's match lacks you."))?);

        let mut behind = 0;
        for seat in self.state.players.iter().map(|it| it.seat).filter(|&seat| seat != self.seat) {
            let track = self.tracks.entry(seat).or_insert_with(|| Track::new(TRACK_STEPS));
            match snapshot.others.iter().find(|other| other.seat == seat) {
                Some(other) => {
                    let pose = Pose::Shown(other.avatar(), other.vitals());
                    track.push(self.tick - i64::from(other.behind), pose);
                    behind = behind.max(u32::from(other.behind));
                }
                None => track.push(self.tick, Pose::Hidden),
            }
        }
        let covered = self.tick - i64::from(behind.min(world.ticks(MAX_WAIT_S)));
        self.playhead.arrived(self.tick, covered, at);
        Ok(())
    }

    fn show_clock(&mut self) {
        if let Some((clock, tick)) = self.clock {
            clock.show_on(&mut self.state, (self.tick - tick).max(0) as u32);
        }
    }

    pub(super) fn take_news(
        &mut self,
        world: &World,
        news: News,
        at: Duration,
    ) -> Result<(), Fault> {
        if news.events.len() > MAX_EVENTS {
            return Err(too_much());
        }
        let tick = unwrap_count(news.tick, self.tick);
        let has_restarted = news.events.iter().any(|(_, event)| *event == Event::MatchBegan);
        for change in news.changes {
            self.apply(change, (tick, has_restarted), world)?;
        }
        self.show_clock();
        let present =
            self.tick + i64::from(world.ticks(at.saturating_sub(self.heard_at).as_secs_f64()));
        let is_stale = present - tick > world.ticks(STALE_S).into();
        for (age, event) in news.events {
            let happened = (tick - i64::from(age)) as f64;
            match event {
                _ if is_stale => {
                    self.balls.forget(&event, &mut self.state);
                    self.state.paint.note(&event, world);
                }
                Event::Launched { ball, .. } | Event::Ended { ball, .. } => {
                    // One's own are shown as soon as they are known.
                    let shown = if ball.owner == self.seat { f64::MIN } else { happened };
                    self.balls.hear((shown, event), tick, &mut self.state, world);
                }
                Event::Knock { .. } => self.balls.schedule(happened, event),
                _ => self.heard.extend((self.heard.len() < MAX_HEARD).then_some(event)),
            }
        }
        Ok(())
    }

    fn apply(
        &mut self,
        change: Change,
        (tick, has_restarted): (i64, bool),
        world: &World,
    ) -> Result<(), Fault> {
        match change {
            Change::Clock(clock) => self.clock = Some((clock, tick)),
            Change::Roster(roster) => self.seat_all(roster),
            Change::Contest(contest) if !contest.is_finite() => return Err(not_a_number()),
            Change::Contest(contest) => contest.show_on(&mut self.state),
            Change::Evening(evening) if evening.people.len() > Evening::MAX_PEOPLE => {
                return Err(too_much());
            }
            Change::Evening(mut evening) => {
                evening.people.iter_mut().for_each(|person| person.name = clean_name(&person.name));
                evening.next_map = evening.next_map.map(|title| clean(&title, MAX_LABEL_CHARS));
                self.state.evening = Some(Arc::from(evening));
            }
            Change::Score(seat, score) => {
                if let Some(player) = self.state.player_mut(seat) {
                    player.score = score;
                }
            }
            Change::Loose(changes) if changes.len() > loose::MAX_KNOWN => return Err(too_much()),
            Change::Loose(changes) => {
                let ticks = [tick - i64::from(snapshot_period(world)), tick];
                self.loose.hear(ticks, (&changes, has_restarted), &self.state.loose, world);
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
            let old = self.state.player(seat);
            player.avatar = old.map(|old| old.avatar).unwrap_or_default();
            player.is_hidden = old.map_or(seat != self.seat, |old| old.is_hidden);
            if let Some(old) = old {
                Vitals::of(old).show_on(&mut player);
            }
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
        self.balls.judge(self.tick, |seat, tick| match self.tracks.get(&seat)?.at(tick as f64)? {
            Pose::Shown(avatar, _) => Some(avatar.life),
            Pose::Hidden => None,
        });
        self.balls.step(viewed, &mut self.state, world, events);
        events[earlier_events..].iter().for_each(|event| self.state.paint.note(event, world));
        (sequence, controls)
    }

    fn pose(&mut self, viewed: f64) {
        self.loose.show(viewed, &mut self.state.loose);
        for player in &mut self.state.players {
            if player.seat == self.seat {
                player.avatar = self.own.shown();
                continue;
            }
            // Someone who is hidden at that time is shown as soon as they are known. One's own
            // place is newer, and a return to play may have brought them into view.
            let times =
                [viewed].into_iter().chain((viewed as i64 + 1..=self.tick).map(|it| it as f64));
            let track = self.tracks.get(&player.seat);
            let mut poses = times.take(TRACK_STEPS as usize).filter_map(|time| track?.at(time));
            let pose = poses.find(|pose| matches!(pose, Pose::Shown(..)));
            player.is_hidden = pose.is_none();
            player.avatar = Avatar::default();
            if let Some(Pose::Shown(avatar, vitals)) = pose {
                player.avatar = Avatar { steps: viewed as i64 as u16, ..avatar };
                vitals.show_on(player);
            }
        }
    }
}

fn not_a_number() -> Fault {
    Fault::new("The server sent a position that is not a number.")
}

fn too_much() -> Fault {
    Fault::new("The server sent more than a match can hold.")
}
