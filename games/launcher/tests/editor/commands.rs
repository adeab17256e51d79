//! The commands that need no window, run as a script would run them.

use std::{fs, process::Command};

use nightjar_testkit::{Scratch, shipped};
use serde_json::Value;

use crate::program::{Ran, nightjar, ran};

const RULES: &str = "assets/defense/rules.toml";

#[test]
fn the_built_in_project_is_the_shipped_one_and_has_no_problems() {
    let disk = Scratch::shipped();
    assert_eq!(nightjar(disk.home(), &["new", "새 project"]).0, 0);
    let made = nightjar_core::Project::open(&disk.home().join("새 project")).expect("a project");
    let mut differing = made.files().differences(&shipped());
    differing.retain(|path| !path.starts_with("shaders/"));
    assert_eq!(differing, ["assets/identity.toml"]);
    assert!(!disk.home().join("새 project/shaders").exists());

    let checked = nightjar(disk.home(), &["check", "--json"]);
    assert_eq!((checked.0, &checked.json()["problems"]), (0, &Value::Array(Vec::new())));
}

#[test]
fn new_refuses_a_folder_that_is_not_empty() {
    let disk = Scratch::shipped();
    disk.write(RULES, "mine");
    let Ran(status, _, error) = nightjar(&disk.root(), &["new", "."]);
    assert_eq!((status, disk.read(RULES).as_str()), (1, "mine"));
    assert!(error.contains("is not empty"), "{error}");
}

#[test]
fn check_gives_file_line_and_column_for_data_and_shaders() {
    let disk = Scratch::shipped();
    disk.replace(RULES, "start_credits = 150", "start_credits = -1");
    disk.write("shaders/canvas.wgsl", "\n\nfn broken( {");
    let line = disk
        .read(RULES)
        .lines()
        .position(|line| line.starts_with("start_credits"))
        .expect("a line")
        + 1;

    let Ran(status, text, _) = nightjar(&disk.root(), &["check"]);
    assert_eq!(status, 1);
    assert!(
        text.contains(&format!("{RULES}:{line}:17")) && text.contains("shaders/canvas.wgsl:3:"),
        "{text}"
    );
    let json = nightjar(disk.home(), &["check", "--project", "내 project", "--json"]).json();
    assert_eq!((&json["errors"], &json["problems"][0]["line"]), (&2.into(), &line.into()));
}

#[test]
fn a_corrupt_sound_is_a_warning_and_no_failure() {
    let (disk, files) = (Scratch::shipped(), shipped());
    disk.write(files.paths().find(|path| path.ends_with(".wav")).expect("a sound"), "not a sound");
    let checked = nightjar(&disk.root(), &["check", "--json"]);
    assert_eq!((checked.0, &checked.json()["warnings"]), (0, &1.into()));
}

#[test]
fn a_usage_error_is_status_2_and_bad_data_status_1() {
    let disk = Scratch::shipped();
    for (arguments, expected, cause) in [
        (&["play", "chess"][..], 2, "defense"),
        (&["sim", "defense", "--map", "moon"], 2, "homelab"),
        (&["play", "defense", "--map", "moon"], 2, "homelab"),
        (&["shot", "defense", "--out", "a.png", "--size", "0x9"], 2, "from 1 to 8192"),
        (
            &["shot", "defense", "--out", "no/such/a.png", "--size", "9x9"],
            1,
            "could not be written",
        ),
        (&["check", "--project", "nowhere"], 1, "nowhere is not a project"),
    ] {
        let Ran(status, output, error) = nightjar(&disk.root(), arguments);
        assert!(
            status == expected && output.is_empty() && error.contains(cause),
            "{arguments:?}: {error}"
        );
    }
    disk.write(RULES, "");
    let Ran(status, _, error) = nightjar(&disk.root(), &["sim", "defense"]);
    assert!(status == 1 && error.contains(&format!("{RULES}:1:1: the file is empty")), "{error}");
}

#[test]
fn with_no_display_or_no_adapter_one_message_says_what_to_do() {
    let disk = Scratch::shipped();
    for arguments in [&[][..], &["edit"], &["play"], &["play", "defense"]] {
        let Ran(status, _, error) = nightjar(&disk.root(), arguments);
        assert!(
            status == 1 && error.contains("no display") && error.contains("nightjar check"),
            "{error}"
        );
    }
    let mut shot = Command::new(env!("CARGO_BIN_EXE_nightjar"));
    shot.args(["shot", "defense", "--out", "a.png"])
        .current_dir(disk.home())
        .env("WGPU_BACKEND", "noop");
    let Ran(status, _, error) = ran(&mut shot);
    assert!(status == 1 && error.contains("mesa-vulkan-drivers"), "{error}");
}

#[test]
fn every_game_can_be_photographed_at_the_size_asked_for() {
    let disk = Scratch::shipped();
    for game in nightjar::games() {
        let Ran(status, _, error) =
            nightjar(disk.home(), &["shot", game.name(), "--out", "a.png", "--size", "481x273"]);
        assert_eq!(status, 0, "{error}");
        let picture = image::open(disk.home().join("a.png")).expect("a PNG").into_rgb8();
        let colors: std::collections::BTreeSet<_> = picture.pixels().map(|pixel| pixel.0).collect();
        assert_eq!(picture.dimensions(), (481, 273));
        assert!(colors.len() > 500, "{} has only {} colours", game.name(), colors.len());
    }
}

#[test]
fn an_export_holds_one_game_and_uses_its_own_folder_from_anywhere() {
    let disk = Scratch::shipped();
    disk.replace(RULES, "start_credits = 150", "start_credits = 4150");
    assert_eq!(nightjar(&disk.root(), &["export", "defense", "../gift", "--map", "loopback"]).0, 0);
    let gift = disk.home().join("gift");
    let mut held: Vec<_> = fs::read_dir(gift.join("assets"))
        .expect("assets")
        .flatten()
        .map(|it| it.file_name())
        .collect();
    held.sort();
    assert_eq!(held, ["defense", "identity.toml", "project.toml"]);

    assert!(fs::read_to_string(gift.join("start.toml")).unwrap().contains("map = \"loopback\""));

    disk.write(RULES, "broken");
    let exported = |arguments: &[&str]| {
        ran(Command::new(gift.join("nightjar")).args(arguments).current_dir(disk.root()))
    };
    assert_eq!(exported(&["check"]).0, 0);
    let played =
        exported(&["sim", "defense", "--towers", "falco@4,4", "--no-upgrades", "--json"]).json();
    assert_eq!(played["waves"][0]["credits"], 4164);

    let Ran(status, _, error) = nightjar(&disk.root(), &["export", "defense", "../broken gift"]);
    assert!(
        status == 1 && error.contains(RULES) && !disk.home().join("broken gift").exists(),
        "{error}"
    );
}

#[test]
fn sim_paintball_reports_a_clean_match_and_repeats_it_from_its_seed() {
    let disk = Scratch::shipped();
    let sim = |seed| {
        let call = ["sim", "paintball", "--bots", "3", "--seconds", "60", "--seed", seed, "--json"];
        nightjar(disk.home(), &call).json()
    };
    let report = sim("7");
    let [shots, hits, knockouts, stuck, below] =
        ["shots", "hits", "knockouts", "stuck_ticks", "below_ground_ticks"]
            .map(|key| report[key].as_u64().expect("a count"));
    assert!(shots > hits && hits > knockouts && knockouts > 0 && stuck + below == 0, "{report}");
    assert_eq!(report, sim("7"));
    assert_ne!(report["state_hash"], sim("8")["state_hash"]);
    assert_eq!(nightjar(disk.home(), &["sim", "paintball", "--bots", "9"]).0, 2);
}
