//! The program of a game of one's own, whose commands need no game's name.

use std::{path::Path, process::Command};

use nightjar_testkit::{Desktop, Scratch};

use crate::{
    kit_3d::project,
    program::{NIGHTJAR, Ran, ran},
};

/// Testing the workspace builds it beside `nightjar`, with its editor.
fn program() -> String {
    Path::new(NIGHTJAR).with_file_name("harvest").to_str().unwrap().to_owned()
}

fn harvest(folder: &Path, command: &str) -> Ran {
    ran(Command::new(program()).args(command.split(' ')).current_dir(folder))
}

fn red_pixels(picture: &image::RgbaImage) -> usize {
    picture.pixels().filter(|pixel| pixel[0] > 170 && pixel[1] < 110 && pixel[2] < 110).count()
}

#[test]
fn sim_prints_the_balance_table_with_or_without_the_games_name() {
    let disk = project();
    let table = harvest(&disk.root(), "sim --seeds 3 --json").json();
    assert_eq!(table, harvest(&disk.root(), "sim harvest --seeds 3 --json").json());
    for map in table["maps"].as_array().unwrap() {
        assert_eq!(map["measures"]["missed"]["max"], 0.0, "the bot gathers all of {}", map["map"]);
    }
    let Ran(status, text, _) = harvest(&disk.root(), "sim --map windfall --seconds 1");
    assert!(
        status == 0 && text.starts_with("Map        Time (s)   Picked") && !text.contains("home"),
        "{text}"
    );
    let Ran(_, csv, _) = harvest(&disk.root(), "sim --map windfall --seconds 1 --csv");
    assert!(csv.starts_with("map,time_s.mean,") && csv.contains("\nwindfall,1,1,1,"), "{csv}");
    assert_eq!(harvest(&disk.root(), "sim lander").0, 2);
}

#[test]
fn shot_draws_a_green_island_with_red_apples_by_daylight() {
    let disk = project();
    assert_eq!(harvest(&disk.root(), "shot --out ../shot.png").0, 0);
    let picture = image::open(disk.root().join("../shot.png")).unwrap().into_rgba8();
    let green = picture
        .pixels()
        .filter(|pixel| pixel[1] > 110 && pixel[1] > pixel[0] && pixel[1] > pixel[2]);
    assert!(green.count() > picture.pixels().len() / 3);
    assert!(red_pixels(&picture) > 200);
}

#[test]
fn an_export_has_the_games_own_name_and_plays_from_anywhere() {
    let (disk, elsewhere) = (project(), Scratch::shipped());
    assert!(harvest(&disk.root(), "check").1.contains("no errors, no warnings"));
    for command in ["export ../gift", "export harvest ../gift"] {
        assert_eq!(harvest(&disk.root(), command).0, 0, "{command}");
    }
    let desktop = Desktop::start(1400, 900);
    let game = desktop.run(
        disk.root().join("../gift/harvest").to_str().unwrap(),
        &["--map", "home"],
        &elsewhere,
    );
    game.wait_to_show("apples", |picture| red_pixels(picture) > 200);
    assert_eq!(game.title(), "Harvest");
}

#[test]
fn outside_a_project_it_says_where_to_run_it() {
    let Ran(status, _, error) = harvest(Path::new("/"), "check");
    assert!(status == 1 && error.contains("there is no assets/harvest here"), "{error}");
}

#[test]
fn nightjar_itself_points_to_cargo_run_in_a_games_project() {
    let disk = project();
    std::fs::write(disk.root().join("Cargo.toml"), "").unwrap();
    for command in ["check", "edit"] {
        let Ran(status, _, error) =
            ran(Command::new(NIGHTJAR).arg(command).current_dir(disk.root()));
        assert!(
            status == 1
                && error.contains("no game called harvest")
                && error.contains("`cargo run`"),
            "{error}"
        );
    }
}
