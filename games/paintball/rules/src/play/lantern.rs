//! Capture the Lantern: there is one, and each team wants it at its own base.

use glam::Vec3;
use nightjar_core::Seat;
use serde::{Deserialize, Serialize};

use super::{Event, LanternEvent, Player, State};
use crate::{World, data::Mode};

/// Where the lantern is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Lantern {
    /// Lit, for anyone to take.
    #[default]
    OnStand,
    /// With a player.
    Carried {
        /// Who.
        seat: Seat,
        /// Their [life](super::Avatar::life). It is dropped when that ends, however it does.
        life: u8,
        /// Their feet.
        at: Vec3,
    },
    /// Where its carrier fell, for anyone to take.
    Dropped {
        /// Its foot.
        at: Vec3,
        /// How long it has lain there.
        ticks: u32,
    },
    /// On the next stand after a capture, and not to be taken yet.
    Unlit {
        /// Ticks since the capture.
        ticks: u32,
    },
}

impl Lantern {
    /// Who has it.
    pub fn carrier(self) -> Option<Seat> {
        if let Self::Carried { seat, .. } = self { Some(seat) } else { None }
    }

    /// Ticks until it is lit on its stand, if it is waiting for that.
    pub fn ticks_left(self, world: &World) -> Option<u32> {
        let rules = &world.tuning.lantern;
        match self {
            Self::OnStand | Self::Carried { .. } => None,
            Self::Dropped { ticks, .. } => Some(world.ticks(rules.return_s).saturating_sub(ticks)),
            Self::Unlit { ticks } => Some(world.ticks(rules.relight_s).saturating_sub(ticks)),
        }
    }
}

impl State {
    /// The stand whose turn it is. Each capture moves the lantern on to the next.
    pub fn stand(&self, world: &World) -> Vec3 {
        let captures = self.teams.red.captures.wrapping_add(self.teams.blue.captures);
        world.stands()[captures as usize % world.stands().len()]
    }

    /// The lantern's foot or its carrier's feet, in the mode that has one.
    pub fn lantern_at(&self, world: &World) -> Option<Vec3> {
        (self.mode(world) == Mode::Lantern).then(|| match self.lantern {
            Lantern::OnStand | Lantern::Unlit { .. } => self.stand(world),
            Lantern::Carried { at, .. } | Lantern::Dropped { at, .. } => at,
        })
    }

    /// In another mode the lantern stays as it is, so that a change of mode can be taken back.
    pub(super) fn step_lantern(&mut self, world: &World, events: &mut Vec<Event>) {
        let is_played = self.mode(world) == Mode::Lantern && self.phase.is_played();
        if is_played {
            let event = self.move_lantern(world).or_else(|| self.pick_up_lantern(world));
            events.extend(event.map(Event::Lantern));
        }
        let carrier = self.lantern.carrier().filter(|_| is_played);
        for player in &mut self.players {
            player.avatar.set_carries(carrier == Some(player.seat));
        }
    }

    fn move_lantern(&mut self, world: &World) -> Option<LanternEvent> {
        self.lantern = match self.lantern {
            Lantern::OnStand => return None,
            Lantern::Carried { seat, life, at } => {
                return self.carry_lantern(world, seat, life, at);
            }
            // Again at each tick, since the floor may have been edited.
            Lantern::Dropped { at, ticks } => {
                Lantern::Dropped { at: world.lantern_rest(at), ticks: ticks.saturating_add(1) }
            }
            Lantern::Unlit { ticks } => Lantern::Unlit { ticks: ticks.saturating_add(1) },
        };
        (self.lantern.ticks_left(world) == Some(0)).then(|| {
            self.lantern = Lantern::OnStand;
            LanternEvent::Lit
        })
    }

    fn carry_lantern(
        &mut self,
        world: &World,
        seat: Seat,
        life: u8,
        at: Vec3,
    ) -> Option<LanternEvent> {
        let Some(carrier) = self.player_mut(seat).filter(|player| player.avatar.life == life)
        else {
            self.lantern = Lantern::Dropped { at: world.lantern_rest(at), ticks: 0 };
            return Some(LanternEvent::Dropped(seat));
        };
        let (team, at) = (carrier.team, carrier.avatar.body.feet);
        if !world.is_at_base(team, at) {
            self.lantern = Lantern::Carried { seat, life, at };
            return None;
        }
        carrier.score.captures += 1;
        self.teams[team].captures += 1;
        self.lantern = Lantern::Unlit { ticks: 0 };
        Some(LanternEvent::Captured(seat, team))
    }

    /// The nearest player in reach takes it, and is no longer safe.
    fn pick_up_lantern(&mut self, world: &World) -> Option<LanternEvent> {
        let is_free = matches!(self.lantern, Lantern::OnStand | Lantern::Dropped { .. });
        let at = self.lantern_at(world).filter(|_| is_free)?;
        let reach_m = world.tuning.lantern.reach_m as f32;
        let distance_m = |player: &Player| player.avatar.body.feet.distance(at);
        let in_reach = self.players.iter_mut().filter(|player| {
            player.avatar.in_play && world.is_within(reach_m, player.avatar.body.feet, at)
        });
        let taker = in_reach.min_by(|a, b| distance_m(a).total_cmp(&distance_m(b)))?;
        taker.fresh_ticks = None;
        let (seat, avatar) = (taker.seat, taker.avatar);
        self.lantern = Lantern::Carried { seat, life: avatar.life, at: avatar.body.feet };
        Some(LanternEvent::Taken(seat))
    }

    /// Lets the lantern fall, if the player in `seat` has it.
    pub(super) fn let_go_of_lantern(&mut self, seat: Seat) {
        if let Lantern::Carried { seat: carrier, at, .. } = self.lantern
            && carrier == seat
        {
            self.lantern = Lantern::Dropped { at, ticks: 0 };
        }
    }
}
