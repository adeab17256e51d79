//! What differs between a desktop and a web page. Each has a module here, with the same items.

#[cfg_attr(target_arch = "wasm32", path = "browser/mod.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop/mod.rs")]
mod own;

pub(crate) use own::{
    CHOOSE_RUN, can_fill_screen, fill_screen, prefers_reduced_motion, run_player, save_run,
    window::{after_frame, before_frame, create_window, grab_pointer, runs_undrawn, size_px},
};
pub use own::{report_failure, window::run_window};

/// Whether this is a web page, which can neither quit nor host.
pub(crate) const IS_WEB: bool = cfg!(target_arch = "wasm32");
