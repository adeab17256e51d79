//! Everything that a designer edits, under `assets/lander/`.

mod look;
pub(crate) mod media;
mod stage;
mod tuning;
mod validate;

use std::sync::Arc;

pub use look::Look;
use nightjar_core::{FileKind, GameData, Named, Parsed, Problems};
pub use stage::{MAX_GROUND_POINTS, MAX_RIVALS, MAX_SLOTS, RivalStart, Slot, Stage};
pub use tuning::{Arena, Bodies, Limits, Pauses, Pilot, RivalKind, Scoring, Set, Tuning};

/// The game's files.
#[derive(Clone, Debug)]
pub struct Data {
    /// `rules.toml`.
    pub tuning: Arc<Tuning>,
    /// `look.toml`.
    pub look: Arc<Look>,
    /// `stages/*.toml`.
    pub stages: Named<Stage>,
}

impl Data {
    /// The stages of `set` that have a file, in order, each once.
    pub fn stages_of(&self, set: &Set) -> Vec<String> {
        let is_first = |index: usize| !set.stages[..index].contains(&set.stages[index]);
        let listed = set.stages.iter().enumerate();
        listed
            .filter(|&(index, name)| self.stages.contains_key(name) && is_first(index))
            .map(|(_, name)| name.clone())
            .collect()
    }

    /// Every stage's name once: the sets' in order, then those in no set.
    pub fn stage_order(&self) -> Vec<String> {
        let listed = self.tuning.sets.iter().flat_map(|set| self.stages_of(set));
        let mut seen = std::collections::BTreeSet::new();
        listed.chain(self.stages.keys().cloned()).filter(|name| seen.insert(name.clone())).collect()
    }
}

impl GameData for Data {
    const NAME: &'static str = "lander";

    fn kinds() -> Vec<FileKind> {
        vec![FileKind::toml::<Tuning>(), FileKind::toml::<Look>(), FileKind::toml::<Stage>()]
    }

    fn gather(parsed: &Parsed) -> Option<Self> {
        Some(Self { tuning: parsed.one()?, look: parsed.one()?, stages: parsed.many() })
    }

    fn validate(&self, problems: &mut Problems) {
        validate::tuning(self, problems);
        for (name, stage) in &self.stages {
            validate::stage(name, stage, &self.tuning, problems);
        }
    }

    fn media(&self) -> Vec<String> {
        media::paths(self)
    }

    fn names(&self, set: &str) -> Vec<String> {
        match set {
            "stages" => self.stages.keys().cloned().collect(),
            "rivals" => self.tuning.rivals.iter().map(|kind| kind.name.clone()).collect(),
            _ => Vec::new(),
        }
    }
}
