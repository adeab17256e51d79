//! Head Lander: fly a robot's head onto its body, past decoy bodies and rival heads.
//!
//! Units are pixels, radians and ticks. y points down, and angles run clockwise from upright.
//!
//! This crate is internal to Nightjar: its data files are the promised interface, not its items.

pub mod data;
pub mod rules;
#[cfg(feature = "editor")]
pub mod tools;
pub mod view;

pub use data::Data;
pub use rules::Lander;
pub use view::LanderView;
