//! What is noted on the timeline.

use glam::DVec3;
use serde::{Deserialize, Serialize};

/// Something worth finding again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mark {
    /// Who did what.
    pub label: String,
    /// Where, as the view draws it. In 2D, z is 0.
    pub place: Option<DVec3>,
    /// What sort of thing it is.
    pub kind: MarkKind,
}

/// The sorts of [`Mark`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum MarkKind {
    /// Something happened in the game.
    Event,
    /// An input did nothing. The bar leaves these out.
    Refusal,
    /// The data changed.
    Edit,
    /// The code changed, or panicked.
    Code,
}

impl Mark {
    /// Something that happened, at no place.
    pub fn new(label: impl Into<String>) -> Self {
        Self::of(MarkKind::Event, label)
    }

    /// An input that did nothing, and why. A what-if shows the first that the player did not meet.
    pub fn refusal(label: impl Into<String>) -> Self {
        Self::of(MarkKind::Refusal, label)
    }

    pub(crate) fn of(kind: MarkKind, label: impl Into<String>) -> Self {
        Self { label: label.into(), place: None, kind }
    }

    /// This mark, at `place`.
    pub fn at(self, place: DVec3) -> Self {
        Self { place: Some(place), ..self }
    }
}

/// A mark on the timeline's bar.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimelineMarker {
    /// The tick at whose end it had happened.
    pub tick: u64,
    /// What happened.
    pub mark: Mark,
}
