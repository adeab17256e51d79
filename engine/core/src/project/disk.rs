//! Reading a project's folders, and saving a file safely.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, Metadata},
    io,
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

use crate::{Bytes, Files, names, toml};

/// The folders of a project that hold its files.
pub(super) const FOLDERS: [&str; 2] = ["assets", "shaders"];

/// The size of a project's largest file.
pub const MAX_FILE_MIB: u64 = 64;
const MAX_PROJECT_MIB: u64 = 512;
/// How much is read of a project that is past its limit, smallest file first: little enough to be
/// quick, and enough for the games to run while the large files are named.
const OVERSIZED_PROJECT_MIB: u64 = 64;

const LFS_POINTER: &[u8] = b"version https://git-lfs";

/// A file in a project's folders, or something that could not be looked into.
pub(super) struct Listed {
    /// Its path in the project.
    pub(super) path: String,
    pub(super) metadata: Result<Metadata, String>,
    on_disk: PathBuf,
    is_link: bool,
}

/// What the folders under `root` hold, through any links.
pub(super) fn list(root: &Path) -> impl Iterator<Item = Listed> {
    let is_incidental = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        names::is_incidental(&name) && (names::is_hidden(&name) || !path.is_dir())
    };
    let walk = move |folder: PathBuf| {
        let entries = WalkDir::new(folder).follow_links(true).into_iter();
        entries.filter_entry(move |entry| !is_incidental(entry.path()))
    };
    let folders = FOLDERS.map(|folder| root.join(folder));
    let folders = folders.into_iter().filter(|folder| folder.is_symlink() || folder.exists());
    folders.flat_map(walk).filter_map(move |entry| {
        let (on_disk, metadata) = match &entry {
            Ok(entry) if entry.file_type().is_dir() => return None,
            Ok(entry) => (entry.path(), entry.metadata().map_err(|error| unlisted(&error))),
            // Emacs's lock is a link to nowhere, which the walk reports before it is filtered.
            Err(error) => (error.path().filter(|path| !is_incidental(path))?, Err(unlisted(error))),
        };
        let is_link = entry.as_ref().map_or(on_disk.is_symlink(), |it| it.path_is_symlink());
        let has_just_gone = metadata.is_err() && !is_link && !on_disk.exists();
        let path = relative_path(root, on_disk).filter(|_| !has_just_gone)?;
        Some(Listed { path, metadata, on_disk: on_disk.to_owned(), is_link })
    })
}

/// The path under `root` of what is at `on_disk`, with `/` between its parts on any system.
pub fn relative_path(root: &Path, on_disk: &Path) -> Option<String> {
    let parts = on_disk.strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy());
    Some(parts.collect::<Vec<_>>().join("/"))
}

fn unlisted(error: &walkdir::Error) -> String {
    match (error.io_error(), error.path().and_then(|path| fs::read_link(path).ok())) {
        (None, _) => "this is a link to a folder that holds it".to_owned(),
        (Some(cause), Some(target)) if cause.kind() == io::ErrorKind::NotFound => {
            format!("this is a link to {}, which is not there", target.display())
        }
        (Some(cause), _) => unreadable(cause),
    }
}

/// A project's files, as they were read.
pub(super) struct Scan {
    pub(super) files: Files,
    /// Whether the system refused to read any. Windows does while a file's writer holds it.
    pub(super) has_failed_reads: bool,
}

/// The files under `root`. Those that `known` has are read again only if `is_touched`.
/// If `is_patient`, they stay as they were where that fails.
pub(super) fn scan(
    root: &Path,
    known: &Files,
    is_touched: impl Fn(&str) -> bool,
    is_patient: bool,
) -> Scan {
    let is_wanted = |file: &Listed| match &file.metadata {
        Ok(metadata) => {
            metadata.is_file() && (names::is_game_file(&file.path) || names::is_credits(&file.path))
        }
        Err(_) => true,
    };
    let (wanted, unread): (Vec<_>, Vec<_>) = list(root).partition(is_wanted);
    let mut wanted: Vec<_> = wanted.into_iter().map(|file| (size(&file), file)).collect();
    wanted.sort_by(|a, b| (a.0.as_ref().ok(), &a.1.path).cmp(&(b.0.as_ref().ok(), &b.1.path)));
    let total: u64 = wanted.iter().flat_map(|(size, _)| size).sum();
    let mut room =
        if total > MAX_PROJECT_MIB << 20 { OVERSIZED_PROJECT_MIB << 20 } else { u64::MAX };
    let (mut reads, mut has_failed_reads) = (BTreeMap::new(), false);
    for (size, file) in wanted {
        let before = known.get(&file.path);
        let read = match (before, size) {
            (_, Err(refusal)) => Err(refusal),
            (Some(bytes), _) if !is_touched(&file.path) && !file.is_link => Ok(bytes.clone()),
            (_, Ok(size)) if size > room => Err(format!(
                "the project's files come to more than the limit of {MAX_PROJECT_MIB} MiB"
            )),
            _ => match fs::read(&file.on_disk).map(Bytes::from) {
                Ok(now) if now.starts_with(LFS_POINTER) => {
                    Err("this is a Git LFS pointer, not the file itself: run `git lfs pull`"
                        .to_owned())
                }
                Ok(now) => Ok(before.filter(|old| **old == now).cloned().unwrap_or(now)),
                Err(error) => {
                    has_failed_reads = true;
                    before.filter(|_| is_patient).cloned().ok_or_else(|| unreadable(&error))
                }
            },
        };
        room = room.saturating_sub(read.as_ref().map_or(0, |bytes| bytes.len() as u64));
        reads.insert(file.path, read);
    }
    let unread: BTreeSet<_> = unread.into_iter().map(|file| file.path).collect();
    Scan { files: Files::new(reads, unread), has_failed_reads }
}

/// The file's length in bytes, if that is within the limit for its type.
fn size(file: &Listed) -> Result<u64, String> {
    let size = file.metadata.as_ref()?.len();
    let is_toml = names::ending(&file.path) == "toml";
    let limit_mib = if is_toml { toml::MAX_BYTES as u64 >> 20 } else { MAX_FILE_MIB };
    if size > limit_mib << 20 {
        return Err(format!("the file is larger than the limit of {limit_mib} MiB"));
    }
    Ok(size)
}

fn unreadable(error: &io::Error) -> String {
    format!("the file cannot be read: {error}")
}
