//! The games that this program knows.

pub mod defense;
mod entry;
pub mod lander;
pub(crate) mod paintball;

pub use entry::Entry;
pub use paintball::PaintballTools;

/// Every game, in the order of the editor's tabs. Adding a game is adding its line.
pub fn all() -> Vec<Entry> {
    vec![
        Entry::of::<defense::DefenseTools>().with_sim::<defense::DefenseSim>(),
        Entry::of::<lander::LanderTools>().with_sim::<lander::LanderSim>(),
        Entry::of::<PaintballTools>().with_sim::<paintball::PaintballSim>(),
    ]
}

/// The games that a project has files for.
pub(crate) fn present(files: &nightjar_core::Files) -> Vec<Entry> {
    all().into_iter().filter(|game| game.is_in(files)).collect()
}
