//! Playing a run through once before anyone sees it, against the states that it holds.

use std::{
    num::NonZero,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Instant,
};

use super::{
    Ending, Recording, RunError, RunFile, RunInfo, decode::no_map, named::is_as_stored,
    record::Record, watchdog,
};
use crate::{Panicked, Progress, Rules, Seat, panics::catch_panic, play::playback::Built};

/// Neighbouring segments mostly share their data, so a thread takes this many at a time.
const SEGMENTS_AT_ONCE: usize = 8;
/// Each holds a world or two.
const MOST_THREADS: usize = 4;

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
            let mut recording = self.decode::<R>(None, progress)?;
            let differs_at_tick = recording.check(progress)?;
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
        let cut =
            self.info.is_cut.then(|| "The file is cut off: this is its whole part.".to_owned());
        let panic = self
            .next_panic
            .as_ref()
            .map(|panic| format!("The rules panic on the tick after its last: {}.", panic.message));
        differs.into_iter().chain(cut).chain(panic).reduce(|a, b| format!("{a} {b}"))
    }
}

impl<R: Rules> Recording<R> {
    /// The first tick at which the rules do not arrive at the stored state.
    fn check(&self, progress: &Progress) -> Result<Option<u64>, RunError> {
        let next = AtomicUsize::new(0);
        let work = || {
            let (mut built, mut differences) = (self.like.clone(), Vec::new());
            loop {
                let first = next.fetch_add(SEGMENTS_AT_ONCE, Relaxed);
                if first >= self.segments.len() {
                    return Ok(differences);
                }
                for index in first..(first + SEGMENTS_AT_ONCE).min(self.segments.len()) {
                    differences.extend(self.check_segment(index, &mut built, progress)?);
                }
            }
        };
        let threads =
            std::thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS);
        let differences = std::thread::scope(|scope| {
            let threads: Vec<_> =
                (0..threads).map(|_| scope.spawn(|| watchdog::guard(work))).collect();
            let results = threads.into_iter().map(|thread| thread.join().expect("it is guarded"));
            results.collect::<Result<Vec<_>, _>>()
        })?;
        Ok(differences.into_iter().flatten().min())
    }

    /// Plays one segment, and returns the tick of the next if that does not follow from it.
    fn check_segment(
        &self,
        index: usize,
        built: &mut Built<R>,
        progress: &Progress,
    ) -> Result<Option<u64>, RunError> {
        let rebuilt = |like: &Built<R>, version| {
            like.rebuilt(version, &self.map).ok_or_else(|| no_map(&self.map))
        };
        let segment = &self.segments[index];
        *built = rebuilt(built, &segment.version)?;
        let (mut state, mut events, began) = (segment.state.clone(), Vec::new(), Instant::now());
        for tick in segment.first_tick..segment.end_tick() {
            if progress.is_cancelled() {
                return Err(RunError::Cancelled);
            }
            R::step(&mut state, &built.world, segment.inputs(tick), &mut events);
            events.clear();
            progress.advance();
            if began.elapsed() > watchdog::PATIENCE {
                // A seek would take as long, on the interface's thread.
                return Err(watchdog::stall());
            }
        }
        let Some(next) = self.segments.get(index + 1) else { return Ok(None) };
        let old = built.clone();
        *built = rebuilt(&old, &next.version)?;
        if !old.version.is(&built.version) {
            R::adapt(&mut state, &old.world, &built.world);
        }
        next.apply_controls(&mut state, &built.world);
        let differs =
            next.is_derived && !is_as_stored(&state, &next.state, next.as_stored.as_deref());
        Ok(differs.then_some(next.first_tick))
    }
}
