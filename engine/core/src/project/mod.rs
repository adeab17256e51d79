//! A project: a folder that holds `assets/`, or the files built into a program.

mod bundle;
mod disk;
mod error;
mod format;
mod identity;
mod manifest;
mod preload;
mod stamp;
mod watcher;

use std::{
    fmt, io,
    path::{Component, Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

pub use bundle::{pack, unpack};
pub use disk::{MAX_FILE_MIB, relative_path};
pub use error::ProjectError;
pub(crate) use format::{FORMAT, newer_format, newer_than_ours};
pub use identity::ProjectId;
use manifest::newer_project;
pub use manifest::{Branding, MANIFEST, format_problem, project_schemas};
use preload::{PreloadQueue, Preloader};
use watcher::{Touched, Watcher};

use crate::{Bytes, Files, Preload, files::Preloads, names, save_atomically};

/// How long a file that cannot be read counts as unchanged. On Windows its writer may be holding it.
const PATIENCE: Duration = Duration::from_secs(3);

/// A project's files. A game's window keeps them up to date.
pub struct Project {
    folder: Option<Folder>,
    files: Files,
    /// What it is known by while it has no folder.
    fixed_id: ProjectId,
    watcher: Option<Watcher>,
    preload_queue: PreloadQueue,
    /// What the last refresh took from that, kept for those who read the files after it.
    preloads: Arc<Preloads>,
}

/// Where a project is.
struct Folder {
    /// As it was named, which may be a link that is later pointed elsewhere.
    named: PathBuf,
    /// Where that led when it was last there.
    root: PathBuf,
    is_gone: bool,
    /// Since when the system has refused to read some file.
    failing_since: Option<Instant>,
}

impl Project {
    /// Reads the project in `folder`. Broken files do not stop it from opening.
    ///
    /// # Errors
    /// If the folder is not a project, or is one of a newer format.
    pub fn open(folder: &Path) -> Result<Self, ProjectError> {
        let root = root_of(folder).ok_or_else(|| ProjectError::NotAProject(folder.to_owned()))?;
        let files = disk::scan(&root, &Files::default(), |_| true, false).files;
        if let Some(format) = newer_project(&files) {
            return Err(ProjectError::NewerFormat(root, format));
        }
        let named = std::path::absolute(folder).unwrap_or_else(|_| root.clone());
        Ok(Self {
            folder: Some(Folder { named, root, is_gone: false, failing_since: None }),
            ..Self::built_in(files)
        })
    }

    /// A project with no folder, which never changes.
    pub fn built_in(files: Files) -> Self {
        Self {
            folder: None,
            files,
            fixed_id: ProjectId::built_in(),
            watcher: None,
            preload_queue: PreloadQueue::default(),
            preloads: Arc::default(),
        }
    }

    /// An export's files with no folder, as a web page has them. It is known by the identity among them.
    pub fn bundled(files: Files) -> Self {
        let fixed_id = ProjectId::read(&files).ok().flatten().unwrap_or_else(ProjectId::built_in);
        Self { fixed_id, ..Self::built_in(files) }
    }

    /// Whether `folder` is a project.
    pub fn is_in(folder: &Path) -> bool {
        folder.join("assets").is_dir()
    }

    /// The folder of the project that holds `game`: the current one, the program's own, or that of
    /// the package which `cargo run` has started.
    pub fn folder_of(game: &str) -> Option<PathBuf> {
        let beside_program =
            std::env::current_exe().ok().and_then(|it| it.parent().map(Path::to_owned));
        let package = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let mut folders = [Some(".".into()), beside_program, package].into_iter().flatten();
        folders.find(|folder| folder.join("assets").join(game).is_dir())
    }

    /// Its folder, unless it is built in.
    pub fn root(&self) -> Option<&Path> {
        self.folder.as_ref().map(|folder| folder.root.as_path())
    }

    /// Whether its folder has been moved or deleted. Its files then stay as they were last read.
    pub fn is_gone(&self) -> bool {
        self.folder.as_ref().is_some_and(|folder| folder.is_gone)
    }

    /// What it is known by. Until it has a file for that, its folder's path decides.
    pub fn id(&self) -> ProjectId {
        let Some(root) = self.root() else { return self.fixed_id.clone() };
        ProjectId::read(&self.files).ok().flatten().unwrap_or_else(|| ProjectId::of_folder(root))
    }

    /// Its files as they were last read or saved.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// Starts following the folder. `wake` is called, on another thread, when it is time to
    /// [`refresh`](Self::refresh).
    pub fn watch(&mut self, wake: impl Fn() + Send + 'static) {
        self.watcher =
            self.folder.as_ref().map(|folder| Watcher::start(&folder.named, |_| {}, wake));
    }

    /// As [`watch`](Self::watch), but that thread first makes a `T` of each such file that is saved.
    /// [`Import::preloaded`](crate::Import::preloaded) gives it, from the refresh that finds the
    /// file until the next.
    pub fn watch_and_preload<T: Preload>(&mut self, wake: impl Fn() + Send + 'static) {
        let Some(Folder { named, .. }) = &self.folder else { return };
        let mut preloader = Preloader::new(named, self.files.clone(), self.preload_queue.clone());
        let preload = move |touched: &Touched| preloader.preload::<T>(touched);
        self.watcher = Some(Watcher::start(named, preload, wake));
    }

    /// Reads again what has been touched, and returns the paths whose contents have changed.
    pub fn refresh(&mut self) -> Vec<String> {
        self.preloads = Arc::default();
        let touched = self.watcher.as_ref().and_then(Watcher::touched);
        let Some((touched, root)) = touched.zip(self.root()) else { return Vec::new() };
        let preloads = self.preload_queue.take(root, &touched);
        let mut known = self.files.clone();
        for (path, file) in
            preloads.iter().filter(|(path, it)| self.files.get(path) != Some(&it.bytes))
        {
            known.insert(path, file.bytes.clone());
        }
        let needs_reading =
            |path: &str| watcher::covers(&touched, path) && !preloads.contains_key(path);
        let Some(mut now) = self.scan(&known, needs_reading) else { return Vec::new() };
        self.preloads = Arc::new(preloads);
        now.preloads = Arc::downgrade(&self.preloads);
        let before = std::mem::replace(&mut self.files, now);
        self.files.differences(&before)
    }

    /// The files as they are now, unless there is no folder to read. Those that are `known`
    /// are read only if `is_touched`.
    fn scan(&mut self, known: &Files, is_touched: impl Fn(&str) -> bool) -> Option<Files> {
        let folder = self.folder.as_mut()?;
        let root = root_of(&folder.named);
        let is_another = folder.is_gone || root.as_ref() != Some(&folder.root);
        folder.is_gone = root.is_none();
        folder.root = root?;
        let is_patient = folder.failing_since.is_none_or(|since| since.elapsed() < PATIENCE);
        let is_stale =
            |path: &str| is_another || folder.failing_since.is_some() || is_touched(path);
        let scan = disk::scan(&folder.root, known, is_stale, is_patient);
        folder.failing_since =
            scan.has_failed_reads.then(|| folder.failing_since.unwrap_or_else(Instant::now));
        if let Some(watcher) = self.watcher.as_ref().filter(|_| scan.has_failed_reads) {
            watcher.retry();
        }
        Some(scan.files)
    }

    /// Writes a file atomically. That is no change to [`refresh`](Self::refresh).
    pub fn save(&mut self, path: &str, bytes: Bytes) -> Result<(), ProjectError> {
        let on_disk = self.on_disk(path)?;
        save_atomically(&on_disk, &bytes)
            .map_err(|error| ProjectError::Unwritable(on_disk, error))?;
        self.files.insert(path, bytes);
        Ok(())
    }

    /// Deletes a file, if it is there.
    pub fn delete(&mut self, path: &str) -> Result<(), ProjectError> {
        let on_disk = self.on_disk(path)?;
        match std::fs::remove_file(&on_disk) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                return Err(ProjectError::Unwritable(on_disk, error));
            }
            _ => self.files.remove(path),
        }
        Ok(())
    }

    fn on_disk(&self, path: &str) -> Result<PathBuf, ProjectError> {
        if !Path::new(path).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(ProjectError::Outside(path.to_owned()));
        }
        let root = self.root().ok_or(ProjectError::BuiltIn)?;
        if !Self::is_in(root) {
            return Err(ProjectError::Gone(root.to_owned()));
        }
        match newer_project(&self.files) {
            Some(format) => Err(ProjectError::NewerFormat(root.to_owned(), format)),
            None => Ok(root.join(path)),
        }
    }
}

fn root_of(folder: &Path) -> Option<PathBuf> {
    folder.canonicalize().ok().filter(|root| Project::is_in(root))
}

impl fmt::Debug for Project {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Project").field(&self.root()).finish()
    }
}

/// Logs the one line that scripts wait for when changed files have been applied.
pub fn log_reload(paths: &[String]) {
    if !paths.is_empty() {
        tracing::info!("reloaded {}", paths.join(", "));
    }
}

/// For the editor's Save.
#[doc(hidden)]
impl Project {
    /// Reads `paths` and the project's own files again, before a save. The watcher may be a moment
    /// behind.
    pub fn reread<'a>(&mut self, paths: impl IntoIterator<Item = &'a str>) {
        let asked: Vec<_> = paths.into_iter().chain([MANIFEST, ProjectId::PATH]).collect();
        let is_asked = |path: &str| asked.iter().any(|asked| names::is_same_name(asked, path));
        let Some(mut now) = self.scan(&self.files.clone(), is_asked) else { return };
        for path in now.differences(&self.files).into_iter().filter(|path| is_asked(path)) {
            match now.take(&path) {
                Some(read) => self.files.put(path, read),
                None => self.files.remove(&path),
            }
        }
    }

    /// Writes its [`id`](Self::id) into its folder, unless a file for that is there.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn keep_id(&mut self) -> Result<(), ProjectError> {
        match self.files.find(ProjectId::PATH) {
            Some(_) => Ok(()),
            None => self.save(ProjectId::PATH, self.id().to_bytes().into()),
        }
    }

    /// Gives a file another path.
    ///
    /// # Errors
    /// If the system refuses.
    pub fn rename(&mut self, from: &str, to: &str) -> Result<(), ProjectError> {
        let (old, new) = (self.on_disk(from)?, self.on_disk(to)?);
        std::fs::rename(old, &new).map_err(|error| ProjectError::Unwritable(new, error))?;
        if let Some(read) = self.files.take(from) {
            self.files.put(to.to_owned(), read);
        }
        Ok(())
    }
}
