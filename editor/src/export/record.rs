//! `export.json`: what an export held when it was written, so that a later one replaces nobody's work.

use std::{collections::BTreeMap, fs, io, path::Path};

use nightjar_core::{internal::relative_path, names};
use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};
use xxhash_rust::xxh3::xxh3_64;

use crate::folder;

const NAME: &str = "export.json";

/// Whether `name`, at the top of an export, is something that publishing it puts there.
pub(super) fn is_for_publishing(name: &str) -> bool {
    name.starts_with(".git")
        || [".nojekyll", "CNAME"].contains(&name)
        || names::ending(name) == "zip"
}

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
        let is_passed_over = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            folder::is_negligible(&name) || (entry.depth() == 1 && is_for_publishing(&name))
        };
        for entry in entries.filter_entry(|entry| !is_passed_over(entry)) {
            let entry = entry?;
            let Some(path) = relative_path(folder, entry.path()) else { continue };
            let hash = match entry.file_type() {
                kind if kind.is_dir() || path == NAME => continue,
                kind if kind.is_file() => hash(&fs::read(entry.path())?),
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

    /// The first thing that has happened to the files since they were `written`, in words.
    pub(super) fn change_since(&self, written: &Self) -> Option<String> {
        self.files.keys().chain(written.files.keys()).find_map(|path| {
            let what = match (written.files.get(path), self.files.get(path)) {
                (None, _) => "added",
                (_, None) => "deleted",
                (then, now) if then != now => "changed",
                _ => return None,
            };
            Some(format!("{path} has been {what}"))
        })
    }
}

/// Line ends do not count, since git changes them on Windows.
fn hash(bytes: &[u8]) -> String {
    let text = str::from_utf8(bytes).ok().map(|text| text.replace("\r\n", "\n"));
    format!("{:016x}", xxh3_64(text.as_ref().map_or(bytes, String::as_bytes)))
}
