//! Storage in a browser, through the page's `storage.js`.

use std::{
    cell::RefCell,
    collections::BTreeSet,
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use web_time::SystemTime;

use crate::UserFolders;

mod page {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(raw_module = "./storage.js")]
    extern "C" {
        pub(super) fn read(path: &str) -> Option<Vec<u8>>;
        /// Returns why the file will not outlast the page, if it will not.
        pub(super) fn write(path: &str, bytes: Vec<u8>) -> Option<String>;
        pub(super) fn append(path: &str, bytes: Vec<u8>) -> Option<String>;
        pub(super) fn size(path: &str) -> Option<usize>;
        #[wasm_bindgen(js_name = writtenMs)]
        pub(super) fn written_ms(path: &str) -> Option<f64>;
        pub(super) fn remove(path: &str);
        pub(super) fn list(folder: &str) -> Vec<String>;
    }
}

thread_local! {
    static APPENDED: RefCell<BTreeSet<PathBuf>> = const { RefCell::new(BTreeSet::new()) };
}

pub(crate) fn user_folders() -> UserFolders {
    UserFolders::at(Path::new("nightjar"))
}

fn outcome(refusal: Option<String>) -> io::Result<()> {
    refusal.map_or(Ok(()), |cause| Err(io::Error::other(cause)))
}

/// Replaces the file at `path` so that it holds all of the old bytes or all of the new.
pub fn save_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    outcome(page::write(&path.to_string_lossy(), bytes.to_vec()))
}

pub(crate) fn read_start(path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
    let mut bytes = page::read(&path.to_string_lossy()).ok_or(io::ErrorKind::NotFound)?;
    bytes.truncate(most_bytes);
    Ok(bytes)
}

pub(crate) fn file_size(path: &Path) -> io::Result<Option<u64>> {
    Ok(Some(page::size(&path.to_string_lossy()).ok_or(io::ErrorKind::NotFound)? as u64))
}

pub(crate) fn modified(path: &Path) -> Option<SystemTime> {
    let since_epoch = Duration::from_millis(page::written_ms(&path.to_string_lossy())? as u64);
    SystemTime::UNIX_EPOCH.checked_add(since_epoch)
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    page::remove(&path.to_string_lossy());
    Ok(())
}

pub(crate) fn list(folder: &Path) -> Vec<PathBuf> {
    page::list(&folder.to_string_lossy()).into_iter().map(PathBuf::from).collect()
}

/// A file that this page is adding to. Other tabs are not told: each has a copy of its own.
pub(crate) struct Appender(PathBuf);

impl Appender {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        APPENDED.with_borrow_mut(|paths| paths.insert(path.to_owned()));
        Ok(Self(path.to_owned()))
    }

    pub(crate) fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        outcome(page::append(&self.0.to_string_lossy(), bytes.to_vec()))
    }
}

impl Drop for Appender {
    fn drop(&mut self) {
        APPENDED.with_borrow_mut(|paths| paths.remove(&self.0));
    }
}

pub(crate) fn is_being_appended(path: &Path) -> bool {
    APPENDED.with_borrow(|paths| paths.contains(path))
}
