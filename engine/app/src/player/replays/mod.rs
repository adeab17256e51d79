//! A player's runs: the page that lists them, watching one, and saving one to send.

mod page;
mod saving;
mod watching;

use std::path::Path;

use egui::{ProgressBar, RichText, Ui};
use nightjar_core::{
    Rules,
    internal::OpeningRun,
    run::{Replay, RunError},
};

use crate::{
    menus::{self, say},
    theme,
    words::{menus::BACK, replays as text},
};

pub(crate) use self::saving::SavedRun;
pub(super) use self::{
    page::{Picked, ReplaysPage, map_title},
    saving::Saved,
    watching::Watching,
};

/// The run or, in words for the player, why there is none. Until then it shows how far it is.
pub(super) fn show_opening<R: Rules>(
    ui: &Ui,
    accent: egui::Color32,
    opening: &OpeningRun<R>,
) -> Option<Result<Replay<R>, String>> {
    menus::page(ui, &say(ui, text::OPENING), 280.0, accent, |ui| {
        ui.add(ProgressBar::new(opening.fraction()).desired_height(8.0));
    });
    ui.ctx().request_repaint();
    let replay = opening.take()?.map_err(|error| not_played(ui, opening.path(), &error));
    Some(
        replay
            .inspect(|it| tracing::info!("opened {}: {}", opening.path().display(), it.summary())),
    )
}

fn not_played(ui: &Ui, path: &Path, error: &RunError) -> String {
    let file = path.file_name().unwrap_or_default().display();
    let refusal =
        menus::words(ui).fill(text::CANNOT_BE_PLAYED, &[("file", &file), ("cause", error)]);
    tracing::warn!("{refusal}");
    refusal
}

/// Says why a run cannot be played. Returns whether that has been read.
pub(super) fn show_refusal(ui: &Ui, accent: egui::Color32, refusal: &str) -> bool {
    let contents = |ui: &mut Ui| ui.label(RichText::new(refusal).color(theme::WARNING));
    menus::page_with_way_out(
        ui,
        &say(ui, text::NO_REPLAY),
        420.0,
        accent,
        Some(&say(ui, BACK)),
        contents,
    )
    .1
}
