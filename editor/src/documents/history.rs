//! Undo and redo, as differences between files' bytes.
//!
//! Because a step knows only bytes, no edit needs a written-out inverse, and undoing everything
//! gives back the files exactly as they were.

use serde::{Deserialize, Serialize};

use super::tracking::Snapshot;

/// What turns one version of a file into the other. Applying it turns it into its own inverse.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Patch {
    pub path: String,
    /// How many bytes at each end the two versions share.
    shared: (usize, usize),
    /// What lies between those in the other version, or `None` if the file does not exist there.
    other: Option<Vec<u8>>,
}

impl Patch {
    /// The patch that leads from `current` to `other`.
    pub(super) fn between(path: &str, current: Option<&[u8]>, other: Option<&[u8]>) -> Self {
        let (ours, theirs) = (current.unwrap_or_default(), other.unwrap_or_default());
        let alike = |(a, b): &(&u8, &u8)| a == b;
        let head = ours.iter().zip(theirs).take_while(alike).count();
        let tail = ours[head..].iter().rev().zip(theirs[head..].iter().rev());
        let tail = tail.take_while(alike).count();
        let other = other.map(|bytes| bytes[head..bytes.len() - tail].to_vec());
        Self { path: path.to_owned(), shared: (head, tail), other }
    }

    /// The other version. The patch then leads back to `current`.
    pub(super) fn apply(&mut self, current: Option<&[u8]>) -> Option<Vec<u8>> {
        let (ours, (head, tail)) = (current.unwrap_or_default(), self.shared);
        let end = ours.len() - tail;
        let middle = std::mem::replace(&mut self.other, current.map(|_| ours[head..end].to_vec()))?;
        Some([&ours[..head], &middle, &ours[end..]].concat())
    }
}

/// One thing that the designer did.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Step {
    pub name: String,
    pub patches: Vec<Patch>,
    /// The ids of its files on its other side, so that an object comes back as itself.
    /// Another build works them out afresh.
    #[serde(skip)]
    pub ids: Snapshot,
}

/// The steps that can be undone and redone, the next of each last.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct History {
    pub done: Vec<Step>,
    pub undone: Vec<Step>,
}

impl History {
    /// Adds a step, unless it changed nothing.
    pub(super) fn push(&mut self, step: Step) {
        if !step.patches.is_empty() {
            self.done.push(step);
            self.undone.clear();
        }
    }

    /// Makes one step called `name` of all but the `earlier` ones.
    pub(super) fn merge_since(&mut self, earlier: usize, name: &str) {
        let mut merged = Step { name: name.to_owned(), patches: Vec::new(), ids: Snapshot::new() };
        for step in self.done.drain(earlier..).rev() {
            for patch in &step.patches {
                merged.ids.remove(&patch.path);
            }
            merged.patches.extend(step.patches);
            merged.ids.extend(step.ids);
        }
        self.push(merged);
    }
}
