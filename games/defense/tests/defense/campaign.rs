//! Campaigns, stars, and the good bot that proves each map's lesson.

use std::sync::Arc;

use nightjar_core::{MapInfo, Progress, Rules, Win};
use nightjar_defense::{
    CampaignFile, Data, Defense, Plan, World,
    balance::{Run, SEEDS},
};

use crate::{
    game::{Game, SHIPPED, edited, homelab},
    lab::{self, run},
};

/// Each map of the shipped campaign, with the tower that answers its idea.
const COUNTERS: [(&str, &str); 6] = [
    ("hardened", "trivy"),
    ("air-gap", "waf"),
    ("fork-bomb", "istio"),
    ("split-brain", "limiter"),
    ("bare-metal", "grafana"),
    ("last-stand", "oomkiller"),
];

fn wins(world: &World, plan: &Plan) -> usize {
    let play = |seed: u32| Run::play_to_win(world, plan, seed.into(), &Progress::default());
    (1..=SEEDS).filter_map(|seed| play(seed)?.won_with_hp).count()
}

#[test]
fn the_good_bot_wins_each_campaign_map_and_loses_it_without_its_counter() {
    assert_eq!(SHIPPED.campaigns["on-call"].maps, COUNTERS.map(|(map, _)| map));
    for (map, counter) in COUNTERS {
        let world = Defense::build(&SHIPPED, map).unwrap();
        let plans = [Plan::good(), Plan::good().without(counter)];
        assert_eq!(plans.map(|plan| wins(&world, &plan)), [8, 0], "{map}");
    }
}

#[test]
fn the_good_bot_outlasts_every_published_plan_and_dies_poor() {
    let world = homelab(&SHIPPED);
    let run = Run::play(&world, &Plan::good(), 1, &Progress::default()).unwrap();
    assert!(run.fell_on_wave > Some(24), "{:?}", run.fell_on_wave);
    let mut state = Defense::start(&world, 1);
    state.hand_to_bot(Plan::good(), 1, &world);
    while !state.is_lost() {
        let wave = state.wave_number;
        Defense::step(&mut state, &world, &[], &mut Vec::new());
        // The dearest thing on this map is the last level of a velero.
        assert!(state.wave_number == wave || state.credits < 204, "wave {wave}: {}", state.credits);
    }
    assert_eq!(Some(state.wave_number), run.fell_on_wave);
}

#[test]
fn the_good_bot_buys_a_new_kind_if_it_is_worth_its_price() {
    let bought = |damage: f64| {
        let world = homelab(&edited(|files| {
            let mut laser = files.rules.towers[0].clone();
            laser.name = "laser".into();
            laser.damage = damage;
            files.rules.towers.push(laser);
        }));
        let mut state = Defense::start(&world, 1);
        state.hand_to_bot(Plan::good(), 1, &world);
        Defense::step(&mut state, &world, &[], &mut Vec::new());
        state.towers.iter().any(|tower| &*tower.kind == "laser")
    };
    assert_eq!([bought(18.0), bought(4.0)], [true, false]);
}

#[test]
fn a_win_earns_stars_by_the_hp_that_is_left() {
    for (leaks, stars) in [(2, Some(3)), (3, Some(2)), (10, Some(2)), (11, Some(1)), (20, None)] {
        let data = lab::data(vec![run("bug", leaks)], |files| files.waves.waves_to_win = 1);
        let mut game = Game::after(1, &data);
        assert_eq!(game.state.stars(&game.world), 0);
        game.finish_wave();
        let won = Vec::from_iter(stars.map(|stars| Win::new("homelab", stars)));
        assert_eq!(Defense::wins(&game.state, &game.world, "homelab"), won);
    }
}

#[test]
fn the_menu_lists_a_campaign_in_its_order_with_each_map_behind_the_one_before() {
    let mut data = Data::clone(&SHIPPED);
    let maps = ["server-room", "nowhere", "Loopback", "server-room"].map(String::from).into();
    data.campaigns = [("a".into(), Arc::new(CampaignFile { title: "Two".into(), maps }))].into();
    let info = |name: &str| {
        MapInfo::new(name, &data.maps[name].title, &data.maps[name].about)
            .in_group("Two")
            .with_stars()
    };
    let listed = Defense::maps(&data);
    assert_eq!((listed[0].name.as_str(), listed.len()), ("homelab", data.maps.len()));
    assert!(listed.ends_with(&[info("server-room"), info("loopback").unlocked_by("server-room")]));
}
