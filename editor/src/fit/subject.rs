//! What the Fit panel works on.

use super::FitGame;
use crate::Documents;

/// What the panel works on.
pub(crate) struct Subject<'a> {
    pub documents: &'a mut Documents,
    pub game: FitGame,
    pub map: &'a str,
    pub bots: Vec<String>,
    /// The files that the map is played from, those of most interest first.
    pub files: Vec<String>,
}
