//! The run files in a project's `playtests/`.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use nightjar_core::run;

pub(super) const FOLDER: &str = "playtests";

/// A run file, of any game. It differs from an earlier one of the same path once it has been written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlaytestFile {
    /// Where it is.
    pub path: PathBuf,
    bytes: u64,
    modified: Option<SystemTime>,
}

impl PlaytestFile {
    /// How often a panel that shows them should list them again.
    pub const LOOK_EVERY: Duration = Duration::from_secs(1);

    /// Those of the project at `root`, in order of name.
    pub fn all_in(root: &Path) -> Vec<Self> {
        let entries =
            walkdir::WalkDir::new(root.join(FOLDER)).sort_by_file_name().into_iter().flatten();
        let is_hidden =
            |entry: &walkdir::DirEntry| entry.file_name().to_string_lossy().starts_with('.');
        let paths = entries.filter(|entry| !is_hidden(entry)).map(walkdir::DirEntry::into_path);
        let stamp = |path: PathBuf| {
            let metadata = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?;
            Some(Self { path, bytes: metadata.len(), modified: metadata.modified().ok() })
        };
        paths.filter(|path| run::is_run_file(path)).filter_map(stamp).collect()
    }
}
