//! What a designer edits.

use std::sync::Arc;

use nightjar_core::{Color, DataFile, FileKind, GameData, Parsed, Problems, field};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The game's one file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Tuning {
    /// How fast the nightjar flies.
    #[schemars(range(min = 0.1, max = 50))]
    pub speed_m_per_s: f64,
    /// How near a moth must be to be caught.
    #[schemars(range(min = 0.1, max = 3))]
    pub reach_m: f64,
    /// How many moths are in the air.
    #[schemars(range(min = 1, max = 1000))]
    pub moths: usize,
    /// How sharply the moths change course.
    #[schemars(range(min = 0, max = 500))]
    pub flutter_m_per_s2: f64,
    /// The moths' colour.
    pub moth_color: Color,
}

impl DataFile for Tuning {
    const PATH: &'static str = "assets/moths/rules.toml";
}

/// All of the game's files.
#[derive(Debug)]
pub struct Data {
    pub(crate) tuning: Arc<Tuning>,
}

impl GameData for Data {
    const NAME: &'static str = "moths";

    fn kinds() -> Vec<FileKind> {
        vec![FileKind::toml::<Tuning>()]
    }

    fn gather(parsed: &Parsed) -> Option<Self> {
        Some(Self { tuning: parsed.one()? })
    }

    fn validate(&self, problems: &mut Problems) {
        if self.tuning.flutter_m_per_s2 == 0.0 {
            problems.warn::<Tuning>(
                "",
                field!["flutter_m_per_s2"],
                "the moths will only drift to the middle",
            );
        }
    }
}
