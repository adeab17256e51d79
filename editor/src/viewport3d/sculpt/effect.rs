//! The kinds of brush that shape the ground.

use nightjar_core::Color;

/// What a brush does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Raise,
    Lower,
    Smooth,
    Flatten,
    Noise,
    Ramp,
}

impl Effect {
    pub(crate) const ALL: [Self; 6] =
        [Self::Raise, Self::Lower, Self::Smooth, Self::Flatten, Self::Noise, Self::Ramp];

    /// Its name, and a line on what it does.
    pub(crate) fn about(self) -> (&'static str, &'static str) {
        match self {
            Self::Raise => ("Raise", "Pile the ground up. Shift lowers it"),
            Self::Lower => ("Lower", "Dig the ground away. Shift raises it"),
            Self::Smooth => ("Smooth", "Round off bumps and soften slopes"),
            Self::Flatten => ("Flatten", "Level the ground to a height. Shift-click picks one"),
            Self::Noise => ("Noise", "Roughen the ground"),
            Self::Ramp => ("Ramp", "Drag from one place to another for an even slope between them"),
        }
    }

    /// What it does while Shift is held.
    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Raise => Self::Lower,
            Self::Lower => Self::Raise,
            Self::Smooth | Self::Flatten | Self::Noise | Self::Ramp => self,
        }
    }

    /// The colour of its ring.
    pub(crate) fn color(self) -> Color {
        Color::hex(match self {
            Self::Raise => 0x1f86ff,
            Self::Lower => 0xff5a4f,
            Self::Smooth => 0x10b8a6,
            Self::Flatten => 0xff9d14,
            Self::Noise => 0xa85cff,
            Self::Ramp => 0xe8459b,
        })
    }
}
