//! Large files that are read on the watcher's thread.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
        mpsc,
    },
    thread::{self, ThreadId},
    time::Duration,
};

use nightjar_core::{Files, Import, Preload, Project};
use nightjar_testkit::{Scratch, wait_until};

const MODEL: &str = "assets/toy/thing.gltf";
const BUFFER: &str = "assets/toy/thing.bin";

/// A file that says "slow" sets this, and is decoded once it has been cleared.
static IS_HELD: AtomicBool = AtomicBool::new(false);

/// A file's text, followed by that of its buffer.
struct Joined {
    text: String,
    thread: ThreadId,
}

impl Preload for Joined {
    const ENDINGS: &'static [&'static str] = &["gltf"];

    fn preload(bytes: &[u8], import: &mut Import<'_>) -> Option<Self> {
        assert_ne!(bytes, b"panic", "this decoder has a bug");
        let (_, buffer) = import.read("thing.bin").ok()?;
        if (bytes, &*buffer) == (b"slow", b" data") {
            IS_HELD.store(true, SeqCst);
            wait_until("the buffer to be written", || !IS_HELD.load(SeqCst));
            // Longer than a burst of events may last.
            thread::sleep(Duration::from_millis(300));
        }
        let text = String::from_utf8([bytes, &buffer].concat()).ok()?;
        Some(Self { text, thread: thread::current().id() })
    }

    fn weight(&self) -> usize {
        self.text.len()
    }
}

struct Watching {
    disk: Scratch,
    project: Project,
    woken: mpsc::Receiver<()>,
}

impl Watching {
    fn new() -> Self {
        let disk = Scratch::of(&Files::from_iter([(MODEL, "old"), (BUFFER, " data")]));
        let (mut project, (wake, woken)) = (disk.open(), mpsc::channel());
        project.watch_and_preload::<Joined>(move || wake.send(()).unwrap_or(()));
        project.refresh();
        Self { disk, project, woken }
    }

    /// Saves the model in one step, and waits until the watcher has reported it.
    fn export(&self, text: &str) {
        self.disk.write("staged", text);
        self.disk.rename("staged", MODEL);
        wait_until("the watcher's report", || self.woken.try_recv().is_ok());
    }
}

fn preloaded(files: &Files) -> Option<Arc<Joined>> {
    Import::new(files, MODEL).preloaded(files.get(MODEL)?)
}

#[test]
fn a_saved_file_is_decoded_on_another_thread_and_kept_until_the_next_refresh() {
    let mut game = Watching::new();
    game.export("new");
    assert_eq!(game.project.refresh(), [MODEL]);
    let files = game.project.files().clone();
    let joined = preloaded(&files).unwrap();
    assert_eq!(joined.text, "new data");
    assert_ne!(joined.thread, thread::current().id());
    game.project.refresh();
    assert!(preloaded(&files).is_none());
}

#[test]
fn the_files_that_a_preloaded_one_names_count_as_read() {
    let mut game = Watching::new();
    game.export("new");
    game.project.refresh();
    let mut files = game.project.files().clone();
    let mut import = Import::new(game.project.files(), MODEL);
    import.preloaded::<Joined>(b"new").unwrap();
    assert_eq!(import.notes().links, [BUFFER]);
    assert!(import.linked_files().are_as_in(&files));
    files.insert(BUFFER, " other");
    assert!(!import.linked_files().are_as_in(&files));
}

#[test]
fn what_was_preloaded_from_other_bytes_is_not_given() {
    let mut game = Watching::new();
    game.export("new");
    game.project.refresh();
    for path in [MODEL, BUFFER] {
        let mut files = game.project.files().clone();
        assert!(preloaded(&files).is_some());
        files.insert(path, "other");
        assert!(preloaded(&files).is_none(), "{path}");
    }
}

#[test]
fn a_save_after_the_preload_is_not_undone_by_it() {
    let mut game = Watching::new();
    game.export("theirs");
    game.project.save(MODEL, "ours".into()).unwrap();
    assert_eq!(game.project.refresh(), [""; 0]);
    assert_eq!(game.project.files().text(MODEL).unwrap(), "ours");
}

#[test]
fn watching_goes_on_after_a_preload_has_panicked() {
    let mut game = Watching::new();
    game.export("panic");
    assert_eq!(game.project.refresh(), [MODEL]);
    assert!(preloaded(game.project.files()).is_none());
    game.disk.write(MODEL, "new");
    wait_until("the next save", || {
        game.project.refresh();
        game.project.files().text(MODEL).is_some_and(|text| text == "new")
    });
}

#[test]
fn a_buffer_that_is_written_while_its_model_is_decoded_arrives_with_it() {
    let is_whole = |_| {
        let mut game = Watching::new();
        game.disk.write(MODEL, "slow");
        wait_until("the decoder", || IS_HELD.load(SeqCst));
        game.disk.write(BUFFER, " and new");
        IS_HELD.store(false, SeqCst);
        wait_until("a change", || !game.project.refresh().is_empty());
        preloaded(game.project.files()).is_some_and(|it| it.text == "slow and new")
    };
    // A busy machine may stall between a file's writing and its closing, which ends the burst.
    assert!((0..5).any(is_whole));
}

#[test]
fn a_preload_outlasts_a_second_report_of_the_same_save() {
    let mut game = Watching::new();
    game.export("new");
    game.export("new");
    assert_eq!(game.project.refresh(), [MODEL]);
    assert_eq!(preloaded(game.project.files()).unwrap().text, "new data");
}
