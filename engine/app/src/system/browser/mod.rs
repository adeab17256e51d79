//! A web page. Its own files are in `web/page`.

mod page;
mod start;
pub(super) mod window;

use nightjar_core::{
    internal::file_stem,
    run::{EXTENSION, RunError, RunFolder},
};

pub(crate) use self::{
    page::{can_fill_screen, prefers_reduced_motion},
    start::run_player,
};
use crate::player::SavedRun;

/// Tells the person why a game has stopped or cannot start, in place of its picture.
pub fn report_failure(cause: &str) {
    page::fail(cause);
}

pub(crate) fn save_run(
    _: &RunFolder,
    game: &str,
    map: &str,
    bytes: &[u8],
) -> Result<SavedRun, RunError> {
    let name = format!("{}.{EXTENSION}", file_stem(&format!("{game}-{map}")));
    page::download(&name, bytes.to_vec());
    Ok(SavedRun::Downloaded(name))
}

/// Asks for a run file, since a phone has nothing to drop one from.
pub(crate) const CHOOSE_RUN: Option<fn()> = Some(page::choose_run);

pub(crate) fn fill_screen(_: &egui::Context, fills: bool) {
    page::fill_screen(fills);
}
