//! The data changes in the middle of a game.

use nightjar_defense::{Cell, Command, Event, Refusal};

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
        edited(|files| files.rules.towers[1].name = "fuse".into()),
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
    assert!(game.count(|event| *event == Event::Leaked { damage: 3 }) > 0);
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
