//! Learning which of a project's paths were touched, once the touching has stopped.
//!
//! It watches folders, because an editor that saves by renaming replaces the file that a watch
//! would be on. It reads nothing: the project compares contents on the thread that also saves.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, Sender},
    time::{Duration, Instant},
};

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

use super::disk::FOLDERS;

/// A burst of events has ended after this long without one.
const QUIET: Duration = Duration::from_millis(15);
/// A burst that goes on for this long is reported anyway.
const LONGEST_WAIT: Duration = Duration::from_millis(250);

pub(super) struct Watcher {
    root: PathBuf,
    source: RecommendedWatcher,
    bursts: Receiver<Vec<PathBuf>>,
}

impl Watcher {
    /// Starts watching, and calls `wake` from another thread after each burst of events.
    pub(super) fn start(root: &Path, wake: impl Fn() + Send + 'static) -> notify::Result<Self> {
        let (event_sender, events) = mpsc::channel();
        let folders = FOLDERS.map(|folder| root.join(folder));
        let mut source =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                let mut paths = match event {
                    // Linux reports reads too, and a reload reads.
                    Ok(event) if event.kind.is_access() => return,
                    Ok(event) if !event.need_rescan() => event.paths,
                    Ok(_) | Err(_) => folders.to_vec(),
                };
                paths.retain(|path| folders.iter().any(|folder| path.starts_with(folder)));
                if !paths.is_empty() {
                    event_sender.send(paths).ok();
                }
            })?;
        // Not recursive, since a project's root may hold a build folder. It shows `assets/` or
        // `shaders/` being replaced as a whole.
        source.watch(root, RecursiveMode::NonRecursive)?;
        let (burst_sender, bursts) = mpsc::channel();
        // A save between reading the project and now has raised no event.
        burst_sender.send(vec![root.to_owned()]).ok();
        std::thread::spawn(move || gather_bursts(&events, &burst_sender, wake));
        let mut watcher = Self { root: root.to_owned(), source, bursts };
        FOLDERS.into_iter().try_for_each(|folder| watcher.watch_folder(folder))?;
        Ok(watcher)
    }

    /// The paths touched in the bursts that have ended since the last call.
    pub(super) fn touched(&mut self) -> Vec<PathBuf> {
        let touched: Vec<_> = self.bursts.try_iter().flatten().collect();
        for folder in FOLDERS {
            if touched.contains(&self.root.join(folder))
                && let Err(error) = self.watch_folder(folder)
            {
                tracing::warn!("changes in {folder}/ will be missed: {error}");
            }
        }
        touched
    }

    fn watch_folder(&mut self, folder: &str) -> notify::Result<()> {
        let folder = self.root.join(folder);
        if folder.is_dir() { self.source.watch(&folder, RecursiveMode::Recursive) } else { Ok(()) }
    }
}

/// Runs until the watcher is dropped.
fn gather_bursts(events: &Receiver<Vec<PathBuf>>, bursts: &Sender<Vec<PathBuf>>, wake: impl Fn()) {
    while let Ok(mut paths) = events.recv() {
        let deadline = Instant::now() + LONGEST_WAIT;
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(more) = events.recv_timeout(QUIET.min(left))
        {
            paths.extend(more);
        }
        paths.sort();
        paths.dedup();
        bursts.send(paths).ok();
        wake();
    }
}
