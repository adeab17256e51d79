//! The fonts that a web player carries.

use std::{fs, path::Path};

use nightjar_app::internal::letters_without_font;
use nightjar_core::Files;
use walkdir::WalkDir;

/// A window falls back on emoji and the system's fonts, so there a missing letter goes unnoticed.
#[test]
fn a_web_players_fonts_have_every_letter_that_our_menus_and_games_write() {
    let sources =
        ["engine/app/src", "games/defense", "games/lander", "games/paintball", "examples"];
    for folder in sources.into_iter().chain(["assets"]) {
        let entries = WalkDir::new(Path::new("../..").join(folder)).into_iter();
        let entries = entries.filter_entry(|it| {
            let name = it.path().file_stem().unwrap();
            name != "tools" && name != "tests"
        });
        let paths = entries.map(|entry| entry.unwrap().into_path());
        for path in paths.filter(|it| it.extension().is_some_and(|it| it == "rs" || it == "toml")) {
            let text = fs::read_to_string(&path).unwrap();
            let letters = text.chars().filter(|letter| !letter.is_ascii());
            assert_eq!(letters_without_font(&Files::default(), letters), [' '; 0], "{path:?}");
        }
    }
}
