//! Making waves files and campaigns, and what follows a rename.

use egui::Key;
use egui_kittest::kittest::Queryable;
use nightjar_core::load;
use nightjar_defense::{CampaignFile, Data, MapFile, RulesFile, WavesFile};
use nightjar_editor::{MapAction, change_maps};
use nightjar_testkit::Scratch;

use super::{WAVES, map, open, session};
use crate::rig::Rig;

fn file_menu(rig: &mut Rig, verb: &str, word: &str) {
    rig.menu(&format!("Make, duplicate, rename or delete a {word}"), &format!("{verb} {word}"));
}

fn campaign(rig: &Rig, name: &str) -> Vec<String> {
    rig.documents().get::<CampaignFile>(name).unwrap().maps.clone()
}

#[test]
fn a_new_waves_file_is_the_open_maps_and_can_be_played_and_deleted() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    rig.click("Waves");
    file_menu(&mut rig, "New", "waves file");
    rig.enter("Name", "standard");
    assert!(rig.shows("That name is taken"));
    rig.enter("Name", "pests");
    assert_eq!((map(&rig).waves.as_str(), session(&rig).world().waves.waves_to_win), ("pests", 10));
    assert!(load::<Data>(rig.documents().files()).is_ok());
    assert_eq!(rig.documents().undo_name(), Some("New waves file"));
    file_menu(&mut rig, "Delete", "waves file");
    assert_eq!(rig.documents().unsaved_paths().count(), 0);
}

#[test]
fn a_duplicate_keeps_its_comments_and_a_rename_reaches_every_map() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    let waves_of = |rig: &Rig, map| rig.documents().get::<MapFile>(map).unwrap().waves.clone();
    rig.click("Waves");
    file_menu(&mut rig, "Duplicate", "waves file");
    rig.enter("Name", "harder");
    assert_eq!(rig.text("assets/defense/waves/harder.toml"), scratch.read(WAVES));
    assert_eq!([waves_of(&rig, "homelab"), waves_of(&rig, "server-room")], ["harder", "standard"]);
    rig.ctrl(Key::Z);
    file_menu(&mut rig, "Rename", "waves file");
    rig.enter("Name", "classic");
    assert_eq!([waves_of(&rig, "homelab"), waves_of(&rig, "server-room")], ["classic"; 2]);
    assert!(rig.documents().get::<WavesFile>("standard").is_none());
}

#[test]
fn a_group_shows_its_last_wave_and_its_road() {
    let scratch = Scratch::shipped();
    scratch.replace(WAVES, "from_wave = 3", "from_wave = 3\nto_wave = 9\nroad = \"main\"");
    let mut rig = open(&scratch);
    rig.click("Waves");
    rig.point(rig.widget("Port scanner").rect().center());
    rig.until("its tooltip", |rig| rig.shows("0.8w, 3 to 9, main"));
}

#[test]
fn a_campaign_is_made_filled_and_put_in_order() {
    let scratch = super::balancing::one_wave();
    std::fs::remove_dir_all(scratch.root().join("assets/defense/campaigns")).unwrap();
    let mut rig = open(&scratch);
    rig.click("Campaigns");
    rig.click("Make a campaign");
    rig.enter("Name", "first-spring");
    rig.menu("Add a map", "Loopback");
    rig.click("Play loopback earlier");
    assert_eq!(campaign(&rig, "first-spring"), ["loopback", "homelab"]);
    rig.ui.get_all_by_label("First spring").next().unwrap().click_accesskit();
    rig.settle();
    rig.enter("title", "The garden");
    rig.until("the verdicts", |rig| {
        rig.shows("2. Homelab: the good bot wins 8 of 8 with 12 HP left")
    });
    let card = rig.ui.get_by_label_contains("1. Loopback").rect().center();
    rig.click_at(card, egui::Modifiers::NONE);
    assert_eq!(session(&rig).map(), "loopback");
    rig.click("Take homelab out of the campaign");
    let file = rig.documents().get::<CampaignFile>("first-spring").unwrap();
    assert_eq!(*file, CampaignFile { title: "The garden".into(), maps: vec!["loopback".into()] });
}

#[test]
fn campaigns_follow_a_map_that_is_renamed_or_deleted() {
    let mut documents = nightjar_editor::Documents::open::<Data>(Scratch::shipped().open().files());
    let maps =
        |it: &nightjar_editor::Documents| it.get::<CampaignFile>("on-call").unwrap().maps.clone();
    let before = maps(&documents);
    change_maps::<super::DefenseTools>(&mut documents, MapAction::Rename, &before[1], "pond");
    change_maps::<super::DefenseTools>(&mut documents, MapAction::Delete, &before[0], "");
    assert_eq!(maps(&documents), [&["pond".to_owned()], &before[2..]].concat());
    (0..2).for_each(|_| documents.undo());
    assert_eq!(documents.unsaved_paths().count(), 0);
}

#[test]
fn renamed_kinds_are_followed_by_maps_towers_and_by_what_splits_into_them() {
    let scratch = Scratch::shipped();
    let mut rig = open(&scratch);
    let rules = rig.documents().get::<RulesFile>("").unwrap();
    let parent = rules.enemies.iter().position(|kind| kind.splits.is_some()).unwrap();
    let into = &rules.enemies[parent].splits.as_ref().unwrap().into;
    let child = rules.enemies.iter().position(|kind| kind.name == *into).unwrap();
    rig.click("rules.toml");
    rig.type_in("Filter", "name");
    rig.enter("towers[0].name", "rose");
    rig.enter(&format!("enemies[{child}].name"), "grub");
    let data = load::<Data>(rig.documents().files()).unwrap();
    assert_eq!(data.rules.enemies[parent].splits.as_ref().unwrap().into, "grub");
    assert!(data.maps["hardened"].towers.contains(&"rose".to_owned()));
}
