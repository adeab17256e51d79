//! The number that says which release's formats a file is in.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Files, Problem, field, toml};

/// The version of the files that this release reads and writes: projects, scores and settings.
pub(crate) const FORMAT: u32 = 1;

pub(super) const MANIFEST: &str = "assets/project.toml";

#[derive(Serialize, Deserialize, JsonSchema)]
struct Manifest {
    /// The version of the project's file formats.
    #[schemars(range(min = 1, max = FORMAT))]
    format: u32,
}

/// What is wrong with `assets/project.toml`. A project that has none is of format 1.
pub fn format_problem(files: &Files) -> Option<Problem> {
    let bytes = files.get(MANIFEST)?;
    if let Some(format) = newer_than_ours(bytes) {
        return Some(Problem::error(MANIFEST, newer_format(format)).in_field(field!["format"]));
    }
    toml::Format::<Manifest>::default().read_valid(MANIFEST, bytes).err()?.into_iter().next()
}

/// A file's format number, if a later release wrote it.
pub(crate) fn newer_than_ours(bytes: &[u8]) -> Option<f64> {
    toml::format_number(bytes).filter(|&format| format > f64::from(FORMAT))
}

pub(crate) fn newer_format(format: f64) -> String {
    format!(
        "format {format} is newer than format {FORMAT}, which this release reads: update Nightjar"
    )
}
