//! Learning which of a project's paths were touched, once the touching has stopped.
//!
//! The system's events are quick, but miss a great deal: a network or WSL folder, the target of a
//! link, a folder that was replaced. So the files' sizes and times are also compared once a second,
//! and the watch is set up again when that finds what the events did not.
//!
//! It says only what was touched: the project compares contents on the thread that also saves.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    time::{Duration, Instant},
};

use notify::{
    EventKind, RecommendedWatcher, RecursiveMode, Watcher as _,
    event::{AccessKind, AccessMode},
};

use super::{
    disk::{self, FOLDERS},
    stamp::Stamp,
};
use crate::ProjectError;

/// A burst of events has ended after this long without one.
const QUIET: Duration = Duration::from_millis(15);
/// A burst that goes on for this long is reported anyway.
const LONGEST_WAIT: Duration = Duration::from_millis(250);
const POLL_EVERY: Duration = Duration::from_secs(1);

/// Paths in the project. A folder's stands for all that is in it.
pub(super) type Touched = BTreeSet<String>;

enum Signal {
    Touched(Touched),
    /// A file has been written to its end. Only Linux says so.
    Closed,
    /// Report at the next poll, even if nothing has changed.
    Retry,
    Stop,
}

pub(super) struct Watcher {
    signals: Sender<Signal>,
    reports: Receiver<Touched>,
}

impl Watcher {
    /// Starts watching, and calls `wake` from another thread whenever there is something to report.
    /// That thread first hands it to `prepare`.
    pub(super) fn start(
        folder: &Path,
        prepare: impl FnMut(&Touched) + Send + 'static,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        let (signals, inbox) = mpsc::channel();
        let (reporter, reports) = mpsc::channel();
        let watch = Watch {
            _events: subscribe(folder, &signals),
            folder: folder.to_owned(),
            signals: signals.clone(),
            stamps: stamps(folder),
            heard: Touched::new(),
            recent: Touched::new(),
            owes_retry: false,
        };
        // A save between reading the project and now has raised no event.
        reporter.send(everything()).ok();
        std::thread::spawn(move || {
            watch.run(&inbox, prepare, |touched| {
                if reporter.send(touched).is_ok() {
                    wake();
                }
            });
        });
        Self { signals, reports }
    }

    /// The paths touched since the last call, or `None` if there is no reason to look again.
    pub(super) fn touched(&self) -> Option<Touched> {
        self.reports.try_iter().reduce(|all, more| &all | &more)
    }

    /// Asks for one more report in a moment.
    pub(super) fn retry(&self) {
        self.signals.send(Signal::Retry).ok();
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.signals.send(Signal::Stop).ok();
    }
}

/// Whether `path`, or a folder that holds it, is among those `touched`.
pub(super) fn covers(touched: &Touched, path: &str) -> bool {
    let mut folders = path.match_indices('/').map(|(end, _)| &path[..end]);
    touched.contains(path) || folders.any(|folder| touched.contains(folder))
}

fn everything() -> Touched {
    FOLDERS.map(String::from).into()
}

/// The watcher's thread.
struct Watch {
    folder: PathBuf,
    signals: Sender<Signal>,
    _events: Option<RecommendedWatcher>,
    stamps: BTreeMap<String, Option<Stamp>>,
    /// What events have reported since the last poll.
    heard: Touched,
    /// What only the last poll found. Some file systems keep times to two seconds, so it may have
    /// changed again under the same stamp.
    recent: Touched,
    owes_retry: bool,
}

/// The events that have not yet been reported.
struct Burst {
    paths: Touched,
    began: Instant,
    last_event: Instant,
    /// It is prepared as soon as its first file is closed, which is usually its only one.
    has_closed: bool,
    /// Whether nothing has been touched since then.
    is_prepared: bool,
}

impl Burst {
    fn new() -> Self {
        let now = Instant::now();
        Self {
            paths: Touched::new(),
            began: now,
            last_event: now,
            has_closed: false,
            is_prepared: false,
        }
    }
}

impl Watch {
    fn run(
        mut self,
        inbox: &Receiver<Signal>,
        mut prepare: impl FnMut(&Touched),
        report: impl Fn(Touched),
    ) {
        let mut next_poll = Instant::now() + POLL_EVERY;
        let mut burst: Option<Burst> = None;
        loop {
            let due = burst.as_ref().map_or(next_poll, |burst| burst.last_event + QUIET);
            let mut is_quiet = false;
            match inbox.recv_timeout(due.saturating_duration_since(Instant::now())) {
                Ok(Signal::Touched(paths)) => {
                    let burst = burst.get_or_insert_with(Burst::new);
                    burst.paths.extend(paths);
                    burst.last_event = Instant::now();
                    burst.is_prepared = false;
                }
                Ok(Signal::Closed) => {
                    if let Some(burst) = burst.as_mut().filter(|burst| !burst.has_closed) {
                        prepare(&burst.paths);
                        // What came meanwhile, such as the buffer of a `.gltf`, is still of this burst.
                        burst.began = Instant::now();
                        burst.has_closed = true;
                        burst.is_prepared = true;
                    }
                }
                Ok(Signal::Retry) => self.owes_retry = true,
                Err(RecvTimeoutError::Timeout) => is_quiet = true,
                Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => return,
            }
            if let Some(burst) = burst.take_if(|it| is_quiet || it.began.elapsed() >= LONGEST_WAIT)
            {
                self.heard.extend(burst.paths.iter().cloned());
                if !burst.is_prepared {
                    prepare(&burst.paths);
                }
                report(burst.paths);
            }
            if burst.is_none() && Instant::now() >= next_poll {
                if let Some(paths) = self.poll() {
                    prepare(&paths);
                    report(paths);
                }
                next_poll = Instant::now() + POLL_EVERY;
            }
        }
    }

    fn poll(&mut self) -> Option<Touched> {
        let before = std::mem::replace(&mut self.stamps, stamps(&self.folder));
        let paths = before.keys().chain(self.stamps.keys());
        let changed: Touched =
            paths.filter(|path| before.get(*path) != self.stamps.get(*path)).cloned().collect();
        let heard = std::mem::take(&mut self.heard);
        let missed: Touched =
            changed.iter().filter(|path| !covers(&heard, path)).cloned().collect();
        if !missed.is_empty() || FOLDERS.iter().any(|folder| heard.contains(*folder)) {
            self._events = subscribe(&self.folder, &self.signals);
        }
        let touched = &changed | &std::mem::replace(&mut self.recent, missed);
        (std::mem::take(&mut self.owes_retry) || !touched.is_empty()).then_some(touched)
    }
}

/// Has the system's events sent to `signals`, if it gives any.
///
/// It watches folders, because an editor that saves by renaming replaces the file that a watch
/// would be on.
fn subscribe(folder: &Path, signals: &Sender<Signal>) -> Option<RecommendedWatcher> {
    let root = folder.canonicalize().ok()?;
    let (base, signals) = (root.clone(), signals.clone());
    let handler = move |event: notify::Result<notify::Event>| {
        let mut paths = match event {
            Ok(event) if event.kind == EventKind::Access(AccessKind::Close(AccessMode::Write)) => {
                signals.send(Signal::Closed).ok();
                return;
            }
            // Linux reports reads too, and a reload reads.
            Ok(event) if event.kind.is_access() => return,
            Ok(event) if !event.need_rescan() => {
                event.paths.iter().filter_map(|path| disk::relative_path(&base, path)).collect()
            }
            Ok(_) | Err(_) => everything(),
        };
        paths.retain(|path| path.split('/').next().is_some_and(|top| FOLDERS.contains(&top)));
        if !paths.is_empty() {
            signals.send(Signal::Touched(paths)).ok();
        }
    };
    let watching = notify::recommended_watcher(handler).and_then(|mut watcher| {
        // Not recursive, since a project's root may hold a build folder. It shows `assets/` or
        // `shaders/` being replaced as a whole.
        watcher.watch(&root, RecursiveMode::NonRecursive)?;
        for folder in FOLDERS.map(|folder| root.join(folder)).iter().filter(|path| path.is_dir()) {
            watcher.watch(folder, RecursiveMode::Recursive)?;
        }
        Ok(watcher)
    });
    let watching = watching.map_err(|error| ProjectError::Unwatchable(root, error.to_string()));
    watching.inspect_err(|error| tracing::debug!("{error}, so they are found by polling")).ok()
}

fn stamps(folder: &Path) -> BTreeMap<String, Option<Stamp>> {
    disk::list(folder).map(|file| (file.path, file.metadata.as_ref().ok().map(Stamp::of))).collect()
}
