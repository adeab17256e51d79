//! From a run file's records to one game's own types.

use std::sync::Arc;

use super::{Recording, RunError, RunFile, named, record::Record};
use crate::{
    Bytes, FileKind, Files, GameData, Loader, Parsed, Progress, Rules, Seat, TestControl,
    TimelineMarker, Version,
    play::{
        playback::Built,
        timeline::{Amendment, Segment, Segments},
    },
};

const MAX_UNFORESEEN_BYTES: usize = 100_000_000;
const MAX_TEXT_BYTES: usize = 32_000_000;

/// A segment with the differences applied, but none of the game's types decoded.
pub(super) struct Stretch<'a> {
    first_tick: u64,
    /// The data, if it changes here.
    files: Option<Files>,
    state: Bytes,
    is_derived: bool,
    pub(super) amendments: Vec<Amendment>,
    inputs: Vec<(u32, &'a [u8])>,
    pub(super) marks: Vec<TimelineMarker>,
}

/// Each tick's inputs.
type Inputs<R> = Vec<Vec<(Seat, <R as Rules>::Input)>>;

impl Stretch<'_> {
    pub(super) fn inputs<R: Rules>(&self) -> Result<Inputs<R>, RunError> {
        let mut all = Vec::new();
        for &(ticks, bytes) in &self.inputs {
            let inputs: Inputs<R> = named::decode(bytes, "input")?;
            if inputs.len() != ticks as usize {
                return Err(RunError::damaged("it has the wrong number of inputs"));
            }
            all.extend(inputs);
        }
        Ok(all)
    }
}

/// Puts each version of a run's data through the game's usual checks.
pub(super) struct Versions<'a, D> {
    loader: Loader<D>,
    map: &'a str,
    /// What stands in for data that fails them, if anything may.
    fallback: Option<&'a Version<D>>,
    last: Option<Version<D>>,
    kinds: Vec<FileKind>,
    /// The memory that its versions take beyond what their bytes gave warning of.
    unforeseen_bytes: usize,
}

impl<'a, D: GameData> Versions<'a, D> {
    pub(super) fn new(map: &'a str, fallback: Option<&'a Version<D>>) -> Self {
        let loader = Loader::new(&Files::default());
        Self { loader, map, fallback, last: None, kinds: D::kinds(), unforeseen_bytes: 0 }
    }

    /// Refuses files that would take too much memory, before the loader holds all of them at once.
    fn weigh(&mut self, files: &Files) -> Result<(), RunError> {
        let mut text_bytes = 0;
        for path in files.differences(self.loader.files()) {
            let Some(bytes) = files.get(&path) else { continue };
            match Parsed::weight_if_binary(&self.kinds, &path, bytes) {
                // A compressed image is small on disk whatever its size.
                Some(weight) => self.unforeseen_bytes += weight.saturating_sub(2 * bytes.len()),
                None => text_bytes += bytes.len(),
            }
            if self.unforeseen_bytes > MAX_UNFORESEEN_BYTES {
                return Err(RunError::past_mb(
                    MAX_UNFORESEEN_BYTES,
                    "of compressed data once it is unpacked",
                ));
            } else if text_bytes > MAX_TEXT_BYTES {
                return Err(RunError::past_mb(
                    MAX_TEXT_BYTES,
                    "of TOML in one version of its data",
                ));
            }
        }
        Ok(())
    }

    /// The data of `stretch`, which follows the last one asked about.
    pub(super) fn of(&mut self, stretch: &Stretch<'_>) -> Result<Version<D>, RunError> {
        if let Some(files) = &stretch.files {
            self.weigh(files)?;
            self.loader.update(files);
            self.last = Some(match (self.loader.errors_for(self.map).first(), self.fallback) {
                (None, _) => self.loader.version().cloned().ok_or(RunError::Empty)?,
                (Some(_), Some(fallback)) => fallback.clone(),
                (Some(error), None) => {
                    return Err(RunError::InvalidData(crate::text::clean(&error.to_string(), 400)));
                }
            });
        }
        self.last.clone().ok_or_else(|| RunError::damaged("it holds no data"))
    }
}

impl RunFile {
    /// Calls `take` with each stretch in turn.
    pub(super) fn stretches<'a>(
        &'a self,
        take: &mut dyn FnMut(Stretch<'a>) -> Result<(), RunError>,
    ) -> Result<(), RunError> {
        let (mut files, mut has_new_files) = (Files::default(), false);
        let (mut open, mut tick) = (None::<Stretch<'a>>, *self.info.ticks.start());
        for record in &self.records {
            match (record, &mut open) {
                (Record::File { path, delta }, _) => {
                    let old = files.get(path).cloned().unwrap_or_default();
                    match delta {
                        Some(delta) => files.insert(path, delta.apply(&old)?),
                        None => files.remove(path),
                    }
                    has_new_files = true;
                }
                (&Record::State { ref delta, is_derived }, _) => {
                    let state = delta.apply(open.as_ref().map_or(&[], |last| &last.state))?.into();
                    let replaced = open.take_if(|last| last.first_tick == tick);
                    has_new_files |= replaced.as_ref().is_some_and(|it| it.files.is_some());
                    let next = Stretch {
                        first_tick: tick,
                        files: std::mem::take(&mut has_new_files).then(|| files.clone()),
                        state,
                        is_derived,
                        amendments: Vec::new(),
                        inputs: Vec::new(),
                        marks: replaced.map(|it| it.marks).unwrap_or_default(),
                    };
                    open.replace(next).map(&mut *take).transpose()?;
                }
                (Record::Control(json), Some(open)) => {
                    let control = TestControl::from_json(json).map_err(RunError::damaged)?;
                    open.amendments.push(Amendment::Control(control));
                }
                (Record::Replacement, Some(open)) => open.amendments.push(Amendment::Replacement),
                (Record::Inputs { ticks, bytes }, Some(open)) => {
                    open.inputs.push((*ticks, bytes));
                    tick += u64::from(*ticks);
                }
                (Record::Mark(marker), Some(open)) => open.marks.push(marker.clone()),
                // Reading the file has taken these in, and has refused any that precede a state.
                (Record::Start { .. } | Record::Viewer(_) | Record::Standing(_), _) | (_, None) => {
                }
            }
        }
        take(open.ok_or(RunError::Empty)?)
    }

    /// Decodes it, and runs none of its ticks. `decoded` gets each segment as soon as it is whole.
    pub(super) fn decode<R: Rules>(
        &self,
        fallback: Option<&Version<R::Data>>,
        progress: &Progress,
        decoded: &mut dyn FnMut(&Arc<Segment<R>>),
    ) -> Result<Recording<R>, RunError> {
        let info = &self.info;
        if info.game != R::Data::NAME {
            return Err(RunError::OtherGame(info.game.clone()));
        }
        let (mut versions, mut segments) = (Versions::new(&info.map, fallback), Segments::new());
        self.stretches(&mut |stretch| {
            if progress.is_cancelled() {
                return Err(RunError::Cancelled);
            }
            let version = versions.of(&stretch)?;
            let state = named::decode(&stretch.state, "state")?;
            let before = segments.back().map(|last| &**last);
            let mut segment = Segment::<R>::new(stretch.first_tick, state, &version, before);
            stretch.inputs::<R>()?.iter().for_each(|inputs| segment.push(inputs));
            segment.as_stored = Some(stretch.state);
            segment.is_derived = stretch.is_derived;
            segment.amendments = stretch.amendments;
            segment.marks = stretch.marks;
            let segment = Arc::new(segment);
            decoded(&segment);
            segments.push_back(segment);
            progress.advance();
            Ok(())
        })?;
        self.recording_of(segments)
    }

    /// Decodes the state that is stored at `tick`, and none of the inputs.
    pub(super) fn decode_moment<R: Rules>(
        &self,
        tick: u64,
        fallback: &Version<R::Data>,
    ) -> Result<Recording<R>, RunError> {
        let mut versions = Versions::new(&self.info.map, Some(fallback));
        let mut segments = Segments::new();
        self.stretches(&mut |stretch| {
            let version = versions.of(&stretch)?;
            if stretch.first_tick == tick {
                let state = named::decode(&stretch.state, "state")?;
                segments.push_back(Arc::new(Segment::new(tick, state, &version, None)));
            }
            Ok(())
        })?;
        self.recording_of(segments)
    }

    fn recording_of<R: Rules>(&self, segments: Segments<R>) -> Result<Recording<R>, RunError> {
        let (info, last) = (&self.info, segments.back().ok_or(RunError::Empty)?);
        let like = Built::new(&last.version, &info.map).ok_or_else(|| no_map(&info.map))?;
        Ok(Recording {
            map: info.map.clone(),
            seed: info.seed,
            viewer: info.viewer.clone(),
            segments,
            last_state: None,
            like,
            standing: info.standing,
        })
    }
}

pub(super) fn no_map(map: &str) -> RunError {
    RunError::InvalidData(format!("it has no map called {map:?}"))
}
