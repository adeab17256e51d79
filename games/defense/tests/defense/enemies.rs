//! Armour, flight, splitting and the choice of road, with results worked out by hand.

use nightjar_defense::{Data, Event, Leak, NamedRoad, Spawns, Splits};

use crate::{
    game::{Game, Homelab, build, cells, edited},
    lab::{self, SECOND, run},
};

fn splits(into: &str, count: u32) -> Option<Splits> {
    Some(Splits { into: into.into(), count })
}

fn leak(enemy: &str, count: u32, damage: u32) -> Leak {
    Leak { enemy: enemy.into(), count, damage }
}

/// Adds a road that leaves the main one at [2, 2], and is 6 cells long.
fn add_fork(files: &mut Homelab, name: &str) {
    files.map.roads =
        vec![NamedRoad { name: name.into(), waypoints: cells([[0, 2], [2, 2], [2, 6]]) }];
}

fn forked(spawns: Vec<Spawns>) -> Data {
    lab::data(spawns, |mut files| add_fork(&mut files, "south"))
}

#[test]
fn armour_comes_off_each_hit_and_a_tenth_always_gets_through() {
    for (armor, hp, deflections) in [(3.0, 93.0, 0), (9.0, 99.0, 1), (500.0, 99.0, 1)] {
        let data = lab::data(vec![run("bug", 1)], |files| files.rules.enemies[0].armor = armor);
        let mut game = Game::after(1, &data);
        game.send(build("falco@3,0"));
        assert_eq!(game.hps(), [hp]);
        assert_eq!(game.count(|event| matches!(event, Event::Deflected { .. })), deflections);
    }
}

#[test]
fn a_flyer_goes_straight_from_the_first_corner_to_the_last() {
    let data = lab::data(vec![run("scanner", 1), run("bug", 1)], |files| {
        files.rules.enemies[1].flying = true;
        files.map.waypoints = cells([[0, 2], [8, 2], [8, 8]]);
    });
    // The flight is the long side of a triangle of 8, 6 and 10.
    let mut game = Game::after(5, &data);
    assert_eq!(game.places(), [[4.0, 5.0], [4.0, 2.0]]);
    game.wait(5 * SECOND - 1);
    assert_eq!(game.state.node_hp, 20);
    game.wait(1);
    assert_eq!(game.state.leaks, [leak("scanner", 1, 1)]);
}

#[test]
fn a_flyer_follows_a_road_that_ends_where_it_starts() {
    let data = lab::data(vec![run("bug", 1)], |files| {
        files.rules.enemies[0].flying = true;
        files.map.waypoints = cells([[0, 2], [3, 2], [3, 5], [0, 5], [0, 2]]);
    });
    assert_eq!(Game::after(5, &data).places(), [[3.0, 4.0]]);
}

#[test]
fn what_an_enemy_splits_into_starts_where_it_was_and_pays_and_leaks_as_its_own_kind() {
    let data = lab::data(vec![run("bug", 1)], |files| {
        files.rules.enemies[0].splits = splits("ransomware", 3);
        files.rules.enemies[3].hp_factor = 0.5;
        files.rules.towers[0].damage = 100.0;
    });
    let mut game = Game::after(4, &data);
    let summary = game.world.waves.summary(&game.world.rules, 1);
    assert_eq!((summary.total_hp, summary.income), (100.0 + 3.0 * 50.0, 5 + 3 * 45 + 24));
    game.send(build("falco@3,0"));
    assert_eq!((game.hps(), game.state.credits), (vec![50.0; 3], 10_000 - 50 + 5));
    assert_eq!(game.places(), [[4.0 + 1.0 / 64.0, 2.0]; 3]);
    game.send(build("falco@4,0"));
    game.finish_wave();
    assert_eq!((game.state.credits, game.state.node_hp), (10_000 - 100 + 5 + 45 + 24, 10));
    assert_eq!(game.state.leaks, [leak("ransomware", 2, 10)]);
}

#[test]
fn an_enemy_that_gets_through_does_not_split() {
    let data = lab::data(vec![run("bug", 1)], |it| it.rules.enemies[0].splits = splits("ddos", 3));
    let mut game = Game::after(1, &data);
    game.finish_wave();
    assert_eq!(game.state.leaks, [leak("bug", 1, 1)]);
}

#[test]
fn a_flyer_drops_walkers_on_the_nearest_point_of_its_road() {
    let data = lab::data(vec![run("bug", 1)], |files| {
        files.rules.enemies[0].flying = true;
        files.rules.enemies[0].splits = splits("ddos", 1);
        files.rules.towers[0].damage = 100.0;
        files.map.waypoints = cells([[0, 2], [8, 2], [8, 8]]);
    });
    let mut game = Game::after(4, &data);
    game.wait(SECOND - 1);
    game.send(build("falco@3,0"));
    assert_eq!(game.places(), [[4.0, 2.0]]);
}

#[test]
fn splitting_stops_at_a_board_of_twenty_thousand() {
    let data = lab::data(vec![run("bug", 250)], |files| {
        files.rules.enemies[0].gap_s = 0.0;
        files.rules.enemies[0].splits = splits("ddos", 100);
        files.rules.towers[1].damage = 100.0;
        files.rules.towers[1].range_cells = 20.0;
    });
    let mut game = Game::after(4, &data);
    game.send(build("breaker@3,0"));
    assert_eq!(game.wave().enemies.len(), 20_000);
}

#[test]
fn a_group_takes_the_roads_in_turn_unless_it_names_one() {
    let places = |spawns| Game::after(5, &forked(vec![spawns])).places();
    assert_eq!(places(run("bug", 3)), [[5.0, 2.0], [2.0, 4.0], [3.0, 2.0]]);
    let on = |road: &str| Spawns { road: Some(road.into()), ..run("bug", 2) };
    assert_eq!(places(on("south")), [[2.0, 5.0], [2.0, 4.0]]);
    assert_eq!(places(on("main")), [[5.0, 2.0], [4.0, 2.0]]);
}

#[test]
fn the_first_enemy_is_the_one_with_least_left_on_any_road() {
    let mut game = Game::after(5, &forked(vec![run("bug", 2)]));
    game.send(build("falco@3,0"));
    assert_eq!(game.hps(), [100.0, 90.0]);
}

#[test]
fn an_enemy_keeps_its_share_while_its_road_is_gone_and_follows_its_new_name() {
    let spawns = || vec![run("bug", 2)];
    let mut game = Game::after(4, &forked(spawns()));
    assert_eq!(game.places()[1], [2.0, 3.0]);
    game.reload(&lab::data(spawns(), |_| {}));
    assert_eq!(game.places()[1], [7.5, 2.0]);
    game.reload(&forked(spawns()));
    game.reload(&lab::data(spawns(), |mut files| add_fork(&mut files, "lane")));
    game.wait(SECOND);
    assert_eq!(game.places()[1], [2.0, 4.0]);
}

#[test]
fn a_group_ends_with_its_last_wave() {
    let data = edited(|files| files.waves.groups[1].to_wave = Some(5));
    let scanners = |wave| {
        let spawns = data.waves["standard"].spawns(wave);
        spawns.iter().filter(|run| run.enemy == "scanner").map(|run| run.count).sum::<u32>()
    };
    assert_eq!([2, 3, 5, 6].map(scanners), [0, 2, 4, 0]);
}

#[test]
fn restarting_a_wave_forgets_its_leaks() {
    let mut game = Game::after(1, &lab::data(vec![run("bug", 2)], |_| {}));
    game.finish_wave();
    assert_eq!(game.state.leaks, [leak("bug", 2, 2)]);
    game.state.restart_wave(&game.world);
    assert_eq!(game.state.leaks, []);
}
