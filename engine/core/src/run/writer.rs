//! Writing a run file, whole or a part at a time.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Recording, RunError, Standing,
    delta::Delta,
    named,
    parts::{self, MAX_FILE_BYTES, MAX_PART_BYTES},
    record::{Cost, MAX_COST, Record},
    state_every_ticks,
};
use crate::{
    Bytes, GameData, Parsed, Rules, Version,
    play::timeline::{Amendment, Segment},
};

/// Writes one game's run.
pub(super) struct RunWriter<R: Rules> {
    packer: Packer,
    /// The tick up to which inputs have been written.
    tick: u64,
    /// The tick and the data of the last state written.
    last_state: Option<(u64, Version<R::Data>)>,
    /// The first tick of the last segment written, and how many of its marks were.
    last_marks: (u64, usize),
    standing: Option<Standing>,
}

impl<R: Rules> RunWriter<R> {
    /// A file for `recording`, which fails once it would cost more than `max_cost` to open.
    pub(super) fn new(recording: &Recording<R>, max_cost: usize) -> Self {
        let packer = Packer::new(max_cost);
        let tick = *recording.ticks().start();
        Self { packer, tick, last_state: None, last_marks: (tick, 0), standing: None }
    }

    pub(super) fn tick(&self) -> u64 {
        self.tick
    }

    pub(super) fn standing(&self) -> Option<Standing> {
        self.standing
    }

    /// Lets it go on up to the limits of a file.
    pub(super) fn lift_limit(&mut self) {
        self.packer.max_cost = MAX_COST;
    }

    /// The bytes written since the last call. They end with a whole part.
    pub(super) fn take_bytes(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.packer.written)
    }

    /// Writes what `recording` holds past [`tick`](Self::tick).
    pub(super) fn append(&mut self, recording: &Recording<R>) -> Result<(), RunError> {
        let Recording { map, seed, viewer, standing, .. } = recording;
        if self.standing.is_none() {
            let (game, tick_rate) = (R::Data::NAME.to_owned(), recording.tick_rate());
            let (map, seed, tick) = (map.clone(), *seed, self.tick);
            self.packer.push(Record::Start { game, map, seed, tick, tick_rate })?;
            self.packer.push(Record::Viewer(viewer.clone()))?;
        }
        // Before the edit that lost a run its score, so that no cut can leave one without the other.
        if self.standing.is_none_or(|last| last.is_scored != standing.is_scored) {
            self.stand(Standing { is_scored: standing.is_scored, ..Standing::default() })?;
        }
        let state_every = state_every_ticks(recording.tick_rate());
        for segment in &recording.segments {
            if segment.first_tick >= self.tick && self.needs_state(segment, state_every) {
                if self.last_state.is_some() {
                    self.packer.end_part()?;
                }
                self.state(segment, map)?;
            }
            self.ticks(segment)?;
        }
        self.stand(*standing)?;
        self.packer.end_part()
    }

    fn stand(&mut self, standing: Standing) -> Result<(), RunError> {
        match self.standing.replace(standing) {
            Some(last) if last == standing => Ok(()),
            _ => self.packer.push(Record::Standing(standing)),
        }
    }

    fn needs_state(&self, segment: &Segment<R>, every_ticks: u64) -> bool {
        let Some((tick, version)) = &self.last_state else { return true };
        segment.first_tick - tick >= every_ticks
            || !segment.version.is(version)
            || !segment.is_derived
            || !segment.amendments.is_empty()
            || segment.as_stored.is_some()
    }

    fn state(&mut self, segment: &Segment<R>, map: &str) -> Result<(), RunError> {
        let version = &segment.version;
        let last = self.last_state.replace((segment.first_tick, version.clone()));
        if last.as_ref().is_none_or(|(_, last)| !last.is(version)) {
            let mut paths = version.played_files::<R>(map);
            paths.retain(|path| version.parsed().paths().any(|held| held == path));
            let before = last.as_ref().map(|(_, last)| last.parsed());
            self.packer.data(version.parsed(), before, &paths, &|path| version.is_broken(path))?;
        }
        let bytes =
            segment.as_stored.clone().unwrap_or_else(|| named::encode(&segment.state).into());
        self.packer.state(bytes, segment.is_derived, &segment.amendments)
    }

    fn ticks(&mut self, segment: &Segment<R>) -> Result<(), RunError> {
        let ticks = self.tick.max(segment.first_tick)..segment.end_tick();
        if !ticks.is_empty() {
            self.tick = ticks.end;
            let inputs: Vec<_> = ticks.map(|tick| segment.inputs(tick)).collect();
            let (ticks, bytes) = (inputs.len() as u32, named::encode(&inputs));
            self.packer.push(Record::Inputs { ticks, bytes })?;
        }
        let (first_tick, count) =
            std::mem::replace(&mut self.last_marks, (segment.first_tick, segment.marks.len()));
        let written = if first_tick == segment.first_tick { count } else { 0 };
        let mut marks = segment.marks.iter().skip(written);
        marks.try_for_each(|marker| self.packer.push(Record::Mark(marker.clone())))
    }
}

/// The part of a writer that is the same for every game.
struct Packer {
    written: Vec<u8>,
    file_bytes: usize,
    part: Vec<u8>,
    cost: Cost,
    max_cost: usize,
    /// What the next differences are from.
    state: Bytes,
    files: BTreeMap<String, Vec<u8>>,
}

impl Packer {
    fn new(max_cost: usize) -> Self {
        let written = parts::preamble();
        Self {
            file_bytes: written.len(),
            written,
            part: Vec::new(),
            cost: Cost::default(),
            max_cost,
            state: Bytes::default(),
            files: BTreeMap::new(),
        }
    }

    fn push(&mut self, record: Record) -> Result<(), RunError> {
        self.cost.add(&record)?;
        if self.cost.bytes() > self.max_cost {
            return Err(RunError::past_mb(self.max_cost, "of memory once it is open"));
        }
        postcard::to_io(&record, &mut self.part).expect("memory takes any bytes");
        Ok(())
    }

    fn end_part(&mut self) -> Result<(), RunError> {
        if self.part.len() > MAX_PART_BYTES {
            return Err(RunError::past_mb(MAX_PART_BYTES, "in one part"));
        } else if !self.part.is_empty() {
            let before = self.written.len();
            parts::write(&std::mem::take(&mut self.part), &mut self.written);
            self.file_bytes += self.written.len() - before;
        }
        match self.file_bytes > MAX_FILE_BYTES / (MAX_COST / self.max_cost) {
            true => Err(RunError::past_mb(MAX_FILE_BYTES, "on disk")),
            false => Ok(()),
        }
    }

    fn state(
        &mut self,
        bytes: Bytes,
        is_derived: bool,
        amendments: &[Amendment],
    ) -> Result<(), RunError> {
        self.push(Record::State { delta: Delta::between(&self.state, &bytes), is_derived })?;
        self.state = bytes;
        amendments.iter().try_for_each(|amendment| {
            self.push(match amendment {
                Amendment::Control(control) => Record::Control(control.to_json()),
                Amendment::Replacement => Record::Replacement,
            })
        })
    }

    /// Makes the data the files at `paths` in `parsed`. The last data was from `before`.
    fn data(
        &mut self,
        parsed: &Parsed,
        before: Option<&Parsed>,
        paths: &BTreeSet<String>,
        is_broken: &dyn Fn(&str) -> bool,
    ) -> Result<(), RunError> {
        let gone: Vec<_> = self.files.extract_if(.., |path, _| !paths.contains(path)).collect();
        for (path, _) in gone {
            self.push(Record::File { path, delta: None })?;
        }
        for path in paths {
            let old = self.files.get(path);
            let is_same = before.is_some_and(|before| before.same_file(parsed, path));
            if is_same && old.is_some_and(|old| old.is_empty() == is_broken(path)) {
                continue;
            }
            // An empty file stands for a broken one, so that the rules find it broken again.
            let new = parsed.encode_bare(path).filter(|_| !is_broken(path)).unwrap_or_default();
            let delta = Delta::between(old.map_or(&[], Vec::as_slice), &new);
            self.push(Record::File { path: path.clone(), delta: Some(delta) })?;
            self.files.insert(path.clone(), new);
        }
        Ok(())
    }
}

impl<R: Rules> Recording<R> {
    /// It as a run file. One that would be past the limits loses its oldest play.
    ///
    /// # Errors
    /// If even its last seconds are past them.
    pub fn to_bytes(&self) -> Result<Vec<u8>, RunError> {
        Ok(self.closed().start_file(MAX_COST)?.take_bytes())
    }

    /// A writer that has written as much of it as fits in `max_cost`, and can go on.
    pub(super) fn start_file(&self, max_cost: usize) -> Result<RunWriter<R>, RunError> {
        let mut latest = self.clone();
        loop {
            let mut writer = RunWriter::new(&latest, max_cost);
            match writer.append(&latest) {
                Ok(()) => return Ok(writer),
                Err(error) if latest.segments.len() == 1 => return Err(error),
                Err(_) => {
                    // About as many as did fit, but the latest, and with room to spare.
                    let fitted = latest.index_of(writer.tick()).min(latest.segments.len() - 1);
                    latest.segments.drain(..latest.segments.len() - (fitted * 3 / 4).max(1));
                }
            }
        }
    }
}
