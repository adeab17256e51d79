//! Gestures: the edits made while a button is held, which are one undo step or none.

use std::{collections::BTreeSet, sync::Arc};

use nightjar_core::{Parsed, internal::toml};

use super::{Documents, encode, history::Step, tracking::Snapshot};

#[derive(Debug, Default)]
pub(super) enum Gesture {
    /// Each edit is a step of its own.
    #[default]
    Idle,
    /// Edits gather.
    Open(Open),
    /// It has been taken back or cut short. Its button is still held, and its edits are ignored.
    Aborted,
}

#[derive(Debug)]
pub(super) struct Open {
    /// That of its first edit. `None` until there has been one.
    pub name: Option<String>,
    /// The values at its start.
    pub start: Parsed,
    /// The ids at its start, of the files that it has changed.
    pub ids: Snapshot,
    /// The files whose trees hold values as a tool wrote them, until it ends.
    altered: BTreeSet<String>,
}

impl Documents {
    /// Starts a gesture, unless one is under way. The shell does so in every frame, and ends it in
    /// the first in which no button is held.
    pub fn begin(&mut self) {
        if matches!(self.gesture, Gesture::Idle) {
            let start = self.parsed.clone();
            self.gesture = Gesture::Open(Open {
                name: None,
                start,
                ids: Snapshot::default(),
                altered: BTreeSet::new(),
            });
        }
    }

    /// Ends the gesture. What it changed is spliced into the files' text, as one step. If that would
    /// make a file too large to open again, the gesture is taken back.
    pub fn commit(&mut self) {
        let Some(Open { name: Some(name), start, .. }) = self.open_gesture() else {
            self.gesture = Gesture::Idle;
            return;
        };
        let encoded = |path: String| {
            let bytes =
                encode(&self.parsed, Some(start), &path, &self.saved, &self.disk, &self.files)?;
            Some((path, bytes))
        };
        let files: Vec<_> =
            self.parsed.differences(start).into_iter().filter_map(encoded).collect();
        let mut texts = files.iter().filter(|(path, _)| self.schema(path).is_some());
        if let Some((path, limit)) =
            texts.find_map(|(path, bytes)| Some((path, toml::limit_passed(bytes)?)))
        {
            let file = crate::widgets::file_name(path);
            self.refusal =
                Some(format!("Took back \"{name}\": {file} would pass the limit of {limit}."));
            self.abort();
        }
        let Gesture::Open(Open { name: Some(name), start, ids, altered }) =
            std::mem::take(&mut self.gesture)
        else {
            return;
        };
        for path in altered {
            if let Some(Some(tree)) = self.trees.get_mut().get_mut(&(path.clone(), false)) {
                self.parsed.normalize_tree(&path, &start, Arc::make_mut(tree));
            }
        }
        let mut patches = Vec::new();
        for (path, bytes) in files {
            self.parsed.note_encoded(&path, bytes.clone());
            patches.extend(self.swap(&path, Some(bytes)));
        }
        self.history.push(Step { name, patches, ids });
        self.reread(&Snapshot::new());
    }

    /// Why a gesture has been taken back at its end, the first time that this is asked.
    pub fn take_refusal(&mut self) -> Option<String> {
        self.refusal.take()
    }

    /// Takes the gesture back, and ignores every edit until the next [`commit`](Self::commit).
    pub fn abort(&mut self) {
        let Gesture::Open(open) = &mut self.gesture else { return };
        let (start, ids) = (open.start.clone(), std::mem::take(&mut open.ids));
        self.gesture = Gesture::Aborted;
        self.touch(self.parsed.differences(&start));
        self.parsed = start;
        for (path, ids) in ids {
            self.set_ids(&path, ids);
        }
    }

    /// Keeps what the gesture has changed so far, and ignores the rest of it.
    pub fn interrupt(&mut self) {
        if !matches!(self.gesture, Gesture::Idle) {
            self.commit();
            self.gesture = Gesture::Aborted;
        }
    }

    /// Whether a gesture has changed something and not yet ended.
    pub fn is_in_gesture(&self) -> bool {
        self.gesture_name().is_some()
    }

    /// Makes one undo step of all that `changes` does, apart from any gesture.
    pub fn as_one_step(&mut self, step: &str, changes: impl FnOnce(&mut Self)) {
        self.apart(|documents| {
            let earlier = documents.history.done.len();
            changes(documents);
            documents.history.merge_since(earlier, step);
        });
    }

    /// Runs `action` outside any gesture. One that had changed something keeps that much, and is
    /// cut short: what it was dragging may be gone.
    pub(super) fn apart<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        let goes_on = matches!(self.gesture, Gesture::Open(Open { name: None, .. }));
        let was_idle = matches!(self.gesture, Gesture::Idle);
        self.commit();
        let result = action(self);
        if goes_on {
            self.begin();
        } else if !was_idle {
            self.gesture = Gesture::Aborted;
        }
        result
    }

    /// Has `change` change the file at `path`, as part of a gesture called `step`.
    pub(super) fn in_gesture(&mut self, step: &str, path: &str, change: impl FnOnce(&mut Self)) {
        let is_own_step = matches!(self.gesture, Gesture::Idle);
        self.begin();
        let ids = self.ids(path);
        let Gesture::Open(open) = &mut self.gesture else { return };
        open.name.get_or_insert_with(|| step.to_owned());
        if let Some(ids) = ids {
            open.ids.entry(path.to_owned()).or_insert(ids);
        }
        change(self);
        if is_own_step {
            self.commit();
        }
    }

    #[cfg(feature = "3d")]
    pub(super) fn note_altered(&mut self, path: &str) {
        if let Gesture::Open(open) = &mut self.gesture {
            open.altered.insert(path.to_owned());
        }
    }

    #[cfg(feature = "3d")]
    pub(super) fn is_aborted(&self) -> bool {
        matches!(self.gesture, Gesture::Aborted)
    }

    pub(super) fn open_gesture(&self) -> Option<&Open> {
        if let Gesture::Open(open) = &self.gesture { Some(open) } else { None }
    }

    pub(super) fn gesture_name(&self) -> Option<&str> {
        self.open_gesture()?.name.as_deref()
    }
}
