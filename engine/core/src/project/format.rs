//! The number that says which release's formats a file is in.

use crate::toml;

/// The version of the files that this release reads and writes: projects, scores and settings.
pub(crate) const FORMAT: u32 = 1;

/// A file's format number, if a later release wrote it.
pub(crate) fn newer_than_ours(bytes: &[u8]) -> Option<f64> {
    toml::format_number(bytes).filter(|&format| format > f64::from(FORMAT))
}

pub(crate) fn newer_format(format: f64) -> String {
    format!(
        "format {format} is newer than format {FORMAT}, which this release reads: update Nightjar"
    )
}
