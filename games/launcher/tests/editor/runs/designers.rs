//! A run in the editor: the Timeline, marks, what-ifs, Playtests and the State tab.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use glam::DVec2;
use nightjar_core::{MarkKind, Rules};
use nightjar_defense::{Defense, tools::DefenseTools};
use nightjar_editor::{GameEntry, Mode, Options};
use nightjar_lander::tools::LanderTools;
use nightjar_paintball::tools::PaintballTools;
use nightjar_testkit::Scratch;

use super::{frozen, open};
use crate::{
    rig::{Rig, drop_file},
    toy,
};

const RULES: &str = "assets/defense/rules.toml";

fn dropped(disk: &Scratch, game: &str) -> Rig {
    let games = vec![
        GameEntry::of::<LanderTools>(),
        GameEntry::of::<DefenseTools>(),
        GameEntry::of::<PaintballTools>(),
    ];
    let mut rig = Rig::new(disk.open(), Rig::options(disk, games));
    drop_file(rig.ui.input_mut(), frozen(game));
    rig.until("the run", |rig| rig.shows("Compare data"));
    rig
}

/// A project with the values that the frozen run of Defense was played under.
fn project_of_the_run() -> Scratch {
    Scratch::of(&crate::formats::project())
}

fn defense(rig: &Rig) -> &nightjar_core::Session<Defense> {
    rig.game::<DefenseTools>().1.session().unwrap()
}

fn choose(rig: &mut Rig, list: &str, line: &str) {
    rig.click(list);
    rig.click(line);
}

#[test]
fn a_designer_drops_a_run_jumps_to_the_leak_lowers_a_value_and_reads_that_the_player_survives() {
    let disk = project_of_the_run();
    let mut rig = dropped(&disk, "defense");
    rig.until("the what-if", |rig| rig.shows("Now: Fell on wave 12"));

    let is_leak = |label: &str| label.contains(" leaked for ") && label.ends_with("wave 12");
    let leak = defense(&rig).markers().iter().rfind(|it| is_leak(&it.mark.label)).unwrap().clone();
    choose(&mut rig, "Marks", &leak.mark.label);
    assert_eq!(defense(&rig).tick(), leak.tick - 60);
    let middle =
        rig.game::<DefenseTools>().0.plane().to_screen(leak.mark.place.unwrap().truncate());
    assert!(middle.distance(rig.widget("Viewport").rect().center()) < 1.0);

    rig.click("rules.toml");
    rig.type_in("Filter", "hp factor");
    rig.enter("enemies[0].hp_factor", "0.5");
    rig.until("the answer", |rig| rig.shows("Now: Survived wave 12"));
    assert!(rig.shows("Then: Fell on wave 12") && rig.shows("inputs do not react"));

    rig.click("Compare data");
    assert!(rig.shows("enemies[0].hp_factor"));
    rig.click("Use the run's values");
    assert!(!rig.documents().is_unsaved(RULES));
    rig.until("the old answer", |rig| rig.shows("Now: Fell on wave 12"));
    assert_eq!(defense(&rig).recorded(), 0..=25_357);
}

#[test]
fn a_what_ifs_answer_stands_while_its_warning_is_looked_at() {
    let disk = Scratch::shipped();
    disk.replace(RULES, "start_credits = ", "start_credits = 100 # was ");
    disk.write("playtests/a.run", std::fs::read(frozen("defense")).unwrap());
    let mut rig = dropped(&disk, "defense");
    for tab in [None, Some("Playtests")] {
        rig.click("Go to the start");
        tab.inspect(|tab| rig.click(tab));
        rig.until("the warning", |rig| rig.shows("⚠ 0:02"));
        rig.ui.get_by_label_contains("⚠ 0:02").click();
        rig.until("the playhead to move", |rig| defense(rig).tick() > 0);
        rig.until("the answer", |rig| rig.shows("Now: Fell on wave 7") && rig.shows("⚠ 0:02"));
        assert_eq!(rig.widget("What if from").value().as_deref(), Some("the start"));
    }
}

#[test]
fn a_run_is_watched_under_its_own_data_and_taken_over_under_the_projects() {
    let disk = Scratch::shipped();
    disk.replace(RULES, "damage = 9", "damage = 90");
    let mut rig = dropped(&disk, "defense");
    let damages = |rig: &Rig| defense(rig).world().rules.towers.iter().any(|it| it.damage == 90.0);
    rig.click("Watch");
    rig.ui.run_steps(120);
    assert!(
        defense(&rig).tick() > 100 && defense(&rig).recorded() == (0..=25_357) && !damages(&rig)
    );
    rig.click("Take over");
    assert!(damages(&rig) && *defense(&rig).recorded().end() < 200);
    assert_eq!(defense(&rig).markers().last().unwrap().mark.kind, MarkKind::Edit);
    assert_eq!(defense(&rig).viewer().nickname, None);
    rig.click("Stop");
    assert!(defense(&rig).tick() == 0 && !rig.shows("Compare data"));
}

#[test]
fn esc_closes_compare_data() {
    let disk = project_of_the_run();
    let mut rig = dropped(&disk, "defense");
    rig.click("Compare data");
    assert!(rig.shows("the run has the project's current values"));
    rig.key(Modifiers::NONE, Key::Escape);
    assert!(!rig.shows("the run has the project's current values"));
}

#[test]
fn play_at_the_start_of_an_opened_run_watches_it() {
    let disk = Scratch::shipped();
    let mut rig = dropped(&disk, "defense");
    for button in ["Play", "Pause"] {
        rig.click(button);
        rig.ui.run_steps(30);
        assert!(defense(&rig).tick() > 20 && defense(&rig).recorded() == (0..=25_357));
        rig.click("Go to the start");
    }
}

#[test]
fn a_run_is_opened_by_its_whole_path_and_listed_where_one_is_saved() {
    let disk = Scratch::shipped();
    disk.write("from 민수.run", std::fs::read(frozen("defense")).unwrap());
    let mut rig = Rig::of::<DefenseTools>(&disk);
    rig.menu("File", "Open run…");
    rig.enter("Folder", &disk.root().join("from 민수.run").to_string_lossy());
    rig.until("the run", |rig| rig.shows("Compare data"));
    rig.menu("File", "Save run…");
    rig.type_in("Folder", &disk.root().to_string_lossy());
    assert!(rig.shows("🗋  from 민수.run"));
}

#[test]
fn a_run_opens_on_a_set_of_stages_and_on_a_map_that_the_project_lacks() {
    let disk = Scratch::shipped();
    let mut rig = dropped(&disk, "lander");
    rig.click("Go to the end");
    rig.click("rules.toml");
    rig.enter("gravity", "0.01");
    rig.ui.run_steps(5);
    assert_eq!(rig.game::<LanderTools>().1.session().unwrap().tick(), 3600);
    rig.click("Stop");
    assert_eq!(rig.game::<LanderTools>().1.session().unwrap().map(), "01");

    for file in ["clearing.toml", "clearing.png"] {
        std::fs::remove_file(disk.root().join("assets/paintball/maps").join(file)).unwrap();
    }
    let mut rig = dropped(&disk, "paintball");
    assert!(rig.shows("cannot play this run's map, clearing,"));
    rig.click("Watch");
    rig.ui.run_steps(60);
    assert!(rig.game::<PaintballTools>().1.session().unwrap().tick() > 20);
    rig.click("Stop");
    assert_eq!(rig.game::<PaintballTools>().1.session().unwrap().map(), "keep");
    assert!(rig.documents().unsaved_paths().next().is_none());
}

#[test]
fn a_run_that_is_asked_for_waits_for_a_project_and_a_bad_one_gets_a_message() {
    let disk = Scratch::shipped();
    let options = |path| Options {
        replay: Some(path),
        ..Rig::options(&disk, vec![GameEntry::of::<DefenseTools>()])
    };
    let rig =
        Rig::new(nightjar_core::Project::built_in(Default::default()), options(frozen("defense")));
    assert!(rig.shows("Make or open a project, and defense.run opens in it."));
    let rig = Rig::new(disk.open(), options(disk.root().join(RULES)));
    assert!(rig.shows("rules.toml cannot be opened: it is not a Nightjar run file."));
}

#[test]
fn playtests_are_played_again_after_each_edit_and_say_where_an_input_stops_making_sense() {
    let disk = Scratch::shipped();
    for (name, game) in [("unfair.RUN", "defense"), ("other game.run", "lander")] {
        disk.write(&format!("playtests/{name}"), std::fs::read(frozen(game)).unwrap());
    }
    disk.write("playtests/broken.run", "not a run");
    let mut rig = Rig::of::<DefenseTools>(&disk);
    rig.click("Playtests");
    let falls = |rig: &Rig| rig.ui.query_all_by_label("Fell on wave 12").count();
    rig.until("both endings", |rig| falls(rig) == 2);
    assert!(rig.shows("not a Nightjar run") && !rig.shows("other game"));

    rig.click("rules.toml");
    rig.enter("start_credits", "10");
    rig.until("the refusal", |rig| {
        rig.shows("is not built. Not enough credits") && falls(rig) == 1
    });
    choose(&mut rig, "What if from", "Wave 12");
    rig.until("the earlier play to stand", |rig| {
        !rig.shows("Not enough credits") && falls(rig) == 2
    });

    rig.click("unfair");
    rig.until("the run", |rig| rig.shows("Compare data"));
    rig.click("Playtests");
    rig.click("Keep this run");
    rig.until("the new row", |rig| falls(rig) == 4);
    let kept = open::<Defense>(&disk.root().join("playtests/unfair-1.run"));
    assert_eq!(kept.ending, open::<Defense>(&frozen("defense")).ending);
}

#[test]
fn an_edit_has_a_mark_that_selects_what_it_changed() {
    let (_disk, mut rig) = toy::open();
    rig.click("Play");
    rig.ui.run_steps(150);
    rig.key(Modifiers::NONE, Key::F2);
    rig.drag(rig.at(2.0, 2.0), rig.at(4.0, 4.0));
    rig.key(Modifiers::NONE, Key::Escape);
    let edits = rig.session().markers().iter().filter(|it| it.mark.kind == MarkKind::Edit);
    let [edit] = &edits.cloned().collect::<Vec<_>>()[..] else { panic!("a drag has one mark") };
    choose(&mut rig, "Marks", &edit.mark.label);
    let (tools, play) = rig.game::<toy::ToyTools>();
    assert_eq!((rig.session().tick(), play.mode()), (edit.tick - 60, Mode::Paused));
    assert!(
        tools.plane.to_screen(DVec2::splat(4.0)).distance(rig.widget("Viewport").rect().center())
            < 1.0
    );
}

#[test]
fn the_state_tab_shows_the_games_own_fields_at_the_playhead() {
    let disk = Scratch::shipped();
    let mut rig = dropped(&disk, "defense");
    rig.click("State");
    assert!(rig.shows("wave_number: 0") && rig.shows("towers: []"));
    rig.click("Timeline");
    rig.click("Go to the end");
    rig.click("State");
    assert!(rig.shows("wave_number: 12") && rig.shows("towers: 5 items"));
    rig.type_in("Find a field", "LEVEL");
    assert!(rig.shows("towers[4].level: 1") && !rig.shows("wave_number"));
    assert!(Defense::is_over(defense(&rig).state()));
}
