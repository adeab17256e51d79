//! `nightjar sim defense` and `nightjar bench balance`.

use std::process::{Command, Output};

use nightjar_testkit::Scratch;
use serde_json::{Value, json};

fn run(arguments: &[&str]) -> Output {
    run_in(&Scratch::shipped(), arguments)
}

fn run_in(scratch: &Scratch, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nightjar"));
    command.args(arguments).arg("--project").arg(scratch.root()).output().unwrap()
}

fn text_in(scratch: &Scratch, options: &str) -> String {
    let arguments: Vec<_> = ["sim", "defense"].into_iter().chain(options.split(' ')).collect();
    String::from_utf8(run_in(scratch, &arguments).stdout).unwrap()
}

fn json_of(arguments: &[&str]) -> Value {
    serde_json::from_slice(&run(&[arguments, &["--json"]].concat()).stdout).unwrap()
}

#[test]
fn one_game_is_reported_wave_by_wave_with_the_towers_that_were_skipped() {
    let game = json_of(&["sim", "defense", "--towers", "falco@5,2 falco@4,4"]);
    assert_eq!(game["fell_on_wave"], 8);
    assert_eq!(game["waves"][0], json!({ "wave": 1, "ticks": 505, "node_hp": 20, "credits": 121 }));
    assert_eq!(
        game["skipped"],
        json!(["The bot skips falco@5,2. Towers cannot stand on the road"])
    );
    assert_eq!(
        json_of(&["sim", "defense", "--towers", "falco@4,4", "--no-upgrades"])["fell_on_wave"],
        4
    );
}

#[test]
fn with_no_towers_it_prints_the_balance_table() {
    let text = String::from_utf8(run(&["sim", "defense", "--seeds", "1"]).stdout).unwrap();
    let row: Vec<_> = text.lines().last().unwrap().split_whitespace().take(3).collect();
    assert_eq!(row, ["Without", "4", "8"]);
}

#[test]
fn a_misspelt_tower_list_is_a_usage_error() {
    let output = run(&["sim", "defense", "--towers", "falco@4;4"]);
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("KIND@COLUMN,ROW"));
}

#[test]
fn the_benchmark_plays_twenty_four_whole_games() {
    let report = json_of(&["bench", "balance"]);
    assert_eq!(report["games"], 24);
    assert!((650_000..710_000).contains(&report["ticks"].as_u64().unwrap()));
}

#[test]
fn an_unknown_kind_of_tower_is_answered_with_the_kinds() {
    let report = json_of(&["sim", "defense", "--towers", "falko@4,4"]);
    assert!(report["skipped"][0].as_str().unwrap().contains("The kinds are falco, "));
}

#[test]
fn the_good_bot_is_reported_as_text_json_and_csv() {
    let scratch = super::balancing::one_wave();
    let table = text_in(&scratch, "--seeds 2");
    assert!(table.starts_with("The good bot wins 2 of 2 with 12 HP left.\n"), "{table}");
    let json: Value = serde_json::from_str(&text_in(&scratch, "--seeds 2 --json")).unwrap();
    assert_eq!(
        (&json["good_bot"]["wins"], &json["good_bot"]["hp_left"]),
        (&json!(2), &json!(12.0))
    );
    assert_eq!(
        text_in(&scratch, "--good-bot --seeds 1 --csv --decimal-comma"),
        "seed;won_with_hp;fell_on_wave;towers;credits_left\n1;12;;0;24\n"
    );
    let csv = text_in(&scratch, "--seeds 1 --csv");
    assert_eq!(csv.lines().count(), 10);
    assert!(csv.contains("\n1 tower without upgrades,1,1,12,"), "{csv}");
    assert_eq!(run(&["sim", "defense", "--csv", "--json"]).status.code(), Some(2));
}

#[test]
fn the_good_bot_does_without_the_kinds_that_it_is_denied() {
    let scratch = Scratch::shipped();
    scratch.replace(super::WAVES, "waves_to_win = 20", "waves_to_win = 1");
    let text = text_in(&scratch, "--deny falco --deny breaker --seeds 1");
    assert!(
        text.contains("it built velero ×1.")
            && text.contains("without falco and breaker wins 1 of 1"),
        "{text}"
    );
    let output = run(&["sim", "defense", "--deny", "falko"]);
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("this map's towers are falco, "));
}

#[test]
fn a_recorded_game_of_the_good_bot_replays_to_its_win() {
    let scratch = Scratch::shipped();
    scratch.replace(super::WAVES, "waves_to_win = 20", "waves_to_win = 3");
    let path = scratch.root().join("good.run");
    let path = path.to_str().unwrap();
    assert!(
        run_in(&scratch, &["sim", "defense", "--good-bot", "--seeds", "1", "--record", path])
            .status
            .success()
    );
    let replayed = Command::new(env!("CARGO_BIN_EXE_nightjar"))
        .args(["replay", path, "--json"])
        .output()
        .unwrap();
    let replayed: Value = serde_json::from_slice(&replayed.stdout).unwrap();
    assert_eq!((&replayed["score"], &replayed["differs_at_tick"]), (&json!(3), &Value::Null));
}
