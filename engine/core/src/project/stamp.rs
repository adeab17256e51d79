//! Telling that a file has changed, without reading it.

use std::{fs::Metadata, time::SystemTime};

/// What changes whenever a file's contents do.
#[derive(PartialEq)]
pub(super) struct Stamp {
    bytes: u64,
    modified: Option<SystemTime>,
    /// Copying tools keep the time of modification, but cannot keep these.
    #[cfg(unix)]
    inode_and_change: (u64, i64, i64),
}

impl Stamp {
    pub(super) fn of(metadata: &Metadata) -> Self {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Self {
            bytes: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            inode_and_change: (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()),
        }
    }
}
