//! Keeping a player's run on disk as it is played.

use std::thread::JoinHandle;

use super::{KeptRun, RunError, RunFolder, Standing, record::MAX_COST, writer::RunWriter};
use crate::{
    Rules, Session, job,
    storage::{self, Appender},
};

/// Adds a part to a run's file for each second of play, so that a kill loses no more than that.
/// Each round of a game has a file of its own.
pub struct RunKeeper<R: Rules> {
    folder: RunFolder,
    /// The first tick of the round that is being kept.
    round_start: Option<u64>,
    /// `None` once the round is over, or its file has failed.
    open: Option<OpenRun<R>>,
    /// The tick at which a change of score was last written at once.
    hurried_at: Option<u64>,
    /// The tick, count of marks and standing that were last written.
    written: Option<(u64, usize, Standing)>,
    trouble: Option<String>,
    pruning: Pruning,
}

/// The thread that drops old runs, which would hold up a frame. Dropping this waits for it.
#[derive(Default)]
struct Pruning(Option<JoinHandle<()>>);

impl Drop for Pruning {
    fn drop(&mut self) {
        self.0.take().map(JoinHandle::join);
    }
}

struct OpenRun<R: Rules> {
    writer: RunWriter<R>,
    file: Appender,
}

impl<R: Rules> RunKeeper<R> {
    /// A keeper with no run yet.
    pub fn new(folder: RunFolder) -> Self {
        Self {
            folder,
            round_start: None,
            open: None,
            hurried_at: None,
            written: None,
            trouble: None,
            pruning: Pruning::default(),
        }
    }

    /// Where it keeps them.
    pub fn folder(&self) -> &RunFolder {
        &self.folder
    }

    /// Why runs are not being kept, if they are not.
    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    /// Call it in each frame of a game that is never rewound.
    pub fn update(&mut self, session: &Session<R>) {
        let second = u64::from(R::tick_rate(session.world()));
        let tick = session.tick();
        let (written_tick, is_news) = match &self.open {
            Some(OpenRun { writer, .. }) => {
                (writer.tick(), writer.standing() != Some(session.standing()))
            }
            None => (session.round_start(), false),
        };
        // A score reaches its table at once, and so should its run, unless it changes in every tick.
        let hurries = is_news && self.hurried_at.is_none_or(|last| tick >= last + second / 4);
        if hurries {
            self.hurried_at = Some(tick);
        }
        if hurries || tick >= written_tick + second || R::is_over(session.state()) {
            self.flush(session);
        }
    }

    /// Writes all that has been played, as when the game is paused.
    pub fn flush(&mut self, session: &Session<R>) {
        let now = (session.tick(), session.markers().len(), session.standing());
        if self.written.replace(now) != Some(now) {
            self.write(session, R::is_over(session.state()));
        }
    }

    /// Ends the run's file. The next call may be for another session.
    pub fn finish(&mut self, session: &Session<R>) {
        self.write(session, true);
        self.pruning = Pruning::default();
        self.abandon();
    }

    /// Leaves the run's file as it is, because its session has gone.
    pub fn abandon(&mut self) {
        self.open = None;
        self.round_start = None;
        self.hurried_at = None;
        self.written = None;
    }

    /// Starts keeping `session`, which has been resumed from `earlier`.
    pub fn resume(&mut self, session: &Session<R>, earlier: &KeptRun) {
        self.abandon();
        self.flush(session);
        // A score that the run can no longer set lives on in the earlier file.
        let is_superseded = earlier.info.score().is_none() || session.standing().is_scored;
        if self.open.is_some() && is_superseded {
            storage::remove(&earlier.path).ok();
        }
    }

    /// Keeps a whole run that a server has sent.
    pub fn keep_received(&mut self, bytes: &[u8]) {
        let kept = self.keep(bytes).map(drop);
        self.note(kept);
    }

    fn keep(&mut self, bytes: &[u8]) -> Result<Appender, RunError> {
        self.pruning = Pruning::default();
        let file = self.folder.keep(bytes).map_err(RunError::Unwritable)?;
        let folder = self.folder.clone();
        self.pruning = Pruning(job::spawn(move || folder.prune()));
        Ok(file)
    }

    fn write(&mut self, session: &Session<R>, is_last: bool) {
        if session.tick() == session.round_start() {
            return;
        }
        let is_new = self.round_start.replace(session.round_start()) != Some(session.round_start());
        let written = match self.open.take().filter(|_| !is_new) {
            Some(open) => self.append(open, session, is_last),
            None if is_new => self.begin(session, is_last),
            None => return,
        };
        let written = written.map(|open| self.open = (!is_last).then_some(open));
        self.note(written);
    }

    fn begin(&mut self, session: &Session<R>, is_last: bool) -> Result<OpenRun<R>, RunError> {
        let recording = session.recording_since(session.round_start());
        let recording = if is_last { recording.closed() } else { recording };
        // Half of the limit is left for what is still to come.
        let mut writer = recording.start_file(MAX_COST / 2)?;
        writer.lift_limit();
        let file = self.keep(&writer.take_bytes())?;
        Ok(OpenRun { writer, file })
    }

    fn append(
        &mut self,
        mut open: OpenRun<R>,
        session: &Session<R>,
        is_last: bool,
    ) -> Result<OpenRun<R>, RunError> {
        let recording = session.recording_since(open.writer.tick());
        let recording = if is_last { recording.closed() } else { recording };
        let has_gap = *recording.ticks().start() > open.writer.tick();
        if has_gap || open.writer.append(&recording).is_err() {
            // The file is full. The next begins with as much as the session remembers.
            return self.begin(session, is_last);
        }
        open.file.append(&open.writer.take_bytes()).map_err(RunError::Unwritable)?;
        Ok(open)
    }

    fn note(&mut self, result: Result<(), RunError>) {
        let trouble = result.err().map(|error| format!("This run is not being kept: {error}"));
        if let (Some(trouble), None) = (&trouble, &self.trouble) {
            tracing::warn!("{trouble}");
        }
        self.trouble = trouble;
    }
}
