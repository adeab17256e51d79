//! A recovery file: what it holds, and which project it is offered to.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use nightjar_core::{Files, Project, ProjectId, save_atomically, state_hash};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::documents::Unsaved;

const EXTENSION: &str = "unsaved";
const FORMAT: u32 = 1;

/// The start of a recovery file. An [`Origin`] follows it, except in those of the first release.
#[derive(Serialize, Deserialize)]
struct Contents {
    format: u32,
    files: Vec<Unsaved>,
}

/// The project that some work was done on.
#[derive(Serialize, Deserialize)]
pub(super) struct Origin {
    root: String,
    id: ProjectId,
    /// A hash of its files, which is all that shows a project with no identity file to have moved.
    fingerprint: Option<u64>,
}

impl Origin {
    pub(super) fn new(root: &Path, id: ProjectId, files: &Files) -> Self {
        let hashes = files.entries().map(|(path, bytes)| (path, bytes.ok().map(|it| xxh3_64(it))));
        let fingerprint =
            files.find(ProjectId::PATH).is_none().then(|| state_hash(&hashes.collect::<Vec<_>>()));
        Self { root: root.to_string_lossy().into_owned(), id, fingerprint }
    }

    /// Whether work on this project is offered to `other`. A copy is not offered its original's.
    fn leads_to(&self, other: &Self) -> bool {
        let is_same_project = self.id == other.id
            || (self.fingerprint.is_some() && self.fingerprint == other.fingerprint);
        self.root == other.root || (is_same_project && !Project::is_in(Path::new(&self.root)))
    }
}

/// The work that a dead editor left.
pub(crate) struct Orphan {
    pub files: Vec<Unsaved>,
    /// The folder that it was done in, if that is not the one that it is offered in.
    pub made_in: Option<String>,
    path: PathBuf,
    _lock: File,
}

impl Orphan {
    /// The newest work left in `folder` for `project`.
    pub(crate) fn find(folder: &Path, project: &Project) -> Option<Self> {
        let root = project.root()?;
        let paths = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        let mut paths: Vec<_> =
            paths.filter(|path| path.extension().is_some_and(|end| end == EXTENSION)).collect();
        let name =
            |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        paths.sort_by_key(|path| name(path).split_once('-').map(|(_, time)| time.to_owned()));
        let here = std::cell::LazyCell::new(|| Origin::new(root, project.id(), project.files()));
        paths.into_iter().rev().find_map(|path| {
            let bytes = fs::read(&path).ok()?;
            let (contents, rest) = postcard::take_from_bytes::<Contents>(&bytes).ok()?;
            let origin = postcard::from_bytes::<Origin>(rest).ok();
            let is_ours = match &origin {
                Some(origin) => origin.leads_to(&here),
                None => name(&path).starts_with(&prefix(root)),
            };
            let made_in =
                origin.map(|origin| origin.root).filter(|folder| Path::new(folder) != root);
            let is_usable = is_ours && contents.format == FORMAT && !contents.files.is_empty();
            let _lock = is_usable.then(|| lock(&path).ok())??;
            Some(Self { files: contents.files, made_in, path, _lock })
        })
    }

    /// Deletes it for good.
    pub(crate) fn discard(self) {
        remove(&self.path);
    }
}

/// This editor's own recovery file.
pub(super) struct RecoveryFile {
    path: PathBuf,
    /// Held while the file exists.
    lock: Option<File>,
}

impl RecoveryFile {
    pub(super) fn new(folder: &Path, root: &Path) -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        Self { path: folder.join(format!("{}{now}.{EXTENSION}", prefix(root))), lock: None }
    }

    /// Replaces what it holds. With nothing unsaved, there is no file.
    pub(super) fn write(&mut self, files: &[Unsaved], origin: &Origin) -> io::Result<()> {
        if files.is_empty() {
            self.lock.take().inspect(|_| remove(&self.path));
            return Ok(());
        }
        if self.lock.is_none() {
            self.path.parent().map(fs::create_dir_all).transpose()?;
            self.lock = Some(lock(&self.path)?);
        }
        let contents = Contents { format: FORMAT, files: files.to_vec() };
        save_atomically(
            &self.path,
            &postcard::to_stdvec(&(contents, origin)).map_err(io::Error::other)?,
        )
    }
}

fn prefix(root: &Path) -> String {
    format!("{:016x}-", state_hash(&root.to_string_lossy()))
}

fn lock(path: &Path) -> io::Result<File> {
    let file = File::create(path.with_extension("lock"))?;
    file.try_lock()?;
    Ok(file)
}

fn remove(path: &Path) {
    for path in [path.to_owned(), path.with_extension("lock")] {
        if let Err(error) = fs::remove_file(&path) {
            tracing::warn!("{} could not be deleted: {error}", path.display());
        }
    }
}
