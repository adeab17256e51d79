//! The editor's test controls.

use glam::Vec3;
use nightjar_core::Seat;
use serde::{Deserialize, Serialize};

use super::{Aids, Aim, State};
use crate::World;

/// A short cut to the moment that is being tuned.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
}

impl State {
    pub(crate) fn apply(&mut self, control: Control, world: &World) {
        match control {
            Control::SetAids(aids) => self.aids = aids,
            Control::Enter { feet, aim } => {
                if let Some(me) = self.player_mut(Seat(0)) {
                    me.enter(world, feet, aim);
                }
            }
        }
    }
}
