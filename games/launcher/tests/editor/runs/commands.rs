//! `sim --record`, `replay` and `--replay`.

use std::process::Command;

use nightjar_testkit::Scratch;
use serde_json::{Value, json};

use super::frozen;
use crate::program::{NIGHTJAR, Ran, nightjar, ran, run};

fn replayed(disk: &Scratch, sim: &str) -> (Value, Value) {
    let sim = run(disk, &format!("sim {sim} --record ../a.run --json")).json();
    // Where there is no project.
    (sim, nightjar(disk.home(), &["replay", "a.run", "--json"]).json())
}

#[test]
fn each_games_sim_records_the_very_game_that_it_reports() {
    let disk = Scratch::shipped();
    let (sim, replay) = replayed(&disk, "defense --no-upgrades --seed 4 --map loopback");
    let ticks: u64 =
        sim["waves"].as_array().unwrap().iter().map(|it| it["ticks"].as_u64().unwrap()).sum();
    let expected = json!({
        "game": "defense", "map": "loopback", "seed": 4, "ticks": ticks, "state_hash": replay["state_hash"],
        "score": sim["fell_on_wave"].as_u64().unwrap() - 1, "differs_at_tick": null,

    });
    assert_eq!(replay, expected);
    assert_eq!(run(&disk, "replay ../a.run --with-project . --json").json(), expected);
    let whole = std::fs::read(disk.home().join("a.run")).unwrap();
    disk.write("cut.run", &whole[..whole.len() - 1]);
    assert_eq!(run(&disk, "replay cut.run --json").json()["cut_off"], true);

    let (sim, replay) = replayed(&disk, "lander --stage 2 --autopilot");
    assert_eq!([&replay["ticks"], &replay["score"]], [&sim["ticks"], &sim["score"]]);
    let (sim, replay) = replayed(&disk, "lander --keys up*20");
    assert_eq!([&replay["ticks"], &sim["ticks"]], [20, 20]);

    for paintball in ["paintball --seconds 30 --bots 5", "paintball --seconds 10 --rtt-ms 80"] {
        let (sim, replay) = replayed(&disk, paintball);
        assert_eq!(
            (&replay["state_hash"], &replay["differs_at_tick"]),
            (&sim["state_hash"], &Value::Null)
        );
    }
}

#[test]
fn a_sim_of_many_games_refuses_to_record() {
    let disk = Scratch::shipped();
    for game in ["defense", "lander"] {
        let Ran(status, _, said) = run(&disk, &format!("sim {game} --record a.run"));
        assert!(status == 2 && said.contains("--record takes one"), "{said}");
    }
    assert!(!disk.root().join("a.run").exists());
}

#[test]
fn recording_replaces_a_run_but_no_other_file() {
    let disk = Scratch::shipped();
    let record = |file| run(&disk, &format!("sim lander --keys up*20 --record {file}"));
    assert_eq!([record("a.run").0, record("a.run").0], [0, 0]);
    disk.write("notes.txt", "mine");
    let Ran(status, _, said) = record("notes.txt");
    assert!(status == 2 && said.contains("notes.txt, which is not a run"), "{said}");
    assert_eq!(std::fs::read(disk.root().join("notes.txt")).unwrap(), b"mine");
}

#[test]
fn a_project_changes_how_a_run_ends_and_is_told_which_input_stops_making_sense() {
    let disk = Scratch::shipped();
    std::fs::copy(frozen("defense"), disk.root().join("a.run")).unwrap();
    let own = run(&disk, "replay a.run --json").json();
    let mut unchanged = run(&disk, "replay a.run --with-project . --json").json();
    // Played from the start, it has a record of leaks, which the stored states of this run lack.
    unchanged["state_hash"] = own["state_hash"].clone();
    assert_eq!(unchanged, own);

    disk.replace("assets/defense/rules.toml", "start_credits = ", "start_credits = 10 # was ");
    assert_eq!(run(&disk, "replay a.run --json").json(), own);
    let poorer = run(&disk, "replay a.run --with-project . --json").json();
    assert!(poorer["differs_at_tick"] == 0 && poorer["score"].as_i64() < own["score"].as_i64());
    let Ran(_, said, _) = run(&disk, "replay a.run --with-project .");
    assert!(
        said.contains("do not react") && said.contains("is not built. Not enough credits"),
        "{said}"
    );

    std::fs::remove_file(disk.root().join("assets/defense/maps/homelab.toml")).unwrap();
    let Ran(status, _, said) = run(&disk, "replay a.run --with-project .");
    assert!(status == 1 && said.contains("homelab"), "{said}");
}

#[test]
fn a_what_ifs_json_says_how_the_run_ends_now() {
    let disk = Scratch::shipped();
    std::fs::copy(frozen("defense"), disk.root().join("a.run")).unwrap();
    disk.replace("assets/defense/rules.toml", "hp_factor = 1.0", "hp_factor = 0.6");
    let what_if = &run(&disk, "replay a.run --with-project . --json").json()["what_if"];
    assert_eq!(what_if["then"], json!({ "outcome": "Fell on wave 12", "score": 11 }));
    assert_eq!(what_if["now"], json!({ "outcome": "Survived wave 12 with 8 HP", "score": 12 }));
}

#[test]
fn a_defense_sims_purchases_are_inputs_that_do_not_react() {
    let disk = Scratch::shipped();
    assert_eq!(run(&disk, "sim defense --no-upgrades --record a.run").0, 0);
    disk.replace("assets/defense/rules.toml", "start_credits = ", "start_credits = 0 # was ");
    let replay = run(&disk, "replay a.run --with-project . --json").json();
    let input = &replay["what_if"]["first_bad_input"];
    assert!(input["tick"] == 1 && input["cause"].to_string().contains("Not enough credits"));
}

#[test]
fn a_match_between_bots_has_no_input_to_warn_of() {
    let disk = Scratch::shipped();
    assert_eq!(run(&disk, "sim paintball --seconds 12 --record a.run").0, 0);
    disk.replace("assets/paintball/rules.toml", "\nradius_m = ", "\nradius_m = 0.5 # was ");
    let replay = run(&disk, "replay a.run --with-project . --json").json();
    assert_eq!(replay["what_if"].get("first_bad_input"), Some(&Value::Null));
}

#[test]
fn an_ending_says_how_a_flight_went_and_that_a_match_is_not_over() {
    let disk = Scratch::shipped();
    for (sim, ending) in [
        ("lander --autopilot", "\nDocked, score "),
        ("lander --keys none*2000", "\nCrashed, score 0"),
        ("paintball --seconds 9", "\n9 s into a match, "),
    ] {
        assert_eq!(run(&disk, &format!("sim {sim} --record a.run")).0, 0);
        let Ran(_, said, _) = run(&disk, "replay a.run");
        assert!(said.contains(ending), "{said}");
    }
}

#[test]
fn each_command_refuses_a_bad_file_by_name_within_a_gigabyte_and_writes_nothing() {
    let disk = Scratch::shipped();
    let good = std::fs::read(frozen("paintball")).unwrap();
    let changed = |place: usize| {
        let mut bytes = good.clone();
        bytes[place] += 1;
        bytes
    };
    let oversized = [&good[..], &vec![0; 65_000_000]].concat();
    for (bytes, cause) in [
        (changed(good.len() / 2), "damaged run"),
        (changed(17), "format 2 is newer"),
        (b"PK\x03\x04".to_vec(), "not a Nightjar run file"),
        (Vec::new(), "cut off"),
        (oversized, "64 MB"),
    ] {
        disk.write("bad.run", bytes);
        for call in ["replay bad.run", "play --replay bad.run", "edit --replay bad.run"] {
            let mut capped = Command::new("sh");
            capped.args(["-c", &format!("ulimit -v 1000000; exec \"$0\" {call}"), NIGHTJAR]);
            let Ran(status, _, said) =
                ran(capped.current_dir(disk.root()).env("XDG_DATA_HOME", disk.home()));
            assert!(
                status == 1 && said.contains("bad.run cannot be opened") && said.contains(cause),
                "{said}"
            );
        }
    }
    assert!(!disk.user_folders().data.unwrap().exists());
    disk.write("good.run", good);
    let Ran(status, _, said) = run(&disk, "play lander --replay good.run");
    assert!(status == 2 && said.contains("a run of paintball"), "{said}");
}
