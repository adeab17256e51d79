//! A workspace's run files: opening one onto the Timeline, and making one of what is there.

use std::path::{Path, PathBuf};

use egui::Ui;
use nightjar_core::{
    GameData, TimelineMarker,
    internal::OpeningRun,
    run::{RunError, RunFile},
};

use super::{GameWorkspace, Shell, WorkspaceState, panels::TIMELINE};
use crate::{
    DataOf, RulesOf, Tools,
    runs::{WhatIfStart, not_opened},
    widgets,
};

pub(crate) const NOT_OPENED: &str = "The run did not open";

/// The game in the viewport as a run file.
pub(crate) struct RunToSave {
    /// A name to give it.
    pub name: String,
    pub bytes: Result<Vec<u8>, RunError>,
    /// Whether it was past the limits of a file, and has lost its oldest play.
    pub is_shortened: bool,
}

pub(crate) fn saved_in_words(path: &Path, is_shortened: bool) -> String {
    let name = path.file_name().unwrap_or_default().display();
    match is_shortened {
        true => format!(
            "Saved only the latest play in {name}: all of it is past the limits of a run file."
        ),
        false => format!("Saved {name}."),
    }
}

/// A run file that is being read and checked.
pub(super) struct Opening<T: Tools> {
    run: OpeningRun<RulesOf<T>>,
    /// Where to go in it, and where its what-if is to begin.
    moment: Option<(TimelineMarker, WhatIfStart)>,
}

impl<T: Tools> GameWorkspace<T> {
    pub(super) fn start_opening(
        &mut self,
        path: PathBuf,
        moment: Option<(TimelineMarker, WhatIfStart)>,
    ) {
        self.opening = Some(Opening { run: OpeningRun::start(path), moment });
    }

    /// Puts the run that was being opened on the Timeline, once it is ready.
    pub(super) fn finish_opening(&mut self, ui: &Ui, shell: &mut Shell<'_>) {
        let Some(Opening { run, moment }) = self.opening.take() else { return };
        let name = run.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
        ui.request_repaint();
        let Some(loaded) = run.take() else {
            shell.status.say(format!("Opening {name}: {:.0}%", 100.0 * run.fraction()));
            self.opening = Some(Opening { run, moment });
            return;
        };
        let replay = match loaded {
            Ok(replay) => replay,
            Err(error) => return shell.refuse(NOT_OPENED, not_opened(name, &error)),
        };
        let by = replay.info.viewer.nickname.as_ref().map(|player| format!(", by {player}"));
        shell.status.say(format!("Opened {name}{}.", by.unwrap_or_default()));
        shell.preferences.layout.tab = TIMELINE.name.to_owned();
        self.open_map(T::map_asked_for(&self.state.documents, &replay.info.map));
        self.pick_tool(self.editing_tool);
        self.timeline = Default::default();
        let WorkspaceState { play, validation, map, .. } = &mut self.state;
        play.open_run(&replay, name, map, validation.validator().version(), shell.platform);
        if let Some((moment, start)) = moment {
            self.timeline.what_if.begin_at(start);
            self.go_to_mark(moment);
        }
    }

    /// `None` if nothing has been played.
    pub(super) fn run_to_save(&self) -> Option<RunToSave> {
        let play = &self.state.play;
        let runner = play.runner().filter(|runner| runner.has_run())?;
        let whole = || match runner.is_remote() {
            true => runner.run_file(),
            false => Some(runner.session.recording().to_bytes()),
        };
        let bytes = nightjar_core::internal::catch_panic(whole)
            .unwrap_or_else(|panic| Some(Err(panic.into())))?;
        let name = match play.opened() {
            Some(run) => widgets::file_stem(&run.name).to_owned(),
            None => format!("{}-{}", DataOf::<T>::NAME, self.state.map),
        };
        let first_kept = bytes
            .as_ref()
            .ok()
            .and_then(|bytes| Some(*RunFile::from_bytes(bytes).ok()?.info().ticks.start()));
        let is_shortened =
            !runner.is_remote() && first_kept > Some(*runner.session.recorded().start());
        Some(RunToSave { name, bytes, is_shortened })
    }
}
