//! Going on after a panic in a game's own code.

use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

/// Some work ended in a panic.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("stopped because of a bug: {message}")]
#[non_exhaustive]
pub struct Panicked {
    /// What it said.
    pub message: String,
    /// The file and line, as `src/rules.rs:12`.
    pub place: Option<String>,
}

thread_local! {
    /// A panic's payload does not hold its place. Only the hook is told.
    static LAST_PLACE: Cell<Option<String>> = const { Cell::new(None) };
}

/// Runs `work`. After a panic, the caller must put right or drop whatever it was changing.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, Panicked> {
    note_places();
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let literal = payload.downcast_ref::<&str>().map(|text| (*text).to_owned());
        let message = literal.or(payload.downcast_ref().cloned()).unwrap_or_default();
        Panicked { message, place: LAST_PLACE.take() }
    })
}

fn note_places() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            LAST_PLACE.set(panic.location().map(|at| format!("{}:{}", at.file(), at.line())));
            earlier(panic);
        }));
    });
}
