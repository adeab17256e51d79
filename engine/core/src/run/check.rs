//! Playing a run through once before anyone sees it, against the states that it holds.

use std::{
    num::NonZero,
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
    thread,
};

use web_time::Instant;

use super::{
    Ending, Recording, RunError, RunFile, RunInfo, decode::no_map, named::is_as_stored,
    record::Record, watchdog,
};
use crate::{
    Panicked, Progress, Rules, Seat, Version,
    job::HAS_THREADS,
    panics::catch_panic,
    play::{
        playback::Built,
        timeline::{self, BYTES_PER_PACKED_BYTE, SEEK_STEPS, Segment},
    },
    rules::state_bytes,
};

/// Neighbouring segments mostly share their data, so a thread takes this many at a time.
const SEGMENTS_AT_ONCE: usize = 8;
/// Each holds a world or two.
const MOST_THREADS: usize = 4;
/// Past this, a seek in the rest of the run is slower.
const MAX_CHECKPOINT_BYTES: usize = 64_000_000;

/// A run from a file, on which the rules neither panic nor stall.
#[non_exhaustive]
pub struct Replay<R: Rules> {
    /// What the file says of itself.
    pub info: RunInfo,
    /// The run.
    pub recording: Recording<R>,
    /// How it ended.
    pub ending: Ending,
    /// The first stored state that this release's rules do not arrive at. A replay goes on from each
    /// stored state all the same.
    pub differs_at_tick: Option<u64>,
    /// The panic that one more tick ends in, with no keys held.
    pub next_panic: Option<Panicked>,
}

impl RunFile {
    /// Decodes it as a run of `R`, and plays it through on several threads.
    ///
    /// # Errors
    /// If it is another game's, its data fails the usual checks, or the rules panic or stall on it.
    pub fn load<R: Rules>(self, progress: &Progress) -> Result<Replay<R>, RunError> {
        watchdog::watch(progress, move |progress| {
            let states = self.records.iter().filter(|it| matches!(it, Record::State { .. }));
            progress
                .set_total(states.count() as u64 + self.info.ticks.end() - self.info.ticks.start());
            let (mut recording, differs_at_tick) = decode_and_check::<R>(&self, progress)?;
            let end = recording.end();
            // Taking over must not stall either. A panic there may be the very thing to be shown.
            let (mut next, idle) = (end.state.clone(), [(Seat(0), R::Input::default())]);
            let next_panic =
                catch_panic(|| R::step(&mut next, &end.built.world, &idle, &mut Vec::new())).err();
            let ending = Ending::of::<R>(&end.state, &end.built.world);
            recording.last_state = Some(end.state);
            Ok(Replay { info: self.info, recording, ending, differs_at_tick, next_panic })
        })
    }
}

impl<R: Rules> Replay<R> {
    /// One line by which two machines can be seen to have played it alike.
    pub fn summary(&self) -> String {
        let ticks = self.info.ticks.end() - self.info.ticks.start();
        let agreement = match self.differs_at_tick {
            Some(tick) => format!("differs from the recording at tick {tick}"),
            None => "agrees with the recording throughout".to_owned(),
        };
        format!("{ticks} ticks, state hash {:016x}, {agreement}", self.ending.state_hash)
    }

    /// What to tell someone who opens it, if it is not simply the run as it went.
    pub fn caveat(&self) -> Option<String> {
        let seconds = |tick: u64| tick / u64::from(self.recording.tick_rate());
        let differs = self.differs_at_tick.map(|tick| {
            let time = crate::text::minutes_and_seconds(seconds(tick));
            format!(
                "The rules have changed since this run: they differ by tick {tick}, at {time}. \
                 It goes on from each of its stored states."
            )
        });
        let cut = (self.info.is_cut)
            .then(|| format!("The file is cut off. It holds {} of play.", self.info.length()));
        let panic = self
            .next_panic
            .as_ref()
            .map(|panic| format!("The rules panic on the tick after its last: {}.", panic.message));
        differs.into_iter().chain(cut).chain(panic).reduce(|a, b| format!("{a} {b}"))
    }
}

/// Segments that follow each other, and the one after them.
struct Batch<R: Rules> {
    segments: Vec<Arc<Segment<R>>>,
    next: Option<Arc<Segment<R>>>,
}

/// Decodes a run, while other threads play what has been decoded. Also gives the first tick at which
/// the rules do not arrive at the stored state.
fn decode_and_check<R: Rules>(
    file: &RunFile,
    progress: &Progress,
) -> Result<(Recording<R>, Option<u64>), RunError> {
    let (sender, batches) = mpsc::channel();
    let batches = Mutex::new(batches);
    let checkpoint_bytes = AtomicUsize::new(0);
    let next_batch = || batches.lock().ok()?.recv().ok();
    let work = || {
        let mut checker = Checker::<R> {
            map: &file.info.map,
            progress,
            checkpoint_bytes: &checkpoint_bytes,
            built: None,
        };
        let mut differences = Vec::new();
        while let Some(Batch { segments, next }) = next_batch() {
            for (index, segment) in segments.iter().enumerate() {
                let next = segments.get(index + 1).or(next.as_ref());
                differences.extend(checker.check(segment, next.map(Arc::as_ref))?);
            }
        }
        Ok(differences)
    };
    if !HAS_THREADS {
        let recording = decode_in_batches(file, progress, sender)?;
        return Ok((recording, work()?.into_iter().min()));
    }
    let threads = thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS);
    thread::scope(|scope| {
        let threads = Vec::from_iter((0..threads).map(|_| scope.spawn(|| watchdog::guard(work))));
        let recording = watchdog::guard(|| decode_in_batches(file, progress, sender))
            .inspect_err(|_| progress.cancel())?;
        let results = threads.into_iter().map(|thread| thread.join().expect("it is guarded"));
        let differences = results.collect::<Result<Vec<_>, _>>()?;
        Ok((recording, differences.into_iter().flatten().min()))
    })
}

fn decode_in_batches<R: Rules>(
    file: &RunFile,
    progress: &Progress,
    batches: mpsc::Sender<Batch<R>>,
) -> Result<Recording<R>, RunError> {
    let mut segments = Vec::new();
    let recording = file.decode(None, progress, &mut |segment| {
        if segments.len() == SEGMENTS_AT_ONCE {
            let segments = std::mem::take(&mut segments);
            batches.send(Batch { segments, next: Some(segment.clone()) }).ok();
        }
        segments.push(segment.clone());
    })?;
    batches.send(Batch { segments, next: None }).ok();
    Ok(recording)
}

/// What one thread plays segments with.
struct Checker<'a, R: Rules> {
    map: &'a str,
    progress: &'a Progress,
    /// What all the threads have spent on checkpoints.
    checkpoint_bytes: &'a AtomicUsize,
    /// The last world that it has built.
    built: Option<Built<R>>,
}

impl<R: Rules> Checker<'_, R> {
    /// Plays a segment, and returns the tick of the next if that does not follow from it.
    fn check(
        &mut self,
        segment: &Segment<R>,
        next: Option<&Segment<R>>,
    ) -> Result<Option<u64>, RunError> {
        let built = self.build(&segment.version)?;
        let (mut state, mut events, mut began) =
            (segment.state.clone(), Vec::new(), Instant::now());
        let (mut checkpoints, mut steps, mut extra) = (Vec::new(), 0, 0);
        for tick in segment.first_tick..segment.end_tick() {
            if self.progress.is_cancelled() {
                return Err(RunError::Cancelled);
            }
            R::step(&mut state, &built.world, segment.inputs(tick), &mut events);
            events.clear();
            steps += 1;
            extra += timeline::extra_work::<R>(&state);
            if extra > 0 && steps + extra >= SEEK_STEPS && tick + 1 < segment.end_tick() {
                checkpoints.extend(self.has_room_for(&state).then(|| (tick + 1, state.clone())));
                steps = 0;
                extra = 0;
                began = Instant::now();
            }
            self.progress.advance();
            if began.elapsed() > watchdog::PATIENCE {
                // A seek would take as long, on the interface's thread.
                return Err(watchdog::stall());
            }
        }
        segment.checkpoints.get_or_init(|| checkpoints);
        let Some(next) = next else { return Ok(None) };
        let next_built = self.build(&next.version)?;
        if !built.version.is(&next_built.version) {
            R::adapt(&mut state, &built.world, &next_built.world);
        }
        next.apply_controls(&mut state, &next_built.world);
        let differs =
            next.is_derived && !is_as_stored(&state, &next.state, next.as_stored.as_deref());
        Ok(differs.then_some(next.first_tick))
    }

    fn has_room_for(&self, checkpoint: &R::State) -> bool {
        let bytes = || BYTES_PER_PACKED_BYTE * state_bytes(checkpoint).len();
        self.checkpoint_bytes.load(Relaxed) < MAX_CHECKPOINT_BYTES
            && self.checkpoint_bytes.fetch_add(bytes(), Relaxed) < MAX_CHECKPOINT_BYTES
    }

    fn build(&mut self, version: &Version<R::Data>) -> Result<Built<R>, RunError> {
        let built = match &self.built {
            Some(like) => like.rebuilt(version, self.map),
            None => Built::new(version, self.map),
        };
        Ok(self.built.insert(built.ok_or_else(|| no_map(self.map))?).clone())
    }
}
