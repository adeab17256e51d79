//! How a try ends.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Head, Lamp, Surface};
use crate::data::Scoring;

/// How a try ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    /// On the true body, with four green lamps.
    Docked(Tally),
    /// Any other way.
    Crashed(Crash),
}

/// What the head hit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Crash {
    /// The true body, with these lamps red.
    Body(Vec<Lamp>),
    /// A revealed decoy.
    Decoy,
    /// A rival, by its title.
    Rival(String),
    /// The ground.
    Ground,
    /// The ceiling.
    Ceiling,
    /// A floating rock.
    Rock,
}

impl From<Surface> for Crash {
    fn from(surface: Surface) -> Self {
        match surface {
            Surface::Ground => Self::Ground,
            Surface::Ceiling => Self::Ceiling,
            Surface::Rock => Self::Rock,
        }
    }
}

/// The three parts of a docking's score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// The fuel left.
    pub fuel: u32,
    /// For landing near the centre.
    pub centred: u32,
    /// For landing upright.
    pub upright: u32,
}

impl Tally {
    pub(super) fn of(head: &Head, off_centre_px: f64, scoring: &Scoring) -> Self {
        let halved =
            |points: u32, halvings: f64| (f64::from(points) * libm::exp2(-halvings)) as u32;
        Self {
            fuel: head.fuel,
            centred: halved(scoring.centred, off_centre_px.abs() / scoring.centred_half_px),
            upright: halved(scoring.upright, head.angle.abs() / scoring.upright_half_rad),
        }
    }

    /// Whether it has at least half of the points for landing on centre, and for landing upright.
    pub fn merits(self, scoring: &Scoring) -> (bool, bool) {
        (2 * self.centred >= scoring.centred, 2 * self.upright >= scoring.upright)
    }

    /// Their sum.
    pub fn total(self) -> u32 {
        self.fuel + self.centred + self.upright
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Docked(tally) => write!(f, "docked, {}", tally.total()),
            Self::Crashed(crash) => write!(f, "crashed, {crash}"),
        }
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Body(red) => {
                f.write_str(&red.iter().map(Lamp::fault).collect::<Vec<_>>().join(" and "))
            }
            Self::Decoy => f.write_str("hit a decoy"),
            Self::Rival(title) => write!(f, "hit {title}"),
            Self::Ground => f.write_str("hit the ground"),
            Self::Ceiling => f.write_str("hit the ceiling"),
            Self::Rock => f.write_str("hit a rock"),
        }
    }
}
