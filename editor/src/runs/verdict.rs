//! What the Timeline's what-if and the Playtests table share: where one begins, and how it reads.

use egui::{Color32, ComboBox, Label, Response, RichText, Ui};
use nightjar_app::theme;
use nightjar_core::{
    MarkKind, TimelineMarker,
    internal::minutes_and_seconds,
    run::{Ending, Verdict},
};

use crate::widgets;

pub(super) const INPUTS_DO_NOT_REACT: &str =
    "Recorded inputs do not react: they are played as they were made, whatever happens now.";

const MOST_CHOICES: usize = 300;
/// The most of an ending that is shown.
pub(super) const MOST_CHARS: usize = 42;

/// Where a what-if begins. The play before that stands as it went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum WhatIfStart {
    Start,
    Playhead,
    /// The first mark with this label.
    Mark(String),
    /// A tick, and its time in words.
    Moment(u64, String),
}

impl WhatIfStart {
    /// Its tick in a run with these marks. `None` if the run has no such mark.
    pub(super) fn tick<'a>(
        &self,
        mut marks: impl Iterator<Item = &'a TimelineMarker>,
        playhead: u64,
    ) -> Option<u64> {
        match self {
            Self::Start => Some(0),
            Self::Playhead => Some(playhead),
            Self::Moment(tick, _) => Some(*tick),
            // The tick that led to the mark is played again, so that a wave begins under the new values.
            Self::Mark(label) => {
                Some(marks.find(|it| it.mark.label == *label)?.tick.saturating_sub(1))
            }
        }
    }

    fn words(&self) -> &str {
        match self {
            Self::Start => "the start",
            Self::Playhead => "the playhead",
            Self::Mark(words) | Self::Moment(_, words) => words,
        }
    }

    /// A drop-down of `fixed`, and then of the labels of `marks`.
    pub(super) fn pick(
        &mut self,
        ui: &mut Ui,
        fixed: &[Self],
        marks: &mut dyn Iterator<Item = &TimelineMarker>,
    ) {
        let combo = ComboBox::from_id_salt("what if from").width(130.0).height(420.0);
        let combo = combo.selected_text(widgets::shortened(self.words(), 20)).show_ui(ui, |ui| {
            let mut seen = std::collections::BTreeSet::new();
            let mut marks: Vec<_> = marks.map(|it| &it.mark).collect();
            marks.retain(|mark| mark.kind == MarkKind::Event && seen.insert(&mark.label));
            // A mark with no place, such as a wave's, is a stage of the game, and the likelier choice.
            marks.sort_by_key(|mark| mark.place.is_some());
            let marks = marks.into_iter().take(MOST_CHOICES).map(|it| Self::Mark(it.label.clone()));
            for start in fixed.iter().cloned().chain(marks) {
                let words = start.words().to_owned();
                if ui.selectable_value(self, start, words).clicked() {
                    ui.close();
                }
            }
        });
        let tip =
            "Up to here a run stands as it was played. From here on it has the current values";
        combo.response.accessible_name("What if from").on_hover_text(tip);
    }
}

/// Green for a game that has gone better, and red for one that has gone worse.
fn color(ui: &Ui, verdict: &Verdict) -> Color32 {
    let [then, now] = [&verdict.then, &verdict.now].map(|it| (it.score, !it.is_over));
    match now.cmp(&then) {
        std::cmp::Ordering::Greater => theme::GOOD,
        std::cmp::Ordering::Less => theme::ERROR,
        std::cmp::Ordering::Equal if verdict.then.words == verdict.now.words => {
            ui.visuals().text_color()
        }
        std::cmp::Ordering::Equal => widgets::accent(ui),
    }
}

/// How the run ended, after `prefix`.
pub(super) fn then(ui: &mut Ui, prefix: &str, ending: &Ending, most_chars: usize) {
    words(ui, prefix, &ending.words, most_chars, ui.visuals().text_color());
}

/// How the run ends now, after `prefix`.
pub(super) fn now(ui: &mut Ui, prefix: &str, verdict: &Verdict, most_chars: usize) {
    words(ui, prefix, &verdict.now_in_words(), most_chars, color(ui, verdict));
}

fn words(ui: &mut Ui, prefix: &str, words: &str, most_chars: usize, color: Color32) {
    let mut shown = widgets::shortened(words, most_chars);
    // A number that is cut short would read as another.
    if let Some((whole_words, _)) = shown.rsplit_once(' ').filter(|_| shown != words) {
        shown = format!("{}…", whole_words.trim_end_matches(','));
    }
    let label = ui.add(Label::new(RichText::new(format!("{prefix}{shown}")).color(color)).extend());
    if shown != words {
        label.on_hover_text(words);
    }
}

/// Where an input first stops making sense, as a link to that moment.
pub(super) fn misfit(ui: &mut Ui, misfit: &TimelineMarker, tick_rate: u32) -> Response {
    let time = minutes_and_seconds(misfit.tick / u64::from(tick_rate));
    let text = RichText::new(format!("⚠ {time}  {}", misfit.mark.label)).color(theme::WARNING);
    let link =
        Label::new(text).truncate().show_tooltip_when_elided(false).sense(egui::Sense::click());
    let tip = format!(
        "{}.\n\n{INPUTS_DO_NOT_REACT} This is the first that no longer makes sense. Click to go there.",
        misfit.mark.label
    );
    ui.add(link).on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(tip)
}
