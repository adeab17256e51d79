//! Showing a person at a terminal that a long command is getting on.

use std::{
    io::{self, IsTerminal, Write},
    sync::{
        LazyLock,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use nightjar_core::Progress;

/// Work that ends sooner shows nothing.
const QUIET: Duration = Duration::from_millis(700);
const REDRAW_EVERY: Duration = Duration::from_millis(100);
const BAR_STEPS: u16 = 1000;

/// What is being shown on standard error, of which a process has one.
static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Does `work`. If that takes a while and standard error is a terminal, a line there shows `label`,
/// the time so far and, if `work` counts its pieces, a bar. The line is cleared at the end.
pub fn with_progress<T>(label: &str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = Progress::default();
    show_progress(label, &progress, || work(&progress))
}

/// The same, for work that has its own `progress`.
pub(super) fn show_progress<T>(label: &str, progress: &Progress, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    thread::scope(|scope| {
        let (_working, ended) = mpsc::channel();
        scope.spawn(move || draw_until(&ended, label, progress));
        work()
    })
}

fn draw_until(ended: &Receiver<()>, label: &str, progress: &Progress) {
    let began = Instant::now();
    let goes_on = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    if !goes_on(QUIET) {
        return;
    }
    let bar = BARS.add(ProgressBar::new(BAR_STEPS.into()).with_elapsed(began.elapsed()));
    while goes_on(REDRAW_EVERY) {
        let fraction = progress.fraction();
        let template = match fraction > 0.0 {
            true => "{spinner} {msg} [{bar:30}] {percent}% {elapsed}",
            false => "{spinner} {msg} {elapsed}",
        };
        let style = ProgressStyle::with_template(template).expect("it is a valid template");
        bar.set_style(style.tick_chars("-\\|/ ").progress_chars("=> "));
        bar.set_message(label.to_owned());
        bar.update(|state| state.set_pos((fraction * f32::from(BAR_STEPS)) as u64));
    }
    bar.finish_and_clear();
}

/// Standard error, for log lines. They go above any progress that is being shown.
pub(super) struct Log;

impl Write for Log {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        BARS.suspend(|| io::stderr().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stderr().flush()
    }
}
