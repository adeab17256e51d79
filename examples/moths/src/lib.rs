//! Moths: fly a nightjar and catch them.

mod data;
mod rules;
mod view;

pub use view::MothsView;
