//! What the player does in a tick.

use serde::{Deserialize, Serialize};

/// The player's three keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Keys {
    /// Thrust.
    pub up: bool,
    /// Spin anticlockwise.
    pub left: bool,
    /// Spin clockwise.
    pub right: bool,
}

/// The [`Keys`], and what the player asks for between flights.
///
/// Waiting is an input and not a rule, so that bots need press nothing to start, and neither did
/// the players of runs that were recorded without it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Input {
    /// Thrust.
    pub up: bool,
    /// Spin anticlockwise.
    pub left: bool,
    /// Spin clockwise.
    pub right: bool,
    /// Only a key ends the pause before a try.
    pub waits: bool,
    /// In practice: start the next try at once.
    pub retries: bool,
    /// In practice: the [deal](super::State::deal) to play, which is the ghost's.
    pub deal: Option<u64>,
}

impl Input {
    /// Its three keys.
    pub fn keys(self) -> Keys {
        Keys { up: self.up, left: self.left, right: self.right }
    }

    /// Both inputs at once.
    pub(super) fn with(self, other: Self) -> Self {
        Self {
            up: self.up | other.up,
            left: self.left | other.left,
            right: self.right | other.right,
            waits: self.waits | other.waits,
            retries: self.retries | other.retries,
            deal: self.deal.or(other.deal),
        }
    }
}

impl From<Keys> for Input {
    fn from(Keys { up, left, right }: Keys) -> Self {
        Self { up, left, right, ..Self::default() }
    }
}
