//! Unsaved work, kept apart from the project in case the editor never gets to ask about it.
//!
//! Each editor has one recovery file, and holds a lock on a second file beside it. So a file whose
//! lock is free was left by an editor that has died.

mod file;

use std::{
    path::{Path, PathBuf},
    sync::mpsc::{self, RecvTimeoutError},
    thread::JoinHandle,
    time::{Duration, Instant},
};

use nightjar_core::Project;

use crate::documents::Unsaved;
pub(crate) use file::Orphan;
use file::{Origin, RecoveryFile};

/// How long edits gather before they are written.
const DELAY: Duration = Duration::from_millis(700);
/// How long after a failure the next try comes.
const RETRY: Duration = Duration::from_secs(1);

/// What the file is to hold. Working that out may be slow, so it runs on the writer's thread.
type Listing = Box<dyn FnOnce() -> (Vec<Unsaved>, Origin) + Send>;

enum Message {
    Unsaved(Listing),
    /// Work that the next listing holds, and whose own file can go once that is written.
    Adopted(Orphan),
}

/// Writes this editor's recovery file, off the interface's thread.
pub(crate) struct Recovery {
    writer: Option<(mpsc::Sender<Message>, JoinHandle<()>)>,
    /// Why the file could not be written, each time that changes.
    failures: mpsc::Receiver<Option<String>>,
    failure: Option<String>,
}

impl Recovery {
    /// Keeps work on the project at `root` in `folder`. `wake` is called, on another thread, when
    /// [`failure`](Self::failure) changes.
    pub(crate) fn start(folder: &Path, root: &Path, wake: impl Fn() + Send + 'static) -> Self {
        let (sender, messages) = mpsc::channel();
        let (report, failures) = mpsc::channel();
        let writer = Writer {
            file: RecoveryFile::new(folder, root),
            folder: folder.to_owned(),
            report: Box::new(move |failure| {
                report.send(failure).ok();
                wake();
            }),
        };
        let thread = std::thread::spawn(move || writer.run(&messages));
        Self { writer: Some((sender, thread)), failures, failure: None }
    }

    /// Replaces what the file holds with the work that `list` lists.
    pub(crate) fn keep(
        &self,
        project: &Project,
        list: impl FnOnce() -> Vec<Unsaved> + Send + 'static,
    ) {
        let root = project.root().map(Path::to_owned).unwrap_or_default();
        let (id, files) = (project.id(), project.files().clone());
        self.send(Message::Unsaved(Box::new(move || (list(), Origin::new(&root, id, &files)))));
    }

    /// Takes over work that has been recovered, and that the last listing holds.
    pub(crate) fn adopt(&self, orphan: Orphan) {
        self.send(Message::Adopted(orphan));
    }

    /// Why unsaved work is not being kept, while it is not.
    pub(crate) fn failure(&mut self) -> Option<&str> {
        if let Some(latest) = self.failures.try_iter().last() {
            self.failure = latest;
        }
        if self.writer.as_ref().is_none_or(|(_, thread)| thread.is_finished()) {
            return Some("its writer has stopped, which is a bug");
        }
        self.failure.as_deref()
    }

    fn send(&self, message: Message) {
        if let Some((sender, _)) = &self.writer {
            // `failure` tells of a writer that has stopped.
            sender.send(message).ok();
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

struct Writer {
    file: RecoveryFile,
    folder: PathBuf,
    report: Box<dyn Fn(Option<String>) + Send>,
}

impl Writer {
    fn run(mut self, messages: &mpsc::Receiver<Message>) {
        let (mut unwritten, mut adopted, mut failure) = (None, Vec::new(), None);
        loop {
            let wait = if unwritten.is_some() { RETRY } else { Duration::MAX };
            let first = match messages.recv_timeout(wait) {
                Err(RecvTimeoutError::Disconnected) => return,
                first => first.ok(),
            };
            let (deadline, mut newest) = (Instant::now() + DELAY, None);
            let next =
                || messages.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok();
            for message in first.into_iter().chain(std::iter::from_fn(next)) {
                match message {
                    Message::Unsaved(listing) => newest = Some(listing),
                    Message::Adopted(orphan) => adopted.push(orphan),
                }
            }
            unwritten = newest.map(|listing| listing()).or(unwritten);
            let error =
                unwritten.as_ref().and_then(|(files, origin)| self.file.write(files, origin).err());
            if error.is_none() {
                unwritten = None;
                adopted.drain(..).for_each(Orphan::discard);
            }
            let now =
                error.map(|error| format!("{} cannot be written: {error}", self.folder.display()));
            if now != failure {
                failure = now;
                (self.report)(failure.clone());
            }
        }
    }
}
