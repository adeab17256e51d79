use nightjar_core::{BinaryFile, DataFile, GameData, Problems, Rules, field, load};
use nightjar_paintball_rules::{
    Data, Paintball, World,
    data::{Map, Object, Sculpt, Spawn},
};
use nightjar_scene::Heightmap;
use nightjar_testkit::{assembled, edited, shipped};
use serde_json::json;

use crate::{block, data, level_data};

pub(crate) fn problems(data: &Data) -> Vec<String> {
    let mut problems = Problems::default();
    data.validate(&mut problems);
    for path in data.maps.keys().map(|name| Map::path(name)) {
        data.validate_file(&path, &mut problems);
        data.review_file(&path, &mut problems);
    }
    problems.iter().map(|problem| format!("{}: {}", problem.field, problem.message)).collect()
}

fn only_problem(change: impl FnOnce(&mut Map)) -> String {
    let problems = problems(&level_data(|map, _| change(map)));
    assert_eq!(problems.len(), 1, "{problems:?}");
    problems[0].clone()
}

fn only_error(objects: Vec<Object>) -> String {
    let mut problems = Problems::default();
    level_data(|map, _| map.objects = objects).validate_file(&Map::path("clearing"), &mut problems);
    assert!(problems.len() == 1 && problems.has_errors(), "{problems}");
    problems[0].message.clone()
}

#[test]
fn the_shipped_data_has_no_problem_and_opens_on_the_clearing() {
    assert_eq!(problems(data()), [""; 0]);
    let names: Vec<String> = Paintball::maps(data()).into_iter().map(|map| map.name).collect();
    assert_eq!(names, ["clearing", "keep", "ravine"]);
}

#[test]
fn an_unknown_prop_is_an_error_with_its_line() {
    let files =
        edited(&shipped(), "assets/paintball/maps/clearing.toml", "\"campfire\"", "\"bonfire\"");
    let problems = load::<Data>(&files).unwrap_err();
    assert!(
        problems[0].message.contains("bonfire") && problems[0].location.is_some(),
        "{problems}"
    );
}

#[test]
fn each_fault_of_a_spawn_is_named() {
    let pen = |map: &mut Map, height| {
        map.spawns[2].at_m = [0.0, 0.0];
        map.objects.extend([-3.0, 3.0].map(|x| block([x, 0.0], [0.07, height, 6.0])));
        map.objects.extend([-3.0, 3.0].map(|z| block([0.0, z], [6.0, height, 0.07])));
    };
    assert!(only_problem(|map| map.spawns.truncate(2)).starts_with("spawns: too few spawns"));
    assert!(only_problem(|map| map.spawns.clear()).starts_with("spawns: too few spawns"));
    assert!(
        only_problem(|map| map.spawns[1].at_m[0] = 50.0)
            .starts_with("spawns[1]: this spawn is outside")
    );
    let covered = only_problem(|map| map.objects.push(Object::new("crate", map.spawns[3].at_m)));
    assert!(covered.starts_with("spawns[3]: this spawn is inside an object (crate)"), "{covered}");
    assert!(only_problem(|map| pen(map, 2.0)).starts_with("spawns[2]: this spawn is cut off"));
    assert_eq!(problems(&level_data(|map, _| pen(map, 1.0))), [""; 0], "a low fence can be jumped");
    let on_a_tower = level_data(|map, _| {
        map.objects.push(block([0.0, 0.0], [3.0, 5.0, 3.0]));
        map.spawns.push(Spawn { above_m: Some(5.0), ..Spawn::new([0.0, 0.0], 0.0) });
    });
    assert_eq!(problems(&on_a_tower), [""; 0], "a tower can be dropped from");
}

#[test]
fn a_heap_or_a_total_of_parts_too_great_to_play_with_is_refused() {
    let heap = only_error(vec![Object::new("crate", [20.0, -7.0]); 2001]);
    assert!(
        heap.contains("2001 solid parts crowd round [2") && heap.contains("limit is 2000"),
        "{heap}"
    );
    let giants =
        only_error(vec![Object { scale: [50.0; 3], ..Object::new("tree", [99.0; 2]) }; 500]);
    assert!(giants.contains("2500 solid parts"), "{giants}");
    assert!(only_error(vec![Object::new("cabin", [0.0; 2]); 20_000]).contains("limit is 200000"));
}

#[test]
fn the_walls_rise_with_the_rim() {
    let mut data = level_data(|_, _| {});
    data.sculpts.insert(
        "clearing".into(),
        Sculpt(Heightmap::from_fn([2, 2], |x, z| Heightmap::value_of(6.0 * (x * z) as f32))).into(),
    );
    let world = World::new(&data, "clearing", None).unwrap();
    assert_eq!(world.walls().filter(|wall| (wall.bounds().max.y - 8.8).abs() < 1e-4).count(), 4);
}

#[test]
fn heights_survive_their_file_exactly() {
    let ramp = Sculpt(Heightmap::from_fn([256, 33], |x, z| 30_000 + (x + z) as u16));
    assert_eq!(Sculpt::decode(&ramp.encode()), Ok(ramp));
    assert!(Sculpt::decode(b"not an image").unwrap_err().contains("PNG"));
}

#[test]
fn an_oversized_height_image_is_refused_by_its_limit() {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::GrayImage::new(5000, 1).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    assert!(Sculpt::decode(bytes.get_ref()).unwrap_err().contains("2049"));
}

#[test]
fn heights_of_any_size_are_stretched_over_the_arena_and_objects_stand_on_them() {
    let mut data = level_data(|map, _| {
        map.objects.push(Object { above_m: Some(1.0), ..Object::new("crate", [21.75, 0.0]) })
    });
    let slope =
        Sculpt(Heightmap::from_fn([2, 3], |x, z| Heightmap::value_of(4.0 * x as f32 + z as f32)));
    data.sculpts.insert("clearing".into(), slope.into());
    let world = World::new(&data, "clearing", None).unwrap();
    assert_eq!([world.terrain().vertex(128, 0).y, world.terrain().vertex(0, 128).y], [4.0, 2.0]);
    assert!((world.placements[0].foot.y - 5.0).abs() < 1e-4);

    data.sculpts.insert("clearing".into(), Sculpt(Heightmap::from_fn([1, 1], |_, _| 0)).into());
    assert_eq!(World::new(&data, "clearing", None).unwrap().terrain().vertex(7, 9).y, -32.0);
}

#[test]
fn a_maps_tree_and_problems_follow_each_edit_as_if_made_afresh() {
    const PATH: &str = "assets/paintball/maps/clearing.toml";
    let edits: [fn(&mut Map); 10] = [
        |map| map.objects[7].at_m[0] += 1.0,
        |map| map.objects.push(Object::new("tree", [1.0, 2.0])),
        |map| _ = map.objects.remove(3),
        |map| map.spawns[1].yaw_deg = 12.0,
        |map| map.objects[9].yaw_deg = 999.0,
        |map| map.objects[2].above_m = Some(1.0),
        |map| map.objects[9].yaw_deg = 0.0,
        |map| map.objects.resize(20_001, Object::new("crate", [0.0; 2])),
        |map| map.objects.truncate(5),
        |map| map.objects.clear(),
    ];
    let mut kept = load::<Data>(&shipped()).unwrap().parsed().clone();
    let mut tree = kept.tree(PATH).unwrap();
    for (step, edit) in edits.into_iter().enumerate() {
        let (mut map, mut fresh) = (Map::clone(&kept.named("clearing").unwrap()), kept.clone());
        edit(&mut map);
        fresh.put("clearing", map.clone());
        kept.put_over("clearing", map, &mut tree);
        assert!(Some(&tree) == fresh.tree(PATH).as_ref(), "step {step}");
        let problems = assembled::<Data>(&kept).1;
        assert_eq!(*problems, *assembled::<Data>(&fresh).1, "step {step}");
        assert_eq!(problems.has_errors(), [4, 5, 7].contains(&step), "step {step}: {problems}");
    }
}

#[test]
fn setting_values_by_address_gives_what_replacing_the_whole_tree_would() {
    const PATH: &str = "assets/paintball/maps/clearing.toml";
    let mut kept = load::<Data>(&shipped()).unwrap().parsed().clone();
    let mut tree = kept.tree(PATH).unwrap();
    let end = tree["objects"].as_array().unwrap().len();
    let pine = json!({ "prop": "tree", "at_m": [1, 2] });
    let steps = [
        vec![
            (field!["objects", 7, "at_m", 0], json!(3.5)),
            (field!["objects", 2, "yaw_deg"], json!(9)),
            (field!["objects", 7, "above_m"], json!(1.0)),
        ],
        vec![
            (field!["objects", end], pine.clone()),
            (field!["objects", end + 1], pine),
            (field!["size_m"], json!(200.0)),
        ],
        vec![(field!["objects", 9, "yaw_deg"], json!(999.0))],
        vec![(field!["spawns", 1, "yaw_deg"], json!(12.0))],
        vec![(field!["objects", 9, "yaw_deg"], json!(0.0))],
        vec![(field!["objects"], json!([]))],
    ];
    for (step, changes) in steps.iter().enumerate() {
        let (mut whole, mut fresh) = (tree.clone(), kept.clone());
        for (field, value) in changes {
            match field.place(&mut whole) {
                Some(place) => *place = value.clone(),
                None => whole["objects"].as_array_mut().unwrap().push(value.clone()),
            }
        }
        assert!(
            fresh.put_tree(PATH, &whole) && kept.set_values(PATH, changes, &mut tree),
            "step {step}"
        );
        assert!(
            kept.same_file(&fresh, PATH) && Some(&tree) == fresh.tree(PATH).as_ref(),
            "step {step}"
        );
        assert_eq!(*assembled::<Data>(&kept).1, *assembled::<Data>(&fresh).1, "step {step}");
    }
    let before = tree.clone();
    for refused in
        [(field!["size_m"], json!("wide")), (field!["objects", 5, "yaw_deg"], json!(1.0))]
    {
        assert!(!kept.set_values(PATH, &[refused], &mut tree) && tree == before);
    }
}

#[test]
fn values_taken_from_the_tree_are_held_to_their_ranges() {
    const PATH: &str = "assets/paintball/maps/clearing.toml";
    let mut kept = load::<Data>(&shipped()).unwrap().parsed().clone();
    let mut tree = kept.tree(PATH).unwrap();
    for (index, yaw_deg, is_valid) in [(9, 999.0, false), (2, 5.0, false), (9, 5.0, true)] {
        tree["objects"][index]["yaw_deg"] = json!(yaw_deg);
        kept.take_values(PATH, &[field!["objects", index]], &mut tree);
        let problems = assembled::<Data>(&kept).1;
        let is_named = problems.to_string().contains("`objects[9].yaw_deg` is 999");
        assert_eq!((problems.has_errors(), is_named), (!is_valid, !is_valid), "{problems}");
        assert!(Some(&tree) == kept.tree(PATH).as_ref());
    }
}
