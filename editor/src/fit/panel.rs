//! The Fit panel: the form at the left, and the verdict over the plot at the right.

use egui::{Color32, Label, ProgressBar, RichText, ScrollArea, Sides, Ui, UiBuilder};
use nightjar_app::theme;
use nightjar_core::schema::label_and_unit;
use serde_json::{Map, Value, json};

use super::{
    Best, FitGame, Sample, Subject, Verdict,
    attempt::{Attempt, SearchStatus},
    form::Form,
    number::DataNumber,
    plot::{self, figure},
};
use crate::{
    Documents, Panel, ValuePath,
    balance::{fade_if_stale, heading},
    sheet::{self, Sheet},
    widgets::{self, count, primary_button},
};

pub(crate) const TAB: Panel =
    Panel { name: "Fit", help: "Find the value of a number at which a bot reaches a goal" };

const FORM_WIDTH: f32 = 310.0;
const GAP: f32 = 18.0;

#[derive(Default)]
pub(crate) struct FitPanel {
    form: Form,
    attempt: Option<Attempt>,
}

impl FitPanel {
    /// Makes `number` the one to fit.
    pub(crate) fn pick(&mut self, documents: &Documents, number: &ValuePath) {
        self.form.pick(documents, number);
    }

    /// Call it in each frame, whether or not the panel is shown.
    pub(crate) fn update(&mut self, documents: &Documents, map: &str) {
        if let Some(attempt) = &mut self.attempt {
            attempt.update(documents, map);
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, subject: &mut Subject<'_>) {
        let whole = ui.available_rect_before_wrap();
        let (left, right) = whole.split_left_right_at_x(whole.left() + FORM_WIDTH);
        let mut form = ui.new_child(UiBuilder::new().id_salt("form").max_rect(left));
        ScrollArea::vertical().auto_shrink(false).show(&mut form, |ui| self.choices(ui, subject));
        let right = right.with_min_x((right.left() + GAP).min(right.right()));
        let ui = &mut ui.new_child(UiBuilder::new().id_salt("result").max_rect(right));
        let Some(attempt) = &self.attempt else {
            let text = "Pick a number and a goal. The bot plays the open map with values across the \
                range, and the best of them again on fresh seeds. Nothing changes until you apply it.";
            return widgets::note(ui, text);
        };
        let now = DataNumber::at(subject.documents, &attempt.fit.number).and_then(|it| it.value);
        if let Some(value) = report(ui, attempt, subject.game, now) {
            attempt.apply(subject.documents, value);
        }
        fade_if_stale(ui, !attempt.is_stale);
        plot::show(ui, attempt, now);
    }

    fn choices(&mut self, ui: &mut Ui, subject: &Subject<'_>) {
        let search = self.form.show(ui, subject);
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            if let Some(attempt) = &mut self.attempt
                && let SearchStatus::Running(job) = &attempt.stage
            {
                let bar = ProgressBar::new(job.fraction()).desired_width(200.0).desired_height(6.0);
                if ui.button("Cancel").accessible_name("Cancel the search").clicked() {
                    attempt.stage = SearchStatus::Cancelled;
                }
                ui.add(bar).accessible_name("Bots are playing");
                ui.request_repaint_after_secs(0.1);
            } else if primary_button(ui, search.is_some(), "Find the value").clicked()
                && let Some((fit, number)) = search
            {
                self.attempt = Some(Attempt::start(ui, subject, fit, number));
            }
        });
    }
}

/// Says how the search stands. Returns the value that the designer asked to apply.
fn report(ui: &mut Ui, attempt: &Attempt, game: FitGame, now: Option<f64>) -> Option<f64> {
    let (color, verdict, headline, detail) = in_words(attempt, game);
    let words = |ui: &mut Ui| {
        ui.label(RichText::new(verdict).color(color).strong());
        ui.add(Label::new(RichText::new(headline).strong()).truncate());
    };
    let buttons = |ui: &mut Ui| {
        sheet::copy_menu(ui, || table(attempt));
        let SearchStatus::Done(Some(best)) = &attempt.stage else { return None };
        let value = attempt.number.with_unit(best.value);
        let is_open = !attempt.is_stale && now != Some(best.value);
        let button = match best.verdict {
            _ if now == Some(best.value) => ui.add_enabled(false, egui::Button::new("In use")),
            Verdict::Confirmed => primary_button(ui, is_open, &format!("Apply {value}")),
            _ => ui.add_enabled(is_open, egui::Button::new(format!("Apply {value} anyway"))),
        };
        button.clicked().then_some(best.value)
    };
    let applied = Sides::new().height(24.0).shrink_left().show(ui, words, buttons).1;
    ui.add(Label::new(RichText::new(detail).weak().size(12.0)).wrap());
    applied
}

/// The verdict's colour, the verdict, what was found, and the rest.
fn in_words(attempt: &Attempt, game: FitGame) -> (Color32, &'static str, String, String) {
    let Attempt { fit, number, samples, .. } = attempt;
    let tried = format!("{} tried. {}", count(samples.len(), "value"), skipped(samples));
    let label = number.label.clone();
    match &attempt.stage {
        _ if attempt.is_stale => {
            let advice = "The map or the data has changed since. Find the value again.";
            (theme::WARNING, "Out of date", label, advice.to_owned())
        }
        SearchStatus::Running(_) => (theme::ACCENT, "Searching", label, tried),
        SearchStatus::Cancelled => (theme::MUTED, "Cancelled", label, tried),
        SearchStatus::Failed(why) => (theme::ERROR, "Failed", label, why.clone()),
        SearchStatus::Done(None) => {
            let why = match samples.iter().all(|sample| sample.runs.is_err()) {
                true => "no value in this range is valid".to_owned(),
                false => format!("no game had a {}", heading(&fit.goal.measure).to_lowercase()),
            };
            (theme::ERROR, "Nothing found", format!("{label}: {why}"), tried)
        }
        SearchStatus::Done(Some(Best { value, searched, fresh, verdict })) => {
            let few = fit.goal.met_by_few(fresh).filter(|_| *verdict == Verdict::Confirmed);
            let color = match verdict {
                Verdict::Confirmed if few.is_none() => theme::GOOD,
                Verdict::Confirmed | Verdict::NotConfirmed => theme::WARNING,
                _ => theme::ERROR,
            };
            let caveat = few.map(|few| format!("Games within the goal: {few} of {}.", fresh.len()));
            let (verdict, advice) =
                caveat.as_deref().map_or(verdict.in_words(), |it| ("Confirmed on average", it));
            let key = &fit.goal.measure;
            let summary = game.summary.map(|it| format!("{} {}.", fit.goal.bot, it(fresh)));
            let figures = format!(
                "{}: {} on {}, and {} in the search.",
                label_and_unit(key).0,
                figure(fresh, key),
                count(fresh.len(), "fresh seed"),
                figure(searched, key),
            );
            let nearest = if color == theme::ERROR { "is nearest at" } else { "=" };
            let parts = [advice, &figures, &summary.unwrap_or_default(), &skipped(samples)];
            let detail: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
            (
                color,
                verdict,
                format!("{label} {nearest} {}", number.with_unit(*value)),
                detail.join(" "),
            )
        }
    }
}

fn skipped(samples: &[Sample]) -> String {
    let errors: Vec<_> = samples.iter().filter_map(|sample| sample.runs.as_ref().err()).collect();
    errors.first().map_or_else(String::new, |why| {
        format!(
            "Skipped {}: {}.",
            count(errors.len(), "invalid value"),
            widgets::shortened(why, 90)
        )
    })
}

fn table(attempt: &Attempt) -> Sheet {
    let row = |sample: &Sample| {
        let mut row = Map::from_iter([(attempt.fit.number.field.to_string(), json!(sample.value))]);
        match &sample.runs {
            Ok(runs) => row.extend(runs.keys().into_iter().filter_map(|key| {
                let (mean, [min, max]) = (runs.mean(key)?, runs.extremes(key)?);
                Some((key.to_owned(), json!({ "mean": mean, "min": min, "max": max })))
            })),
            Err(why) => row.extend([("skipped".to_owned(), why.as_str().into())]),
        }
        Value::Object(row)
    };
    Sheet::of(attempt.samples.iter().map(row))
}
