//! Where the person's own files are kept: on disk or, in a web page, in the browser's storage.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "disk.rs")]
mod system;

pub use system::save_atomically;
pub(crate) use system::{
    Appender, file_size, is_being_appended, list, modified, read_start, remove, user_folders,
};
