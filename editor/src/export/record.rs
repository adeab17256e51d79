//! `export.json`: what an export held when it was written, so that a later one replaces nobody's work.

use std::{collections::BTreeMap, fs, io, path::Path};

use nightjar_core::internal::relative_path;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_64;

use crate::folder;

const NAME: &str = "export.json";

#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    /// The XXH3 hash of each file, by its path in the export.
    files: BTreeMap<String, String>,
}

impl Record {
    /// What `folder` holds now.
    pub(super) fn of(folder: &Path) -> io::Result<Self> {
        let entries = WalkDir::new(folder).min_depth(1).into_iter();
        let mut files = BTreeMap::new();
        for entry in
            entries.filter_entry(|it| !folder::is_negligible(&it.file_name().to_string_lossy()))
        {
            let entry = entry?;
            let Some(path) = relative_path(folder, entry.path()) else { continue };
            let hash = match entry.file_type() {
                kind if kind.is_dir() || path == NAME => continue,
                kind if kind.is_file() => format!("{:016x}", xxh3_64(&fs::read(entry.path())?)),
                _ => "not a file".to_owned(),
            };
            files.insert(path, hash);
        }
        Ok(Self { files })
    }

    /// The record that `folder` was written with, if it is an export that has one.
    pub(super) fn read(folder: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(folder.join(NAME)).ok()?).ok()
    }

    pub(super) fn write(&self, folder: &Path) -> io::Result<()> {
        fs::write(folder.join(NAME), serde_json::to_vec_pretty(self)?)
    }

    /// The path of a file that only one of the two has, or that differs between them.
    pub(super) fn first_difference<'a>(&'a self, other: &'a Self) -> Option<&'a str> {
        let mut paths = self.files.keys().chain(other.files.keys());
        paths.find(|path| self.files.get(*path) != other.files.get(*path)).map(String::as_str)
    }
}
