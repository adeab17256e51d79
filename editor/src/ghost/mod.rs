//! The ghost: the recorded inputs, run again from the playhead under the current values, and drawn
//! beside what really happened. Every game that gives [`Rules::position`] has one.

mod options;
mod paint;
mod trail;

use egui::{Rect, RichText, Ui};
use nightjar_app::theme;
use nightjar_core::{Job, Panicked, Progress, Rules, internal::catch_panic};
use nightjar_render::Camera;

use self::{paint::AS_PLAYED, trail::Trail};
use crate::{Context, Mode, RulesOf, Tools};

pub use self::options::{Ending, GhostOptions};

/// The two runs from one tick.
struct Replays {
    as_played: Trail,
    /// Whether any of it was played, rather than all of it lying past the recording.
    is_recorded: bool,
    /// `None` while the data makes no difference.
    current: Option<Trail>,
    /// That of the ring in which a trail ends.
    radius: f64,
}

impl Replays {
    /// The hint of the run under the current values.
    fn hint(&self) -> Option<&str> {
        self.current.as_ref().unwrap_or(&self.as_played).ending.as_ref()?.hint.as_deref()
    }
}

/// What a pair of runs depends on: the game, the tick, the record's end and the data's revision.
type Inputs = [u64; 4];

/// The ghost's trails, and the job that is making newer ones.
pub(crate) struct Ghost {
    /// Whether the game has ever said where its player is.
    is_offered: bool,
    is_wanted: bool,
    inputs: Option<Inputs>,
    job: Option<Job<Replays>>,
    runs: Option<Replays>,
    failure: Option<Panicked>,
}

impl Default for Ghost {
    fn default() -> Self {
        Self {
            is_offered: false,
            is_wanted: true,
            inputs: None,
            job: None,
            runs: None,
            failure: None,
        }
    }
}

impl Ghost {
    /// Takes the last run's result, and starts a new run if the playhead or the data has moved.
    /// There is a ghost while the game is paused or looping.
    pub(crate) fn update<T: Tools>(&mut self, ui: &Ui, cx: &Context<'_, T>) {
        if let Some(runs) = self.job.as_ref().and_then(Job::take) {
            self.failure = runs.as_ref().err().cloned();
            self.runs = runs.ok();
            self.job = None;
            // The legend was laid out earlier in this frame.
            ui.request_repaint();
        }
        self.is_offered |= cx
            .play
            .session()
            .is_some_and(|session| RulesOf::<T>::position(session.state()).is_some());
        let session =
            cx.play.session().filter(|_| self.is_offered && self.is_wanted && !cx.play.is_online());
        let start = session.and_then(|session| {
            let paused_at = (cx.play.mode() == Mode::Paused).then(|| session.tick());
            Some((session, session.looped().map(|ticks| ticks.start).or(paused_at)?))
        });
        let inputs = start.map(|(session, tick)| {
            [cx.play.run(), tick, *session.recorded().end(), cx.data_revision]
        });
        if std::mem::replace(&mut self.inputs, inputs) == inputs {
            return;
        }
        let runs = catch_panic(|| {
            start.map(|(session, tick)| (session.recording_from(tick), session.replay_from(tick)))
        });
        let runs = runs.map_err(|panic| self.failure = Some(panic)).unwrap_or_default();
        let Some((as_played, current)) =
            runs.filter(|(run, _)| (T::GHOST.is_under_way)(run.state()))
        else {
            if self.runs.take().is_some() {
                ui.request_repaint();
            }
            self.job = None;
            return;
        };
        let is_recorded = !as_played.is_past_recording();
        let radius = (T::GHOST.radius)(current.world());
        let work = move |progress: &Progress| {
            let (as_played, current) = (
                Trail::record(as_played, &T::GHOST, progress)?,
                Trail::record(current, &T::GHOST, progress)?,
            );
            Some(Replays {
                current: (current != as_played).then_some(current),
                as_played,
                is_recorded,
                radius,
            })
        };
        let context = ui.ctx().clone();
        self.job = Some(Job::spawn(work, move || context.request_repaint()));
    }

    /// Whether the game has a ghost.
    pub(crate) fn is_offered(&self) -> bool {
        self.is_offered
    }

    /// Draws the trails over the picture in `rect`, which `camera` took.
    pub(crate) fn paint(&self, ui: &Ui, rect: Rect, camera: Camera) {
        if let Some(runs) = &self.runs {
            runs.paint(ui, rect, camera);
        }
    }

    /// The switch and both endings in words, for the row under the Timeline's bar.
    pub(crate) fn legend(&mut self, ui: &mut Ui) {
        if !self.is_offered {
            return;
        }
        let tip = "Run the recorded inputs again from the playhead under the current values, and draw both paths";
        ui.checkbox(&mut self.is_wanted, "Ghost").on_hover_text(tip);
        if let Some(panic) = &self.failure {
            ui.colored_label(ui.visuals().error_fg_color, format!("The ghost {panic}"));
            return;
        }
        let Some(runs @ Replays { as_played, current, is_recorded, .. }) = &self.runs else {
            ui.weak("Rewind to see how it would go under the current values.");
            return;
        };
        let old = if *is_recorded { "As played" } else { "With no keys" };
        ui.add_space(8.0);
        ui.label(RichText::new(format!("{old}: {}", as_played.words())).color(AS_PLAYED));
        ui.add_space(8.0);
        if let Some(current) = current {
            ui.label(RichText::new(format!("Now: {}", current.words())).color(current.color()));
            ui.add_space(8.0);
        }
        let advice = match (runs.hint(), current) {
            (Some(hint), _) => RichText::new(hint).color(theme::WARNING),
            (None, None) => {
                RichText::new("No difference so far. Drag a value in the inspector.").weak()
            }
            (None, Some(_)) => return,
        };
        ui.add(egui::Label::new(advice).truncate());
    }
}
