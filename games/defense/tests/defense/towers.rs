//! What towers do besides plain damage, with results worked out by hand.

use nightjar_defense::{
    Aim, Attack, Cell, Command, Event, Hits, OnHit, OwnUpgrades, Refusal, TowerKind,
};

use crate::{
    game::{Game, build},
    lab::{self, SECOND, run},
};

const POISON: OnHit = OnHit::Poison { damage_per_s: 4.0, duration_s: 3.0 };
const CHAIN: OnHit = OnHit::Chain { jumps: 2, range_cells: 1.5, damage_factor: 0.5 };
const STUN: OnHit = OnHit::Stun { duration_s: 0.5 };
const TOWER: Cell = Cell([3, 0]);

/// Four bugs on cells 4, 3, 2 and 1, just after a `falco` has been built and has fired.
fn one_shot(edit: impl FnOnce(&mut TowerKind)) -> Game {
    let data = lab::data(vec![run("bug", 4)], |files| edit(&mut files.rules.towers[0]));
    let mut game = Game::after(4, &data);
    assert_eq!(game.send(build("falco@3,0")), None);
    game
}

#[test]
fn each_aim_picks_its_enemy() {
    assert_eq!(one_shot(|it| it.aim = Aim::First).hps(), [90.0, 100.0, 100.0, 100.0]);
    assert_eq!(one_shot(|it| it.aim = Aim::Last).hps(), [100.0, 100.0, 100.0, 90.0]);
    assert_eq!(one_shot(|it| it.aim = Aim::Nearest).hps(), [100.0, 90.0, 100.0, 100.0]);
    let mut game = one_shot(|it| it.aim = Aim::Strongest);
    game.send(build("falco@4,0"));
    assert_eq!(game.hps(), [90.0, 90.0, 100.0, 100.0]);
}

#[test]
fn the_player_changes_the_aim_of_one_tower() {
    let mut game = one_shot(|it| it.cooldown_s = 1.0);
    game.send(build("falco@4,0"));
    assert_eq!(game.send(Command::Aim(TOWER, Aim::Last)), None);
    game.wait(SECOND);
    assert_eq!(game.hps(), [70.0, 100.0, 100.0, 90.0]);
    assert_eq!(game.send(Command::Aim(Cell([9, 9]), Aim::Last)), Some(Refusal::NoTower));
}

#[test]
fn poison_takes_its_rate_for_its_time_whatever_the_armour() {
    let data = lab::data(vec![run("bug", 1)], |files| {
        files.rules.enemies[0].armor = 50.0;
        files.rules.towers[0].on_hit = vec![POISON];
    });
    let mut game = Game::after(1, &data);
    game.send(build("falco@3,0"));
    game.wait(SECOND);
    assert!(game.wave().enemies[0].is_poisoned());
    assert_eq!(game.hps(), [100.0 - 1.0 - 4.0]);
    game.wait(5 * SECOND);
    assert!(!game.wave().enemies[0].is_poisoned());
    assert_eq!(game.hps(), [100.0 - 1.0 - 12.0]);
}

#[test]
fn a_new_hit_renews_poison_and_does_not_stack() {
    let mut game = one_shot(|it| it.on_hit = vec![POISON]);
    game.wait(SECOND - 1);
    game.send(build("falco@4,0"));
    game.wait(5 * SECOND);
    assert_eq!(game.hps()[0], 100.0 - 2.0 * 10.0 - (1.0 + 3.0) * 4.0);
}

#[test]
fn a_weaker_poison_leaves_a_stronger_one_alone() {
    let data = lab::data(vec![run("bug", 1)], |files| {
        let weak = OnHit::Poison { damage_per_s: 1.0, duration_s: 9.0 };
        files.rules.towers[1] =
            TowerKind { name: "weak".into(), on_hit: vec![weak], ..files.rules.towers[0].clone() };
        files.rules.towers[0].on_hit = vec![POISON];
    });
    let mut game = Game::after(1, &data);
    game.send(build("falco@3,0"));
    game.send(build("weak@4,0"));
    game.wait(10 * SECOND);
    assert_eq!(game.hps(), [100.0 - 20.0 - 12.0]);
}

#[test]
fn an_enemy_that_poison_stops_pays_its_reward() {
    let strong = OnHit::Poison { damage_per_s: 90.0, duration_s: 3.0 };
    let mut game = one_shot(|it| it.on_hit = vec![strong]);
    game.wait(SECOND - 1);
    assert_eq!((game.hps().len(), game.state.credits), (4, 9950));
    game.wait(1);
    assert_eq!((game.hps().len(), game.state.credits), (3, 9955));
}

#[test]
fn a_chain_halves_at_each_jump_and_needs_a_neighbour_in_range() {
    assert_eq!(one_shot(|it| it.on_hit = vec![CHAIN]).hps(), [90.0, 95.0, 97.5, 100.0]);
    let short = OnHit::Chain { jumps: 2, range_cells: 0.9, damage_factor: 0.5 };
    assert_eq!(one_shot(|it| it.on_hit = vec![short]).hps(), [90.0, 100.0, 100.0, 100.0]);
}

#[test]
fn a_chain_with_more_jumps_than_enemies_hits_each_once() {
    let long = OnHit::Chain { jumps: 32, range_cells: 20.0, damage_factor: 1.0 };
    assert_eq!(one_shot(|it| it.on_hit = vec![long]).hps(), [90.0; 4]);
}

#[test]
fn a_chain_carries_the_other_effects() {
    let mut game = one_shot(|it| it.on_hit = vec![POISON, CHAIN, STUN]);
    let stunned: Vec<_> = game.wave().enemies.iter().map(|it| it.is_stunned()).collect();
    assert_eq!(stunned, [true, true, true, false]);
    game.wait(4 * SECOND);
    assert_eq!(game.hps(), [78.0, 83.0, 85.5, 100.0]);
}

#[test]
fn a_shell_poisons_its_blast_and_chains_out_of_it() {
    let mut game = one_shot(|it| {
        it.attack = Attack::Shell { speed_cells_per_s: 100.0, blast_cells: 1.2 };
        it.on_hit = vec![POISON, OnHit::Chain { jumps: 1, range_cells: 2.5, damage_factor: 0.5 }];
    });
    game.wait(4 * SECOND);
    assert_eq!(game.hps(), [78.0, 78.0, 83.0, 100.0]);
}

#[test]
fn a_stun_costs_exactly_its_time() {
    let mut game = one_shot(|it| it.on_hit = vec![OnHit::Stun { duration_s: 0.3 }]);
    game.wait(SECOND - 1);
    assert_eq!(game.places()[..2], [[4.7, 2.0], [4.0, 2.0]]);
}

#[test]
fn no_stun_holds_an_enemy_for_ever() {
    let data = lab::data(vec![run("bug", 1)], |files| {
        let tower = &mut files.rules.towers[0];
        tower.damage = 0.0;
        tower.cooldown_s = 1.0 / 64.0;
        tower.on_hit = vec![STUN];
    });
    let mut game = Game::after(1, &data);
    game.send(build("falco@3,0"));
    // It stands for 0.5 s and walks for 0.25 s, four times over.
    game.wait(3 * SECOND);
    assert_eq!(game.places(), [[2.0 + 1.0 / 64.0, 2.0]]);
}

#[test]
fn the_best_aura_in_range_counts_until_it_is_sold() {
    let data = lab::data(vec![run("bug", 1)], |files| {
        files.rules.towers[0].cooldown_s = 1.0;
        for (tower, damage_factor) in files.rules.towers[1..3].iter_mut().zip([1.25, 1.5]) {
            tower.attack = Attack::Aura { damage_factor };
            tower.range_cells = 2.0;
        }
    });
    let mut game = Game::after(1, &data);
    for placement in ["breaker@1,0", "velero@5,0", "velero@6,0", "falco@3,0"] {
        game.send(build(placement));
    }
    assert_eq!((game.hps(), game.state.boost(TOWER, &game.world)), (vec![85.0], 1.5));
    game.send(Command::Sell(Cell([5, 0])));
    game.wait(SECOND - 1);
    assert_eq!(game.hps(), [85.0 - 12.5]);
    game.send(Command::Sell(Cell([1, 0])));
    game.wait(SECOND - 1);
    assert_eq!((game.hps(), game.shots()), (vec![72.5 - 10.0], 3));
}

#[test]
fn a_towers_own_upgrades_replace_only_what_they_name() {
    let own = OwnUpgrades { max_level: Some(2), damage_factor: Some(3.0), ..Default::default() };
    let mut game = one_shot(|it| {
        it.upgrades = Some(own);
        it.on_hit = vec![POISON];
    });
    assert_eq!(game.send(Command::Upgrade(TOWER)), None);
    assert_eq!(game.state.credits, 10_000 - 50 - 43);
    assert_eq!(game.send(Command::Upgrade(TOWER)), Some(Refusal::TopLevel));
    let figures = game.world.figures(&game.world.rules.towers[0], 2);
    assert_eq!((figures.damage, figures.range_cells, figures.cooldown_s), (30.0, 20.3, 54.0));
    assert_eq!(figures.effects.poison.map(|it| it.damage_per_s), Some(12.0));
    assert_eq!(game.world.upgrade_cost(&game.world.rules.towers[1], 2), Some(119));
}

#[test]
fn a_tower_hits_only_the_ground_or_the_air_if_it_says_so() {
    let attacks = [
        (Attack::Single, vec![OnHit::Chain { jumps: 3, range_cells: 9.0, damage_factor: 1.0 }]),
        (Attack::Pulse { slow_s: 0.0 }, vec![]),
        (Attack::Shell { speed_cells_per_s: 100.0, blast_cells: 9.0 }, vec![]),
    ];
    for (attack, on_hit) in attacks {
        for (hits, hps) in
            [(Hits::Both, [90.0, 90.0]), (Hits::Ground, [90.0, 100.0]), (Hits::Air, [100.0, 90.0])]
        {
            let data = lab::data(vec![run("bug", 1), run("scanner", 1)], |files| {
                files.rules.enemies[1].flying = true;
                let tower = &mut files.rules.towers[0];
                *tower = TowerKind { attack, hits, on_hit: on_hit.clone(), ..tower.clone() };
            });
            let mut game = Game::after(2, &data);
            game.send(build("falco@3,0"));
            game.wait(SECOND);
            assert_eq!(game.hps(), hps, "{attack:?} {hits:?}");
        }
    }
}

#[test]
fn a_map_allows_the_towers_that_it_lists_or_else_all_but_the_listed_only() {
    let mut game = Game::after(1, &lab::data(vec![run("bug", 1)], |_| {}));
    assert_eq!(
        Vec::from_iter(game.world.towers().map(|it| &it.name)),
        ["falco", "breaker", "velero"]
    );
    assert_eq!(game.send(build("trivy@9,9")), Some(Refusal::NotAllowed));
    game.send(build("falco@3,0"));

    game.reload(&lab::data(vec![run("bug", 1)], |files| files.map.towers = vec!["trivy".into()]));
    assert_eq!(game.send(build("trivy@9,9")), None);
    assert_eq!(game.send(build("falco@4,0")), Some(Refusal::NotAllowed));
    game.send(Command::Sell(TOWER));
    assert!(game.events.contains(&Event::Sold { cell: TOWER, refund: 50 }));
}
