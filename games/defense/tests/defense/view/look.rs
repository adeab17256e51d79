//! Sprites, colours, sounds and music as data.

use egui::{Key, pos2};
use nightjar_app::View;
use nightjar_audio::Audio;
use nightjar_core::{Color, Files, GameData, Loader, Rules, load};
use nightjar_defense::{Data, Defense, DefenseView, LookFile};
use nightjar_testkit::{edited, shipped};

use super::{
    player::{Player, SIZE, color_at, place, renderer_of},
    projects::{RULES, first_release, themed, with_keys},
};

const LOOK: &str = "assets/defense/look.toml";

#[test]
fn a_project_with_no_look_has_the_usual_one_and_needs_no_more_files() {
    let data = load::<Data>(&first_release()).unwrap();
    let world = Defense::build(&data, "homelab").unwrap();
    assert_eq!((&*world.look, data.media().len()), (&LookFile::default(), 16));
    assert_eq!(
        (DefenseView::accent(&world), DefenseView::menu_music(&world)),
        (DefenseView::ACCENT, None)
    );
    assert_eq!(load::<Data>(&shipped()).unwrap().look.colors, world.look.colors);
}

#[test]
fn each_part_of_the_board_is_drawn_with_its_sprite() {
    let (files, mut renderer) = (themed(), renderer_of(&themed()));
    let mut player = Player::on(&files, "yard", SIZE);
    player.build(&["velero@2,5"]);
    let picture = player.picture(&mut renderer);
    let parts = [
        ([12, 1], 0x008000),
        ([9, 3], 0x808080),
        ([-1, 2], 0x00ffff),
        ([16, 7], 0xff80c0),
        ([2, 5], 0xff8000),
    ];
    for (cell, color) in parts {
        assert_eq!(color_at(&picture, place(cell)), Color::hex(color), "{cell:?}");
    }
    assert_eq!(color_at(&picture, place([8, 7]) + egui::vec2(0.0, 8.0)), Color::hex(0xffff00));
    let other_map = Player::on(&files, "homelab", SIZE).picture(&mut renderer);
    let backdrops = [&picture, &other_map].map(|picture| color_at(picture, pos2(3.0, 200.0)));
    assert_eq!((backdrops, renderer.problems()), ([Color::WHITE, Color::hex(0x400080)], vec![]));
}

#[test]
fn a_towers_sheet_idles_and_plays_its_fire_tag_as_it_attacks() {
    let (mut player, mut renderer) = (Player::on(&themed(), "yard", SIZE), renderer_of(&themed()));
    player.build(&["falco@2,4"]);
    let mut color = |player: &mut Player| color_at(&player.picture(&mut renderer), place([2, 4]));
    let first = color(&mut player);
    player.0.run_steps(12);
    let mut idle = [first.0, color(&mut player).0];
    idle.sort();
    assert_eq!(idle, [[0, 0, 255, 255], [255, 0, 0, 255]]);
    player.press(Key::Space);
    player.until(|state| state.towers[0].cooldown_s > 0.0);
    assert_eq!(color(&mut player), Color::WHITE);
    player.0.run_steps(14);
    assert_ne!(color(&mut player), Color::WHITE);
}

#[test]
fn a_new_look_shows_at_once_and_changes_no_game() {
    let plain = edited(&themed(), LOOK, "ground = [\"green\"]", "");
    let (mut player, mut renderer) = (Player::on(&plain, "homelab", SIZE), renderer_of(&plain));
    player.press(Key::Space);
    player.0.run_steps(40);
    let hash = player.window().runner.session.hash();
    assert_eq!(color_at(&player.picture(&mut renderer), place([8, 4])), Color::hex(0x608040));
    let changed = edited(&edited(&plain, LOOK, "#608040", "#204060"), LOOK, "#a0e050", "#ff0000");
    assert!(player.window().runner.session.change(load(&changed).unwrap()));
    assert_eq!(color_at(&player.picture(&mut renderer), place([8, 4])), Color::hex(0x204060));
    let session = &player.window().runner.session;
    assert_eq!(
        (session.hash(), DefenseView::accent(session.world())),
        (hash, Color::hex(0xff0000))
    );
}

/// The sounds that a few seconds of play ask for, told from the warnings of a project that has none.
fn sounds_asked_for(files: &Files, map: &str) -> Vec<String> {
    let mut player = Player::on(files, map, SIZE);
    player.window().platform.audio = Audio::capturing(&Files::default()).0;
    player.press(Key::Num1);
    player.click_cell([1, 1]);
    player.build(&["velero@1,3"]);
    player.press(Key::Space);
    player.0.run_steps(150);
    let name = |path: &str| path.trim_start_matches("assets/defense/sounds/").replace(".wav", "");
    player.window().platform.audio.problems().iter().map(|problem| name(&problem.file)).collect()
}

#[test]
fn towers_enemies_and_maps_have_their_own_sounds() {
    let usual = ["beam", "build", "burst", "launch", "pick", "stop", "wave"];
    assert_eq!(sounds_asked_for(&first_release(), "homelab"), usual);
    let own = ["clear", "launch", "lose", "pick", "sell", "wave", "win"];
    assert_eq!(sounds_asked_for(&themed(), "homelab"), own);

    let traits = "armor = 5.0\nsplits = { into = \"ddos\", count = 2 }";
    let files = edited(&with_keys(&themed(), "bug", traits), LOOK, "\"pick\"", "\"crack\"");
    let files = edited(&files, "assets/defense/maps/yard.toml", "\"lose\"", "\"waltz\"");
    let files = edited(&files, LOOK, "\"wave\"", "\"march\"");
    let asked = ["homelab", "yard"].map(|map| sounds_asked_for(&files, map));
    let has = |nth: usize, name: &str| asked[nth].iter().any(|it| it == name);
    assert!(has(0, "crack") && has(0, "pace") && has(0, "march") && !has(0, "waltz"), "{asked:?}");
    assert!(has(1, "waltz") && !has(1, "march"), "{asked:?}");
    let world = Defense::build(&load::<Data>(&files).unwrap(), "yard").unwrap();
    assert_eq!(DefenseView::menu_music(&world).unwrap(), "assets/defense/sounds/clear.wav");
}

#[test]
fn a_guest_is_sent_the_look_and_the_sprites_of_its_map_alone() {
    let files = edited(&themed(), RULES, "shell_sprite = \"white\"", "");
    let loader = Loader::<Data>::new(&files);
    let is_sent =
        |map, name| loader.files_for(map).get(&format!("assets/defense/{name}")).is_some();
    for name in ["look.toml", "sprites/blink.png", "sprites/blink.json", "sprites/orange.png"] {
        assert!(is_sent("homelab", name), "{name}");
    }
    assert_eq!(["homelab", "yard"].map(|map| is_sent(map, "sprites/white.png")), [false, true]);
}
