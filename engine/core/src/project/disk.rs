//! Reading a project's folders, and saving a file safely.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;
use walkdir::{DirEntry, WalkDir};

use super::{Bytes, Files};
use crate::toml;

/// The folders of a project that hold its files.
pub(super) const FOLDERS: [&str; 2] = ["assets", "shaders"];

/// What the engine reads. Swap, backup and lock files end otherwise, or start as [`is_hidden`] says.
const EXTENSIONS: [&str; 5] = ["toml", "png", "wav", "ogg", "wgsl"];

const MAX_FILE_MIB: u64 = 64;
const MAX_PROJECT_MIB: u64 = 512;
/// How much is read of a project that is past its limit, smallest file first: little enough to be
/// quick, and enough for the games to run while the large files are named.
const OVERSIZED_PROJECT_MIB: u64 = 64;

/// The files under `root`. Those that `known` has are read again only if `is_touched`.
pub(super) fn scan(root: &Path, known: &Files, is_touched: impl Fn(&Path) -> bool) -> Files {
    let walk = |folder| WalkDir::new(root.join(folder)).follow_links(true).sort_by_file_name();
    let mut entries: Vec<_> = FOLDERS
        .into_iter()
        .flat_map(|folder| {
            walk(folder).into_iter().filter_entry(|entry| !is_hidden(entry)).flatten()
        })
        .filter(|entry| entry.file_type().is_file() && is_read(entry.path()))
        .map(|entry| (size(&entry), entry))
        .collect();
    entries.sort_by_key(|(size, _)| size.as_ref().ok().copied());
    let total: u64 = entries.iter().flat_map(|(size, _)| size).sum();
    let mut room =
        if total > MAX_PROJECT_MIB << 20 { OVERSIZED_PROJECT_MIB << 20 } else { u64::MAX };
    let mut reads = BTreeMap::new();
    for (size, entry) in entries {
        let parts = entry.path().strip_prefix(root).into_iter().flatten();
        let path = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        let before = known.get(&path);
        let read = match before {
            Some(bytes) if !is_touched(entry.path()) && !entry.path_is_symlink() => {
                Ok(bytes.clone())
            }
            _ => size
                .and_then(|size| read(entry.path(), size, room))
                .map(|now| before.filter(|old| **old == now).cloned().unwrap_or(now)),
        };
        room = room.saturating_sub(read.as_ref().map_or(0, |bytes| bytes.len() as u64));
        reads.insert(path, read);
    }
    Files::from_reads(reads)
}

fn is_hidden(entry: &DirEntry) -> bool {
    entry.file_name().to_string_lossy().starts_with(['.', '#', '~'])
}

/// Whether the file at `path` is of a type that the engine reads.
pub(crate) fn is_read(path: &Path) -> bool {
    EXTENSIONS.iter().any(|wanted| path.extension().is_some_and(|extension| extension == *wanted))
}

/// The file's length in bytes, if that is within the limit for its type.
fn size(entry: &DirEntry) -> Result<u64, String> {
    let size = entry.metadata().map_err(|error| unreadable(error.into()))?.len();
    let is_toml = entry.path().extension().is_some_and(|extension| extension == "toml");
    let limit_mib = if is_toml { toml::MAX_BYTES as u64 >> 20 } else { MAX_FILE_MIB };
    if size > limit_mib << 20 {
        return Err(format!("the file is larger than the limit of {limit_mib} MiB"));
    }
    Ok(size)
}

fn read(path: &Path, size: u64, room: u64) -> Result<Bytes, String> {
    if size > room {
        return Err(format!(
            "the project's files come to more than the limit of {MAX_PROJECT_MIB} MiB"
        ));
    }
    fs::read(path).map(Bytes::from).map_err(unreadable)
}

fn unreadable(error: io::Error) -> String {
    format!("the file cannot be read: {error}")
}

/// Replaces the file at `path` so that, whatever happens, it holds all of the old bytes or all of
/// the new. Missing folders are made, and a symbolic link is written through.
pub fn save_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    path.parent().map(fs::create_dir_all).transpose()?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}
