//! Moths: fly a nightjar and catch them. The smallest whole game, for `docs/adding-a-game.md`.

mod data;
mod rules;
mod view;

pub use view::MothsView;
