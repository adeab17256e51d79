//! The Timeline's what-if: how the game on it would end under the current values.

use egui::{Label, RichText, Ui};
use nightjar_app::View;
use nightjar_core::{Job, MarkKind, Panicked, Progress, Rules, TimelineMarker, run::Verdict};

use super::verdict::{self, INPUTS_DO_NOT_REACT, WhatIfStart};
use crate::{Mode, Play};

/// A row narrower than this shortens its endings to leave room for a warning. A second row would
/// resize the viewport whenever an answer came.
const WIDE: f32 = 1000.0;
const MOST_CHARS_BY_A_WARNING: usize = 34;

pub(crate) struct WhatIf {
    start: WhatIfStart,
    /// Whether the designer has chosen that.
    is_chosen: bool,
    /// What the answer is to: the game, the record's end, the first tick and the data's revision.
    question: Option<[u64; 4]>,
    job: Option<Job<Option<Verdict>>>,
    /// It outlives its question, so that the row does not blink during a drag.
    answer: Option<Result<Option<Verdict>, Panicked>>,
}

impl Default for WhatIf {
    fn default() -> Self {
        Self {
            start: WhatIfStart::Playhead,
            is_chosen: false,
            question: None,
            job: None,
            answer: None,
        }
    }
}

impl WhatIf {
    /// Follows the playhead to `mark`. By the time of a leak it is too late to change much, so the
    /// what-if begins with the stage that it is in: the last mark that has no place, such as a wave's.
    pub(crate) fn go_to(&mut self, mark: &TimelineMarker, marks: &[TimelineMarker]) {
        let is_stage =
            |it: &&TimelineMarker| it.mark.kind == MarkKind::Event && it.mark.place.is_none();
        let stage = marks.iter().take_while(|it| it.tick <= mark.tick).filter(is_stage).last();
        let start = stage.map(|stage| (WhatIfStart::Mark(stage.mark.label.clone()), stage.tick));
        // A label that an earlier mark shares would lead there.
        let start = start
            .filter(|(start, tick)| start.tick(marks.iter(), 0) == Some(tick.saturating_sub(1)));
        if !self.is_chosen {
            self.start = start.map_or(WhatIfStart::Playhead, |(start, _)| start);
        }
    }

    /// Has it begin at `start`, wherever the playhead is.
    pub(crate) fn begin_at(&mut self, start: WhatIfStart) {
        self.start = start;
    }

    /// The row under the bar. Returns the input that was clicked, which is to be gone to.
    pub(crate) fn show<V: View>(
        &mut self,
        ui: &mut Ui,
        play: &Play<V>,
        data_revision: u64,
    ) -> Option<TimelineMarker> {
        let session = play.session()?;
        let is_moving = session.is_watching() && play.mode() == Mode::Running;
        let playhead = match (session.looped(), self.question) {
            (Some(ticks), _) => ticks.start,
            (None, Some([_, _, tick, _])) if is_moving => tick,
            (None, _) => session.tick(),
        };
        let tick = self.start.tick(session.markers().iter(), playhead).unwrap_or_else(|| {
            self.start = WhatIfStart::Playhead;
            playhead
        });
        let question = [play.run(), *session.recorded().end(), tick, data_revision];
        let asked = self.question.replace(question);
        if asked != Some(question) {
            self.answer.take_if(|_| asked.is_none_or(|asked| asked[..2] != question[..2]));
            let (recording, data) = (session.recording(), session.data().clone());
            let work = move |progress: &Progress| Some(recording.what_if(tick, &data, progress));
            let context = ui.ctx().clone();
            self.job = Some(Job::spawn(work, move || context.request_repaint()));
        }
        let tick_rate = V::Rules::tick_rate(session.world()).max(1);
        let misfit = self.row(ui, session.markers(), tick_rate)?;
        // The answer must stand while the playhead goes to look at it.
        self.start = match std::mem::replace(&mut self.start, WhatIfStart::Start) {
            WhatIfStart::Playhead if tick == 0 => WhatIfStart::Start,
            WhatIfStart::Playhead => {
                WhatIfStart::Moment(tick, super::clock(tick, tick_rate.into()))
            }
            fixed => fixed,
        };
        Some(misfit)
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        marks: &[TimelineMarker],
        tick_rate: u32,
    ) -> Option<TimelineMarker> {
        if let Some(answer) = self.job.as_ref().and_then(Job::take) {
            self.answer = Some(answer);
            self.job = None;
        }
        ui.weak("What if, from").on_hover_text(INPUTS_DO_NOT_REACT);
        let before = self.start.clone();
        self.start.pick(ui, &[WhatIfStart::Playhead, WhatIfStart::Start], &mut marks.iter());
        if self.start != before {
            self.is_chosen = true;
            ui.request_repaint();
        }
        crate::balance::fade_if_stale(ui, self.job.is_none());
        let verdict = match self.answer.as_ref()? {
            Ok(verdict) => verdict.as_ref()?,
            Err(panic) => {
                ui.colored_label(ui.visuals().error_fg_color, format!("It {panic}"));
                return None;
            }
        };

        let most_chars = match verdict.misfit {
            Some(_) if ui.available_width() < WIDE => MOST_CHARS_BY_A_WARNING,
            _ => verdict::MOST_CHARS,
        };
        verdict::then(ui, "Then: ", &verdict.then, most_chars);
        ui.add_space(8.0);
        verdict::now(ui, "Now: ", verdict, most_chars);
        ui.add_space(8.0);
        let Some(misfit) = &verdict.misfit else {
            ui.add(Label::new(RichText::new(INPUTS_DO_NOT_REACT).weak()).truncate());
            return None;
        };
        verdict::misfit(ui, misfit, tick_rate).clicked().then(|| misfit.clone())
    }
}
