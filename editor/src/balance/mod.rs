//! What every game's Balance panel does: keep the bots' results in step with the edits, off the
//! interface's thread, and remember those of the saved files to compare with.

mod cell;
mod panel;
mod sim;
mod table;

use std::sync::Arc;

use egui::{ProgressBar, Ui};
use nightjar_core::{GameData, Job, Panicked, Parsed, Progress, Validator};

use crate::Documents;

pub use self::cell::{ResultCell, fade_if_stale};
pub(crate) use self::{
    panel::BalancePanel,
    sim::BalanceSim,
    table::{LONGEST_RUN_S, SEEDS, brief, heading, measure, measure_in_words},
};
pub use crate::runs::playtests::folder::PlaytestFile;

/// Plays one map of valid data. It gives `None` if it was cancelled or there is no such map.
pub type PlayMap<D, T> = fn(&D, &str, &Progress) -> Option<T>;

/// The results `T` of bots on the current map, as edited and as saved.
pub struct Balance<T> {
    map: String,
    /// At most two: one for the data as it is and one for the data as it was saved.
    evaluations: Vec<Evaluation<T>>,
    /// These outlive their evaluations, so that the panel does not blink during a drag.
    latest: Option<Arc<T>>,
    saved: Option<Arc<T>>,
}

struct Evaluation<T> {
    parsed: Parsed,
    status: Status<T>,
}

enum Status<T> {
    Running(Job<Option<T>>),
    Done(Arc<T>),
    Unplayable,
    Failed(Panicked),
}

impl<T> Default for Balance<T> {
    fn default() -> Self {
        Self { map: String::new(), evaluations: Vec::new(), latest: None, saved: None }
    }
}

impl<T: Send + Sync + 'static> Balance<T> {
    /// Call it in each frame of the panel. It starts and cancels runs, and adds to `ui` a progress
    /// bar or the reason why there is no run. Returns whether the results are those of the current values.
    pub fn update<D: GameData>(
        &mut self,
        ui: &mut Ui,
        documents: &Documents,
        map: &str,
        play: PlayMap<D, T>,
    ) -> bool {
        if self.map != map {
            *self = Self { map: map.to_owned(), ..Self::default() };
        }
        let (edited, saved) = (documents.parsed(), documents.saved());
        // Dropping an evaluation cancels its job.
        self.evaluations.retain(|evaluation| evaluation.is_of(edited) || evaluation.is_of(saved));
        let result = match self.status(ui, edited, play) {
            Status::Done(result) => result.clone(),
            Status::Running(job) => {
                let bar = ProgressBar::new(job.fraction()).desired_width(110.0).desired_height(6.0);
                ui.add(bar).accessible_name("Bots are playing").on_hover_text("Bots are playing");
                ui.request_repaint_after_secs(0.05);
                return false;
            }
            Status::Unplayable => {
                ui.colored_label(ui.visuals().warn_fg_color, "Bots wait for valid data");
                return false;
            }
            Status::Failed(panic) => {
                ui.colored_label(ui.visuals().error_fg_color, format!("The bots {panic}"));
                return false;
            }
        };
        self.latest = Some(result);
        self.saved = match self.status(ui, saved, play) {
            Status::Done(result) => Some(result.clone()),
            Status::Running(_) | Status::Unplayable | Status::Failed(_) => None,
        };
        true
    }

    /// The newest results that there are.
    pub fn latest(&self) -> Option<Arc<T>> {
        self.latest.clone()
    }

    /// The results of the files as they were last saved.
    pub fn saved(&self) -> Option<Arc<T>> {
        self.saved.clone()
    }

    /// How far the evaluation of `parsed` has come. It is started if there is none.
    fn status<D: GameData>(&mut self, ui: &Ui, parsed: &Parsed, play: PlayMap<D, T>) -> &Status<T> {
        let index = self
            .evaluations
            .iter()
            .position(|evaluation| evaluation.is_of(parsed))
            .unwrap_or_else(|| {
                let (files, map, context) = (parsed.clone(), self.map.clone(), ui.ctx().clone());
                let work = move |progress: &Progress| {
                    let mut validator = Validator::<D>::default();
                    validator.check(&files);
                    Some(validator.version_for(&map).and_then(|data| play(data, &map, progress)))
                };
                let status = Status::Running(Job::spawn(work, move || context.request_repaint()));
                self.evaluations.push(Evaluation { parsed: parsed.clone(), status });
                self.evaluations.len() - 1
            });
        let status = &mut self.evaluations[index].status;
        if let Status::Running(job) = status
            && let Some(result) = job.take()
        {
            *status = match result {
                Ok(Some(result)) => Status::Done(Arc::new(result)),
                Ok(None) => Status::Unplayable,
                Err(panic) => Status::Failed(panic),
            };
        }
        status
    }
}

impl<T> Evaluation<T> {
    fn is_of(&self, parsed: &Parsed) -> bool {
        self.parsed.differences(parsed).is_empty()
    }
}
