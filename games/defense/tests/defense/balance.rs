//! The bot's games against the original's figures.

use nightjar_core::{Progress, Rules};
use nightjar_defense::{
    Cell, CellKind, Defense, Event, Order, Plan, Refusal, World,
    balance::{MAX_WAVES, Run, Table},
};
use serde_json::{Value, json};

use crate::game::{Game, SHIPPED, edited, homelab};

fn plan(towers: &str, upgrades: bool) -> Plan {
    Plan { towers: towers.split(' ').flat_map(str::parse).collect(), upgrades, ..Plan::default() }
}

fn play(world: &World, plan: &Plan) -> Run {
    Run::play(world, plan, 1, &Progress::default()).expect("nothing cancels it")
}

#[test]
fn all_eight_runs_match_the_vectors_to_the_tick() {
    let vectors: Value = serde_json::from_str(include_str!("vectors.json")).unwrap();
    let world = homelab(&edited(|files| files.waves.groups[1].order = Order::Middle));
    let listed = plan(vectors["towers"].as_str().unwrap(), true).towers;
    assert_eq!(listed, world.bot_towers());
    let runs = vectors["runs"].as_array().unwrap();
    assert_eq!(runs.len(), 8);
    for expected in runs {
        let count = expected["towers"].as_u64().unwrap() as usize;
        let run = play(&world, &Plan::first(&listed, count, expected["upgrades"] == true));
        let rows = run.waves.iter().map(|it| json!([it.wave, it.ticks, it.node_hp, it.credits]));
        assert_eq!(rows.collect::<Value>(), expected["waves"], "{count} towers");
        assert_eq!(run.fell_on_wave, Some(run.waves.len() as u32));
    }
}

#[test]
fn over_twenty_seeds_the_commonest_results_are_the_published_table() {
    let table = Table::play(&homelab(&SHIPPED), 1, 20, &Progress::default()).unwrap();
    let commonest: Vec<_> = table.entries.iter().flat_map(|it| it.typical().fell_on_wave).collect();
    assert_eq!(commonest, [8, 13, 20, 24, 4, 8, 13, 17]);
    assert!(table.entries.iter().any(|it| it.runs[0].waves != it.runs[1].waves), "seeds differ");
}

#[test]
fn a_watched_game_is_the_game_in_the_table_at_any_speed() {
    let mut game = Game::new();
    let plan = Plan::first(game.world.bot_towers(), 6, false);
    let run = play(&game.world, &plan);
    game.state.speed = 3;
    game.state.hand_to_bot(plan, run.seed, &game.world);
    game.wait(run.ticks().div_ceil(3) as usize - 1);
    assert!(!game.state.is_lost());
    game.wait(1);
    assert_eq!(game.events.last(), Some(&Event::Lost { wave: run.fell_on_wave.unwrap() }));
    assert_eq!(game.state.credits, run.waves.last().unwrap().credits);
}

#[test]
fn the_bot_skips_and_reports_towers_that_cannot_be_placed() {
    let world = homelab(&SHIPPED);
    let faulty = plan("falco@5,2 laser@1,1 falco@4,4 falco@4,4 falco@40,4", true);
    let reasons = [
        (0, Refusal::OnRoad),
        (1, Refusal::UnknownKind),
        (3, Refusal::Occupied),
        (4, Refusal::OffBoard),
    ];
    assert_eq!(faulty.skipped(&world), reasons);
    assert_eq!(play(&world, &faulty), play(&world, &plan("falco@4,4", true)));
}

#[test]
fn a_bot_that_never_loses_stops_at_its_budget() {
    let harmless = edited(|files| files.waves.hp_growth = 0.5);
    let world = homelab(&harmless);
    let run = play(&world, &Plan::whole(&world));
    assert_eq!((run.fell_on_wave, run.waves.len()), (None, MAX_WAVES as usize));

    let crawling = edited(|files| {
        files.waves.groups[0].count = 10_000;
        (files.rules.enemies[0].speed_cells_per_s, files.rules.enemies[0].gap_s) = (0.05, 0.0);
        files.rules.enemies[0].node_damage = 0;
    });
    let run = play(&homelab(&crawling), &plan("falco@0,9", false));
    assert!(run.fell_on_wave.is_none() && run.waves.len() < 10);
}

#[test]
fn a_cancelled_table_gives_nothing() {
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(Table::play(&homelab(&SHIPPED), 1, 3, &progress), None);
}

#[test]
fn damage_is_counted_on_the_road_near_the_tower() {
    let world = homelab(&SHIPPED);
    let run = play(&world, &plan("falco@4,4", false));
    let hurt: Vec<Cell> =
        world.cells().zip(&run.damage).filter(|(_, hp)| **hp > 0.0).map(|(cell, _)| cell).collect();
    assert!(hurt.contains(&Cell([5, 4])) && !hurt.contains(&Cell([10, 4])));
    assert!(hurt.iter().all(|&cell| world.cell_kind(cell) == CellKind::Road));
}

#[test]
fn with_no_list_the_bot_picks_the_cells_that_cover_most_road() {
    let world = homelab(&edited(|files| files.map.bot_towers.clear()));
    let plan = Plan::whole(&world);
    assert_eq!(plan.towers[0].to_string(), "falco@11,3");
    assert_eq!((plan.towers.len(), plan.skipped(&world)), (12, vec![]));
    assert!(plan.towers.iter().any(|placement| placement.tower == "velero"));
}

#[test]
fn every_shipped_map_outside_the_campaign_can_be_won_but_not_with_three_towers() {
    let mut maps = Defense::maps(&SHIPPED);
    maps.retain(|map| !SHIPPED.campaigns["on-call"].maps.contains(&map.name));
    assert_eq!((maps.len(), maps[0].name.as_str()), (3, "homelab"));
    for map in maps {
        let world = Defense::build(&SHIPPED, &map.name).unwrap();
        let fell =
            |towers| play(&world, &Plan::first(world.bot_towers(), towers, true)).fell_on_wave;
        let (few, many) = (fell(3).unwrap(), fell(12).unwrap());
        assert!(few <= 20 && many > 20, "{}: fell on {few} and {many}", map.name);
    }
}
