//! The manual's example game gets the inspector, reload and rewind with no editor code.

use moths::MothsView;
use nightjar_core::Project;
use nightjar_editor::NoTools;
use nightjar_testkit::Scratch;

use crate::rig::Rig;

const RULES: &str = "assets/moths/rules.toml";

type Plain = NoTools<MothsView>;

#[test]
fn a_game_with_no_tools_has_a_ghost_and_a_balance_table() {
    let scratch = Scratch::of(Project::open("../../examples/moths".as_ref()).unwrap().files());
    let mut rig = Rig::of::<Plain>(&scratch);
    rig.key(egui::Modifiers::NONE, egui::Key::F5);
    rig.ui.key_down(egui::Key::ArrowLeft);
    rig.ui.run_steps(40);
    rig.click("Go to the start");
    rig.enter("speed_m_per_s", "2");
    rig.until("the ghost", |rig| rig.shows("As played: still playing") && rig.shows("Now: "));
    rig.click("Balance");
    rig.until("fewer moths", |rig| rig.shows("The garden, Score: -"));
}

#[test]
fn a_game_with_no_tools_is_inspected_reloaded_and_rewound() {
    let scratch = Scratch::of(Project::open("../../examples/moths".as_ref()).unwrap().files());
    let mut rig = Rig::of::<Plain>(&scratch);
    rig.key(egui::Modifiers::NONE, egui::Key::F5);
    rig.until("a second of play", |rig| rig.game::<Plain>().1.session().unwrap().tick() > 60);

    scratch.replace(RULES, "moths = 12", "moths = 40");
    rig.until("the reload", |rig| rig.game::<Plain>().1.session().unwrap().world().moths == 40);
    rig.enter("reach_m", "2");
    assert_eq!(rig.game::<Plain>().1.session().unwrap().world().reach_m, 2.0);
    assert!(rig.text(RULES).contains("reach_m = 2.0\n"));

    let bar = egui_kittest::kittest::Queryable::get_by_label(&rig.ui, "Playhead").rect();
    rig.click_at(bar.left_center() + egui::vec2(12.0, 0.0), egui::Modifiers::NONE);
    let session = rig.game::<Plain>().1.session().unwrap();
    assert!(session.tick() < 30);
    assert_eq!((session.world().moths, session.world().reach_m), (12, 0.6));
}

#[test]
fn a_game_with_no_tools_fits_a_value_and_copies_its_balance_table() {
    let scratch = Scratch::of(Project::open("../../examples/moths".as_ref()).unwrap().files());
    let mut rig = Rig::of::<Plain>(&scratch);
    rig.click("Fit");
    rig.click("Value to fit");
    rig.click("Speed");
    rig.until("the bot's measures", |rig| rig.shows("Goal's value"));
    rig.enter("Seeds for each value", "2");
    rig.enter("Goal's value", "100000");
    rig.click("Find the value");
    rig.until("the verdict", |rig| rig.shows("Every value in this range gives too little"));
    egui_kittest::kittest::Queryable::get_by_label_contains(&rig.ui, " m/s anyway")
        .click_accesskit();
    rig.settle();
    let speed = rig.documents().tree(RULES).unwrap()["speed_m_per_s"].as_f64().unwrap();
    assert!(speed > 6.0 && speed <= 12.0, "a faster bird catches more: {speed}");

    rig.click("Balance");
    rig.until("the table", |rig| rig.shows("Copy table"));
    rig.click("Copy table");
    let table = crate::sheets::copied(&mut rig, "Copy with decimal points");
    assert!(
        table.starts_with("map\ttime_s.mean\t") && table.contains("\ngarden\t300\t"),
        "{table}"
    );
}
