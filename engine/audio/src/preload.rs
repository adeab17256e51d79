//! Decoding a project's first sounds on another thread, while its window draws.

use std::time::Duration;

use kira::sound::static_sound::StaticSoundData;
use nightjar_core::{Files, Job, Problem};

use crate::library::Library;

/// A [`Library`] that may be away, being filled. Only what needs a sound waits for it.
#[derive(Default)]
pub(crate) struct PreloadedLibrary {
    library: Library,
    /// Whether the next reload is done on another thread.
    preloads: bool,
    loading: Option<Job<Library>>,
}

impl PreloadedLibrary {
    /// Call it before any sound has been asked for.
    pub(crate) fn preload_next(&mut self) {
        self.preloads = true;
    }

    pub(crate) fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    /// Takes the library back, if it is full within `patience`.
    pub(crate) fn take_loaded(&mut self, patience: Duration) {
        if let Some(loaded) = self.loading.as_ref().and_then(|job| job.take_within(patience)) {
            self.library = loaded.expect("decoding does not panic");
            self.loading = None;
        }
    }

    pub(crate) fn reload(&mut self, files: &Files) -> Vec<String> {
        self.take_loaded(Duration::MAX);
        if !std::mem::take(&mut self.preloads) {
            return self.library.reload(files);
        }
        let (mut library, files) = (std::mem::take(&mut self.library), files.clone());
        let load = move |_: &_| {
            library.reload(&files);
            Some(library)
        };
        self.loading = Some(Job::spawn(load, || {}));
        Vec::new()
    }

    pub(crate) fn get(&mut self, wanted: &str) -> Option<&StaticSoundData> {
        self.preloads = false;
        self.take_loaded(Duration::MAX);
        self.library.get(wanted)
    }

    /// While it is loading, there are none.
    pub(crate) fn problems(&self) -> Vec<Problem> {
        self.library.problems()
    }
}
