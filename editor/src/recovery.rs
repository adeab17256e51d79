//! Unsaved work, kept apart from the project in case the editor never gets to ask about it.
//!
//! Each editor has one recovery file, and holds a lock on a second file beside it. So a file whose
//! lock is free was left by an editor that has died.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::mpsc,
    thread::JoinHandle,
    time::{Duration, Instant, SystemTime},
};

use nightjar_core::{save_atomically, state_hash};
use serde::{Deserialize, Serialize};

use crate::documents::Unsaved;

/// How long edits gather before they are written.
const DELAY: Duration = Duration::from_millis(700);
const EXTENSION: &str = "unsaved";
const FORMAT: u32 = 1;

/// Lists the unsaved files. It may be slow, so it runs on the writer's thread.
pub(crate) type Listing = Box<dyn FnOnce() -> Vec<Unsaved> + Send>;

#[derive(Serialize, Deserialize)]
struct Contents {
    format: u32,
    files: Vec<Unsaved>,
}

/// The work that a dead editor left.
pub(crate) struct Orphan {
    pub files: Vec<Unsaved>,
    path: PathBuf,
    _lock: File,
}

impl Orphan {
    /// The newest work left in `folder` for the project at `root`.
    pub(crate) fn find(folder: &Path, root: &Path) -> Option<Self> {
        let prefix = prefix(root);
        let paths = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        let is_ours = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.starts_with(&prefix) && path.extension().is_some_and(|end| end == EXTENSION)
        };
        let mut paths: Vec<_> = paths.filter(is_ours).collect();
        paths.sort();
        paths.into_iter().rev().find_map(|path| {
            let contents: Contents = postcard::from_bytes(&fs::read(&path).ok()?).ok()?;
            let is_usable = contents.format == FORMAT && !contents.files.is_empty();
            let _lock = is_usable.then(|| lock(&path).ok())??;
            Some(Self { files: contents.files, path, _lock })
        })
    }

    /// Deletes it for good.
    pub(crate) fn discard(self) {
        remove(&self.path);
    }
}

enum Message {
    Unsaved(Listing),
    /// Work that the next listing holds, and whose own file can go once that is written.
    Adopted(Orphan),
}

/// Writes this editor's recovery file, off the interface's thread.
pub(crate) struct Recovery {
    writer: Option<(mpsc::Sender<Message>, JoinHandle<()>)>,
}

impl Recovery {
    /// Keeps work on the project at `root` in `folder`.
    pub(crate) fn start(folder: &Path, root: &Path) -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let path = folder.join(format!("{}{now}.{EXTENSION}", prefix(root)));
        let (sender, messages) = mpsc::channel();
        Self { writer: Some((sender, std::thread::spawn(move || write_all(&path, &messages)))) }
    }

    /// Replaces what the file holds. With nothing unsaved, there is no file.
    pub(crate) fn keep(&self, listing: Listing) {
        self.send(Message::Unsaved(listing));
    }

    /// Takes over work that has been recovered, and that the last listing holds.
    pub(crate) fn adopt(&self, orphan: Orphan) {
        self.send(Message::Adopted(orphan));
    }

    fn send(&self, message: Message) {
        if self.writer.as_ref().is_none_or(|(sender, _)| sender.send(message).is_err()) {
            tracing::warn!("unsaved work is no longer being kept for recovery");
        }
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.writer.take() {
            drop(sender);
            // A writer that panicked has already said so.
            thread.join().ok();
        }
    }
}

fn write_all(path: &Path, messages: &mpsc::Receiver<Message>) {
    let (mut held, mut adopted, mut has_failed) = (None, Vec::new(), false);
    while let Ok(first) = messages.recv() {
        let (deadline, mut newest) = (Instant::now() + DELAY, None);
        let next = || messages.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok();
        for message in [first].into_iter().chain(std::iter::from_fn(next)) {
            match message {
                Message::Unsaved(listing) => newest = Some(listing),
                Message::Adopted(orphan) => adopted.push(orphan),
            }
        }
        let written = newest.map(|listing| write(path, listing(), &mut held));
        if let (Some(Err(error)), false) = (&written, has_failed) {
            tracing::warn!("unsaved work cannot be kept in {}: {error}", path.display());
        }
        has_failed = written.map_or(has_failed, |written| written.is_err());
        if !has_failed {
            adopted.drain(..).for_each(Orphan::discard);
        }
    }
}

fn write(path: &Path, files: Vec<Unsaved>, held: &mut Option<File>) -> io::Result<()> {
    if files.is_empty() {
        held.take().inspect(|_| remove(path));
        return Ok(());
    }
    if held.is_none() {
        path.parent().map(fs::create_dir_all).transpose()?;
        *held = Some(lock(path)?);
    }
    let bytes =
        postcard::to_stdvec(&Contents { format: FORMAT, files }).map_err(io::Error::other)?;
    save_atomically(path, &bytes)
}

fn prefix(root: &Path) -> String {
    format!("{:016x}-", state_hash(&root.to_string_lossy()))
}

fn lock(path: &Path) -> io::Result<File> {
    let file = File::create(path.with_extension("lock"))?;
    file.try_lock()?;
    Ok(file)
}

fn remove(path: &Path) {
    for path in [path.to_owned(), path.with_extension("lock")] {
        if let Err(error) = fs::remove_file(&path) {
            tracing::warn!("{} could not be deleted: {error}", path.display());
        }
    }
}
