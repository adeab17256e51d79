//! The shop, the cards, the preview and the end screens, in each layout and in other words.

use egui::{Key, Rect};
use egui_kittest::kittest::Queryable;
use nightjar_app::{Request, coverage};
use nightjar_core::Files;
use nightjar_defense::{Aim, DefenseView};
use nightjar_testkit::edited;

use super::{
    player::{LAYOUTS, Player, SIZE},
    projects::{MAP, RULES, first_release, under, with_everything},
};

const TOWERS: [(&str, &str); 9] = [
    ("Falco watchtower", "Hits the leader"),
    ("Circuit breaker", "Slows all in range"),
    ("Velero backup cannon", "Blasts an area"),
    ("Nettle", "Poisons · Hits the leader"),
    ("Vine", "Jumps to others · Hits the leader"),
    ("Bell", "Stuns · Hits the leader · Ground only"),
    ("Kite", "Air only · Hits the leader"),
    ("Lamp", "Boosts towers"),
    ("Oak", "Hits the strongest"),
];

fn project() -> Files {
    with_everything(&first_release())
}

fn starting_with(hp: u32, files: &Files) -> Files {
    edited(files, RULES, "start_node_hp = 20", &format!("start_node_hp = {hp}"))
}

#[test]
fn nine_towers_fit_each_layout_and_each_says_what_it_does() {
    for size in LAYOUTS {
        let mut player = Player::on(&project(), "homelab", size);
        let screen = Rect::from_min_size(egui::Pos2::ZERO, size.as_vec2().to_array().into());
        let mut taken = vec![player.0.get_by_label("Start wave 1").rect()];
        for (title, about) in TOWERS {
            let card = player.0.get_by_label(title).rect();
            assert!(
                screen.contains_rect(card) && card.size().min_elem() >= 36.0,
                "{title} in {size}: {card}"
            );
            assert!(taken.iter().all(|other| !other.intersects(card)), "{title} in {size}");
            taken.push(card);
            player.click(title);
            assert!(player.shows(&format!("{title}: {about}")), "{title} in {size}");
        }
    }
}

#[test]
fn the_shop_and_its_keys_offer_only_the_maps_towers() {
    let files = edited(&project(), MAP, "columns =", "towers = [\"Oak\", \"breaker\"]\ncolumns =");
    let mut player = Player::on(&files, "homelab", SIZE);
    assert!(player.shows("Oak") && !player.shows("Falco"));
    let steps = [
        (Key::Num2, "Oak:"),
        (Key::Period, "Circuit breaker:"),
        (Key::Comma, "Oak:"),
        (Key::Num3, "Oak:"),
    ];
    for (key, picked) in steps {
        player.press(key);
        assert!(player.shows(picked), "{key:?}");
    }
}

#[test]
fn a_towers_aim_goes_round_by_its_button_and_its_key() {
    let mut player = Player::on(&project(), "homelab", SIZE);
    player.build(&["falco@4,4", "breaker@8,4"]);
    let aim = |player: &Player| {
        player.state().towers[0].aim(&player.0.state().runner.session.world().rules.towers[0])
    };
    player.press(Key::T);
    assert!(player.shows("Click a tower first"));
    player.click_cell([4, 4]);
    player.click("Aim: first");
    assert_eq!(aim(&player), Aim::Last);
    for next in [Aim::Strongest, Aim::Nearest, Aim::First] {
        player.press(Key::T);
        assert_eq!(aim(&player), next);
    }
    player.click_cell([8, 4]);
    player.press(Key::T);
    assert!(!player.shows("Aim:") && player.shows("That tower does not aim"));
}

#[test]
fn a_towers_card_lists_its_effects_and_its_own_levels() {
    let mut player = Player::on(&project(), "homelab", SIZE);
    player.build(&["Nettle@7,3", "Vine@8,3", "Bell@7,4", "Kite@8,4", "Lamp@8,0"]);
    let cards = [
        ([7, 3], ["Poison/s 4", "LV 1/3"]),
        ([8, 3], ["Jumps 2", "Damage 2"]),
        ([7, 4], ["Stun 0.9", "Ground only"]),
        ([8, 4], ["Air only", "LV 1/5"]),
        ([8, 0], ["Boost +50%", "Range 2.5"]),
    ];
    for (cell, lines) in cards {
        player.click_cell(cell);
        assert!(lines.iter().all(|line| player.shows(line)), "{lines:?}");
    }
}

#[test]
fn the_preview_shows_traits_and_says_them_when_it_is_tapped() {
    let traits = "Armour takes 3 off each hit · Splits into 2 × DDoS packet";
    for size in LAYOUTS {
        let mut player = Player::on(&project(), "homelab", size);
        assert!(player.shows("2 Bug") && player.shows("3 Port scanner: Flies straight"), "{size}");
        player.click(&format!("1 Ransomware: {traits}"));
        assert!(player.0.query_by_label(&format!("Ransomware: {traits}")).is_some(), "{size}");
    }
}

#[test]
fn the_log_warns_of_a_new_trait_once_its_news_is_old() {
    let mut player = Player::on(&project(), "homelab", SIZE);
    player.press(Key::Num1);
    player.click_cell([4, 4]);
    assert!(player.shows("deployed"));
    player.0.run_steps(190);
    assert!(player.shows("Next: Port scanner. Flies straight to the goal"));
}

#[test]
fn a_win_shows_its_stars_and_leads_to_the_next_map() {
    // With no towers the wave costs 2 + 3 + 5 HP. Two stars take half of the HP, and three 90%.
    let cases = [
        (19, "1 star of 3", Some(10)),
        (20, "2 stars of 3", Some(18)),
        (100, "3 stars of 3", None),
    ];
    for ((hp, stars, needed), size) in cases.into_iter().zip(LAYOUTS) {
        let mut player = Player::on(&starting_with(hp, &project()), "homelab", size);
        player.press(Key::Space);
        player.finish_wave();
        assert!(player.shows(stars), "{stars}");
        match needed {
            Some(hp) => assert!(player.shows(&format!("Win with {hp} HP"))),
            None => assert!(!player.shows("another star")),
        }
        player.click("Next map");
        assert_eq!(player.window().request, Some(Request::NextMap));
    }
}

#[test]
fn a_win_that_will_not_be_kept_says_so() {
    for is_changed in [false, true] {
        let mut player = Player::on(&project(), "homelab", SIZE);
        if is_changed {
            player.window().runner.session.amend(|state, _| state.credits += 1);
        }
        player.press(Key::Space);
        player.finish_wave();
        assert!(player.shows("SECURED"));
        assert_eq!(player.shows("not kept"), is_changed);
    }
}

#[test]
fn keys_take_the_next_map_or_the_endless_waves() {
    for (key, request, stays_up) in
        [(Key::Enter, Some(Request::NextMap), true), (Key::Backspace, None, false)]
    {
        let mut player = Player::on(&project(), "homelab", SIZE);
        player.press(Key::Space);
        player.finish_wave();
        player.0.run_steps(60);
        player.press(key);
        assert_eq!((player.window().request, player.shows("SECURED")), (request, stays_up));
    }
}

#[test]
fn a_loss_says_what_got_through_and_offers_no_next_map() {
    let mut player = Player::on(&starting_with(10, &project()), "homelab", SIZE);
    player.press(Key::Space);
    player.finish_wave();
    let lines = ["1 × Ransomware -5 HP", "3 × Port scanner -3 HP", "2 × Bug -2 HP"];
    let [first, second, third] = lines.map(|line| player.0.get_by_label(line).rect());
    assert!(first.right() < second.left() && first.bottom() <= third.top());
    assert!(!player.shows("Next map"));
}

/// The HUD's texts at each stage of a game that is won, and of one that is lost, in each layout.
fn all_texts(files: &Files) -> Vec<String> {
    let mut texts = Vec::new();
    let mut read = |player: &mut Player| {
        let window = player.window();
        texts.extend(window.runner.hud_texts(&mut window.platform));
    };
    for (hp, size) in [10, 20].into_iter().flat_map(|hp| LAYOUTS.map(|size| (hp, size))) {
        let mut player = Player::on(&starting_with(hp, files), "homelab", size);
        read(&mut player);
        // The cursor comes up at 8,5. The road is three cells to its left.
        let shopping =
            [Key::U, Key::Period, Key::Enter, Key::Enter, Key::U, Key::U, Key::U, Key::T, Key::S];
        let refused = [
            Key::ArrowLeft,
            Key::ArrowLeft,
            Key::ArrowLeft,
            Key::Enter,
            Key::Space,
            Key::Space,
            Key::Space,
        ];
        for key in shopping.into_iter().chain(refused) {
            player.press(key);
            read(&mut player);
        }
        player.finish_wave();
        read(&mut player);
    }
    texts
}

#[test]
fn every_word_of_the_hud_comes_from_data() {
    let mut files = project();
    coverage::mask_words::<DefenseView>(&mut files);
    let titles = TOWERS.map(|(title, _)| title);
    let of_data =
        [&titles[..], &["Bug", "Port scanner", "DDoS packet", "Ransomware", "HOMELAB"]].concat();
    assert_eq!(coverage::unmasked(&all_texts(&files), &of_data), [""; 0]);
}

#[test]
fn the_gardens_words_leave_nothing_of_the_cluster() {
    let garden = under(Files::default(), "../../examples/garden");
    let (mut files, path) = (project(), "assets/defense/words.toml");
    files.insert(path, garden.get(path).unwrap().clone());
    let all = all_texts(&files).join("\n").to_lowercase().replace("watchtower", "");
    assert!(
        all.contains("harvest saved") && all.contains("all eaten") && all.contains("nothing grows")
    );
    for word in
        ["cluster", "node", "internet", "control", "credit", "threat", "deploy", "tower", "wave"]
    {
        assert!(!all.contains(word), "{word}");
    }
}
