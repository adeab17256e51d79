//! Live code: in an editor that cargo has started, saving a source file builds the program again
//! while the game goes on, and the new program then takes this one's place.
//!
//! No code is loaded into a running process. The editor writes a [`Handover`] and starts the new
//! program with it, so any change is allowed, to types too.

mod build;
mod diagnostics;
mod handover;
mod sources;

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant, SystemTime},
};

use nightjar_core::Problem;

use self::{
    build::{Build, Cargo},
    sources::Sources,
};

pub(crate) use self::handover::{Handover, Successor};

/// A formatter often saves a file again just after its editor has.
const SETTLE: Duration = Duration::from_millis(60);

/// Follows the program's source, and builds it when that changes.
pub(crate) struct LiveCode {
    cargo: Cargo,
    sources: Sources,
    /// When a source file was last saved, if no build has begun since.
    saved: Option<Instant>,
    build: Option<Build>,
    /// When the last build began.
    began: SystemTime,
    problems: Vec<Problem>,
    built: Option<PathBuf>,
}

/// How far new code has come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BuildStatus {
    Idle,
    Building,
    Failed,
    Built,
}

impl LiveCode {
    /// `None` unless cargo has started this program. `built_from` is when its build began, if the
    /// last program knows: a file saved after that is not in it.
    pub(crate) fn start(context: &egui::Context, built_from: Option<SystemTime>) -> Option<Self> {
        let (cargo, context) = (Cargo::that_started_us()?, context.clone());
        let sources = Sources::watch(&cargo.program, move || context.request_repaint())?;
        let saved = built_from.is_some_and(|time| sources.changed_since(time)).then(Instant::now);
        Some(Self {
            cargo,
            sources,
            saved,
            build: None,
            began: SystemTime::now(),
            problems: Vec::new(),
            built: None,
        })
    }

    /// Call it in each frame, with the folder of the open project.
    pub(crate) fn update(
        &mut self,
        context: &egui::Context,
        project: Option<&Path>,
    ) -> BuildStatus {
        if self.sources.take_change() {
            self.saved = Some(Instant::now());
            self.built = None;
        }
        if let Some(result) = self.build.as_mut().and_then(Build::take) {
            self.build = None;
            self.built = result.as_ref().ok().filter(|_| self.saved.is_none()).cloned();
            self.problems = result.err().unwrap_or_default();
            self.problems.iter().for_each(|problem| tracing::error!("{problem}"));
        }
        match self.saved.filter(|_| self.build.is_none()).map(|at| SETTLE.checked_sub(at.elapsed()))
        {
            Some(Some(left)) => context.request_repaint_after(left),
            Some(None) => self.begin(context, project),
            None => {}
        }
        match (&self.built, self.build.is_some() || self.saved.is_some()) {
            (_, true) => BuildStatus::Building,
            (Some(_), false) => BuildStatus::Built,
            (None, false) if self.problems.is_empty() => BuildStatus::Idle,
            (None, false) => BuildStatus::Failed,
        }
    }

    fn begin(&mut self, context: &egui::Context, project: Option<&Path>) {
        tracing::info!("building the new code");
        self.saved = None;
        self.began = SystemTime::now();
        let context = context.clone();
        match self.cargo.build(project.map(Path::to_owned), move || context.request_repaint()) {
            Ok(build) => self.build = Some(build),
            Err(error) => self.fail(format!("cargo did not start: {error}")),
        }
    }

    /// Lists this as the reason why the new code does not run.
    pub(crate) fn fail(&mut self, cause: String) {
        self.problems = vec![Problem::error("Cargo.toml", cause)];
    }

    /// The compiler's errors in the last build.
    pub(crate) fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The new program, and when its build began.
    pub(crate) fn take_built(&mut self) -> Option<(PathBuf, SystemTime)> {
        Some((self.built.take()?, self.began))
    }
}
