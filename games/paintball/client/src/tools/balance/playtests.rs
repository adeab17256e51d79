//! The open map's runs in `playtests/`, played as they went and laid on the map as it is now.

use std::{path::Path, sync::Arc, time::Instant};

use egui::Ui;
use nightjar_core::{
    GameData, Job, Parsed, Progress, Session,
    run::{RunError, RunFile},
};
use nightjar_editor::{balance::PlaytestFile, widgets};
use nightjar_paintball_rules::{
    Data, Paintball, World,
    survey::{Players, Survey},
};

use super::{
    bots::world_of,
    findings::{Findings, Results, Status},
};
use crate::tools::Cx;

#[derive(Default)]
pub(super) struct Playtests {
    runs: Vec<PlaytestFile>,
    listed: Option<Instant>,
    request: Option<Request>,
    job: Option<Job<Surveyed>>,
    /// It may be to an earlier request, about the same map.
    answer: Option<Surveyed>,
}

#[derive(Clone)]
struct Request {
    runs: Vec<PlaytestFile>,
    files: Parsed,
    map: String,
    players: Players,
}

#[derive(Default)]
struct Surveyed {
    /// `None` if no run was played.
    findings: Option<Arc<Findings>>,
    /// The first thing that went wrong.
    trouble: Option<String>,
}

impl Playtests {
    pub(super) fn update(&mut self, ui: &Ui, cx: &Cx<'_>, players: Players) -> Results {
        if self.listed.is_none_or(|at| at.elapsed() >= PlaytestFile::LOOK_EVERY) {
            self.listed = Some(Instant::now());
            self.runs = cx.project.root().map(PlaytestFile::all_in).unwrap_or_default();
        }
        ui.request_repaint_after(PlaytestFile::LOOK_EVERY);
        let files = cx.documents.parsed();
        let is_asked = self.request.as_ref().is_some_and(|asked| {
            (&asked.runs, &*asked.map, asked.players) == (&self.runs, cx.map, players)
                && asked.files.differences(files).is_empty()
        });
        if !is_asked && !cx.documents.is_in_gesture() {
            let (runs, map) = (self.runs.clone(), cx.map.to_owned());
            self.ask(ui, Request { runs, files: files.clone(), map, players });
        }
        if let Some(result) = self.job.as_ref().and_then(Job::take) {
            self.job = None;
            self.answer = Some(result.unwrap_or_else(|panic| Surveyed {
                trouble: Some(format!("The runs {panic}")),
                ..Surveyed::default()
            }));
        }
        let latest = self.answer.as_ref().and_then(|answer| answer.findings.clone());
        Results {
            latest,
            is_fresh: is_asked && self.job.is_none(),
            saved: None,
            status: self.status(),
        }
    }

    fn ask(&mut self, ui: &Ui, request: Request) {
        if self.request.replace(request.clone()).is_some_and(|last| last.map != request.map) {
            self.answer = None;
        }
        let context = ui.ctx().clone();
        let work = move |progress: &Progress| request.answer(progress);
        self.job = Some(Job::spawn(work, move || context.request_repaint()));
    }

    fn status(&self) -> Status {
        let Some(answer) = self.answer.as_ref().filter(|_| self.job.is_none()) else {
            let share = self.job.as_ref().map_or(0.0, Job::fraction);
            return Status::Playing("Playing the runs".to_owned(), share);
        };
        let played = answer.findings.as_ref().map(|findings| {
            let runs = widgets::count(findings.games as usize, "run");
            format!("{runs}, {:.1} minutes", findings.played_s / 60.0)
        });
        match (played, &answer.trouble) {
            (Some(played), Some(trouble)) => Status::Trouble(format!("{played}. {trouble}")),
            (None, Some(trouble)) => Status::Trouble(trouble.clone()),
            (Some(played), None) => Status::Done(played),
            (None, None) => Status::Done("The playtests folder has no run on this map".to_owned()),
        }
    }
}

impl Request {
    /// `None` if it was cancelled.
    fn answer(&self, progress: &Progress) -> Option<Surveyed> {
        let Some(world) = world_of(&self.files, &self.map) else {
            let trouble = Some("The runs wait for valid data".to_owned());
            return Some(Surveyed { trouble, ..Surveyed::default() });
        };
        let (mut survey, mut trouble) = (Survey::new(&world, self.players), None);
        progress.set_total(self.runs.len() as u64);
        for run in &self.runs {
            if let Err(error) = self.add(&run.path, &world, &mut survey, progress) {
                let name = run.path.file_name().unwrap_or_default().display();
                trouble.get_or_insert(format!("{name} cannot be opened: {error}"));
            }
            if progress.is_cancelled() {
                return None;
            }
            progress.advance();
        }
        let findings = (survey.games() > 0).then(|| Arc::new(Findings::of(&world, &survey)));
        Some(Surveyed { findings, trouble })
    }

    /// Adds a run to `survey`, if it is of this map. Only one is in memory at a time.
    fn add(
        &self,
        path: &Path,
        world: &World,
        survey: &mut Survey,
        progress: &Progress,
    ) -> Result<(), RunError> {
        let file = RunFile::open(path)?;
        if file.info().game != Data::NAME || file.info().map != self.map {
            return Ok(());
        }
        // A run that fails to load cancels the progress that it was given.
        let recording = file.load::<Paintball>(&Progress::default())?.recording;
        let mut playback =
            Session::at_end_of(&recording).recording_from(*recording.ticks().start());
        let mut events = Vec::new();
        while !playback.is_past_recording() && !progress.is_cancelled() {
            events.clear();
            playback.step(&mut events);
            survey.note(world, playback.state(), playback.world(), &events);
        }
        survey.end_game();
        Ok(())
    }
}
