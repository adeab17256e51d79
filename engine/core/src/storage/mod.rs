//! Where the person's own files are kept: on disk or, in a web page, in the browser's storage.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "disk.rs")]
mod system;

use std::path::{Path, PathBuf};

pub use system::save_atomically;
pub(crate) use system::{
    Appender, file_size, is_being_appended, list, modified, read_start, remove,
};

/// Where the person's own files go. The default is nowhere: nothing is read or kept.
#[derive(Clone, Debug, Default)]
pub struct UserFolders {
    /// For settings.
    pub config: Option<PathBuf>,
    /// For scores, runs and recovery files.
    pub data: Option<PathBuf>,
}

impl UserFolders {
    /// The folders that this system gives a program called Nightjar.
    pub fn of_system() -> Self {
        system::user_folders()
    }

    /// Both in `folder`.
    pub fn at(folder: &Path) -> Self {
        Self { config: Some(folder.to_owned()), data: Some(folder.to_owned()) }
    }
}
