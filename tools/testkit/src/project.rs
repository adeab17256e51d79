//! The shipped project, and copies of it that a test may change.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use nightjar_core::{
    Files, GameData, Parsed, Problems, Project, ProjectId, UserFolders, Validator, Version,
};
use tempfile::TempDir;

/// The repository's own `assets/` and `shaders/`.
pub fn shipped() -> Files {
    static FILES: LazyLock<Files> = LazyLock::new(|| {
        // Asked at run time, because a build folder may be shared by several checkouts.
        let package = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").expect("run by cargo"));
        let root = package.ancestors().find(|folder| folder.join("Cargo.lock").exists());
        let mut files =
            Project::open(root.expect("in the workspace")).expect("a project").files().clone();
        // A checkout gets one when it is edited, and the built-in project has none.
        files.remove(ProjectId::PATH);
        files
    });
    FILES.clone()
}

/// `files` with the first `from` in the file at `path` replaced by `to`.
///
/// # Panics
/// If the file does not hold `from`.
pub fn edited(files: &Files, path: &str, from: &str, to: &str) -> Files {
    let text = files.text(path).unwrap_or_else(|| panic!("there is no {path}"));
    assert!(text.contains(from), "{path} does not hold {from:?}");
    let mut files = files.clone();
    files.insert(path, text.replacen(from, to, 1).into_bytes());
    files
}

/// The data of `parsed`, which is `None` if any of its problems is an error, and those problems.
pub fn assembled<D: GameData>(parsed: &Parsed) -> (Option<Version<D>>, Problems) {
    let mut validator = Validator::default();
    validator.check(parsed);
    let problems = validator.problems().clone();
    (validator.version().filter(|_| !problems.has_errors()).cloned(), problems)
}

/// A project and a user's folders on disk, gone when this is dropped. Their path has a space and
/// Hangul in it, so that every test tries those.
pub struct Scratch(TempDir);

impl Scratch {
    /// A copy of the shipped `assets/`.
    pub fn shipped() -> Self {
        let scratch = Self::of(&shipped());
        fs::remove_dir_all(scratch.root().join("shaders")).ok();
        scratch
    }

    /// A project that holds `files`.
    pub fn of(files: &Files) -> Self {
        let scratch = Self(tempfile::tempdir().expect("a temporary folder"));
        fs::create_dir_all(scratch.root().join("assets")).expect("a folder");
        files.entries().for_each(|(path, bytes)| scratch.write(path, bytes.expect("readable")));
        scratch
    }

    /// The project's folder.
    pub fn root(&self) -> PathBuf {
        self.0.path().join("내 project")
    }

    /// A folder beside the project, which stands for the user's home.
    pub fn home(&self) -> &Path {
        self.0.path()
    }

    /// The folders that a program started by [`Desktop::run`](crate::Desktop::run) uses.
    pub fn user_folders(&self) -> UserFolders {
        UserFolders::at(&self.home().join("nightjar"))
    }

    /// Opens the project.
    pub fn open(&self) -> Project {
        Project::open(&self.root()).expect("a project")
    }

    /// Writes a file in place, as a simple editor would.
    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.root().join(path);
        fs::create_dir_all(path.parent().expect("in a folder")).expect("a folder");
        fs::write(path, bytes).expect("a written file");
    }

    /// Moves a file or folder. Both paths start at the project's folder.
    pub fn rename(&self, from: &str, to: &str) {
        fs::rename(self.root().join(from), self.root().join(to)).expect("a rename");
    }

    /// Moves the project's folder to a new name beside it, and returns that path.
    pub fn move_away(&self) -> PathBuf {
        let moved = self.home().join("moved");
        fs::rename(self.root(), &moved).expect("a rename");
        moved
    }

    /// A file's text.
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root().join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// Replaces the first `from` in a file by `to`, so that no program sees it half written.
    ///
    /// # Panics
    /// If the file does not hold `from`.
    pub fn replace(&self, path: &str, from: &str, to: &str) {
        let text = self.read(path);
        assert!(text.contains(from), "{path} does not hold {from:?}");
        let whole = self.home().join("replacement");
        fs::write(&whole, text.replacen(from, to, 1)).expect("a written file");
        fs::rename(whole, self.root().join(path)).expect("a rename");
    }
}
