//! The data changes in the middle of a game.

use nightjar_core::load;
use nightjar_defense::{Cell, Command, Data, Event, Refusal};

use crate::game::{Game, SHIPPED, build, cells, edited};

/// Wave 1, with some bugs hurt, some whole and some still to come.
fn mid_wave() -> Game {
    let mut game = Game::new();
    game.send(build("breaker@2,1"));
    game.send(Command::StartWave);
    game.wait(150);
    assert_eq!((game.wave().enemies.len(), game.wave().waiting()), (4, 4));
    game
}

#[test]
fn enemies_keep_their_share_of_the_road_and_of_their_hp() {
    let mut game = mid_wave();
    let shares = |game: &Game| {
        let (wave, enemy) = (game.wave(), &game.wave().enemies[0]);
        (wave.road_share(enemy), wave.hp_share(enemy))
    };
    let (road, hp) = shares(&game);
    assert!(hp < 1.0);
    game.reload(&edited(|files| {
        files.map.waypoints = cells([[-1, 8], [15, 8]]);
        files.waves.base_hp = 1000.0;
    }));
    assert_eq!(shares(&game), (road, hp));
    game.wait(1);
    let slowed_stride = 1.05 / 2.0 / 60.0;
    assert!((shares(&game).0 - road - slowed_stride / 16.0).abs() < 1e-12);
    assert!((shares(&game).1 - hp).abs() < 1e-12);
}

#[test]
fn a_change_of_damage_reaches_the_towers_that_stand() {
    let mut game = mid_wave();
    game.reload(&edited(|files| files.rules.towers[1].damage = 500.0));
    game.wait(61);
    assert!(game.count(|event| matches!(event, Event::Stopped { .. })) > 0);
}

#[test]
fn a_tower_whose_cell_or_kind_is_gone_sleeps_until_they_return() {
    for gone in [
        edited(|files| files.map.waypoints = cells([[-1, 1], [16, 1]])),
        edited(|files| files.map.blocked = cells([[2, 1]])),
        edited(|files| files.map.columns = 2),
        edited(|files| drop(files.rules.towers.remove(1))),
    ] {
        let mut game = mid_wave();
        let shots = game.shots();
        game.reload(&gone);
        game.wait(120);
        assert_eq!(game.shots(), shots);
        assert_eq!(game.send(Command::Upgrade(Cell([2, 1]))), Some(Refusal::Asleep));
        assert_eq!(game.state.towers[0].refund(&game.world), 70);
        game.reload(&SHIPPED);
        game.wait(1);
        assert_eq!((game.shots(), game.state.towers[0].refund(&game.world)), (shots + 1, 49));
    }
}

#[test]
fn enemies_of_a_vanished_kind_keep_their_last_figures() {
    let mut game = mid_wave();
    game.reload(&edited(|files| files.rules.enemies[0].node_damage = 3));
    game.wait(1);
    game.reload(&edited(|files| {
        files.rules.enemies.remove(0);
        files.waves.groups[0].enemy = "ddos".into();
    }));
    game.wait(1);
    assert_eq!(game.wave().kind(&game.wave().enemies[0], &game.world).title, "Bug");
    game.finish_wave();
    assert!(game.count(|event| matches!(event, Event::Leaked { damage: 3, .. })) > 0);
}

#[test]
fn a_change_to_the_running_wave_reaches_what_has_not_spawned_from_the_next_tick() {
    let mut game = mid_wave();
    game.reload(&edited(|files| files.waves.groups[0].count = 20));
    assert_eq!(game.wave().waiting(), 4);
    game.wait(1);
    assert_eq!((game.wave().enemies.len(), game.wave().waiting()), (4, 17));
    game.reload(&edited(|files| files.waves.groups[0].count = 1));
    game.wait(1);
    assert_eq!((game.wave().enemies.len(), game.wave().waiting()), (4, 0));
}

#[test]
fn reordering_the_kinds_changes_nothing() {
    let (mut game, mut untouched) = (mid_wave(), mid_wave());
    game.reload(&edited(|files| {
        files.rules.towers.reverse();
        files.rules.enemies.reverse();
    }));
    game.wait(500);
    untouched.wait(500);
    assert_eq!(game.hash(), untouched.hash());
}

/// Plays the wave out, and counts the enemies called `name` that have yet to spawn.
fn still_to_come(game: &mut Game, name: &str) -> usize {
    let mut count = 0;
    while game.wave().waiting() > 0 {
        let earlier = game.wave().spawned();
        game.wait(1);
        let newest = game.wave().enemies.last().filter(|_| game.wave().spawned() > earlier);
        count += newest.iter().filter(|it| game.wave().kind(it, &game.world).name == name).count();
    }
    count
}

/// Wave `number` with no towers, on the tick in which it spawns enemy number `spawned`.
fn part_way(number: u32, spawned: usize) -> Game {
    let mut game = Game::new();
    game.state.start_at_wave(number, &game.world);
    game.state.towers.clear();
    game.state.node_hp = 1000;
    while game.wave().spawned() < spawned {
        game.wait(1);
    }
    game
}

#[test]
fn kinds_that_are_renamed_in_mid_wave_do_not_come_again() {
    let renamed = edited(|files| {
        for (nth, name) in ["worm", "nmap"].into_iter().enumerate() {
            (files.rules.enemies[nth].name, files.waves.groups[nth].enemy) =
                (name.into(), name.into());
        }
    });
    for (old, new) in [("bug", "worm"), ("scanner", "nmap")] {
        let mut game = part_way(10, 20);
        let waiting = game.wave().waiting();
        for data in [&renamed, &renamed, &*SHIPPED, &renamed] {
            game.reload(data);
            game.wait(1);
            assert_eq!(game.wave().waiting(), waiting);
        }
        assert_eq!(still_to_come(&mut game, new), still_to_come(&mut part_way(10, 20), old));
    }
}

#[test]
fn a_group_that_is_given_another_enemy_sends_only_its_remainder() {
    for enemy in ["ddos", "scanner"] {
        let mut game = part_way(10, 20);
        let waiting = game.wave().waiting();
        game.reload(&edited(|files| files.waves.groups[0].enemy = enemy.into()));
        game.wait(1);
        assert_eq!(game.wave().waiting(), waiting);
        assert_eq!(still_to_come(&mut game, "bug"), 0);
    }
}

/// Wave 4 with only its 14 packets to come and an empty road, and its file cut off before them.
fn before_the_packets() -> (Game, Data) {
    let mut game = part_way(4, 16);
    game.state.wave.as_mut().expect("it is running").enemies.clear();
    assert_eq!(game.wave().waiting(), 14);
    let (mut files, path) = (nightjar_testkit::shipped(), "assets/defense/waves/standard.toml");
    let text = files.text(path).expect("it is shipped").into_owned();
    let (end, _) = text.match_indices("[[groups]]").nth(2).expect("it has four groups");
    files.insert(path, text.as_bytes()[..end].to_vec());
    (game, Data::clone(&load::<Data>(&files).expect("what is left is valid")))
}

#[test]
fn ticks_between_a_file_cut_short_and_the_whole_one_leave_no_trace() {
    let ((mut game, cut), (mut plain, _)) = (before_the_packets(), before_the_packets());
    game.reload(&cut);
    game.wait(30);
    assert_eq!(game.wave().waiting(), 0);
    game.reload(&SHIPPED);
    plain.wait(30);
    for _ in 0..600 {
        game.wait(1);
        plain.wait(1);
        assert_eq!(game.hash(), plain.hash());
    }
}

#[test]
fn a_spawn_that_falls_due_while_the_file_is_cut_short_comes_when_it_is_whole() {
    let (mut game, cut) = before_the_packets();
    let credits = game.state.credits;
    game.reload(&cut);
    game.wait(150);
    game.reload(&SHIPPED);
    game.wait(1);
    assert_eq!((game.wave().enemies.len(), game.wave().waiting()), (1, 13));
    assert_eq!(game.state.credits, credits);
}

#[test]
fn a_wave_that_stays_shortened_is_cleared_after_three_seconds() {
    let (mut game, cut) = before_the_packets();
    for _ in 0..182 {
        game.reload(&cut);
        game.wait(1);
    }
    assert_eq!(game.events.last(), Some(&Event::WaveCleared { wave: 4, bonus: 36 }));
}

#[test]
fn a_tower_whose_kind_is_renamed_goes_on_firing() {
    let mut game = mid_wave();
    let shots = game.shots();
    game.reload(&edited(|files| files.rules.towers[1].name = "fuse".into()));
    game.wait(120);
    assert!(game.shots() > shots && &*game.state.towers[0].kind == "fuse");
}
