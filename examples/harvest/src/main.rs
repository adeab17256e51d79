//! The editor and its command line or, without the feature `editor`, only the game.

fn main() -> std::process::ExitCode {
    #[cfg(feature = "editor")]
    return nightjar_editor::run::<harvest::tools::HarvestTools>();
    #[cfg(not(feature = "editor"))]
    nightjar_app::run::<harvest::view::HarvestView>()
}
