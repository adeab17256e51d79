//! Carrying a session from one build of a game to the next.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{
    RunError, RunFile,
    decode::{Versions, no_map},
};
use crate::{
    MarkKind, Panicked, Progress, Rules, Session, Version, panics::catch_panic,
    play::timeline::Amendment,
};

/// A session with its record and its playhead, in a form that other code can read.
#[derive(Serialize, Deserialize)]
pub struct Suspended {
    run: Vec<u8>,
    is_shortened: bool,
    playhead: SavedPlayhead,
}

#[derive(Serialize, Deserialize)]
enum SavedPlayhead {
    Live,
    Rewound { tick: u64, shows_current: bool },
    Looping(Range<u64>),
    Watching(u64),
}

/// How a session came back.
#[derive(Debug)]
pub enum Restored {
    /// From its stored states.
    Exactly,
    /// Its states no longer fit, for this reason, so its inputs were played again.
    ByReplay(RunError),
    /// Its inputs no longer fit, for this reason, so its record begins at the playhead.
    WithoutRecord(RunError),
    /// The rules panicked on the way to the playhead, so it stands on the last tick that they finished.
    Stopped(Panicked),
    /// Its inputs were played again and the rules panicked, so its record ends there.
    CutShort(Panicked),
}

impl<R: Rules> Session<R> {
    /// All that [`Suspended::restore`] needs.
    ///
    /// # Errors
    /// If the state is past a run file's limits.
    pub fn suspend(&self) -> Result<Suspended, RunError> {
        let (mut recording, tick) = (self.recording(), self.tick());
        // New code must not reach this moment by playing up to it.
        recording.store_state_at(self.looped().map_or(tick, |ticks| ticks.start));
        let playhead = match self.looped() {
            Some(ticks) => SavedPlayhead::Looping(ticks),
            None if self.is_watching() => SavedPlayhead::Watching(tick),
            None if self.is_rewound() => {
                SavedPlayhead::Rewound { tick, shows_current: self.shows_current() }
            }
            None => SavedPlayhead::Live,
        };
        let run = recording.to_bytes()?;
        let is_shortened = RunFile::from_bytes(&run)?.info.ticks != self.recorded();
        Ok(Suspended { run, is_shortened, playhead })
    }
}

impl Suspended {
    /// Whether the record was too large to carry whole, and has lost its oldest play.
    pub fn is_shortened(&self) -> bool {
        self.is_shortened
    }

    /// The session again, under this build's rules and with `data` as its current values.
    ///
    /// # Errors
    /// If its states no longer fit and its inputs cannot be played again, or it needs a map that
    /// `data` cannot play.
    pub fn restore<R: Rules>(
        &self,
        data: &Version<R::Data>,
    ) -> Result<(Session<R>, Restored), RunError> {
        let file = RunFile::from_bytes(&self.run)?;
        let work = || match file.decode::<R>(Some(data), &Progress::default(), &mut |_| {}) {
            Ok(recording) => Ok((Session::at_end_of(&recording), Restored::Exactly)),
            Err(misfit @ RunError::Misfit("state", _)) if *file.info.ticks.start() == 0 => {
                let (session, panic) = replay_inputs::<R>(&file, data)?;
                Ok((session, panic.map_or(Restored::ByReplay(misfit), Restored::CutShort)))
            }
            Err(misfit @ RunError::Misfit("input", _)) => {
                let moment = file.decode_moment::<R>(self.playhead.tick(&file), data)?;
                Ok((Session::at_end_of(&moment), Restored::WithoutRecord(misfit)))
            }
            Err(error) => Err(error),
        };
        let (mut session, restored) =
            catch_panic(work).map_err(|panic| RunError::Misfit("run", panic.to_string()))??;
        session.mark_code("New code");
        let has_record = !matches!(restored, Restored::WithoutRecord(_));
        let playhead = if has_record { &self.playhead } else { &SavedPlayhead::Live };
        Ok(match session.guarded(|session| playhead.place(session, data)) {
            Err(panic) if !matches!(restored, Restored::CutShort(_)) => {
                (session, Restored::Stopped(panic))
            }
            _ => (session, restored),
        })
    }
}

impl SavedPlayhead {
    /// The tick of `file` at which it has a state stored.
    fn tick(&self, file: &RunFile) -> u64 {
        match *self {
            Self::Live => *file.info.ticks.end(),
            Self::Rewound { tick, .. } | Self::Watching(tick) => tick,
            Self::Looping(ref ticks) => ticks.start,
        }
    }

    fn place<R: Rules>(&self, session: &mut Session<R>, data: &Version<R::Data>) {
        if !matches!(self, Self::Live) {
            // Away from the end of the record, new data adds nothing to it.
            session.seek(u64::MAX);
        }
        session.change(data.clone());
        match *self {
            Self::Live => {}
            Self::Rewound { tick, shows_current } => {
                session.seek(tick);
                if shows_current {
                    session.show_current();
                }
            }
            Self::Looping(ref ticks) => session.start_loop(ticks.clone()),
            Self::Watching(tick) => session.watch(tick),
        }
    }
}

/// Plays the inputs, edits and test controls of `file` from its seed, up to any panic.
fn replay_inputs<R: Rules>(
    file: &RunFile,
    fallback: &Version<R::Data>,
) -> Result<(Session<R>, Option<Panicked>), RunError> {
    let info = &file.info;
    let mut versions = Versions::new(&info.map, Some(fallback));
    let (mut session, mut panic) = (None::<Session<R>>, None);
    file.stretches(&mut |stretch| {
        let (version, inputs) = (versions.of(&stretch)?, stretch.inputs::<R>()?);
        if session.is_none() {
            session = Session::new(version.clone(), &info.map, info.seed);
        }
        let session = session.as_mut().ok_or_else(|| no_map(&info.map))?;
        let play = |session: &mut Session<R>| {
            session.change(version);
            for amendment in stretch.amendments {
                if let Amendment::Control(control) = amendment {
                    session.apply_control(control);
                }
            }
            let mut notes =
                stretch.marks.iter().filter(|it| it.mark.kind == MarkKind::Code).peekable();
            for inputs in &inputs {
                while let Some(note) = notes.next_if(|note| note.tick <= session.tick()) {
                    session.mark_code(&note.mark.label);
                }
                session.step(inputs, &mut Vec::new());
            }
        };
        if panic.is_none() {
            panic = session.guarded(play).err();
        }
        Ok(())
    })?;
    Ok((session.ok_or(RunError::Empty)?, panic))
}
