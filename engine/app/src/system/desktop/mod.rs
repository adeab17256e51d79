//! A desktop: Linux, Windows or macOS.

mod motion;
mod start;
pub(super) mod window;

use nightjar_core::run::{RunError, RunFolder};

pub(crate) use self::{motion::prefers_reduced_motion, start::run_player};
use crate::player::SavedRun;

/// Tells the person why a game has stopped or cannot start. On Windows it has no console for that.
pub fn report_failure(cause: &str) {
    use std::io::Write;
    writeln!(std::io::stderr(), "error: {cause}").ok();
    #[cfg(windows)]
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title(nightjar_core::internal::program_name())
        .set_description(format!("The game cannot run: {cause}"))
        .show();
}

pub(crate) fn save_run(
    folder: &RunFolder,
    _: &str,
    map: &str,
    bytes: &[u8],
) -> Result<SavedRun, RunError> {
    let path = folder.save(map, bytes)?;
    tracing::info!("saved {}", path.display());
    Ok(SavedRun::At(path))
}

/// Here a run file is dropped on the window.
pub(crate) const CHOOSE_RUN: Option<fn()> = None;

pub(crate) fn can_fill_screen() -> bool {
    true
}

pub(crate) fn fill_screen(context: &egui::Context, fills: bool) {
    context.send_viewport_cmd(egui::ViewportCommand::Fullscreen(fills));
}
