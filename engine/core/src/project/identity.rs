//! What a project is known by, wherever its folder goes.
//!
//! It has a file of its own, which releases that know no identity pass over.

use std::{
    fmt,
    hash::{BuildHasher, RandomState},
    path::Path,
    time::SystemTime,
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Files, Problem, state_hash, toml::Format};

/// The identity that a project shares with its exports. Scores and unsaved work are kept under it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ProjectId {
    /// Scores and unsaved work are kept under this, so that they follow the project's folder. Give a
    /// copy another one to make it a project of its own.
    #[schemars(length(min = 1, max = 64))]
    id: String,
}

impl ProjectId {
    /// The path of its file.
    pub const PATH: &'static str = "assets/identity.toml";

    /// One that no project has.
    pub fn fresh() -> Self {
        let random = || RandomState::new().hash_one(SystemTime::now());
        Self { id: format!("{:016x}{:016x}", random(), random()) }
    }

    /// The built-in project's.
    pub(crate) fn built_in() -> Self {
        Self { id: "built-in".to_owned() }
    }

    /// That of a project at `root` which has no file for one.
    pub fn of_folder(root: &Path) -> Self {
        Self { id: format!("{:016x}", state_hash(&root.to_string_lossy())) }
    }

    /// The one that `files` hold, if they have its file.
    ///
    /// # Errors
    /// A warning, if the file cannot be read.
    pub fn read(files: &Files) -> Result<Option<Self>, Box<Problem>> {
        let Some(path) = files.find(Self::PATH) else { return Ok(None) };
        let read = match files.get(path) {
            Some(bytes) => Format::default()
                .read_valid(path, bytes)
                .map_err(|mut problems| problems.swap_remove(0).message),
            None => Err(files.refusal(path).unwrap_or_default().to_owned()),
        };
        read.map(Some).map_err(|cause| {
            Problem::warning(path, format!("scores will not follow this project: {cause}")).into()
        })
    }

    /// Its file's contents.
    pub fn to_bytes(&self) -> Vec<u8> {
        Format::default().write(self, None)
    }
}

impl fmt::Display for ProjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.id)
    }
}
