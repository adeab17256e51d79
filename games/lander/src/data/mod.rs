//! Everything that a designer edits, under `assets/lander/`.

mod look;
pub(crate) mod media;
mod objects;
mod pilots;
mod stage;
mod tuning;
mod validate;

use std::sync::Arc;

pub use look::Look;
use nightjar_core::{Broken, DataFile, FileKind, GameData, Named, Parsed, Problems, names};
pub use objects::{
    FuelCan, MAX_CORNERS, MAX_OBJECTS, Rock, Travel, USUAL_PERIOD_TICKS, Walk, Wind,
};
pub use pilots::{Autopilot, HumanPilot};
pub use stage::{MAX_GROUND_POINTS, MAX_RIVALS, MAX_SLOTS, RivalStart, Slot, Stage};
pub use tuning::{Arena, Bodies, Limits, Pauses, RivalKind, Scoring, Set, Tuning};

const PRACTICE_PREFIX: &str = "practice-";

/// The game's files.
#[derive(Clone, Debug)]
pub struct Data {
    /// `rules.toml`.
    pub tuning: Arc<Tuning>,
    /// `look.toml`.
    pub look: Arc<Look>,
    /// `stages/*.toml`.
    pub stages: Named<Stage>,
    /// The stages that have errors. They keep their places in their sets.
    pub broken_stages: Broken<Stage>,
}

/// `rules.toml`, with its sets naming each stage as the stage's file does.
pub fn tuning(parsed: &Parsed) -> Option<Arc<Tuning>> {
    let written = parsed.one::<Tuning>()?;
    let mut tuning = written.clone();
    for (index, set) in written.sets.iter().enumerate() {
        for (place, name) in set.stages.iter().enumerate() {
            let spelt = names::spelt_as(name, parsed.names::<Stage>());
            if spelt != name {
                spelt.clone_into(&mut Arc::make_mut(&mut tuning).sets[index].stages[place]);
            }
        }
    }
    Some(tuning)
}

/// The name of the map on which `stage` is practised.
pub fn practice_map(stage: &str) -> String {
    format!("{PRACTICE_PREFIX}{stage}")
}

/// The stage that `map` practises, if it is such a map. A stage that has this very name comes first.
pub(crate) fn practised(map: &str, is_stage: impl Fn(&str) -> bool) -> Option<&str> {
    map.strip_prefix(PRACTICE_PREFIX).filter(|_| !is_stage(map))
}

impl Data {
    /// Whether there is a file for the stage called `name`, valid or not.
    pub fn has_stage(&self, name: &str) -> bool {
        self.stages.contains_key(name) || self.broken_stages.contains_key(name)
    }

    /// The stages of `set` that have a file, in order, each once.
    pub fn stages_of(&self, set: &Set) -> Vec<String> {
        let is_first = |index: usize| !set.stages[..index].contains(&set.stages[index]);
        let listed = set.stages.iter().enumerate();
        listed
            .filter(|&(index, name)| self.has_stage(name) && is_first(index))
            .map(|(_, name)| name.clone())
            .collect()
    }

    /// Every valid stage's name once: the sets' in order, then those in no set.
    pub fn stage_order(&self) -> Vec<String> {
        let listed = self.tuning.sets.iter().flat_map(|set| self.stages_of(set));
        let mut seen = std::collections::BTreeSet::new();
        let valid = listed.filter(|name| self.stages.contains_key(name));
        valid.chain(self.stages.keys().cloned()).filter(|name| seen.insert(name.clone())).collect()
    }
}

impl GameData for Data {
    const NAME: &'static str = "lander";

    fn kinds() -> Vec<FileKind> {
        vec![
            FileKind::toml::<Tuning>(),
            FileKind::toml::<Look>(),
            FileKind::toml::<Stage>().standalone(),
        ]
    }

    fn gather(parsed: &Parsed) -> Option<Self> {
        Some(Self {
            tuning: tuning(parsed)?,
            look: parsed.one()?,
            stages: parsed.many(),
            broken_stages: parsed.broken(),
        })
    }

    fn validate(&self, problems: &mut Problems) {
        validate::tuning(self, problems);
    }

    fn validate_file(&self, path: &str, problems: &mut Problems) {
        if let Some(name) = Stage::name(path) {
            validate::stage(name, &self.stages[name], &self.tuning, problems);
        }
    }

    fn uses(_: &Parsed, _: &str) -> Vec<String> {
        vec![Tuning::PATH.to_owned()]
    }

    /// A run from one stage needs that stage alone, and waits if it comes to a broken one.
    fn map_files(parsed: &Parsed, map: &str) -> Vec<String> {
        let tuning = tuning(parsed);
        match tuning.iter().flat_map(|tuning| &tuning.sets).find(|set| set.name == map) {
            Some(set) => set.stages.iter().map(|name| Stage::path(name)).collect(),
            None => vec![Stage::path(
                practised(map, |name| parsed.names::<Stage>().any(|it| it == name)).unwrap_or(map),
            )],
        }
    }

    fn media(&self) -> Vec<String> {
        media::paths(self)
    }

    fn names(&self, set: &str) -> Vec<String> {
        match set {
            "stages" => self.stages.keys().chain(self.broken_stages.keys()).cloned().collect(),
            "rivals" => self.tuning.rivals.iter().map(|kind| kind.name.clone()).collect(),
            _ => Vec::new(),
        }
    }
}
