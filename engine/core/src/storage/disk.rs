//! Storage in the system's folders.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use atomic_write_file::AtomicWriteFile;

use crate::UserFolders;

pub(crate) fn user_folders() -> UserFolders {
    let folders = directories::ProjectDirs::from("", "", "Nightjar");
    UserFolders {
        config: folders.as_ref().map(|folders| folders.config_dir().to_owned()),
        data: folders.as_ref().map(|folders| folders.data_dir().to_owned()),
    }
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

/// Reads a file, up to `most_bytes` of it.
pub(crate) fn read_start(path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most_bytes as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// `None` for what is no plain file, such as a pipe.
pub(crate) fn file_size(path: &Path) -> io::Result<Option<u64>> {
    let metadata = fs::metadata(path)?;
    Ok(metadata.is_file().then_some(metadata.len()))
}

pub(crate) fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

pub(crate) fn list(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// A file that is being added to, which other programs can [tell](is_being_appended).
pub(crate) struct Appender(File);

impl Appender {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        // Windows locks no handle that can only append.
        let file = File::options().read(true).append(true).open(path)?;
        // Without it, a second window might offer to continue this run. That loses nothing.
        file.try_lock().ok();
        Ok(Self(file))
    }

    pub(crate) fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)
    }
}

impl Drop for Appender {
    fn drop(&mut self) {
        // A child process that is just starting shares the file, and would hold the lock a moment longer.
        self.0.unlock().ok();
    }
}

pub(crate) fn is_being_appended(path: &Path) -> bool {
    File::open(path)
        .is_ok_and(|file| matches!(file.try_lock_shared(), Err(fs::TryLockError::WouldBlock)))
}
