//! Following a game's files as they change, and holding on to the last valid data.

use super::{GameData, Parsed, Version};
use crate::{Files, Problems};

/// New data that is ready to swap in.
#[derive(Debug)]
pub struct Reload<D> {
    /// The data.
    pub version: Version<D>,
    /// The files that differ from those of the last valid data.
    pub changed: Vec<String>,
}

/// One game's last valid data, and the problems of its files as they are now.
#[derive(Debug)]
pub struct Loader<D> {
    parsed: Parsed,
    problems: Problems,
    valid: Option<(Version<D>, Files)>,
}

impl<D: GameData> Loader<D> {
    /// Reads the game's files.
    pub fn new(files: &Files) -> Self {
        let mut loader =
            Self { parsed: Parsed::read::<D>(files), problems: Problems::default(), valid: None };
        loader.update(files);
        loader
    }

    /// Reads what has changed. Returns new data if the files are valid and differ from the last
    /// that were.
    pub fn update(&mut self, files: &Files) -> Option<Reload<D>> {
        self.parsed.update(files);
        let version;
        (version, self.problems) = self.parsed.assemble::<D>();
        self.problems.locate(files);
        let version = version?;
        let before = self.valid.as_ref().map(|(_, files)| files.clone()).unwrap_or_default();
        let mut changed = files.differences(&before);
        changed.retain(|path| self.reads(path));
        if changed.is_empty() {
            return None;
        }
        self.valid = Some((version.clone(), files.clone()));
        Some(Reload { version, changed })
    }

    /// Whether the file at `path` is one of the game's.
    pub fn reads(&self, path: &str) -> bool {
        self.parsed.kind(path).is_some()
    }

    /// The last valid data, if there has been any.
    pub fn version(&self) -> Option<&Version<D>> {
        self.valid.as_ref().map(|(version, _)| version)
    }

    /// What is wrong with the files now.
    pub fn problems(&self) -> &Problems {
        &self.problems
    }
}
