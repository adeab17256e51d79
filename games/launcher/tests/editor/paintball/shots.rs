//! `nightjar shot --eye`.

use std::process::{Command, Output};

use nightjar_core::Color;
use nightjar_scene::{Material, Part, Primitive};
use nightjar_testkit::Scratch;

use super::{block, yard};

fn shot(scratch: &Scratch, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nightjar"));
    command.arg("shot").args(arguments.split(' ')).args(["--size", "160x120", "--out", "shot.png"]);
    command.current_dir(scratch.root()).output().unwrap()
}

#[test]
fn a_camera_shows_the_map_by_night_or_by_work_light() {
    let stair = Part {
        shape: Primitive::Stair,
        color: Color::hex(0xff0000),
        finish: Material::Plain,
        ..block([-9.0, 0.0, -10.0], [-7.0, 3.0, -6.0])
    };
    let scratch = yard(|map| map.blocks = vec![stair]);
    let picture = |options: &str| {
        let output =
            shot(&scratch, &format!("paintball --eye -14,1.5,-8 --look-at -8,1.5,-8{options}"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        image::open(scratch.root().join("shot.png")).unwrap().into_rgb8()
    };
    let (night, day) = (picture(""), picture(" --work-light"));
    // From the -X side it rises to the left.
    let is_red = |x, y| day[(x, y)][0] > day[(x, y)][1].saturating_add(60);
    assert_eq!([is_red(50, 45), is_red(110, 45), is_red(110, 88)], [true, false, true]);
    assert!(day[(80, 110)][2] > night[(80, 110)][2] + 40);
}

#[test]
fn a_camera_that_makes_no_sense_is_a_usage_error() {
    let scratch = yard(|_| {});
    for (arguments, cause) in [
        ("paintball --eye 1,2,3", "--look-at"),
        ("paintball --eye 1,2 --look-at 0,0,0", "three numbers"),
        ("paintball --eye 1,nan,3 --look-at 0,0,0", "three numbers"),
        ("paintball --eye 1,2,3 --look-at 1,2,3", "two places"),
        ("defense --eye 1,2,3 --look-at 0,0,0", "3D games"),
    ] {
        let output = shot(&scratch, arguments);
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{arguments}");
    }
    assert!(!scratch.root().join("shot.png").exists());
}
