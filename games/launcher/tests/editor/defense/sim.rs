//! `nightjar sim defense` and `nightjar bench balance`.

use std::process::{Command, Output};

use nightjar_testkit::Scratch;
use serde_json::{Value, json};

fn run(arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nightjar"));
    command.args(arguments).arg("--project");
    let scratch = Scratch::shipped();
    command.arg(scratch.root()).output().unwrap()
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
