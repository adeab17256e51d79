//! The example that is made of Cluster Defense with data alone.

use std::path::Path;

use nightjar_core::{Files, Progress, Project, Rules, load};
use nightjar_defense::{Data, Defense, Plan, balance::Run};

fn garden() -> Files {
    Project::open(Path::new("../../examples/garden")).expect("it is a project").files().clone()
}

#[test]
fn the_good_bot_wins_each_of_the_gardens_three_maps() {
    let data = load::<Data>(&garden()).unwrap();
    let maps = Vec::from_iter(Defense::maps(&data).into_iter().map(|map| map.name));
    assert_eq!(maps, ["front-lawn", "orchard", "cabbage-patch"]);
    for map in maps {
        let world = Defense::build(&data, &map).unwrap();
        let run = Run::play_to_win(&world, &Plan::good(), 1, &Progress::default()).unwrap();
        assert!(run.won_with_hp.is_some(), "{map}");
    }
}

#[test]
fn the_garden_has_no_file_or_name_of_the_clusters() {
    let (garden, cluster) = (garden(), nightjar_testkit::shipped());
    let rules = &load::<Data>(&cluster).unwrap().rules.clone();
    let towers = rules.towers.iter().map(|kind| &kind.name);
    let names = Vec::from_iter(towers.chain(rules.enemies.iter().map(|kind| &kind.name)));
    for path in garden.paths().filter(|path| path.starts_with("assets/defense/")) {
        assert_ne!(garden.get(path), cluster.get(path), "{path}");
        if path.ends_with(".toml") {
            let text = garden.text(path).unwrap().to_lowercase();
            let mut words = text.split(|letter: char| !letter.is_alphabetic());
            let left = words.find(|word| *word == "cluster" || names.iter().any(|it| it == word));
            assert_eq!(left, None, "{path}");
        }
    }
}
