//! The documents put through the validators: the last valid data, and the problems as they are now.

use nightjar_core::{Files, GameData, Job, Problem, Problems, Version};

use crate::Documents;

/// A warning for each sprite or sound that `data` needs and `files` lack.
pub(crate) fn missing_media(data: &impl GameData, files: &Files) -> Vec<Problem> {
    let missing = data.media().into_iter().filter(|path| files.get(path).is_none());
    missing
        .map(|path| Problem::warning(path, "the game uses this file, but it is missing"))
        .collect()
}

/// What follows from one game's documents.
pub struct Checked<D> {
    version: Option<Version<D>>,
    data_revision: u64,
    /// The revision of the documents that was last checked.
    seen: Option<u64>,
    quick: Problems,
    slow: Problems,
    missing: Vec<Problem>,
    /// Those of shaders, sprites and sounds.
    others: Vec<Problem>,
    all: Vec<Problem>,
    review: Option<Job<Problems>>,
    is_review_due: bool,
}

impl<D> Default for Checked<D> {
    fn default() -> Self {
        Self {
            version: None,
            data_revision: 0,
            seen: None,
            quick: Problems::default(),
            slow: Problems::default(),
            missing: Vec::new(),
            others: Vec::new(),
            all: Vec::new(),
            review: None,
            is_review_due: false,
        }
    }
}

impl<D: GameData> Checked<D> {
    /// Checks what has changed. During a gesture it does only what each step of a drag can afford.
    pub fn follow(&mut self, documents: &Documents) {
        if self.seen.replace(documents.revision()) == Some(documents.revision()) {
            return;
        }
        let version;
        (version, self.quick) = documents.parsed().assemble();
        if !documents.is_in_gesture() {
            self.quick.locate(documents.files());
            if let Some(data) = &version {
                self.missing = missing_media(&**data, documents.files());
            }
        }
        let is_new = |new: &Version<D>| {
            self.version
                .as_ref()
                .is_none_or(|old| !new.parsed().differences(old.parsed()).is_empty())
        };
        if let Some(version) = version.filter(is_new) {
            (self.version, self.is_review_due) = (Some(version), true);
            self.data_revision += 1;
        }
        self.gather();
    }

    /// Starts the slow checks once a gesture has ended, and collects what they found.
    pub(crate) fn review(&mut self, documents: &Documents, wake: impl FnOnce() + Send + 'static) {
        if let Some(problems) = self.review.as_ref().and_then(Job::take) {
            self.review = None;
            if !self.is_review_due {
                self.slow = problems;
                self.gather();
            }
        }
        // A review cannot be stopped halfway, so quick edits wait for it rather than pile up threads.
        if let Some(version) = self.version.clone()
            && self.review.is_none()
            && !documents.is_in_gesture()
            && std::mem::take(&mut self.is_review_due)
        {
            let files = documents.files().clone();
            let work = move |_: &_| {
                let mut problems = Problems::default();
                version.review(&mut problems);
                problems.locate(&files);
                Some(problems)
            };
            self.review = Some(Job::spawn(work, wake));
        }
    }

    /// Lists these problems too, in place of those last given.
    pub(crate) fn set_others(&mut self, problems: Vec<Problem>) {
        if self.others != problems {
            self.others = problems;
            self.gather();
        }
    }

    /// Whether the documents have errors, which keep them from the game.
    pub fn is_blocked(&self) -> bool {
        self.quick.has_errors()
    }

    fn gather(&mut self) {
        let is_new =
            |other: &&Problem| self.missing.iter().all(|missing| missing.file != other.file);
        let media = self.missing.iter().chain(self.others.iter().filter(is_new));
        self.all = self.quick.iter().chain(self.slow.iter()).chain(media).cloned().collect();
        self.all.sort_by_key(|problem| problem.severity);
    }

    /// The last valid data.
    pub fn version(&self) -> Option<&Version<D>> {
        self.version.as_ref()
    }

    /// A number that grows whenever [`version`](Self::version) changes.
    pub fn data_revision(&self) -> u64 {
        self.data_revision
    }

    /// Every problem, errors first.
    pub fn problems(&self) -> &[Problem] {
        &self.all
    }
}
