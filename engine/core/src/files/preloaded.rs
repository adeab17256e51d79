//! Files that were read ahead of the snapshot that holds them.

use std::{any::Any, collections::BTreeMap, sync::Arc};

use super::{Bytes, Files};

/// One file that has been read ahead.
pub(crate) struct Preloaded {
    pub(crate) bytes: Bytes,
    /// `None` if the file has a fault, or was saved as it was.
    pub(crate) decoded: Option<Decoded>,
}

/// What a [`Preload`](crate::Preload) made.
pub(crate) struct Decoded {
    pub(crate) value: Arc<dyn Any + Send + Sync>,
    /// The other files that went into it.
    pub(crate) linked: LinkedFiles,
    pub(crate) weight: usize,
}

/// By path.
pub(crate) type Preloads = BTreeMap<String, Preloaded>;

/// The files that one import has read, as they were then.
#[derive(Clone, Debug, Default)]
pub struct LinkedFiles(pub(crate) Vec<(String, Option<Bytes>)>);

impl LinkedFiles {
    /// These and those of `other`.
    pub fn merged(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// Whether each of them is the same in `files`.
    pub fn are_as_in(&self, files: &Files) -> bool {
        self.0.iter().all(|(path, then)| files.get_in_any_case(path) == then.as_ref())
    }
}
