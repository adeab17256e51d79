//! The editor and its command line or, without the feature `editor`, only the game.

fn main() -> std::process::ExitCode {
    #[cfg(feature = "editor")]
    return nightjar_editor::run::<nightjar_editor::NoTools<moths::MothsView>>();
    #[cfg(not(feature = "editor"))]
    nightjar_app::run::<moths::MothsView>()
}
