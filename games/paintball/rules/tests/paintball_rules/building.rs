//! Blocks, lights, and objects' heights, tilts and tints.

use std::path::Path;

use glam::Vec3;
use nightjar_core::{
    Color, DataFile, Files, GameData, Parsed, Problems, Project, load, state_hash,
};
use nightjar_paintball_rules::{Data, World, data::Props};
use nightjar_testkit::{edited, shipped};

const MAP: &str = "assets/paintball/maps/keep.toml";

/// The Keep, with `keys` before its own objects and `object` as the first of them.
fn keep_with(keys: &str, object: &str) -> Result<World, Problems> {
    let files = edited(&shipped(), MAP, "objects = [", &format!("{keys}\nobjects = [{object}"));
    load::<Data>(&files).map(|data| World::new(&data, "keep", None).expect("the Keep"))
}

#[test]
fn an_object_has_a_height_in_the_world_a_tilt_and_a_tint() {
    let object = r##"{ prop = "crate", name = "Loot", at_m = [20, 3], y_m = 9, yaw_deg = 90, tilt_deg = [90, 0], tint = "#ff0000" },"##;
    let solid = keep_with("", object).unwrap().parts(0).next().unwrap();
    assert!(solid.center.distance(Vec3::new(20.55, 9.0, 3.0)) < 1e-4, "{}", solid.center);
    assert_eq!(solid.color, Color::hex(0xb00000));
}

#[test]
fn giving_both_heights_is_an_error_even_if_one_is_zero() {
    let problems =
        keep_with("", r#"{ prop = "crate", at_m = [20, 3], y_m = 9, above_m = 0 },"#).unwrap_err();
    let error = problems.iter().find(|problem| problem.is_error()).unwrap();
    assert!(error.message.contains("y_m") && error.message.contains("above_m"), "{error}");
}

#[test]
fn blocks_are_solid_unless_trim_and_are_known_by_their_tags() {
    let block = |x: i32, trim: bool| {
        format!(
            r##"{{ shape = "box", size_m = [2, 2, 2], at_m = [{x}, 30, 0], color = "#808080", trim = {trim} }}"##
        )
    };
    let light =
        r##"lights = [{ at_m = [1, 2, 3], color = "#ffffff", intensity = 5, range_m = 5 }]"##;
    let world =
        keep_with(&format!("blocks = [{}, {}]\n{light}", block(0, true), block(5, false)), "")
            .unwrap();
    let cover = |x| world.collision.covering(world.move_params.capsule, Vec3::new(x, 29.5, 0.0));
    let owner = |tag| world.owner(tag).map(|it| (it.list, it.index));
    assert_eq!((cover(0.0), cover(5.0).and_then(owner)), (None, Some(("blocks", 1))));
    let lamp = world.lamps.last().unwrap();
    assert_eq!(
        (lamp.position, owner(lamp.object)),
        (Vec3::new(1.0, 2.0, 3.0), Some(("lights", 0)))
    );
}

fn world_of(files: &Files, map: &str) -> World {
    let (data, _) = nightjar_testkit::assembled::<Data>(&Parsed::read::<Data>(files));
    World::new(&data.expect("valid data"), map, None).expect("a map")
}

fn released() -> Files {
    let folder =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../editor/tests/format-1/project");
    Project::open(&folder).expect("the frozen project").files().clone()
}

/// The shipped files, with only those objects whose kinds were released.
fn with_released_objects() -> Files {
    let (mut files, kinds) =
        (shipped(), released().text(Props::PATH).expect("released props").to_string());
    let is_released = |line: &&str| match line.split_once("{ prop = ") {
        Some((_, rest)) => {
            rest.split(',').next().is_some_and(|name| kinds.contains(&format!("name = {name}")))
        }
        None => true,
    };
    for path in ["clearing", "keep"].map(nightjar_paintball_rules::data::Map::path) {
        let text = files.text(&path).expect("a shipped map").to_string();
        files
            .insert(path, Vec::from_iter(text.lines().filter(is_released)).join("\n").into_bytes());
    }
    files
}

/// The same with the released props, which have no models, and without the later map.
fn with_released_props() -> Files {
    let mut files = with_released_objects();
    files.insert(Props::PATH, released().get(Props::PATH).expect("released props").clone());
    for path in shipped().paths().filter(|path| path.contains("/ravine.")) {
        files.remove(path);
    }
    files
}

/// All that is drawn, lit and collided with on a map.
fn digest(files: &Files, map: &str) -> String {
    let world = world_of(files, map);
    let solids: Vec<_> = (0..world.placements.len())
        .flat_map(|index| world.parts(index))
        .map(|it| (it.primitive, it.center, it.rotation, it.size_m, it.color, it.material, it.glow))
        .collect();
    let colliders: Vec<_> = world
        .collision
        .colliders()
        .iter()
        .map(|it| (it.primitive, it.center, it.rotation, it.size_m))
        .collect();
    let lamps: Vec<_> = world
        .lamps
        .iter()
        .map(|it| (it.position, it.color, it.intensity, it.range_m, it.flicker))
        .collect();
    let spawns: Vec<_> = world.map.spawns.iter().map(|it| world.spawn_point(it)).collect();
    format!(
        "{:016x}",
        state_hash(&(solids, colliders, lamps, spawns, world.terrain().heights_m().to_vec()))
    )
}

#[test]
fn released_maps_look_and_collide_as_they_did() {
    let current = with_released_props();
    assert_eq!([digest(&released(), "keep"), digest(&current, "keep")], ["0428eb3a917e4d1a"; 2]);
    assert_eq!(digest(&current, "clearing"), "37bf1ea1c084e365");
}

#[test]
fn released_props_that_are_now_drawn_as_models_collide_and_shine_as_they_did() {
    for map in ["clearing", "keep"] {
        let [then, now] =
            [with_released_props(), with_released_objects()].map(|files| world_of(&files, map));
        assert!(now.collision.colliders() == then.collision.colliders(), "{map}");
        assert!(now.collision.meshes().is_empty() && now.lamps == then.lamps, "{map}");
    }
}

#[test]
fn a_spawn_whose_fixed_height_is_buried_gets_a_warning() {
    let files = edited(&shipped(), MAP, "[5.8, 27.6],", "[5.8, 27.6], y_m = -20,");
    let (data, mut problems) = (load::<Data>(&files).unwrap(), Problems::default());
    data.review_file(MAP, &mut problems);
    assert!(problems.iter().any(|it| it.message.contains("under the ground")), "{problems:?}");
}
