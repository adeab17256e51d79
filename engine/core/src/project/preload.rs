//! Reading a large file as soon as it has been saved, on the watcher's thread.
//!
//! The next frame then only swaps it in. Work that a frame starts would be ready a frame later.
//! Nothing depends on it: what is missing or out of date here is read by whoever needs it.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use super::{
    disk,
    stamp::Stamp,
    watcher::{Touched, covers},
};
use crate::{
    Files, Import, Preload,
    files::{Decoded, Preloaded, Preloads},
    names,
    panics::catch_panic,
};

/// No more is preloaded while this much waits for a frame.
const MAX_WAITING_MIB: usize = 256;
/// No further file is begun after this long, since every other change waits meanwhile.
const MAX_DELAY: Duration = Duration::from_millis(250);

/// What the watcher's thread has read, and the project has not yet taken.
#[derive(Clone, Default)]
pub(super) struct PreloadQueue(Arc<Mutex<Stamped>>);

/// By path, each with the stamp that its file had just before it was read.
type Stamped = BTreeMap<String, (Stamp, Preloaded)>;

impl PreloadQueue {
    /// Takes out the `touched` files, and returns those that are still the same under `root`.
    pub(super) fn take(&self, root: &Path, touched: &Touched) -> Preloads {
        let taken: Stamped = self.lock().extract_if(.., |path, _| covers(touched, path)).collect();
        let same = taken
            .into_iter()
            .filter(|(path, (then, _))| stamp(root, path).is_some_and(|now| now == *then));
        same.map(|(path, (_, file))| (path, file)).collect()
    }

    fn is_full(&self) -> bool {
        let weight = |(_, file): &(Stamp, Preloaded)| {
            file.bytes.len() + file.decoded.as_ref().map_or(0, |decoded| decoded.weight)
        };
        self.lock().values().map(weight).sum::<usize>() > MAX_WAITING_MIB << 20
    }

    fn lock(&self) -> MutexGuard<'_, Stamped> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The watcher's side.
pub(super) struct Preloader {
    folder: PathBuf,
    queue: PreloadQueue,
    /// The files as it last read them, and what has been touched since.
    known: Files,
    stale: Touched,
}

impl Preloader {
    pub(super) fn new(folder: &Path, known: Files, queue: PreloadQueue) -> Self {
        Self { folder: folder.to_owned(), queue, known, stale: Touched::new() }
    }

    /// Queues the files of `T` that are among those `touched`.
    pub(super) fn preload<T: Preload>(&mut self, touched: &Touched) {
        self.stale.extend(touched.iter().cloned());
        let is_wanted = |path: &str| T::ENDINGS.contains(&names::ending(path).as_str());
        let stamped: Vec<_> = (touched.iter())
            .filter(|path| is_wanted(path))
            .filter_map(|path| Some((path, stamp(&self.folder, path)?)))
            .collect();
        if stamped.is_empty() {
            return;
        }
        let began = Instant::now();
        let stale = std::mem::take(&mut self.stale);
        let files = disk::scan(&self.folder, &self.known, |path| covers(&stale, path), false).files;
        let changed = files.differences(&self.known);
        // A `.gltf` may be exported as it was, with only the files that it names changed.
        let may_be_named = |path: &String| !is_wanted(path) && names::ending(path) != "toml";
        let has_new_links = changed.iter().any(|path| may_be_named(path) && covers(touched, path));
        let has_room = || began.elapsed() < MAX_DELAY && !self.queue.is_full();
        for (path, stamp) in stamped.into_iter().take_while(|_| has_room()) {
            let Some(bytes) = files.get(path).cloned() else { continue };
            let is_changed = has_new_links || changed.contains(path);
            let decoded = is_changed.then(|| decode::<T>(&files, path, &bytes)).flatten();
            let mut queue = self.queue.lock();
            // Polling reports each save once more, perhaps before a frame has taken it.
            let waiting = queue
                .remove(path)
                .filter(|(_, it)| it.bytes == bytes)
                .and_then(|(_, it)| it.decoded);
            queue.insert(path.clone(), (stamp, Preloaded { bytes, decoded: decoded.or(waiting) }));
        }
        self.known = files;
    }
}

fn decode<T: Preload>(files: &Files, path: &str, bytes: &[u8]) -> Option<Decoded> {
    let mut import = Import::new(files, path);
    // Watching must go on after a panic. Whoever reads the file next meets it again.
    let value = catch_panic(|| T::preload(bytes, &mut import)).ok()??;
    Some(Decoded { weight: value.weight(), value: Arc::new(value), linked: import.linked_files() })
}

fn stamp(root: &Path, path: &str) -> Option<Stamp> {
    fs::metadata(root.join(path)).ok().as_ref().map(Stamp::of)
}
