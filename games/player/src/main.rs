//! The three built-in games with no editor.

use std::process::ExitCode;

use nightjar_app::Game;
use nightjar_defense::DefenseView;
use nightjar_lander::LanderView;
use nightjar_paintball::PaintballView;

fn main() -> ExitCode {
    nightjar_app::run_one_of(&[
        Game::of::<DefenseView>(),
        Game::of::<LanderView>(),
        Game::of::<PaintballView>(),
    ])
}
