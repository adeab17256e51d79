//! A map's own rules, and the rest of Night Paintball's inspector.

use egui::Key;

use super::{Arena, MAP, NONE, open, yard};

#[test]
fn a_ticked_rule_starts_as_the_games_reaches_the_match_and_is_noted_beside_the_games() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    let (text, usual) = (rig.text(MAP), *rig.world().tuning);
    assert!(!rig.shows("rules.movement"), "it starts folded");
    rig.type_in("Filter", "jump");
    assert!(rig.shows(&format!("not set ({})", usual.movement.jump_m_per_s)));
    rig.click("Set rules.movement.jump_m_per_s");
    assert!(*rig.world().tuning == usual && !rig.map().rules.is_empty());
    rig.enter("rules.movement.jump_m_per_s", "12");
    assert_eq!(rig.world().move_params.jump_m_per_s, 12.0);
    let added = rig.text(MAP).strip_prefix(&text).unwrap().to_owned();
    assert!(added.contains("[rules]\n") && added.ends_with("movement.jump_m_per_s = 12.0\n"));

    rig.click("rules.toml");
    assert!(rig.shows("overrides this with 12."));
    rig.click("clearing.toml");
    rig.click("Set rules.movement.jump_m_per_s");
    assert_eq!((rig.text(MAP), *rig.world().tuning), (text, usual));
}

#[test]
fn a_maps_rules_start_unfolded_if_it_has_any() {
    let scratch = yard(|_| {});
    scratch.write(MAP, scratch.read(MAP) + "[rules.marker]\ndamage = 7\n");
    let rig = open(&scratch);
    assert!(rig.shows("rules.marker.damage") && !rig.shows("rules.movement.step_m"));
}

#[test]
fn a_place_has_an_x_and_a_z_and_the_outliner_stays_in_view_under_any_tool() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    rig.click_at(rig.lid(1), NONE);
    let shown = ["at_m[0]", "at_m[1]", "scale[1]"]
        .map(|field| rig.widget(&format!("objects[1].{field}")).value().unwrap());
    assert_eq!(shown, ["X 4", "Z 0", "Y 1"]);
    for key in [Key::P, Key::G, Key::B, Key::Y] {
        rig.press(key);
        assert!(rig.widget("Select objects[1]").rect().bottom() <= 720.0);
    }
}
