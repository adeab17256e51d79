//! What a player can do, and what comes of it.

use glam::Vec2;
use nightjar_core::{Rules, Seat};
use nightjar_defense::{
    Cell, Command, Defense, Event, ExplicitWave, Input, Order, Pointer, Refusal, Spawns,
};

use crate::game::{Game, SHIPPED, build, cells, edited};

const CORNER: Cell = Cell([4, 4]);

#[test]
fn upgrades_and_sales_round_half_up() {
    let mut game = Game::on(&edited(|files| files.map.start_credits = Some(1000)));
    let mut credits_after = |command| {
        assert_eq!(game.send(command), None);
        game.state.credits
    };
    assert_eq!(credits_after(build("falco@4,4")), 950);
    assert_eq!(credits_after(Command::Upgrade(CORNER)), 950 - 43);
    assert_eq!(credits_after(Command::Upgrade(CORNER)), 907 - 85);
    assert_eq!(credits_after(Command::Sell(CORNER)), 822 + 125);
}

#[test]
fn a_refused_command_says_why_and_changes_nothing() {
    let mut game = Game::on(&edited(|files| {
        files.map.blocked = cells([[0, 0]]);
        files.rules.upgrades.max_level = 1;
    }));
    for command in [build("falco@4,4"), Command::StartWave, Command::Pause(true)] {
        game.send(command);
    }
    let before = game.hash();
    for (command, why) in [
        (build("falco@5,3"), Refusal::OnRoad),
        (build("falco@0,0"), Refusal::Blocked),
        (build("falco@16,0"), Refusal::OffBoard),
        (build("falco@-2147483648,2147483647"), Refusal::OffBoard),
        (build("falco@4,4"), Refusal::Occupied),
        (build("laser@1,1"), Refusal::UnknownKind),
        (build("velero@1,1"), Refusal::ShortBy(20)),
        (Command::Upgrade(CORNER), Refusal::TopLevel),
        (Command::Sell(Cell([1, 1])), Refusal::NoTower),
        (Command::StartWave, Refusal::WaveRunning),
    ] {
        assert_eq!(game.send(command), Some(why));
        assert_eq!(game.hash(), before);
    }
}

#[test]
fn speed_runs_up_to_three_ticks_a_step_and_a_pause_none() {
    let walked = |commands: Vec<Command>, steps: usize| {
        let mut game = Game::new();
        game.step(&[(Seat(0), Input { pointer: None, commands })]);
        game.wait(steps - 1);
        game.wave().enemies.first().map(|enemy| game.wave().road_share(enemy))
    };
    let plain = walked(vec![Command::StartWave], 90);
    assert!(plain.is_some());
    assert_eq!(walked(vec![Command::StartWave, Command::Speed(3)], 30), plain);
    assert_eq!(walked(vec![Command::StartWave, Command::Speed(200)], 30), plain);
    assert_eq!(walked(vec![Command::StartWave, Command::Pause(true)], 90), None);
}

#[test]
fn an_upgrade_while_paused_leaves_the_cooldown_running() {
    let mut game = Game::new();
    game.send(build("falco@0,1"));
    game.send(Command::StartWave);
    while game.shots() == 0 {
        game.wait(1);
    }
    game.send(Command::Pause(true));
    assert_eq!(game.send(Command::Upgrade(Cell([0, 1]))), None);
    assert_eq!((game.state.towers[0].level, game.state.towers[0].cooldown_s), (2, 0.38));
}

#[test]
fn two_seats_share_credits_and_each_has_a_cursor() {
    let mut game = Game::new();
    let input = |x, command| Input {
        pointer: Some(Pointer::at(Vec2::new(x, 1.5))),
        commands: vec![command],
    };
    game.step(&[
        (Seat(0), input(1.25, build("velero@1,1"))),
        (Seat(1), input(7.0, build("falco@2,1"))),
    ]);
    assert!(matches!(
        game.events[1],
        Event::Refused { seat: Seat(1), why: Refusal::ShortBy(20), .. }
    ));
    assert_eq!(
        game.state.cursors.map(|cursor| cursor.map(|at| at.point().x)),
        [Some(1.25), Some(7.0)]
    );
    game.step(&[(Seat(0), input(1.25, Command::StartWave))]);
    assert_eq!(game.state.cursors[1], None, "a partner who has left has no cursor");
}

#[test]
fn a_lost_game_pays_no_bonus_and_takes_no_commands() {
    let mut game = Game::on(&edited(|files| files.map.start_node_hp = Some(8)));
    game.send(Command::StartWave);
    game.finish_wave();
    assert_eq!((game.events.last(), game.state.credits), (Some(&Event::Lost { wave: 1 }), 150));
    assert_eq!(game.send(build("falco@4,4")), Some(Refusal::Fallen));
    assert_eq!(Defense::score(&game.state), None);
}

#[test]
fn clearing_wave_twenty_wins_once_and_endless_waves_follow() {
    let mut game = Game::new();
    game.state.start_at_wave(20, &game.world);
    assert_eq!(game.state.towers.len(), 12);
    game.finish_wave();
    assert_eq!(game.events.last(), Some(&Event::Won));
    assert_eq!(game.send(Command::StartWave), None);
    game.finish_wave();
    assert_eq!(
        (game.count(|event| *event == Event::Won), Defense::score(&game.state)),
        (1, Some(21))
    );
}

#[test]
fn endless_hp_counts_and_credits_stay_within_bounds() {
    let (waves, bug) = (&SHIPPED.waves["standard"], &SHIPPED.rules.enemies[0]);
    assert_eq!((waves.hp(bug, 1), waves.hp(bug, 2), waves.hp(bug, u32::MAX)), (26.0, 31.0, 1e15));
    assert_eq!(edited(|files| files.waves.hp_growth = 0.5).waves["standard"].hp(bug, 5000), 1.0);
    assert_eq!(waves.spawns(u32::MAX).iter().map(|run| run.count).sum::<u32>(), 10_000);

    let mut game = Game::new();
    game.send(build("falco@4,4"));
    game.state.credits = u64::MAX;
    game.send(Command::StartWave);
    game.finish_wave();
    assert_eq!(game.state.credits, u64::MAX);
}

#[test]
fn an_explicit_list_replaces_one_wave() {
    let spawns =
        vec![Spawns { enemy: "ransomware".into(), count: 2, order: Order::Last, road: None }];
    let data = edited(|files| files.waves.explicit = vec![ExplicitWave { wave: 2, spawns }]);
    let summary = |wave| data.waves["standard"].summary(&data.rules, wave);
    assert_eq!(summary(2).counts, [(&data.rules.enemies[3], 2)]);
    assert_eq!((summary(2).total_hp, summary(2).income), (2.0 * 278.0, 90 + 28));
    assert_eq!(summary(1).counts, [(&data.rules.enemies[0], 8)]);
}

#[test]
fn restarting_a_wave_brings_back_its_start() {
    let mut game = Game::new();
    game.state.start_at_wave(5, &game.world);
    let start = game.hash();
    game.wait(600);
    game.send(Command::Sell(CORNER));
    game.state.restart_wave(&game.world);
    assert_eq!(game.hash(), start);
}
