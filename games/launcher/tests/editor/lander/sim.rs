//! `nightjar sim lander` and `nightjar check`, through the real program.

use std::process::{Command, Output};

use nightjar_testkit::Scratch;
use serde_json::Value;

use super::{RULES, steady};

fn sim(scratch: &Scratch, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nightjar"));
    command.args(["sim", "lander"]).args(arguments).current_dir(scratch.root()).output().unwrap()
}

fn json(scratch: &Scratch, arguments: &[&str]) -> Value {
    let output = sim(scratch, &[arguments, &["--json"]].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_script_gives_the_original_games_values() {
    let flight = json(&steady(), &["--stage", "1", "--keys", "right*10 up*60 none*30"]);
    assert_eq!((&flight["outcome"], &flight["ticks"]), (&"flying".into(), &100.into()));
    let keys = ["x", "y", "vx", "vy", "angle", "spin", "fuel"];
    let wanted = [1776.372443, -143.529596, 13.187426, -4.972884, 2.033027, 0.015012, 530.0];
    for (key, wanted) in keys.into_iter().zip(wanted) {
        assert!((flight[key].as_f64().unwrap() - wanted).abs() < 1e-6, "{key} in {flight}");
    }
}

#[test]
fn a_run_ends_at_its_first_crash_or_docking() {
    let scratch = steady();
    let fall = json(&scratch, &["--keys", "none*5000"]);
    assert_eq!((&fall["outcome"], &fall["ticks"]), (&"crashed".into(), &157.into()));
    assert_eq!(fall["cause"], "too fast");
    assert_eq!(json(&scratch, &["--autopilot"])["outcome"], "docked");
}

#[test]
fn with_no_keys_it_prints_the_balance_table_of_a_set_or_a_stage() {
    let scratch = Scratch::shipped();
    scratch.replace(RULES, "balance_seeds = 24", "balance_seeds = 1");
    let stages = |arguments: &[&str]| -> Vec<Value> {
        let table = json(&scratch, arguments);
        table["stages"].as_array().unwrap().iter().map(|row| row["stage"].clone()).collect()
    };
    assert_eq!(stages(&["--map", "hills"]), ["11", "12", "13"]);
    assert_eq!(stages(&["--map", "hills", "--stage", "2"]), ["12"]);
    assert_eq!(stages(&["--map", "03"]), ["03"]);
    assert_eq!(stages(&["--map", "practice-16"]), ["16"]);
}

#[test]
fn a_named_pilot_flies_the_try_that_the_table_counts_and_a_spreadsheet_gets_a_line_for_each() {
    let scratch = Scratch::shipped();
    scratch.replace(RULES, "balance_seeds = 24", "balance_seeds = 1");
    let flight = json(&scratch, &["--stage", "14", "--pilot", "expert", "--record", "one.run"]);
    let row = &json(&scratch, &["--stage", "14"])["stages"][0];
    assert_eq!(row["pilots"][2]["mean_score"].as_f64(), flight["score"].as_f64());
    let csv = String::from_utf8(sim(&scratch, &["--stage", "14", "--csv"]).stdout).unwrap();
    let pilots = Vec::from_iter(csv.lines().map(|line| line.split(',').nth(2).unwrap()));
    assert_eq!(pilots, ["pilot", "clumsy", "average", "expert", "autopilot"]);
}

#[test]
fn a_usage_error_exits_with_2_and_names_the_cause() {
    let scratch = Scratch::shipped();
    for (arguments, cause) in [
        (["--keys", "down*3"], "not a key"),
        (["--keys", "up*soon"], "count of ticks"),
        (["--keys", "up*18446744073709551615 up*9"], "at most 1000000"),
        (["--stage", "0"], "1 to 10"),
        (["--pilot", "ace"], "clumsy, average, expert, autopilot"),
    ] {
        let output = sim(&scratch, &arguments);
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{arguments:?}");
    }
}

#[test]
fn check_warns_of_a_sprite_that_a_stage_names_and_the_project_lacks() {
    let scratch = Scratch::shipped();
    scratch.replace(super::FIRST, "\"factory\"", "\"moon\"");
    let mut check = Command::new(env!("CARGO_BIN_EXE_nightjar"));
    let output = check.args(["check", "--json"]).current_dir(scratch.root()).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&report["errors"], &report["warnings"]), (&0.into(), &1.into()));
    assert_eq!(report["problems"][0]["file"], "assets/lander/sprites/moon.png");
}
