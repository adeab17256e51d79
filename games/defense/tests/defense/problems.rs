//! Faulty files are reported with their place and cause.

use std::sync::Arc;

use nightjar_core::{GameData, Problems, load};
use nightjar_defense::{Data, Hits, Splits};

use crate::game::{SHIPPED, cells, edited};

const MAP: &str = "assets/defense/maps/homelab.toml";
const RULES: &str = "assets/defense/rules.toml";
const WAVES: &str = "assets/defense/waves/standard.toml";
const FORKED: &str = "assets/defense/maps/split-brain.toml";
const ROAD: &str = "[[-1, 2], [5, 2], [5, 7], [10, 7], [10, 1], [13, 1], [13, 5], [16, 5]]";

#[test]
fn each_fault_is_an_error_on_its_own_line() {
    for (path, right, wrong, cause) in [
        (MAP, "[5, 7]", "[6, 7]", "from [5,2] to [6,7] is diagonal"),
        (MAP, "[5, 7]", "[5, 2], [5, 7]", "is empty"),
        (MAP, ROAD, "[[-1, -1], [16, -1]]", "never crosses"),
        (MAP, "[16, 5]", "[2000000000, 5]", "64"),
        (MAP, "\"standard\"", "\"../../../../etc/passwd\"", "unknown waves file"),
        (MAP, "columns = 16", "columns = -16", "64"),
        (WAVES, "\"ddos\"", "\"worm\"", "unknown enemy \"worm\""),
        (WAVES, "count = 7", "count = 1000000000", "10000"),
        (RULES, "cooldown_s = 0.38", "cooldown_s = 0", "0.02"),
        (RULES, "damage = 9.0", "damage = nan", "1000000"),
        (RULES, "name = \"velero\"", "name = \"falco\"", "two towers are called"),
        (
            RULES,
            "into = \"process\"",
            "into = \"forkbomb\"",
            "never ends: forkbomb splits into forkbomb",
        ),
        (RULES, "into = \"process\"", "into = \"worm\"", "unknown enemy \"worm\""),
        (RULES, "jumps = 5", "jumps = 200", "32"),
        (
            RULES,
            "{ kind = \"stun\",",
            "{ kind = \"stun\", duration_s = 1 }, { kind = \"stun\",",
            "already has an effect",
        ),
        (FORKED, "\"limiter\"", "\"laser\"", "unknown tower \"laser\""),
        (FORKED, "[3, 8]", "[4, 8]", "from [3,5] to [4,8] is diagonal"),
    ] {
        let files = nightjar_testkit::shipped();
        let text = files.text(path).unwrap();
        let line = text.lines().position(|line| line.contains(right)).unwrap() + 1;
        let files = nightjar_testkit::edited(&files, path, right, wrong);
        let problems = load::<Data>(&files).unwrap_err();
        let problem = problems.iter().find(|problem| problem.file == path).unwrap();
        assert!(problem.place().starts_with(&format!("{path}:{line}:")), "{problems}");
        assert!(problem.message.replace(',', "").contains(&cause.replace(',', "")), "{problems}");
    }
}

#[test]
fn splitting_in_a_circle_or_into_a_crowd_is_an_error() {
    let message = |into: [&str; 2], count: u32| {
        let data = edited(|files| {
            for (kind, into) in files.rules.enemies.iter_mut().zip(into) {
                kind.splits = Some(Splits { into: into.into(), count });
            }
        });
        let mut problems = Problems::default();
        data.validate(&mut problems);
        problems.iter().find(|it| it.is_error()).map(|it| it.message.clone()).unwrap_or_default()
    };
    assert!(message(["scanner", "bug"], 1).ends_with("bug splits into scanner splits into bug"));
    // 1 + 31 + 961 are allowed, and 1 + 32 + 1024 are not.
    assert_eq!(message(["scanner", "ddos"], 31), "");
    assert!(message(["scanner", "ddos"], 32).contains("more than 1000"));
}

#[test]
fn a_road_that_a_map_lacks_is_that_maps_error() {
    let files =
        nightjar_testkit::edited(&nightjar_testkit::shipped(), FORKED, "\"south\"", "\"main\"");
    let problems = load::<Data>(&files).unwrap_err();
    assert!(problems.iter().all(|problem| problem.file == FORKED), "{problems}");
    let text = problems.to_string();
    assert!(text.contains("a road called \"south\"") && text.contains("pick another"), "{text}");
}

#[test]
fn a_campaigns_unknown_or_repeated_map_is_a_warning() {
    let mut data = Data::clone(&SHIPPED);
    let campaign = Arc::make_mut(data.campaigns.get_mut("on-call").unwrap());
    campaign.maps.extend(["nowhere".into(), "air-gap".into()]);
    let mut problems = Problems::default();
    data.validate(&mut problems);
    assert!(!problems.has_errors() && problems.len() == 2, "{problems}");
    assert!(
        problems[0].message.contains("unknown map") && problems[1].message.contains("already in")
    );
}

#[test]
fn an_enemy_that_no_tower_can_hit_is_a_warning() {
    let mut problems = Problems::default();
    let data = edited(|files| {
        files.rules.enemies[2].flying = true;
        files.rules.towers[..3].iter_mut().for_each(|tower| tower.hits = Hits::Ground);
    });
    data.review_file(MAP, &mut problems);
    assert!(problems.len() == 1 && problems[0].message.contains("can hit \"ddos\""), "{problems}");
}

#[test]
fn an_empty_file_is_an_error() {
    for path in [MAP, RULES, WAVES] {
        let mut files = nightjar_testkit::shipped();
        files.insert(path, Vec::new());
        assert_eq!(load::<Data>(&files).unwrap_err()[0].file, path);
    }
}

#[test]
fn an_empty_wave_is_an_error() {
    let mut problems = Problems::default();
    edited(|files| files.waves.groups[0].every = 2).validate_file(WAVES, &mut problems);
    assert!(problems.has_errors() && problems[0].message.contains("wave 1 is empty"), "{problems}");
}

#[test]
fn a_listed_tower_that_cannot_stand_is_only_a_warning() {
    let problems = |data: &Data| {
        let mut problems = Problems::default();
        data.validate_file(MAP, &mut problems);
        data.review_file(MAP, &mut problems);
        problems
    };
    assert_eq!(problems(&SHIPPED), Problems::default());
    let found = problems(&edited(|files| files.map.blocked = cells([[7, 6]])));
    assert!(!found.has_errors() && found[0].message.contains("skips falco@7,6"), "{found}");
}

#[test]
fn the_game_names_exactly_the_sounds_that_ship() {
    let (files, mut named) = (nightjar_testkit::shipped(), SHIPPED.media());
    let is_media = |path: &&str| path.starts_with("assets/defense/") && !path.ends_with(".toml");
    named.sort();
    assert_eq!(files.paths().filter(is_media).collect::<Vec<_>>(), named);
}
