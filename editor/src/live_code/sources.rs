//! Watching the source files of the running program.
//!
//! Cargo lists them beside each program that it builds, in a makefile's syntax. The list has the
//! files of every crate that is used by path, and none from a registry or from git.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::SystemTime,
};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

const MANIFEST: &str = "Cargo.toml";

pub(super) struct Sources {
    files: Vec<PathBuf>,
    is_changed: Arc<AtomicBool>,
    _watcher: RecommendedWatcher,
}

impl Sources {
    /// `None` if `program` has no list, or the system will not watch.
    pub(super) fn watch(program: &Path, wake: impl Fn() + Send + 'static) -> Option<Self> {
        let mut files = listed(&fs::read_to_string(program.with_extension("d")).ok()?);
        // A build script's output is among them, and changes with the build itself.
        files.retain(|file| {
            is_source(file) && program.parent().is_none_or(|it| !file.starts_with(it))
        });
        let is_changed = Arc::<AtomicBool>::default();
        let flag = is_changed.clone();
        let on_event = move |event: notify::Result<Event>| {
            if event.is_ok_and(|it| !it.kind.is_access() && it.paths.iter().any(|it| is_source(it)))
            {
                flag.store(true, Relaxed);
                wake();
            }
        };
        let start = || {
            let mut watcher = notify::recommended_watcher(on_event)?;
            folders(&files)
                .into_iter()
                .try_for_each(|(folder, mode)| watcher.watch(folder, mode))?;
            notify::Result::Ok(watcher)
        };
        let watcher =
            start().inspect_err(|error| tracing::warn!("saved code is not followed: {error}"));
        Some(Self { _watcher: watcher.ok()?, files, is_changed })
    }

    /// Whether one has been saved since the last call.
    pub(super) fn take_change(&self) -> bool {
        self.is_changed.swap(false, Relaxed)
    }

    pub(super) fn changed_since(&self, time: SystemTime) -> bool {
        // A file that is dated in the future would be built again for ever.
        let since = time..=SystemTime::now();
        let modified = |file| fs::metadata(file).and_then(|it| it.modified()).ok();
        self.files.iter().filter_map(modified).any(|modified| since.contains(&modified))
    }
}

/// The paths after the colon of `program: a.rs b\ c.rs`.
fn listed(makefile: &str) -> Vec<PathBuf> {
    let paths = makefile.lines().filter_map(|line| Some(line.split_once(": ")?.1));
    let split = |paths: &str| {
        let kept_spaces = paths.replace("\\ ", "\0");
        kept_spaces.split(' ').map(|path| path.replace('\0', " ").into()).collect::<Vec<_>>()
    };
    paths.flat_map(split).collect()
}

fn is_source(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    !name.starts_with('.') && (name.ends_with(".rs") || name == MANIFEST)
}

/// Each package's own folder, which also holds its build, and all that is under its source folders.
fn folders(files: &[PathBuf]) -> BTreeMap<&Path, RecursiveMode> {
    let mut folders = BTreeMap::new();
    for file in files.iter().filter(|file| file.exists()) {
        let above: Vec<_> = file.ancestors().skip(1).collect();
        let package = above.iter().position(|folder| folder.join(MANIFEST).is_file()).unwrap_or(0);
        folders.extend(above.get(package).map(|folder| (*folder, RecursiveMode::NonRecursive)));
        folders
            .extend(package.checked_sub(1).map(|inner| (above[inner], RecursiveMode::Recursive)));
    }
    folders
}
