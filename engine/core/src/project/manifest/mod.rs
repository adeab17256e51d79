//! A project's manifest, `assets/project.toml`.

mod branding;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::branding::Branding;
use super::format::{FORMAT, newer_format, newer_than_ours};
use crate::{Files, Problem, ProjectId, field, schema::Schema, toml};

/// The path of the file that gives a project's format.
pub const MANIFEST: &str = "assets/project.toml";

#[derive(Serialize, Deserialize, JsonSchema)]
struct Manifest {
    /// The version of the project's file formats.
    #[schemars(range(min = 1, max = FORMAT))]
    format: u32,
    /// What a game is called, where that is not its usual name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    games: Vec<Branding>,
}

impl Manifest {
    /// That of `files`, or an empty one if they have none that can be read.
    fn read(files: &Files) -> Self {
        let bytes = files.get_in_any_case(MANIFEST);
        let read = bytes.and_then(|bytes| toml::Format::default().read(MANIFEST, bytes).ok());
        read.unwrap_or(Self { format: FORMAT, games: Vec::new() })
    }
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

/// The path and schema of each file that describes a project, rather than a game.
pub fn project_schemas() -> [(&'static str, Schema); 2] {
    [(MANIFEST, Schema::of::<Manifest>()), (ProjectId::PATH, Schema::of::<ProjectId>())]
}
