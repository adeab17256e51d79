//! What changes a match besides its inputs: the editor's test controls, and a server's comings and goings.

use glam::Vec3;
use nightjar_core::Seat;
use serde::{Deserialize, Serialize};

use super::{Aids, Aim, Setup, State};
use crate::{World, data::Team};

/// A short cut to the moment that is being tuned, or a change of players.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Control {
    /// Goes on with these aids.
    SetAids(Aids),
    /// Puts the first player in play at a place.
    Enter {
        /// Where they stand.
        feet: Vec3,
        /// Where they look.
        aim: Aim,
    },
    /// Starts a match with only bots in it. See [`State::new`].
    Begin {
        /// The seed.
        seed: u64,
        /// The bots.
        setup: Setup,
        /// What its count of ticks starts from.
        tick: u32,
    },
    /// Seats the person with this nickname.
    Join(Seat, String),
    /// Takes a person out.
    Leave(Seat),
    /// Goes on as a warm-up, whose countdown is held.
    WarmUp,
    /// Holds a warm-up's countdown at its start, or lets it run.
    Hold(bool),
    /// Changes the mode and the bots at once.
    SetUp(Setup),
    /// Puts a player on a team.
    SetTeam(Seat, Team),
    /// Switches a player's torch on or off.
    SetTorch(Seat, bool),
}

impl State {
    pub(crate) fn apply(&mut self, control: Control, world: &World) {
        match control {
            Control::SetAids(aids) => self.aids = aids,
            Control::Begin { seed, setup, tick } => {
                *self = Self { tick, ..Self::new(world, seed, setup) }
            }
            Control::Join(seat, nickname) => self.join(world, seat, nickname),
            Control::Leave(seat) => self.leave(seat),
            Control::WarmUp => self.warm_up(world),
            Control::Hold(is_held) => self.is_held = is_held,
            Control::SetUp(setup) => {
                self.setup = setup;
                self.line_up(world);
            }
            Control::SetTeam(seat, team) => self.set_team(world, seat, team),
            Control::SetTorch(seat, is_on) => {
                if let Some(player) = self.player_mut(seat) {
                    player.avatar.torch = is_on;
                }
            }
            Control::Enter { feet, aim } => {
                if let Some(me) = self.player_mut(Seat(0)) {
                    me.enter(world, feet, aim);
                }
            }
        }
    }
}
