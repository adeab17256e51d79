//! An error stops only what uses its file, and nothing is played in a broken map's place.

use nightjar_defense::tools::DefenseTools;
use nightjar_paintball::tools::PaintballTools;
use nightjar_testkit::Scratch;

use crate::{
    program::{Ran, run},
    rig::Rig,
};

#[test]
fn a_broken_map_stops_no_other_and_check_still_fails() {
    for (broken, sim) in [
        ("assets/defense/maps/idea.toml", "sim defense --towers falco@4,4"),
        ("assets/defense/waves/idea.toml", "sim defense --towers falco@4,4"),
        ("assets/lander/stages/idea.toml", "sim lander --stage 01 --autopilot"),
        ("assets/lander/stages/01.toml", "sim lander --stage 02 --autopilot"),
        ("assets/paintball/maps/idea.toml", "sim paintball --seconds 1"),
        ("assets/paintball/maps/clearing.png", "sim paintball --map keep --seconds 1"),
    ] {
        let disk = Scratch::shipped();
        let expected = run(&disk, sim).1;
        disk.write(broken, "");
        let Ran(status, output, error) = run(&disk, sim);
        assert_eq!((status, output), (0, expected), "{broken}: {error}");
        assert_eq!(run(&disk, "check").0, 1);
    }
}

#[test]
fn a_broken_default_map_or_stage_of_a_set_is_never_skipped() {
    for (broken, game) in [
        ("assets/defense/maps/homelab.toml", "defense"),
        ("assets/defense/waves/standard.toml", "defense"),
        ("assets/lander/stages/03.toml", "lander"),
        ("assets/paintball/maps/clearing.toml", "paintball"),
        ("assets/paintball/maps/clearing.png", "paintball"),
    ] {
        let disk = Scratch::shipped();
        disk.write(broken, "");
        for command in [format!("sim {game}"), format!("export {game} ../gift")] {
            let Ran(status, _, error) = run(&disk, &command);
            assert!(status == 1 && error.contains(broken), "{command}: {error}");
        }
    }
}

#[test]
fn the_editor_plays_and_applies_edits_beside_a_broken_map() {
    let disk = Scratch::shipped();
    disk.write("assets/paintball/maps/draft.toml", "");
    let mut rig = Rig::of::<PaintballTools>(&disk);
    rig.enter("size_m", "120");
    assert_eq!(rig.game::<PaintballTools>().1.session().unwrap().world().map.size_m, 120.0);
    assert!(!rig.shows("keeps its last valid data"));
}

#[test]
fn the_editor_opens_a_broken_default_map_and_runs_no_other_in_its_place() {
    let disk = Scratch::shipped();
    disk.write("assets/defense/maps/homelab.toml", "");
    let rig = Rig::of::<DefenseTools>(&disk);
    assert_eq!(rig.editor().map(), Some("homelab"));
    assert!(rig.game::<DefenseTools>().1.session().is_none());
}

#[test]
fn an_export_on_another_map_skips_no_stage_and_changes_no_default() {
    for (broken, command) in [
        ("assets/lander/stages/12.toml", "export lander ../gift"),
        ("assets/lander/stages/03.toml", "export lander ../gift --map 01"),
        ("assets/defense/maps/homelab.toml", "export defense ../gift --map loopback"),
    ] {
        let disk = Scratch::shipped();
        disk.write(broken, "");
        let Ran(status, _, error) = run(&disk, command);
        assert!(status == 1 && error.contains(broken), "{command}: {error}");
    }
}
