//! The number that says which release's formats a file is in.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Files, Problem, ProjectId, field, schema::Schema, toml};

/// The version of the files that this release reads and writes: projects, scores and settings.
pub(crate) const FORMAT: u32 = 1;

/// The path of the file that gives a project's format.
pub const MANIFEST: &str = "assets/project.toml";

#[derive(Serialize, Deserialize, JsonSchema)]
struct Manifest {
    /// The version of the project's file formats.
    #[schemars(range(min = 1, max = FORMAT))]
    format: u32,
}

/// What is wrong with `assets/project.toml`. A project that has none is of format 1.
pub fn format_problem(files: &Files) -> Option<Problem> {
    let path = files.find(MANIFEST)?;
    let Some(bytes) = files.get(path) else {
        return Some(Problem::error(path, files.refusal(path)?));
    };
    if let Some(format) = newer_than_ours(bytes) {
        return Some(Problem::error(path, newer_format(format)).in_field(field!["format"]));
    }
    toml::Format::<Manifest>::default().read_valid(path, bytes).err()?.into_iter().next()
}

/// A project's format number, if a later release wrote it.
pub(super) fn newer_project(files: &Files) -> Option<f64> {
    newer_than_ours(files.get(files.find(MANIFEST)?)?)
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

/// The path and schema of each file that describes a project, rather than a game.
pub fn project_schemas() -> [(&'static str, Schema); 2] {
    [(MANIFEST, Schema::of::<Manifest>()), (ProjectId::PATH, Schema::of::<ProjectId>())]
}
