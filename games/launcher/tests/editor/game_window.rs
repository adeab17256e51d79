//! `nightjar play` in a real window, on a machine with no sound device.

use image::RgbaImage;
use nightjar_testkit::{Desktop, Scratch, shipped, wait_until};

use crate::program::NIGHTJAR;
const CANVAS: &str = "shaders/canvas.wgsl";

fn count(picture: &RgbaImage, is_wanted: impl Fn([u8; 4]) -> bool) -> usize {
    picture.pixels().filter(|pixel| is_wanted(pixel.0)).count()
}

fn is_magenta([red, green, blue, _]: [u8; 4]) -> bool {
    red > 240 && green < 20 && blue > 240
}

#[test]
fn a_game_follows_its_shaders_keeps_the_last_good_one_and_survives_any_size() {
    let (disk, desktop) = (Scratch::shipped(), Desktop::start(1400, 900));
    let game = desktop.run(NIGHTJAR, &["play", "defense", "--map", "homelab"], &disk);
    game.resize(640, 360);
    game.wait_to_show("the board", |picture| {
        picture.width() == 640 && count(picture, |it| it[1] > 150) > 100
    });

    let source = shipped().text(CANVAS).expect("a shader").into_owned();
    let body = source
        .find("@fragment")
        .and_then(|at| Some(at + source[at..].find("{\n")? + 1))
        .expect("a body");
    let magenta = format!(
        "{} if true {{ return vec4(1.0, 0.0, 1.0, 1.0); }}{}",
        &source[..body],
        &source[body..]
    );
    disk.write(CANVAS, magenta);
    game.wait_to_log("reloaded shaders/canvas.wgsl", 1);
    game.wait_to_show("the new shader", |picture| count(picture, is_magenta) > 10_000);

    disk.write(CANVAS, "\nfn broken( {");
    game.wait_to_log("shaders/canvas.wgsl:2:", 1);
    for (width, height) in [(1, 1), (801, 333)] {
        game.resize(width, height);
        game.wait_to_show("the new size", |picture| picture.dimensions() == (width, height));
    }
    game.wait_to_show("the last good shader", |picture| count(picture, is_magenta) > 10_000);
    assert_eq!(game.log().matches("reloaded").count(), 1, "{}", game.log());
}

#[test]
fn a_hidden_and_silent_game_goes_on_reloading_and_draws_again_when_it_is_back() {
    let (disk, desktop) = (Scratch::shipped(), Desktop::start(1400, 900));
    // With no configuration, ALSA finds no device even on a machine that has one.
    let arguments = ["play", "defense", "--map", "homelab"];
    let mut game =
        desktop.run_with(NIGHTJAR, &arguments, &disk, [("ALSA_CONFIG_PATH", "/dev/null")]);
    desktop.xdotool(&["windowminimize", "--sync", game.id()]);
    disk.replace("assets/defense/rules.toml", "start_credits = 150", "start_credits = 151");
    game.wait_to_log("reloaded assets/defense/rules.toml", 1);
    game.focus();
    let before = game.picture();
    wait_until("the road's line to flow", || game.picture() != before);
    let log = game.log();
    assert!(log.matches("no sound device").count() == 1 && !log.contains("ALSA lib"), "{log}");
    game.key("alt+F4");
    assert!(game.wait_to_end().success());
}

#[test]
fn the_first_window_fits_a_1080p_screen_at_150_percent() {
    let (disk, desktop) = (Scratch::shipped(), Desktop::start(1920, 1080));
    let game =
        desktop.run_with(NIGHTJAR, &["play", "lander"], &disk, [("WINIT_X11_SCALE_FACTOR", "1.5")]);
    let (width, height) = game.picture().dimensions();
    assert!((1600..1920).contains(&width) && (900..=960).contains(&height), "{width} by {height}");
}
