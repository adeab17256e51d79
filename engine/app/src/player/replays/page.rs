//! The Replays page: the latest runs, the best, and those that were saved.

use std::{path::PathBuf, time::Duration};

use egui::{Align, Button, Layout, RichText, Ui, vec2};
use nightjar_core::{
    MapInfo, Word, Words,
    run::{KeptRun, RunFolder},
};

use crate::{
    menus, system, theme,
    words::{menus::CONTINUE, replays as text},
};

const ROW_HEIGHT: f32 = 32.0;

pub(in crate::player) enum Picked {
    Watch(PathBuf),
    Continue(KeptRun),
}

pub(in crate::player) struct ReplaysPage {
    /// Each heading, with its runs.
    groups: [(Word, Vec<KeptRun>); 3],
}

impl ReplaysPage {
    pub(in crate::player) fn new(folder: Option<&RunFolder>) -> Self {
        let latest = folder.map(RunFolder::kept).unwrap_or_default();
        let best = latest.iter().filter(|run| run.is_best).cloned().collect();
        let saved = folder.map(RunFolder::saved).unwrap_or_default();
        Self { groups: [(text::BEST, best), (text::LATEST, latest), (text::SAVED, saved)] }
    }

    pub(in crate::player) fn show(&self, ui: &mut Ui, maps: &[MapInfo]) -> Option<Picked> {
        let words = menus::words(ui);
        let mut picked = None;
        for (heading, runs) in self.groups.iter().filter(|(_, runs)| !runs.is_empty()) {
            let heading = words.get(*heading);
            ui.label(RichText::new(heading).color(ui.visuals().hyperlink_color));
            for run in runs {
                let line = |ui: &mut Ui| row(ui, heading, map_title(maps, &run.info.map), run);
                let layout = Layout::right_to_left(Align::Center);
                picked = ui
                    .allocate_ui_with_layout(vec2(ui.available_width(), ROW_HEIGHT), layout, line)
                    .inner
                    .or(picked);
            }
        }
        if self.groups.iter().all(|(_, runs)| runs.is_empty()) {
            ui.label(words.get(text::NONE_YET));
        }
        match system::CHOOSE_RUN {
            Some(choose) if menus::wide_button(ui, words.get(text::CHOOSE_FILE)).clicked() => {
                choose()
            }
            Some(_) => {}
            None => {
                ui.label(RichText::new(words.get(text::DROP_FILE)).size(13.5).weak());
            }
        }
        picked
    }
}

/// Lays itself out from the right.
fn row(ui: &mut Ui, heading: &str, title: &str, run: &KeptRun) -> Option<Picked> {
    let words = &menus::words(ui);
    let resume = Button::new(words.get(CONTINUE)).corner_radius(6).min_size(vec2(0.0, ROW_HEIGHT));
    let resumes = run.is_resumable
        && ui
            .add(resume)
            .accessible_name(words.fill(text::CONTINUE_RUN, &[("map", &title)]))
            .clicked();
    let watch = Button::new(format!("▶  {title}")).corner_radius(6).truncate();
    let has_room = ui.available_width() > 360.0;
    let watch = watch.right_text(RichText::new(summary(words, run, has_room)).color(theme::MUTED));
    let watch = ui
        .with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(watch.min_size(vec2(ui.available_width(), ROW_HEIGHT)))
        })
        .inner;
    let watch = watch.accessible_name(
        words.fill(text::WATCH_RUN, &[("heading", &heading.to_lowercase()), ("map", &title)]),
    );
    let watches =
        menus::kept_in_view(watch).on_hover_text(run.path.display().to_string()).clicked();
    resumes
        .then(|| Picked::Continue(run.clone()))
        .or(watches.then(|| Picked::Watch(run.path.clone())))
}

/// What players call `map`, which the project may no longer have.
pub(in crate::player) fn map_title<'a>(maps: &'a [MapInfo], map: &'a str) -> &'a str {
    MapInfo::find(maps, map).map_or(map, |info| &info.title)
}

fn summary(words: &Words, run: &KeptRun, tells_age: bool) -> String {
    let info = &run.info;
    let standing = match info.score() {
        _ if info.viewer.is_online => Some(words.get(text::WAS_ONLINE).to_owned()),
        Some(score) => Some(words.fill(text::SCORE, &[("score", &score)])),
        None => None,
    };
    let age = run
        .written
        .filter(|_| tells_age)
        .and_then(|time| time.elapsed().ok())
        .map(|age| age_in_words(words, age));
    [standing, Some(info.length()), age].into_iter().flatten().collect::<Vec<_>>().join("  ·  ")
}

fn age_in_words(words: &Words, age: Duration) -> String {
    match age.as_secs() / 60 {
        0 => words.get(text::JUST_NOW).to_owned(),
        minutes @ ..60 => words.count(text::MINUTES_AGO, minutes),
        minutes @ ..2880 => words.count(text::HOURS_AGO, minutes / 60),
        minutes => words.count(text::DAYS_AGO, minutes / 1440),
    }
}
