//! `nightjar sim paintball`'s trace, heat map and table of spawns.

use std::fs;

use nightjar_paintball_rules::data::Object;

use super::{balance::one_bare_corner, yard};
use crate::program::{Ran, run};

#[test]
fn the_trace_has_a_row_for_each_player_in_play_and_each_tick() {
    let scratch = yard(one_bare_corner);
    let traced = run(&scratch, "sim paintball --seconds 30 --bots 4 --json --trace t.csv").json();
    assert_eq!(traced, run(&scratch, "sim paintball --seconds 30 --bots 4 --json").json());
    let text = fs::read_to_string(scratch.root().join("t.csv")).unwrap();
    let (heading, rows) = text.split_once('\n').unwrap();
    let numbers = |row: &str| row.split(',').map(|it| it.parse().unwrap()).collect();
    let rows: Vec<Vec<f64>> = rows.lines().map(numbers).collect();
    assert_eq!(heading, "tick,seat,x_m,y_m,z_m");
    for (seat, row) in rows[..4].iter().enumerate() {
        assert_eq!([row[0], row[1], row[3]], [1.0, seat as f64, 0.0]);
        assert!((row[2].abs() - 14.0).abs() < 0.3 && (row[4].abs() - 14.0).abs() < 0.3, "{row:?}");
    }
    assert_eq!(rows.last().unwrap()[0], 900.0);
    assert!(traced["knockouts"].as_u64() > Some(0) && rows.len() < 4 * 900);
}

#[test]
fn several_seeds_add_up_and_flag_an_unfair_spawn() {
    let scratch = yard(one_bare_corner);
    let Ran(_, text, _) = run(&scratch, "sim paintball --seeds 5");
    let flagged: Vec<&str> = text.lines().filter(|line| line.contains("Unfair: ")).collect();
    assert!(matches!(flagged[..], [only] if only.starts_with("3 ")), "{text}");
    let shots = |more| {
        run(&scratch, &format!("sim paintball --seconds 20 --json {more}")).json()["shots"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(shots("--seed 7 --seeds 2"), shots("--seed 7") + shots("--seed 8"));
}

#[test]
fn the_heat_map_has_a_plan_for_each_storey_that_was_walked_on() {
    let picture = |has_deck: bool| {
        let scratch = yard(|map| {
            if has_deck {
                let deck = serde_json::json!({ "prop": "crate", "at_m": [0.0, 11.0], "above_m": 3.0, "scale": [24.0, 0.2, 7.0] });
                map.objects.push(serde_json::from_value::<Object>(deck).unwrap());
                let on_deck = serde_json::json!({ "at_m": [0.0, 13.0], "above_m": 3.25 });
                map.spawns[1] = serde_json::from_value(on_deck).unwrap();
            }
        });
        assert_eq!(run(&scratch, "sim paintball --seconds 60 --heatmap h.png").0, 0);
        image::open(scratch.root().join("h.png")).unwrap().into_rgb8()
    };
    let [flat, decked] = [false, true].map(picture);
    assert!(decked.width() > flat.width() * 3 / 2);
    let is_cold = |&(_, y, pixel): &(u32, u32, &image::Rgb<u8>)| {
        (100..780).contains(&y) && pixel[2] > pixel[0].saturating_add(60)
    };
    assert!(flat.enumerate_pixels().filter(is_cold).count() > 10_000);
}

#[test]
fn a_file_that_cannot_be_written_is_named_before_anything_is_played() {
    let scratch = yard(|_| {});
    for (options, status, words) in [
        ("--trace nowhere/t.csv", 1, "nowhere/t.csv cannot be written"),
        ("--trace assets --record r.run", 1, "assets cannot be written"),
        ("--trace t.csv --heatmap nowhere/h.png", 1, "nowhere/h.png cannot be written"),
        ("--heatmap h.jpg", 2, "end h.jpg in .png"),
        ("--heatmap h.png --rtt-ms 50", 2, "cannot be used with"),
        ("--trace t.csv --seeds 2", 2, "cannot be used with"),
        ("--record r.run --seeds 2", 2, "--record takes one game"),
    ] {
        let Ran(found, _, errors) =
            run(&scratch, &format!("sim paintball --seconds 86400 {options}"));
        assert!(found == status && errors.contains(words), "{options}: {found}, {errors}");
    }
    assert!(["t.csv", "r.run"].iter().all(|name| !scratch.root().join(name).exists()));
}
