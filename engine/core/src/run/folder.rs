//! The runs that are kept for a player: one game's, in one project.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use web_time::SystemTime;

use super::{EXTENSION, RunError, RunFile, RunInfo, is_run_file};
use crate::{
    Project, Scores, UserFolders, save_atomically, state_hash,
    storage::{self, Appender},
};

/// How many of the latest runs are kept, besides those that are [`lasting`].
const LATEST: usize = 10;
/// Of those, the older ones go sooner if they come to more than this.
const LATEST_BYTES: u64 = 32_000_000;

/// A run in a [`RunFolder`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeptRun {
    /// Its file.
    pub path: PathBuf,
    /// What it says of itself.
    pub info: RunInfo,
    /// When it was last written, if the system says.
    pub written: Option<SystemTime>,
    /// Whether no run on its map has a better score.
    pub is_best: bool,
    /// Whether it is the player's own, is not over, and is not being played.
    pub is_resumable: bool,
    /// Whether it is resumable and the last on its map, which is what Continue takes.
    pub can_continue: bool,
}

/// Where a game's runs are kept.
#[derive(Clone, Debug)]
pub struct RunFolder {
    /// Every run goes here, and most are dropped again.
    kept: PathBuf,
    /// Those that the player saves go here, and stay.
    saved: PathBuf,
    game: &'static str,
}

impl RunFolder {
    /// That of `game` in `project`. `None` if the person has no folder for data.
    pub fn new(folders: &UserFolders, project: &Project, game: &'static str) -> Option<Self> {
        let data = folders.data.as_ref()?;
        // An identity is any text, and may not make a folder's name.
        let project = format!("{:016x}", state_hash(&project.id().to_string()));
        let kept = data.join("runs").join(project).join(game);
        Some(Self { kept, saved: data.join("replays").join(game), game })
    }

    /// The runs that have been kept, the latest first.
    pub fn kept(&self) -> Vec<KeptRun> {
        let mut runs = readable(numbered(&self.kept).into_iter().map(|(_, path)| path));
        let (mut latest, mut best) = (BTreeMap::new(), BTreeMap::new());
        for (index, run) in runs.iter().enumerate().filter(|(_, run)| !run.info.viewer.is_online) {
            latest.entry(run.info.map.clone()).or_insert(index);
            if let Some(score) = run.info.score() {
                // Of two with one score, the earlier is the best.
                let holder = best.entry(run.info.map.clone()).or_insert((score, index));
                *holder = (*holder).max((score, index));
            }
        }
        for run in &mut runs {
            run.is_resumable = run.info.is_unfinished() && !storage::is_being_appended(&run.path);
        }
        latest.into_values().for_each(|index| runs[index].can_continue = runs[index].is_resumable);
        best.into_values().for_each(|(_, index)| runs[index].is_best = true);
        runs
    }

    /// The runs that the player has saved, the latest first.
    pub fn saved(&self) -> Vec<KeptRun> {
        let mut runs = readable(run_files(&self.saved));
        runs.sort_by_key(|run| Reverse(run.written));
        runs
    }

    /// Saves a run on `map` for good, and returns its path.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self, map: &str, bytes: &[u8]) -> Result<PathBuf, RunError> {
        save_as_new(&self.saved, &format!("{}-{map}", self.game), bytes)
    }

    /// Keeps a run as the latest, and returns the new file, open and locked for more to be added.
    pub(super) fn keep(&self, bytes: &[u8]) -> io::Result<Appender> {
        let now_ms = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        // The clock may have been set back.
        let number = numbered(&self.kept).first().map_or(0, |(last, _)| last + 1).max(now_ms);
        let path = self.kept.join(format!("{number}.{EXTENSION}"));
        save_atomically(&path, bytes)?;
        Appender::open(&path)
    }

    /// Drops the runs that need no longer be kept. It reads every one.
    pub(super) fn prune(&self) {
        // Listed first, so that a file which comes in the meantime is left alone.
        let (files, runs) = (numbered(&self.kept), self.kept());
        let (lasting, mut bytes) = (lasting(&runs), 0);
        for (nth, (_, path)) in files.into_iter().enumerate() {
            bytes += storage::file_size(&path).ok().flatten().unwrap_or(0);
            let is_recent = nth == 0 || (nth < LATEST && bytes <= LATEST_BYTES);
            if is_recent || lasting.contains(&*path) || storage::is_being_appended(&path) {
                continue;
            }
            // What cannot be read just now, or by this release, may be someone's best.
            let is_unknown =
                matches!(RunFile::open(&path), Err(RunError::Newer(_) | RunError::Unreadable(_)));
            if !is_unknown && let Err(error) = storage::remove(&path) {
                tracing::warn!("{} could not be deleted: {error}", path.display());
            }
        }
    }
}

/// Those of `runs`, which are the latest first, that are kept however old they are.
fn lasting(runs: &[KeptRun]) -> BTreeSet<&Path> {
    let mut maps = BTreeMap::<_, Vec<_>>::new();
    runs.iter().rev().for_each(|run| maps.entry(&run.info.map).or_default().push(run));
    let mut lasting = Vec::from_iter(runs.iter().filter(|run| run.can_continue));
    for mut runs in maps.into_values() {
        // A new game takes Continue from a long one, which the Replays page still offers.
        let resumable = runs.iter().copied().filter(|run| run.is_resumable);
        lasting.extend(resumable.max_by_key(|run| run.info.ticks.end() - run.info.ticks.start()));
        // An unfinished run may yet lose its score, and then the next is the best.
        runs.retain(|run| run.info.score().is_some());
        runs.sort_by_key(|run| Reverse(run.info.score()));
        let unsettled = runs.iter().take_while(|run| run.info.is_unfinished()).count();
        lasting.extend(runs.into_iter().take((unsettled + 1).min(Scores::KEPT)));
    }
    lasting.into_iter().map(|run| &*run.path).collect()
}

/// `name`, which may hold a stranger's words, as the start of a file's name.
pub fn file_stem(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    name.chars().take(50).collect()
}

/// Writes a run into `folder` under `name` and the first number that is free, and returns its path.
///
/// # Errors
/// If it cannot be written.
pub fn save_as_new(folder: &Path, name: &str, bytes: &[u8]) -> Result<PathBuf, RunError> {
    let name = file_stem(name);
    let write = || {
        fs::create_dir_all(folder)?;
        let mut number = 1;
        loop {
            let path = folder.join(format!("{name}-{number}.{EXTENSION}"));
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
                file => return file?.write_all(bytes).map(|()| path),
            }
        }
    };
    write().map_err(RunError::Unwritable)
}

fn run_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    storage::list(folder).into_iter().filter(|path| is_run_file(path))
}

/// The files that [`RunFolder::keep`] has named, the latest first.
fn numbered(folder: &Path) -> Vec<(u128, PathBuf)> {
    let number = |path: &Path| path.file_stem()?.to_str()?.parse::<u64>().ok().map(u128::from);
    let mut files: Vec<_> =
        run_files(folder).filter_map(|path| Some((number(&path)?, path))).collect();
    files.sort_by_key(|(number, _)| Reverse(*number));
    files
}

fn readable(paths: impl Iterator<Item = PathBuf>) -> Vec<KeptRun> {
    let read = |path: PathBuf| {
        let info = RunFile::open(&path).ok()?.info;
        let written = storage::modified(&path);
        Some(KeptRun {
            path,
            info,
            written,
            is_best: false,
            is_resumable: false,
            can_continue: false,
        })
    };
    paths.filter_map(read).collect()
}
