//! A stage's ground and its ceiling, which are edited alike.

use crate::data::Stage;

/// One of a stage's two lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Line {
    Ground,
    Ceiling,
}

impl Line {
    pub(super) const BOTH: [Self; 2] = [Self::Ground, Self::Ceiling];

    pub(super) fn key(self) -> &'static str {
        match self {
            Self::Ground => "ground_px",
            Self::Ceiling => "ceiling_px",
        }
    }

    pub(super) fn points(self, stage: &Stage) -> &[[f64; 2]] {
        match self {
            Self::Ground => &stage.ground_px,
            Self::Ceiling => &stage.ceiling_px,
        }
    }

    pub(super) fn points_mut(self, stage: &mut Stage) -> &mut Vec<[f64; 2]> {
        match self {
            Self::Ground => &mut stage.ground_px,
            Self::Ceiling => &mut stage.ceiling_px,
        }
    }
}
