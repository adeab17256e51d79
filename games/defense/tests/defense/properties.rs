//! What holds for any play and any edits.

use nightjar_core::{Rules, Seat, Session, Version, load};
use nightjar_defense::{
    Aim, Attack, Cell, Command, Data, Defense, Hits, Input, NamedRoad, OnHit, OwnUpgrades,
    Placement, Splits,
};
use proptest::prelude::*;

use crate::game::{SHIPPED, cells, edited, version_of};

#[derive(Clone, Debug)]
enum Action {
    Send(Command),
    BotPlays(usize),
    Edit(u16),
}

/// One of 65,536 valid versions of the data: each bit makes one kind of change.
fn version(bits: u16) -> Version<Data> {
    let has = |bit: u8| bits >> bit & 1 == 1;
    let data = edited(|files| {
        if has(0) {
            files.map.waypoints = cells([[4, -1], [4, 6], [11, 6], [11, 3], [16, 3]]);
        }
        if has(1) {
            files.map.blocked = cells([[4, 4], [7, 6]]);
        }
        files.map.rows -= 4 * i32::from(has(2));
        files.waves.base_hp += 7.3 * f64::from(has(3));
        files.waves.groups[0].count += 9 * u32::from(has(4));
        files.rules.towers[0].range_cells += 0.7 * f64::from(has(5));
        let [falco, breaker, velero, ..] = &mut files.rules.towers[..] else { unreachable!() };
        if has(8) {
            falco.on_hit = vec![OnHit::Poison { damage_per_s: 5.5, duration_s: 1.3 }];
            falco.aim = Aim::Strongest;
        }
        if has(9) {
            let chain = OnHit::Chain { jumps: 3, range_cells: 1.5, damage_factor: 0.7 };
            velero.on_hit = vec![chain, OnHit::Stun { duration_s: 0.4 }];
            velero.hits = Hits::Ground;
        }
        if has(10) {
            breaker.attack = Attack::Aura { damage_factor: 1.3 };
            falco.upgrades = Some(OwnUpgrades { max_level: Some(2), ..Default::default() });
        }
        files.rules.enemies[0].armor = 3.5 * f64::from(has(11));
        files.rules.enemies[2].flying = has(12);
        files.rules.enemies[0].splits = has(13).then(|| Splits { into: "ddos".into(), count: 2 });
        if has(14) {
            let waypoints = cells([[-1, 2], [2, 2], [2, 5], [16, 5]]);
            files.map.roads = vec![NamedRoad { name: "south".into(), waypoints }];
        }
        if has(15) {
            files.map.towers = vec!["breaker".into(), "velero".into(), "trivy".into()];
        }
        if has(6) {
            files.rules.towers[0].name = "laser".into();
            files.rules.towers[..3].rotate_left(1);
            files.map.bot_towers.retain(|placement| placement.tower != "falco");
        }
        if has(7) {
            (files.rules.enemies[1].name, files.waves.groups[1].enemy) =
                ("nmap".into(), "nmap".into());
        }
    });
    version_of(&data)
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    let cell = || (3..8, 1..7).prop_map(|(column, row)| Cell([column, row]));
    let kind = prop::sample::select(vec!["falco", "breaker", "velero"]);
    let command = prop_oneof![
        (kind, cell())
            .prop_map(|(kind, cell)| Command::Build(Placement { tower: kind.into(), cell })),
        cell().prop_map(Command::Upgrade),
        cell().prop_map(Command::Sell),
        (cell(), prop::sample::select(&Aim::ALL[..]))
            .prop_map(|(cell, aim)| Command::Aim(cell, aim)),
        prop::bool::weighted(0.2).prop_map(Command::Pause),
        (1..=3u8).prop_map(Command::Speed),
    ];
    let action = prop_oneof![
        command.prop_map(Action::Send),
        (1..400usize).prop_map(Action::BotPlays),
        any::<u16>().prop_map(Action::Edit),
    ];
    prop::collection::vec(action, 1..24)
}

/// Plays from wave 5, which has most kinds of enemy, and returns the hash after each step.
fn play(seed: u64, actions: &[Action]) -> (Session<Defense>, Vec<u64>) {
    let mut session =
        Session::<Defense>::new(SHIPPED.clone(), "homelab", seed).expect("it is shipped");
    session.amend(|state, world| state.start_at_wave(5, world));
    let mut hashes = vec![session.hash()];
    for action in actions {
        match action {
            Action::Send(command) => hashes.push(step(&mut session, command.clone().into())),
            Action::BotPlays(steps) => hashes.extend((0..*steps).map(|_| bot_step(&mut session))),
            Action::Edit(bits) => {
                assert!(session.change(version(*bits)));
                // The record shows a tick at which the data changed as it was afterwards.
                hashes[session.tick() as usize] = session.hash();
            }
        }
    }
    (session, hashes)
}

fn step(session: &mut Session<Defense>, input: Input) -> u64 {
    session.step(&[(Seat(0), input)], &mut Vec::new());
    session.hash()
}

fn bot_step(session: &mut Session<Defense>) -> u64 {
    step(session, Defense::bot(session.state(), session.world()))
}

/// Checks that a game which has passed through `detour` plays on like one that has not.
fn assert_no_trace(seed: u64, actions: &[Action], detour: Version<Data>) {
    let (mut plain, mut diverted) = (play(seed, actions).0, play(seed, actions).0);
    diverted.change(detour);
    diverted.change(plain.data().clone());
    assert_eq!(diverted.hash(), plain.hash());
    for _ in 0..200 {
        assert_eq!(bot_step(&mut diverted), bot_step(&mut plain));
    }
}

proptest! {
    #![proptest_config(nightjar_testkit::seeded(48))]

    #[test]
    fn seeking_gives_the_hash_that_the_tick_had_in_play(
        seed: u64,
        actions in actions(),
        seeks: [prop::sample::Index; 12],
    ) {
        let (mut session, hashes) = play(seed, &actions);
        for tick in seeks.map(|seek| seek.index(hashes.len())) {
            session.seek(tick as u64);
            prop_assert_eq!(session.hash(), hashes[tick], "tick {}", tick);
        }
    }

    #[test]
    fn a_replay_with_nothing_changed_ends_the_same(seed: u64, mut actions in actions()) {
        actions.retain(|action| !matches!(action, Action::Edit(_)));
        let (session, hashes) = play(seed, &actions);
        let mut replay = session.replay_from(0);
        (1..hashes.len()).for_each(|_| replay.step(&mut Vec::new()));
        prop_assert_eq!(nightjar_core::state_hash(replay.state()), session.hash());
    }

    #[test]
    fn changing_the_data_and_changing_it_back_loses_nothing(seed: u64, actions in actions(), bits: u16) {
        assert_no_trace(seed, &actions, version(bits));
    }

    #[test]
    fn a_file_cut_short_and_then_whole_is_as_if_only_the_whole_had_come(
        seed: u64,
        actions in actions(),
        (path, cut_at) in prop::sample::select(vec![
            ("assets/defense/waves/standard.toml", "[[groups]]"),
            ("assets/defense/maps/homelab.toml", "blocked"),
        ]),
    ) {
        let mut files = nightjar_testkit::shipped();
        let text = files.text(path).unwrap().into_owned();
        files.insert(path, text.as_bytes()[..text.rfind(cut_at).unwrap()].to_vec());
        assert_no_trace(seed, &actions, load(&files).unwrap());
    }
}
