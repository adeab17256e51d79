//! The documents put through the validators, the slow checks and the check of what is used.

use nightjar_core::{
    Files, GameData, Job, Problem, Problems, Validator,
    internal::{Locator, PresentationFiles, Review, Usage, media},
    state_hash,
};

use crate::Documents;

/// What follows from one game's documents.
pub struct Validation<D> {
    validator: Validator<D>,
    /// The revision of the documents that was last checked.
    seen: Option<u64>,
    reviewer: Reviewer,
    /// What the game lacks or passes over, and a hash of the paths that decided it.
    usage: (u64, Vec<Problem>),
    /// Those of shaders, sprites, models and sounds.
    others: Vec<Problem>,
    all: Vec<Problem>,
}

/// The slow checks, which run on another thread.
#[derive(Default)]
struct Reviewer {
    /// Away with the job, while there is one.
    kept: (Review, Locator),
    job: Option<Job<((Review, Locator), Problems)>>,
    /// The revision of the data that the last job was given.
    revision: u64,
    problems: Problems,
}

impl<D> Default for Validation<D> {
    fn default() -> Self {
        Self {
            validator: Validator::default(),
            seen: None,
            reviewer: Reviewer::default(),
            usage: Default::default(),
            others: Vec::new(),
            all: Vec::new(),
        }
    }
}

impl<D: GameData> Validation<D> {
    /// Checks what has changed. During a gesture it does only what each step of a drag can afford.
    pub fn revalidate(&mut self, documents: &Documents) {
        if self.seen.replace(documents.revision()) == Some(documents.revision()) {
            return;
        }
        self.validator.check(documents.parsed());
        if !documents.is_in_gesture() {
            self.validator.locate(documents.files());
            self.check_usage(documents);
        }
        self.gather();
    }

    fn check_usage(&mut self, documents: &Documents) {
        let Some(data) = self.validator.version().filter(|_| !self.validator.is_blocked()) else {
            return;
        };
        let files = documents.files();
        let paths: Vec<_> =
            files.paths().chain(files.unread()).map(|it| (it, files.refusal(it))).collect();
        let inputs = state_hash(&(paths, data.media(), files.get(PresentationFiles::<D>::SOUNDS)));
        if self.usage.0 != inputs {
            let mut problems: Problems = Usage::of(data, files).problems.into_iter().collect();
            problems.locate(files);
            self.usage = (inputs, problems.to_vec());
        }
    }

    /// Starts the slow checks once a gesture has ended, and collects what they found.
    pub(crate) fn review(&mut self, documents: &Documents, wake: impl FnOnce() + Send + 'static) {
        let (reviewer, revision) = (&mut self.reviewer, self.validator.revision());
        if let Some(result) = reviewer.job.as_ref().and_then(Job::take) {
            reviewer.job = None;
            let (kept, problems) = result.unwrap_or_else(|panic| {
                let (folder, message) =
                    (format!("assets/{}", D::NAME), format!("the slow checks {panic}"));
                (Default::default(), [Problem::warning(folder, message)].into_iter().collect())
            });
            reviewer.kept = kept;
            if reviewer.revision == revision {
                reviewer.problems = problems;
                self.gather();
            }
        }
        // A review cannot be stopped halfway, so quick edits wait for it rather than pile up threads.
        let reviewer = &mut self.reviewer;
        if let Some(version) = self.validator.version().cloned()
            && reviewer.job.is_none()
            && !documents.is_in_gesture()
            && std::mem::replace(&mut reviewer.revision, revision) != revision
        {
            let ((mut review, mut locator), files) =
                (std::mem::take(&mut reviewer.kept), documents.files().clone());
            let work = move |_: &_| {
                review.update(&version);
                let mut problems = review.problems().cloned().collect();
                locator.locate(&mut problems, &files);
                Some(((review, locator), problems))
            };
            reviewer.job = Some(Job::spawn(work, wake));
        }
    }

    /// Lists these problems too, in place of those last given.
    pub(crate) fn set_others(&mut self, problems: Vec<Problem>) {
        if self.others != problems {
            self.others = problems;
            self.gather();
        }
    }

    fn gather(&mut self) {
        let (_, usage) = &self.usage;
        let is_new = |other: &&Problem| {
            usage.iter().all(|known| known.file != other.file)
                && !self.validator.problems().iter().any(|known| known.says_the_same(other))
        };
        let media = usage.iter().chain(self.others.iter().filter(is_new));
        let data = self.validator.problems().iter().chain(self.reviewer.problems.iter());
        self.all = data.chain(media).cloned().collect();
        self.all.sort_by_key(|problem| problem.severity);
    }

    /// The last valid data, its revision and its own problems.
    pub fn validator(&self) -> &Validator<D> {
        &self.validator
    }

    /// The names that a text may pick from: the game's own, or else those of sprites or sounds in `project`.
    pub(crate) fn names(&self, project: &Files, set: &str) -> Vec<String> {
        let own = self.validator.version().map(|data| data.names(set));
        let of_media = || media::names_in(project, D::NAME, set);
        own.filter(|names| !names.is_empty()).or_else(of_media).unwrap_or_default()
    }

    /// Every problem, errors first.
    pub fn problems(&self) -> &[Problem] {
        &self.all
    }
}
