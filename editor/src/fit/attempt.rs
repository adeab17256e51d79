//! One search from the panel, on another thread, and whether it still holds for the data.

use std::sync::mpsc::{self, Receiver};

use egui::Ui;
use nightjar_core::{Job, Parsed, Progress};

use super::{Best, Fit, FitError, Outcome, Sample, Subject, number::DataNumber};
use crate::{Documents, ValuePath};

pub(super) struct Attempt {
    pub fit: Fit,
    /// The number as it was at the start.
    pub number: DataNumber,
    /// The values tried so far, ascending.
    pub samples: Vec<Sample>,
    pub stage: SearchStatus,
    /// Whether the map or anything else in the data has changed since.
    pub is_stale: bool,
    map: String,
    files: Parsed,
    incoming: Receiver<Sample>,
    /// The revision of the documents that `files` were last held against, and whether they differed.
    compared: (u64, bool),
}

pub(super) enum SearchStatus {
    Running(Job<Result<Outcome, FitError>>),
    Done(Option<Best>),
    Cancelled,
    Failed(String),
}

impl Attempt {
    pub(super) fn start(ui: &Ui, subject: &Subject<'_>, fit: Fit, number: DataNumber) -> Self {
        let (files, map) = (subject.documents.parsed().clone(), subject.map.to_owned());
        let (sender, incoming) = mpsc::channel();
        let work = {
            let (fit, game, files, map) = (fit.clone(), subject.game, files.clone(), map.clone());
            move |progress: &Progress| {
                let watch = |sample: &Sample| drop(sender.send(sample.clone()));
                Some(fit.run(game, &files, &map, progress, &watch))
            }
        };
        let context = ui.ctx().clone();
        Self {
            fit,
            number,
            samples: Vec::new(),
            stage: SearchStatus::Running(Job::spawn(work, move || context.request_repaint())),
            is_stale: false,
            map,
            files,
            incoming,
            compared: (subject.documents.revision(), false),
        }
    }

    /// Takes in what has been found, and gives up a search of data that has changed.
    pub(super) fn update(&mut self, documents: &Documents, map: &str) {
        if self.compared.0 != documents.revision() {
            self.compared = (documents.revision(), self.differs_elsewhere(documents));
        }
        self.is_stale = self.compared.1 || self.map != map;
        let SearchStatus::Running(job) = &self.stage else { return };
        let ended = job.take();
        self.samples.extend(self.incoming.try_iter());
        self.samples.sort_by(|a, b| a.value.total_cmp(&b.value));
        match ended {
            Some(Ok(Ok(outcome))) => self.stage = SearchStatus::Done(outcome.best),
            Some(Ok(Err(error))) => self.stage = SearchStatus::Failed(error.to_string()),
            Some(Err(panic)) => self.stage = SearchStatus::Failed(format!("The bot {panic}")),
            None if self.is_stale => self.stage = SearchStatus::Cancelled,
            None => {}
        }
    }

    /// A change to the fitted number itself, as by Apply, leaves the curve true.
    fn differs_elsewhere(&self, documents: &Documents) -> bool {
        let ValuePath { file, field } = &self.fit.number;
        let mut then = self.files.clone();
        if let Some((mut tree, now)) = then.tree(file).zip(documents.tree(file)) {
            let value = field.get(&now).cloned().unwrap_or_default();
            then.set_values(file, &[(field.clone(), value)], &mut tree);
        }
        !then.differences(documents.parsed()).is_empty()
    }

    /// Sets the number to `value`, as one undo step.
    pub(super) fn apply(&self, documents: &mut Documents, value: f64) {
        let ValuePath { file, field } = &self.fit.number;
        let step = format!("Fit {}", self.number.label.replace(" › ", " ").to_lowercase());
        let change = [(field.clone(), self.number.schema.value(value))];
        documents.as_one_step(&step, |documents| {
            documents.set_values(file, &step, &change);
        });
    }
}
