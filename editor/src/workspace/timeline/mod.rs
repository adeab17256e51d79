//! The Timeline panel: scrub through what was played, take over from any tick, or loop a range.

mod bar;
mod controls;

use std::ops::Range;

use egui::{Align2, FontId, Label, Rangef, RichText, Sense, Ui, vec2};
use glam::DVec3;
use nightjar_app::theme;
use nightjar_core::{MarkKind, Rules, Session, TimelineMarker, internal::Change};

use self::bar::{Bar, RecordView};
use super::{GameWorkspace, WorkspaceState};
use crate::{
    RulesOf, Tool, Tools, ValuePath,
    projection::Projection,
    runs::{self, Comparison, WhatIf, clock},
    widgets,
};

/// The least and greatest height of the bar, which fills the panel between them.
const BAR_HEIGHT: Rangef = Rangef { min: 56.0, max: 90.0 };
/// The room that the tabs, the buttons and the margins take.
const ABOVE_BAR: f32 = 70.0;
/// The most of an edit's changes that its tooltip lists.
const MOST_CHANGES: usize = 5;
/// A mark's place stays ringed while the playhead is within this long of it.
const RINGED_S: u64 = 3;

enum TimelineAction {
    Seek(u64),
    GoTo(TimelineMarker),
    /// Go to the input that a what-if has found to make no sense.
    GoToMisfit(TimelineMarker),
    Loop(Range<u64>),
    Watch(u64),
    TakeOver,
    Compare,
}

#[derive(Default)]
pub(super) struct Timeline {
    bar: Bar,
    pub what_if: WhatIf,
    pub comparison: Comparison,
    /// The room that the rows under the bar took in the last frame.
    rows_height: f32,
    /// The mark last gone to, and the game that it is in.
    ringed: Option<(TimelineMarker, u64)>,
}

impl Timeline {
    /// The least height of the panel that shows all of it.
    pub(super) fn least_height(&self) -> f32 {
        ABOVE_BAR + BAR_HEIGHT.min + self.rows_height
    }
}

fn record<R: Rules>(session: &Session<R>) -> RecordView<'_> {
    RecordView {
        ticks: session.recorded(),
        now: session.tick(),
        rate: R::tick_rate(session.world()).max(1).into(),
        looped: session.looped(),
        is_rewound: session.is_rewound(),
        is_watching: session.is_watching(),
        bytes: session.recorded_bytes(),
        markers: session.markers(),
    }
}

/// What the edit that `marker` stands for changed. Nothing, for any other mark.
fn changes<R: Rules>(session: &Session<R>, marker: &TimelineMarker) -> Vec<Change> {
    if marker.mark.kind != MarkKind::Edit {
        return Vec::new();
    }
    let [old, new] = session.data_around_edit(marker.tick);
    Change::between(old.parsed(), new.parsed(), &old.played_differences::<R>(new, session.map()))
}

impl<T: Tools> GameWorkspace<T> {
    pub(super) fn timeline_tab(&mut self, ui: &mut Ui) {
        let (timeline, play) = (&mut self.timeline, &self.state.play);
        let Some(session) = play.session() else {
            let text = match play.is_suspended() {
                true => {
                    "The game is kept, and comes back once the errors under Problems are fixed."
                }
                false => "There is no game to record yet.",
            };
            return widgets::note(ui, text);
        };
        let (record, opened) = (record(session), play.opened());
        let has_record = *record.ticks.end() > 0;
        let differing = opened.map(|_| self.state.run_differences().len());
        let row =
            |ui: &mut Ui| ui.horizontal(|ui| controls::show(ui, &record, opened.zip(differing)));
        let mut action = ui.add_enabled_ui(has_record, row).inner.inner;

        let height = BAR_HEIGHT.clamp(ui.available_height() - timeline.rows_height - 4.0);
        let sense = if has_record { Sense::CLICK | Sense::DRAG } else { Sense::hover() };
        let response = ui.allocate_response(vec2(ui.available_width(), height), sense);
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Slider, has_record, "Playhead"));
        ui.painter().rect_filled(response.rect, 5, ui.visuals().extreme_bg_color);
        if !has_record {
            let text = "Press Play, or drop a run file here. All that happens is recorded, to rewind, change and replay.";
            let (font, color) = (FontId::proportional(13.0), ui.visuals().weak_text_color());
            ui.painter().text(response.rect.center(), Align2::CENTER_CENTER, text, font, color);
            return;
        }
        let (dragged, hovered) = timeline.bar.show(ui, &response, &record);
        action = action.or(dragged);
        if let Some(marker) = hovered {
            response.on_hover_ui_at_pointer(|ui| {
                tooltip(ui, marker, record.rate, &changes(session, marker))
            });
        }

        let top = ui.cursor().top();
        let has_data = self
            .state
            .validation
            .validator()
            .version()
            .is_some_and(|data| session.data().parsed().differences(data.parsed()).is_empty());
        let caveat = opened.and_then(|run| run.caveat.as_deref());
        let lacks_map = (opened.is_some() && !has_data).then(|| {
            format!(
                "The project cannot play this run's map, {}, so edits do not reach it. \
                 Compare data can copy the run's.",
                widgets::shortened(session.map(), 30)
            )
        });
        for text in caveat.into_iter().chain(lacks_map.as_deref()) {
            ui.add(Label::new(RichText::new(text).color(theme::WARNING)).truncate());
        }
        if record.is_rewound && has_data && (opened.is_some() || !self.ghost.is_offered()) {
            let revision = self.state.validation.validator().revision();
            let clicked = ui.horizontal(|ui| timeline.what_if.show(ui, play, revision)).inner;
            action = action.or(clicked.map(TimelineAction::GoToMisfit));
        } else {
            timeline.what_if = WhatIf::default();
        }
        if self.ghost.is_offered() {
            ui.horizontal(|ui| self.ghost.legend(ui));
        }
        timeline.rows_height = ui.cursor().top() - top;
        if let Some(action) = action {
            self.act_on_timeline(action);
            ui.request_repaint();
        }
    }

    fn act_on_timeline(&mut self, action: TimelineAction) {
        let play = &mut self.state.play;
        match action {
            TimelineAction::Seek(tick) => play.seek(tick),
            TimelineAction::GoTo(marker) => {
                let marks = play.session().map_or(&[][..], Session::markers);
                self.timeline.what_if.go_to(&marker, marks);
                self.go_to_mark(marker);
            }
            TimelineAction::GoToMisfit(marker) => self.go_to_mark(marker),
            TimelineAction::Loop(ticks) => play.start_loop(ticks),
            TimelineAction::Watch(tick) => play.watch(tick),
            TimelineAction::TakeOver => {
                play.take_over();
                self.state.requests.tool = Some(Tool::PLAY);
            }
            TimelineAction::Compare => self.timeline.comparison.is_open ^= true,
        }
    }

    /// Goes to a second before `marker`, and frames its place.
    pub(super) fn go_to_mark(&mut self, marker: TimelineMarker) {
        let WorkspaceState { play, selection, commands, .. } = &mut self.state;
        let Some(session) = play.session() else { return };
        let changed = changes(session, &marker).into_iter().next();

        play.seek(marker.tick.saturating_sub(record(session).rate));
        commands.look_at = marker.mark.place;
        if let Some(Change { file, field, .. }) = changed {
            selection.reveal(ValuePath { file, field });
            commands.frame = true;
        }
        if commands.frame || commands.look_at.is_some() {
            self.state.tool = self.editing_tool;
        }
        self.timeline.ringed = Some((marker, self.state.play.run()));
    }

    /// Rings the place of the mark last gone to.
    pub(super) fn ring_mark(&mut self, ui: &Ui, projection: &Projection) {
        let play = &self.state.play;
        let is_near = |(marker, run): &(TimelineMarker, u64)| {
            let near = |it: RecordView<'_>| {
                it.is_rewound && it.now.abs_diff(marker.tick) <= RINGED_S * it.rate
            };
            *run == play.run() && play.session().map(record).is_some_and(near)
        };
        self.timeline.ringed.take_if(|ringed| !is_near(ringed));
        if let Some((TimelineMarker { mark, .. }, _)) = &self.timeline.ringed
            && let Some(place) = mark.place
        {
            ring(ui, projection, place, &mark.label);
        }
    }

    pub(super) fn compare_data(&mut self, ui: &Ui) {
        let comparison = &mut self.timeline.comparison;
        comparison.is_open &= self.state.play.opened().is_some();
        if !comparison.is_open {
            return;
        }
        let paths = self.state.run_differences();
        let WorkspaceState { play, validation, documents, selection, .. } = &mut self.state;
        let Some((session, project)) = play.session().zip(validation.validator().version()) else {
            return;
        };
        let both = [session.data_at(session.tick()).parsed(), project.parsed()];
        if let Some(value) = comparison.show(ui, both, &paths, documents) {
            selection.reveal(value);
        }
    }
}

impl<T: Tools> WorkspaceState<T> {
    /// The files whose values at the playhead are not the project's.
    fn run_differences(&self) -> Vec<String> {
        let both = self.play.session().zip(self.validation.validator().version());
        both.map_or_else(Vec::new, |(session, project)| {
            session.data_at(session.tick()).played_differences::<RulesOf<T>>(project, session.map())
        })
    }
}

fn tooltip(ui: &mut Ui, marker: &TimelineMarker, rate: u64, changes: &[Change]) {
    ui.set_max_width(420.0);
    ui.label(format!(
        "{}, at {}. Click to go to a second before it",
        marker.mark.label,
        clock(marker.tick, rate)
    ));
    for change in changes.iter().take(MOST_CHANGES) {
        ui.weak(runs::change_in_words(change));
    }
    if changes.len() > MOST_CHANGES {
        ui.weak(format!("and {} more", changes.len() - MOST_CHANGES));
    }
}

fn ring(ui: &Ui, projection: &Projection, place: DVec3, label: &str) {
    const RADIUS: f32 = 26.0;
    let Some((at, _)) = projection.project(place) else { return };
    let painter = ui.painter_at(projection.rect);
    painter.circle_stroke(at, RADIUS, (4.0, egui::Color32::from_black_alpha(120)));
    painter.circle_stroke(at, RADIUS, (2.0, theme::WARNING));
    widgets::tag(
        &painter,
        at - vec2(0.0, RADIUS + 6.0),
        Align2::CENTER_BOTTOM,
        label,
        theme::WARNING,
    );
}
