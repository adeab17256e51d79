//! Bots' games on the open map, as it is and as it was saved, one seed at a time on another thread.

use std::sync::Arc;

use egui::Ui;
use nightjar_core::{Job, Panicked, Parsed, Progress, Validator};
use nightjar_editor::cli::FIRST_SEED;
use nightjar_paintball_rules::{
    Data, World,
    survey::{MAX_LOOKS, Players, Survey},
};

use super::findings::{Findings, Results, Status};
use crate::tools::Cx;

/// The games that Balance's bots have played on one map.
pub struct BotGames {
    world: World,
    survey: Survey,
}

impl BotGames {
    /// None yet, on the map called `map`. `None` if errors keep it from being played.
    pub fn new(files: &Parsed, map: &str) -> Option<Self> {
        let world = world_of(files, map)?;
        Some(Self { survey: Survey::new(&world, Players::All), world })
    }

    /// Plays the next seed, and sums up all so far. `None` if that was cancelled.
    pub fn play_next(&mut self, progress: &Progress) -> Option<Findings> {
        let seed = FIRST_SEED + u64::from(self.survey.games());
        let is_played = self.survey.play_seed(&self.world, seed, || progress.is_cancelled());
        is_played.then(|| Findings::of(&self.world, &self.survey))
    }
}

/// The world of `map`, unless errors in `files` keep it from being played.
pub(super) fn world_of(files: &Parsed, map: &str) -> Option<World> {
    let mut validator = Validator::<Data>::default();
    validator.check(files);
    World::new(validator.version_for(map)?, map, None)
}

#[derive(Default)]
pub(super) struct Bots {
    map: String,
    /// At most two: one for the files as they are, and one for them as they were saved.
    evaluations: Vec<Evaluation>,
    latest: Option<Arc<Findings>>,
}

struct Evaluation {
    files: Parsed,
    stage: GamesState,
    findings: Option<Arc<Findings>>,
}

enum GamesState {
    /// Between two seeds, or before the first.
    Waiting(Option<Box<BotGames>>),
    Playing(Job<Option<(Box<BotGames>, Findings)>>),
    Done,
    Unplayable,
    Failed(Panicked),
}

impl Bots {
    pub(super) fn update(&mut self, ui: &Ui, cx: &Cx<'_>) -> Results {
        if self.map != cx.map {
            *self = Self { map: cx.map.to_owned(), ..Self::default() };
        }
        let wanted = [cx.documents.parsed(), cx.documents.saved()];
        // Dropping an evaluation cancels its job.
        self.evaluations.retain(|it| wanted.iter().any(|files| it.is_of(files)));
        self.evaluations.iter_mut().for_each(Evaluation::collect);
        let [edited, saved] =
            wanted.map(|files| self.place_of(files, !cx.documents.is_in_gesture()));
        let saved = saved.filter(|_| saved != edited);

        // One game at a time, so that the editor keeps a core. The two take turns.
        if self.evaluations.iter().all(|it| !matches!(it.stage, GamesState::Playing(_))) {
            let both = edited.into_iter().chain(saved);
            let waiting =
                both.filter(|&it| matches!(self.evaluations[it].stage, GamesState::Waiting(_)));
            if let Some(next) = waiting.min_by_key(|&it| self.evaluations[it].games()) {
                self.evaluations[next].play(ui, &self.map);
            }
        }

        let [edited, saved] = [edited, saved].map(|place| Some(&self.evaluations[place?]));
        let fresh = edited.and_then(|edited| edited.findings.clone());
        self.latest = fresh.clone().or(self.latest.take());
        Results {
            latest: self.latest.clone(),
            is_fresh: fresh.is_some(),
            saved: saved.and_then(|saved| saved.findings.clone()).filter(|_| fresh.is_some()),
            status: edited.map_or_else(|| playing(0), Evaluation::status),
        }
    }

    fn place_of(&mut self, files: &Parsed, may_add: bool) -> Option<usize> {
        self.evaluations.iter().position(|it| it.is_of(files)).or_else(|| {
            may_add.then(|| {
                let (files, stage) = (files.clone(), GamesState::Waiting(None));
                self.evaluations.push(Evaluation { files, stage, findings: None });
                self.evaluations.len() - 1
            })
        })
    }
}

impl Evaluation {
    fn is_of(&self, files: &Parsed) -> bool {
        self.files.differences(files).is_empty()
    }

    fn games(&self) -> u32 {
        self.findings.as_ref().map_or(0, |findings| findings.games)
    }

    fn play(&mut self, ui: &Ui, map: &str) {
        let GamesState::Waiting(games) = &mut self.stage else { return };
        let (games, files, map) = (games.take(), self.files.clone(), map.to_owned());
        let work = move |progress: &Progress| {
            let games = games.or_else(|| BotGames::new(&files, &map).map(Box::new));
            let Some(mut games) = games else { return Some(None) };
            let findings = games.play_next(progress)?;
            Some(Some((games, findings)))
        };
        let context = ui.ctx().clone();
        self.stage = GamesState::Playing(Job::spawn(work, move || context.request_repaint()));
    }

    fn collect(&mut self) {
        let GamesState::Playing(job) = &self.stage else { return };
        self.stage = match job.take() {
            None => return,
            Some(Ok(Some((games, findings)))) => {
                self.findings = Some(Arc::new(findings));
                if self.games() < MAX_LOOKS {
                    GamesState::Waiting(Some(games))
                } else {
                    GamesState::Done
                }
            }
            Some(Ok(None)) => GamesState::Unplayable,
            Some(Err(panic)) => GamesState::Failed(panic),
        };
    }

    fn status(&self) -> Status {
        match &self.stage {
            GamesState::Waiting(_) | GamesState::Playing(_) => playing(self.games()),
            GamesState::Done => {
                Status::Done(format!("All {MAX_LOOKS} seeds of ten minutes are played"))
            }
            GamesState::Unplayable => Status::Trouble("Bots wait for valid data".to_owned()),
            GamesState::Failed(panic) => Status::Trouble(format!("The bots {panic}")),
        }
    }
}

fn playing(games: u32) -> Status {
    let text = format!("{games} of {MAX_LOOKS} seeds of ten minutes");
    Status::Playing(text, games as f32 / MAX_LOOKS as f32)
}
