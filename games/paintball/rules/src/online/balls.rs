//! The balls that a client shows. Its own fly at once; others' fly at the time that they are drawn at.

use std::collections::VecDeque;

use nightjar_core::Seat;
use serde::Serialize;

use crate::{Ball, BallId, Event, State, Struck, World};

/// The most balls that are shown in the air, or wait to be.
const MAX_KEPT: usize = 2048;

/// How the hits that a shooter saw were judged. Targets that were safe, or that the server had
/// already knocked out, are left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Hits {
    /// Hits that the shooter saw.
    pub seen: u64,
    /// Those of them that the server saw too.
    pub confirmed: u64,
}

/// An own ball that was fired here, and of whose end the server has not yet spoken.
struct Shot {
    id: BallId,
    /// How it ended here.
    struck: Option<Struck>,
    /// The life of the player that it struck, unless they were safe.
    victim_life: Option<u8>,
}

#[derive(Default)]
pub(super) struct Balls {
    /// Launches, ends and knocks, each with the tick at which it is to be shown.
    scheduled: VecDeque<(f64, Event)>,
    shots: VecDeque<Shot>,
    /// Hits that the server saw otherwise: the tick of its word, and the seat and life of the target.
    denied: VecDeque<(i64, Seat, u8)>,
    pub(super) hits: Hits,
}

impl Balls {
    /// Fires an own ball, ahead of the server.
    pub(super) fn fire(&mut self, ball: Ball, state: &mut State, events: &mut Vec<Event>) {
        let aim = state.player(ball.id.owner).map(|player| player.avatar.aim).unwrap_or_default();
        events.push(Event::Launched { ball: ball.id, eye: ball.position, aim });
        state.balls.push(ball);
        if self.shots.len() == MAX_KEPT {
            self.shots.pop_front();
        }
        self.shots.push_back(Shot { id: ball.id, struck: None, victim_life: None });
    }

    /// Takes back own balls after number `last_shot`, which the server never fired.
    pub(super) fn take_back(&mut self, last_shot: u16, state: &mut State) {
        let is_later = |shot: &mut Shot| shot.id.shot.wrapping_sub(last_shot).cast_signed() > 0;
        while let Some(shot) = self.shots.pop_back_if(is_later) {
            state.balls.retain(|ball| ball.id != shot.id);
        }
    }

    /// Takes the server's word of a launch or an end to be shown at `tick`, from the news of tick `told`.
    pub(super) fn hear(
        &mut self,
        (tick, event): (f64, Event),
        told: i64,
        state: &mut State,
        world: &World,
    ) {
        let (Event::Launched { ball, .. } | Event::Ended { ball, .. }) = event else { return };
        let Some(index) = self.shots.iter().position(|shot| shot.id == ball) else {
            return self.schedule(tick, event);
        };
        let Event::Ended { struck, .. } = event else { return };
        let Some(shot) = self.shots.remove(index) else { return };
        match shot.struck {
            None => self.schedule(f64::MIN, event),
            Some(Struck::Player(victim)) => {
                match shot.victim_life {
                    Some(_) if struck == Struck::Player(victim) => {
                        self.hits.seen += 1;
                        self.hits.confirmed += 1;
                    }
                    Some(life) if self.denied.len() < MAX_KEPT => {
                        self.denied.push_back((told, victim, life));
                    }
                    Some(_) | None => {}
                }
                state.paint.note(&event, world);
            }
            Some(Struck::Scenery(_) | Struck::Loose { .. } | Struck::Nothing) => {}
        }
    }

    /// Counts the denied hits up to tick `known` whose target had not been knocked out by then.
    /// `life` gives a seat's life at a tick.
    pub(super) fn judge(&mut self, known: i64, life: impl Fn(Seat, i64) -> Option<u8>) {
        while let Some((tick, seat, seen)) = self.denied.pop_front_if(|it| it.0 <= known) {
            self.hits.seen += u64::from(life(seat, tick).is_none_or(|life| life == seen));
        }
    }

    /// Drops the ball that `event` ends, and shows nothing of that.
    pub(super) fn forget(&mut self, event: &Event, state: &mut State) {
        if let Event::Ended { ball, .. } = event {
            self.shots.retain(|shot| shot.id != *ball);
            state.balls.retain(|flying| flying.id != *ball);
        }
    }

    /// Has `event` happen once `tick` is shown.
    pub(super) fn schedule(&mut self, tick: f64, event: Event) {
        if self.scheduled.len() < MAX_KEPT {
            self.scheduled.push_back((tick, event));
        }
    }

    /// Runs one tick, in which the server's tick `viewed` is shown.
    pub(super) fn step(
        &mut self,
        viewed: f64,
        state: &mut State,
        world: &World,
        events: &mut Vec<Event>,
    ) {
        let mut balls = std::mem::take(&mut state.balls);
        self.scheduled.retain(|&(tick, event)| {
            if tick > viewed {
                return true;
            }
            match event {
                Event::Launched { ball, eye, aim } => {
                    balls.push(Ball::launch(ball, eye, aim, world))
                }
                Event::Ended { ball, .. } => balls.retain(|flying| flying.id != ball),
                _ => {}
            }
            events.push(event);
            false
        });
        balls.truncate(MAX_KEPT);
        balls.retain_mut(|ball| match self.shots.iter_mut().find(|shot| shot.id == ball.id) {
            Some(shot) => {
                let Some((at, struck)) = state.sweep(world, ball) else { return true };
                shot.struck = Some(struck);
                if let Struck::Player(victim) = struck {
                    let victim = state.player(victim).filter(|victim| !victim.is_safe(world));
                    shot.victim_life = victim.map(|victim| victim.avatar.life);
                }
                events.push(Event::Ended { ball: ball.id, at, struck });
                false
            }
            // Its end is the server's to tell. If that is late, it must still not fly through a wall.
            None => {
                let (is_spent, way) = (ball.is_spent(world), ball.advance(world));
                !is_spent
                    && world.collision.cast(way).is_none()
                    && state.first_loose(world, way).is_none()
            }
        });
        state.balls = balls;
    }
}
