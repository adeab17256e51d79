//! Cluster Defense: a tower defence about a home Kubernetes cluster.
//!
//! This crate serves the `nightjar` binary. It is internal as a whole, and may change in any release.

pub mod balance;
mod data;
mod play;
mod view;
mod world;

pub use data::*;
pub use play::*;
pub use view::{DefenseView, board_camera, board_extent, brief};
pub use world::{Figures, Ground, Road, World};
