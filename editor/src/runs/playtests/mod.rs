//! The runs in a project's `playtests/`, played again under the current values after each edit.

pub(crate) mod folder;
mod table;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Instant,
};

use egui::Ui;
use nightjar_core::{
    Job, Progress, Rules, TimelineMarker, Version,
    run::{Replay, RunError, RunFile, Verdict},
};

use self::{
    folder::{FOLDER, PlaytestFile},
    table::{Line, Now},
};
use super::verdict::WhatIfStart;

/// The runs are held in memory, up to this much.
const MAX_MEMORY_BYTES: usize = 1_000_000_000;

pub(crate) enum PlaytestsAction {
    /// Open this run on the Timeline, and go to this moment.
    Open(PathBuf, Option<TimelineMarker>),
    /// Write the game on the Timeline into this folder.
    Keep(PathBuf),
}

pub(crate) struct Playtests<R: Rules> {
    start: WhatIfStart,
    rows: Vec<Row<R>>,
    looked: Option<Instant>,
    /// One row is worked on at a time, so that the game keeps a core.
    job: Option<Work<R>>,
}

/// The data's revision, and where the what-if begins.
type Question = (u64, WhatIfStart);

struct Row<R: Rules> {
    file: PlaytestFile,
    replay: Option<Result<Arc<Replay<R>>, RunError>>,
    answer: Option<(Question, Now)>,
}

enum Work<R: Rules> {
    Loading(PlaytestFile, Job<Result<Replay<R>, RunError>>),
    Playing(PlaytestFile, Question, Job<Option<Verdict>>),
}

impl<R: Rules> Default for Playtests<R> {
    fn default() -> Self {
        Self { start: WhatIfStart::Start, rows: Vec::new(), looked: None, job: None }
    }
}

impl<R: Rules> Playtests<R> {
    /// `has_run` says whether the Timeline has a game to keep.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        root: &Path,
        data: Option<(&Version<R::Data>, u64)>,
        has_run: bool,
    ) -> Option<PlaytestsAction> {
        let folder = root.join(FOLDER);
        if self.looked.is_none_or(|at| at.elapsed() >= PlaytestFile::LOOK_EVERY) {
            self.list(root);
        }
        ui.request_repaint_after(PlaytestFile::LOOK_EVERY);
        let replays = self.rows.iter().filter_map(Row::loaded);
        let keeps = table::heading(
            ui,
            &mut self.start,
            &mut replays.flat_map(|it| it.recording.markers()),
            has_run,
        );
        let question = data.map(|(_, revision)| (revision, self.start.clone()));
        self.collect(question.as_ref());
        if self.job.is_none() {
            self.job = self.next_work(ui, data.map(|(data, _)| data).zip(question.as_ref()));
        }
        let lines: Vec<_> =
            self.rows.iter().filter_map(|row| row.line(question.as_ref())).collect();
        let opens = table::show(ui, &lines);
        if keeps {
            self.looked = None;
            ui.request_repaint();
        }
        keeps.then_some(PlaytestsAction::Keep(folder)).or(opens)
    }

    /// Where the what-ifs begin.
    pub(crate) fn start(&self) -> &WhatIfStart {
        &self.start
    }

    fn list(&mut self, root: &Path) {
        self.looked = Some(Instant::now());
        let mut known = std::mem::take(&mut self.rows);
        for file in PlaytestFile::all_in(root) {
            let kept =
                known.iter().position(|row| row.file == file).map(|it| known.swap_remove(it));
            self.rows.push(kept.unwrap_or(Row { file, replay: None, answer: None }));
        }
    }

    /// Takes the result of the work under way, or drops that if it is no longer wanted.
    fn collect(&mut self, wanted: Option<&Question>) {
        let Some(Work::Loading(file, _) | Work::Playing(file, ..)) = &self.job else { return };
        let row = self.rows.iter_mut().find(|row| row.file == *file);
        match (&self.job, row) {
            (Some(Work::Loading(_, job)), Some(row)) => {
                let Some(loaded) = job.take() else { return };
                let loaded = loaded.unwrap_or_else(|panic| Err(panic.into()));
                row.replay = Some(loaded.map(Arc::new));
            }
            (Some(Work::Playing(_, question, job)), Some(row)) if Some(question) == wanted => {
                let Some(played) = job.take() else { return };
                let now = match played {
                    Ok(Some(verdict)) => Now::Played(Box::new(verdict)),
                    Ok(None) => Now::Unplayed("The project cannot play its map".to_owned()),
                    Err(panic) => Now::Unplayed(format!("It {panic}")),
                };
                row.answer = Some((question.clone(), now));
            }
            _ => {}
        }
        self.job = None;
    }

    fn next_work(
        &mut self,
        ui: &Ui,
        asked: Option<(&Version<R::Data>, &Question)>,
    ) -> Option<Work<R>> {
        let context = ui.ctx().clone();
        let wake = move || context.request_repaint();
        let held = self.rows.iter().filter_map(Row::loaded).map(|it| it.info.memory_bytes).sum();
        for row in &mut self.rows {
            let (replay, (data, question)) = match (&row.replay, asked) {
                (None, _) => {
                    let path = row.file.path.clone();
                    let load = move |progress: &Progress| Some(load(&path, held, progress));
                    return Some(Work::Loading(row.file.clone(), Job::spawn(load, wake)));
                }
                (Some(Ok(replay)), Some(asked)) if !row.answers(asked.1) => (replay.clone(), asked),
                (Some(_), _) => continue,
            };
            let Some(tick) = question.1.tick(replay.recording.markers(), 0) else {
                row.answer =
                    Some((question.clone(), Now::Unplayed("It has no such mark".to_owned())));
                continue;
            };
            let data = data.clone();
            let play =
                move |progress: &Progress| Some(replay.recording.what_if(tick, &data, progress));
            return Some(Work::Playing(row.file.clone(), question.clone(), Job::spawn(play, wake)));
        }
        None
    }
}

fn load<R: Rules>(path: &Path, held: usize, progress: &Progress) -> Result<Replay<R>, RunError> {
    let file = RunFile::open(path)?;
    let is_ours = file.info().game == <R::Data as nightjar_core::GameData>::NAME;
    if is_ours && held + file.info().memory_bytes > MAX_MEMORY_BYTES {
        let limit_mb = MAX_MEMORY_BYTES / 1_000_000;
        return Err(RunError::Oversized(format!(
            "{limit_mb} MB of memory, with the playtests before it"
        )));
    }
    file.load(progress)
}

impl<R: Rules> Row<R> {
    fn loaded(&self) -> Option<&Arc<Replay<R>>> {
        self.replay.as_ref()?.as_ref().ok()
    }

    fn answers(&self, question: &Question) -> bool {
        self.answer.as_ref().is_some_and(|(asked, _)| asked == question)
    }

    /// `None` for another game's run.
    fn line(&self, question: Option<&Question>) -> Option<Line<'_>> {
        let refusal = self.replay.as_ref().and_then(|replay| replay.as_ref().err());
        let replay = self.loaded();
        (!matches!(refusal, Some(RunError::OtherGame(_)))).then(|| Line {
            path: &self.file.path,
            refusal,
            run: replay.map(|it| (&it.info, &it.ending)),
            caveat: replay.and_then(|it| it.caveat()),
            tick_rate: replay.map_or(1, |it| it.recording.tick_rate()),
            now: self.answer.as_ref().map(|(_, now)| now),
            is_fresh: question.is_some_and(|question| self.answers(question)),
        })
    }
}
