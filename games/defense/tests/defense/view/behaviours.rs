//! Each behaviour shows on the board, to a player who sees no colours.

use egui::{Key, Pos2};
use glam::Vec2;
use nightjar_core::Files;
use nightjar_defense::{Enemy, State};
use nightjar_render::Renderer;
use nightjar_testkit::edited;

use super::{
    player::{Player, SIZE, color_at, place, place_of, renderer_of},
    projects::{
        MAP, RULES, appended, first_release, themed, with_everything, with_keys, with_tower,
    },
};

/// How many pixels within half a cell of `at` differ plainly in brightness.
fn differences([a, b]: &[Vec<u8>; 2], at: Pos2) -> usize {
    let gray =
        |picture, at| color_at(picture, at).0[..3].iter().map(|&it| i32::from(it)).sum::<i32>() / 3;
    let near = (-15..15).flat_map(|y| (-15..15).map(move |x| at + egui::vec2(x as f32, y as f32)));
    near.filter(|&at| (gray(a, at) - gray(b, at)).abs() > 30).count()
}

fn first_enemy(state: &State) -> Option<&Enemy> {
    state.wave.as_ref()?.enemies.first()
}

/// The same moment of two projects, `frames` into their first waves, and where the first enemy is in the second.
fn moments(
    projects: [&Files; 2],
    towers: &[&str],
    frames: usize,
    renderer: &mut Renderer,
) -> ([Vec<u8>; 2], Pos2) {
    let mut at = Pos2::ZERO;
    let pictures = projects.map(|files| {
        let mut player = Player::on(files, "homelab", SIZE);
        player.build(towers);
        player.press(Key::Space);
        player.0.run_steps(frames);
        let session = &player.window().runner.session;
        let (wave, enemy) = (session.state().wave.as_ref(), first_enemy(session.state()));
        if let Some((wave, enemy)) = wave.zip(enemy) {
            let route = wave.route(enemy, session.world());
            at = place_of(route.point(wave.road_share(enemy) * route.length_cells()).as_vec2());
        }
        player.picture(renderer)
    });
    (pictures, at)
}

#[test]
fn an_enemys_traits_show_on_its_outline_and_on_its_sprite() {
    for plain in [first_release(), themed()] {
        let mut renderer = renderer_of(&plain);
        // The road is straight, so that a flier is where a walker would be.
        let text = plain.text(MAP).unwrap();
        let corners = text.lines().find(|line| line.starts_with("waypoints")).unwrap();
        let plain = edited(&plain, MAP, corners, "waypoints = [[-1, 9], [16, 9]]");
        for keys in ["armor = 1.0", "flying = true", "splits = { into = \"ddos\", count = 3 }"] {
            let (pictures, at) =
                moments([&plain, &with_keys(&plain, "bug", keys)], &[], 150, &mut renderer);
            assert!(differences(&pictures, at) > 12, "{keys}: {}", differences(&pictures, at));
        }
    }
}

#[test]
fn poison_and_a_stun_show_on_the_enemy_for_as_long_as_they_last() {
    let mut renderer = renderer_of(&Files::default());
    let weak = edited(
        &edited(&first_release(), RULES, "damage = 9", "damage = 0"),
        RULES,
        "cooldown_s = 0.38",
        "cooldown_s = 60.0",
    );
    let crawling = edited(&weak, RULES, "speed_cells_per_s = 1.05", "speed_cells_per_s = 0.05");
    let lone = edited(
        &edited(&crawling, RULES, "gap_s = 0.62", "gap_s = 60.0"),
        MAP,
        "[-1, 2]",
        "[3, 2], [-1, 2]",
    );
    for effect in [
        "kind = \"poison\", damage_per_s = 0.0, duration_s = 0.35",
        "kind = \"stun\", duration_s = 0.35",
    ] {
        let struck = with_keys(&lone, "falco", &format!("on_hit = [{{ {effect} }}]"));
        let [during, after] = [35, 70].map(|frames| {
            let (pictures, at) = moments([&lone, &struck], &["falco@3,4"], frames, &mut renderer);
            differences(&pictures, at - egui::vec2(4.0, 12.0))
        });
        assert!(during > 10 + 2 * after, "{effect}: {during} and then {after}");
    }
}

#[test]
fn a_line_of_flight_shows_before_its_wave_and_only_where_something_flies() {
    let (walking, mut renderer) = (first_release(), renderer_of(&Files::default()));
    let flying = with_keys(&walking, "bug", "flying = true");
    let pictures =
        [walking, flying].map(|it| Player::on(&it, "homelab", SIZE).picture(&mut renderer));
    // Half way from -1,2 to 16,5.
    assert!(differences(&pictures, place_of(Vec2::new(8.0, 4.0))) > 10);
    assert_eq!(differences(&pictures, place([8, 1])), 0);
}

#[test]
fn a_tower_shows_its_effects_its_targets_its_aim_and_its_own_levels() {
    let mut renderer = renderer_of(&Files::default());
    let keys = [
        "",
        "hits = \"air\"",
        "hits = \"ground\"",
        "aim = \"last\"",
        "aim = \"strongest\"",
        "aim = \"nearest\"",
        "upgrades = { max_level = 6 }",
        "on_hit = [{ kind = \"stun\", duration_s = 1.0 }]",
        "on_hit = [{ kind = \"poison\", damage_per_s = 1.0, duration_s = 1.0 }]",
        "on_hit = [{ kind = \"chain\", jumps = 1, range_cells = 1.0, damage_factor = 1.0 }]",
    ];
    let pictures = keys.map(|keys| {
        let mut player = Player::on(&with_keys(&first_release(), "falco", keys), "homelab", SIZE);
        player.build(&["falco@8,4"]);
        player.picture(&mut renderer)
    });
    for (a, b) in (0..keys.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let pair = [a, b].map(|nth| pictures[nth].clone());
        assert!(differences(&pair, place([8, 4])) > 3, "{:?} looks like {:?}", keys[a], keys[b]);
    }
}

#[test]
fn the_towers_that_an_aura_boosts_are_marked_and_their_cards_say_so() {
    let (files, mut renderer) = (with_everything(&first_release()), renderer_of(&Files::default()));
    let mut player = Player::on(&files, "homelab", SIZE);
    player.window().platform.settings.value.reduced_motion = true;
    player.build(&["falco@8,4", "falco@2,8"]);
    let before = player.picture(&mut renderer);
    player.build(&["Lamp@7,5"]);
    let pictures = [before, player.picture(&mut renderer)];
    assert!(differences(&pictures, place_of(Vec2::new(9.0, 4.0))) > 5);
    assert_eq!(differences(&pictures, place([2, 8])), 0);
    player.click_cell([8, 4]);
    assert!(player.shows("Boosted +50%") && player.shows("Damage 13.5"));
    player.click_cell([2, 8]);
    assert!(!player.shows("Boosted") && player.shows("Damage 9"));
}

#[test]
fn a_chain_is_drawn_from_enemy_to_enemy() {
    let (plain, mut renderer) = (first_release(), renderer_of(&Files::default()));
    let single = "attack = { kind = \"single\" }";
    let chain =
        "on_hit = [{ kind = \"chain\", jumps = 1, range_cells = 4.0, damage_factor = 0.0 }]";
    let spread = edited(&plain, RULES, "gap_s = 0.62", "gap_s = 2.0");
    let projects =
        ["", chain].map(|keys| with_tower(&spread, "Vine", &format!("{single}\n{keys}")));
    let pictures = projects.map(|files| {
        let mut player = Player::on(&files, "homelab", SIZE);
        player.build(&["Vine@6,1"]);
        player.press(Key::Space);
        player.until(|state| state.towers[0].cooldown_s > 0.0);
        player.picture(&mut renderer)
    });
    // The leader comes into range at 4.2, and the next is 2.1 cells behind it.
    assert!(differences(&pictures, place_of(Vec2::new(3.15, 2.5))) > 30);
}

#[test]
fn every_road_is_drawn_with_its_entrance_and_its_goal() {
    let (one, mut renderer) = (first_release(), renderer_of(&Files::default()));
    let two = appended(&one, MAP, "[[roads]]\nname = \"south\"\nwaypoints = [[-1, 9], [16, 9]]");
    let pictures = [one, two].map(|it| Player::on(&it, "homelab", SIZE).picture(&mut renderer));
    for cell in [[-1, 9], [8, 9], [16, 9]] {
        assert!(differences(&pictures, place(cell) - egui::vec2(0.0, 4.0)) > 40, "{cell:?}");
    }
}
