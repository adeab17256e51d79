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

use crate::{menus, theme};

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
    menus::page(ui, "Opening…", 280.0, accent, |ui| {
        ui.add(ProgressBar::new(opening.fraction()).desired_height(8.0));
    });
    ui.ctx().request_repaint();
    let replay = opening.take()?.map_err(|error| not_played(opening.path(), &error));
    Some(
        replay
            .inspect(|it| tracing::info!("opened {}: {}", opening.path().display(), it.summary())),
    )
}

fn not_played(path: &Path, error: &RunError) -> String {
    let text =
        format!("{} cannot be played: {error}.", path.file_name().unwrap_or_default().display());
    tracing::warn!("{text}");
    text
}

/// Says why a run cannot be played. Returns whether that has been read.
pub(super) fn show_refusal(ui: &Ui, accent: egui::Color32, text: &str) -> bool {
    let contents = |ui: &mut Ui| ui.label(RichText::new(text).color(theme::WARNING));
    menus::page_with_way_out(ui, "No replay", 420.0, accent, Some("Back"), contents).1
}
