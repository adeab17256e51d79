//! Cluster Defense: a tower defence about a home Kubernetes cluster.
//!
//! This crate serves the `nightjar` binary. It is internal as a whole, and may change in any release.

mod data;
mod rules;
#[cfg(feature = "editor")]
pub mod tools;
mod view;

pub use data::*;
pub use rules::*;
pub use view::{DefenseView, board_camera, board_extent, brief};
