//! The example runs as the manual says.

use nightjar_core::Project;
use nightjar_testkit::{Desktop, Scratch};

#[test]
fn it_plays_in_a_window_and_follows_its_file() {
    let disk = Scratch::of(Project::open(".".as_ref()).expect("the example's project").files());
    let desktop = Desktop::start(1400, 900);
    let game = desktop.run(env!("CARGO_BIN_EXE_moths"), &["play"], &disk);
    let shows = |color: [u8; 4]| {
        move |picture: &image::RgbaImage| picture.pixels().any(|pixel| pixel.0 == color)
    };
    game.wait_to_show("yellow moths", shows([0xff, 0xe9, 0xa8, 0xff]));
    disk.replace("assets/moths/rules.toml", "#ffe9a8", "#00ff00");
    game.wait_to_show("green moths", shows([0, 0xff, 0, 0xff]));
}
