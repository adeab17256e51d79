//! Which models are props, and what is a problem with one.

use nightjar_core::{DataFile, Files, GameData, Loader, Problem, Session};
use nightjar_paintball_rules::{
    Data, Paintball,
    data::{Looks, Map, Object, Props},
};
use nightjar_testkit::{Gltf, json};

use crate::modelled::{
    MAP, THING, appended, cube, cube_corners, listed, loaded, project, project_with, top_m,
    with_file, world_of,
};

const TWIN: &str = "assets/paintball/models/old/thing.glb";

fn problems(files: &Files) -> Vec<Problem> {
    Loader::<Data>::new(files).problems().to_vec()
}

fn only_problem(files: &Files) -> Problem {
    let problems = problems(files);
    assert_eq!(problems.len(), 1, "{problems:?}");
    problems[0].clone()
}

/// Versions of a model that cannot be read.
fn broken_models() -> [Vec<u8>; 4] {
    let mut cut_short = cube(4.0).glb();
    cut_short.truncate(cut_short.len() - 40);
    let mut looped = cube(4.0);
    looped.json["nodes"][0]["children"] = json!([0]);
    let mut out_of_range = cube(4.0);
    let indices = out_of_range.indices(&[0, 1, 99]);
    out_of_range.json["meshes"][0]["primitives"][0]["indices"] = indices.into();
    let nan = Gltf::of_triangles(&[[0.0; 3], [1.0, f32::NAN, 0.0], [0.0, 1.0, 0.0]]);
    [cut_short, looped.glb(), out_of_range.glb(), nan.glb()]
}

#[test]
fn a_file_in_models_is_a_solid_prop_with_no_more_said() {
    let files = project_with(&cube(2.0));
    assert_eq!(problems(&files), []);
    assert!(loaded(&files).names("props").contains(&"thing".to_owned()));
    let world = world_of(&files);
    assert_eq!([top_m(&world, [0.9, -0.9]), top_m(&world, [1.1, 0.0])], [2.0, 0.0]);
    assert_eq!(world.model(0).unwrap().path.as_str(), "models/thing.glb");
}

#[test]
fn a_gltf_file_in_a_subfolder_is_a_prop_and_follows_its_buffer() {
    const BUFFER: &str = "assets/paintball/models/yard/shed.bin";
    let mut files = project(|map| map.objects.push(Object::new("shed", [0.0; 2])));
    files.insert("assets/paintball/models/yard/shed.gltf", cube(2.0).text("shed.bin"));
    let mut loader = Loader::<Data>::new(&with_file(&files, BUFFER, cube(2.0).data));
    let mut session = Session::<Paintball>::new(loader.version().unwrap().clone(), MAP, 1).unwrap();
    assert_eq!(top_m(session.world(), [0.0; 2]), 2.0);
    session.change(loader.update(&with_file(&files, BUFFER, cube(3.0).data)).unwrap().version);
    assert_eq!(top_m(session.world(), [0.0; 2]), 3.0);
}

#[test]
fn two_models_of_one_name_are_a_problem_that_names_both() {
    let problems = problems(&with_file(&project_with(&cube(2.0)), TWIN, cube(3.0).glb()));
    for file in [THING, TWIN] {
        let problem = problems.iter().find(|problem| problem.file == file).unwrap();
        let names = |path| problem.message.contains(path);
        assert!(names("models/thing.glb") && names("models/old/thing.glb"), "{problem}");
        assert!(problem.is_error());
    }
}

#[test]
fn an_entry_in_props_toml_says_which_of_two_models_is_meant() {
    let twins = with_file(&project_with(&cube(2.0)), TWIN, cube(3.0).glb());
    for (path, height_m) in [("models/thing.glb", 2.0), ("models/old/thing.glb", 3.0)] {
        let files = listed(&twins, &format!("model = {path:?}"));
        assert_eq!(problems(&files), []);
        assert_eq!(top_m(&world_of(&files), [0.0; 2]), height_m);
    }
}

#[test]
fn an_entry_in_props_toml_wins_over_a_model_of_its_name() {
    let files = project(|map| map.objects.push(Object::new("crate", [0.0; 2])));
    let files = with_file(&files, "assets/paintball/models/crate.glb", cube(5.0).glb());
    assert_eq!(loaded(&files).names("props").iter().filter(|name| *name == "crate").count(), 1);
    let world = world_of(&files);
    assert_eq!((top_m(&world, [0.0; 2]), world.model(0)), (1.1, None));
    let problem = only_problem(&files);
    assert!(!problem.is_error() && problem.message.contains("models/crate.glb"), "{problem}");
}

#[test]
fn an_entry_with_no_shape_takes_the_model_of_its_name() {
    let files = listed(&project_with(&cube(2.0)), "scale = 2");
    assert_eq!(problems(&files), []);
    let mut session = Session::<Paintball>::new(loaded(&files), MAP, 1).unwrap();
    assert_eq!(top_m(session.world(), [0.0; 2]), 4.0);
    session.change(loaded(&with_file(&files, THING, cube(3.0).glb())));
    assert_eq!(top_m(session.world(), [0.0; 2]), 6.0);
}

#[test]
fn a_map_that_lacks_a_solid_model_names_it_and_can_be_played_once_it_comes() {
    let files = project(|map| map.objects.push(Object::new("thing", [0.0; 2])));
    let files = listed(&files, "model = \"models/thing.glb\"");
    let mut loader = Loader::<Data>::new(&files);
    let errors = loader.errors_for(MAP);
    assert!(errors[0].file == Map::path(MAP) && errors[0].message.contains("models/thing.glb"));
    loader.update(&with_file(&files, THING, cube(2.0).glb()));
    assert!(loader.problems().is_empty(), "{}", loader.problems());
    assert!(loader.validator().version_for(MAP).is_some());
}

#[test]
fn a_prop_with_nothing_to_be_made_of_is_an_error_with_its_line() {
    let part = r##"{ shape = "box", size_m = [1, 1, 1], at_m = [0, 0, 0], color = "#808080" }"##;
    let hull_of_nothing = format!("collider = \"hull\"\nparts = [{part}]");
    for (keys, advice) in [
        ("parts = []", "needs a model"),
        (&*hull_of_nothing, "has no model"),
        ("model = \"models/lamp.glb\"\ncollider = \"parts\"", "has none"),
    ] {
        let problem = only_problem(&listed(&project(|_| {}), keys));
        assert!(problem.is_error() && problem.message.contains(advice), "{problem}");
        assert!(problem.file == Props::PATH && problem.location.is_some(), "{problem}");
    }
}

#[test]
fn a_broken_model_is_a_problem_that_names_it_and_the_old_one_stays() {
    let files = project_with(&cube(2.0));
    let mut loader = Loader::<Data>::new(&files);
    let mut session = Session::<Paintball>::new(loaded(&files), MAP, 1).unwrap();
    for bytes in broken_models() {
        loader.update(&with_file(&files, THING, bytes));
        let errors = loader.errors_for(MAP);
        assert!(!errors.is_empty() && errors.iter().all(|it| it.file == THING), "{errors}");
        assert!(!session.change(loader.version().unwrap().clone()));
        assert_eq!(top_m(session.world(), [0.0; 2]), 2.0);
    }
    session.change(loader.update(&with_file(&files, THING, cube(3.0).glb())).unwrap().version);
    assert_eq!((loader.problems().len(), top_m(session.world(), [0.0; 2])), (0, 3.0));
}

#[test]
fn a_broken_model_stops_no_map_that_does_not_collide_with_it() {
    let only_seen =
        listed(&project_with(&cube(2.0)), "model = \"models/thing.glb\"\ncollider = \"none\"");
    for files in [project(|_| {}), only_seen] {
        let loader = Loader::<Data>::new(&with_file(&files, THING, b"not a model".to_vec()));
        assert!(loader.problems().iter().any(|problem| problem.file == THING));
        assert!(loader.errors_for(MAP).is_empty(), "{}", loader.errors_for(MAP));
        assert!(loader.validator().version_for(MAP).is_some());
    }
}

#[test]
fn a_clip_that_the_players_model_lacks_is_a_problem_that_lists_those_it_has() {
    let mut model = cube(2.0);
    let (input, output) = (model.floats(&[[0.0], [1.0]]), model.floats(&[[0.0; 3], [1.0; 3]]));
    let channel = json!({ "sampler": 0, "target": { "node": 0, "path": "translation" } });
    let samplers = json!([{ "input": input, "output": output }]);
    model.push("animations", json!({ "name": "Jog", "channels": [channel], "samplers": samplers }));
    let running = |clip: &str| {
        let table = format!("[player]\nmodel = \"models/thing.glb\"\nrun = {clip:?}");
        appended(&project_with(&model), Looks::PATH, &table)
    };
    assert_eq!(problems(&running("Jog")), []);
    assert_eq!(loaded(&running("Jog")).names("clips"), ["Jog"]);

    let problem = only_problem(&running("Sprint"));
    assert_eq!((&*problem.file, &*problem.field.to_string()), (Looks::PATH, "player.run"));
    assert!(problem.message.contains("\"Sprint\"") && problem.message.contains("Jog"), "{problem}");
    assert!(!problem.is_error() && problem.location.is_some());
}

#[test]
fn a_players_model_that_is_missing_is_a_warning_that_names_it() {
    let table = "[player]\nmodel = \"models/nobody.glb\"";
    let problem = only_problem(&appended(&project(|_| {}), Looks::PATH, table));
    assert!(!problem.is_error() && problem.message.contains("models/nobody.glb"), "{problem}");
}

#[test]
fn the_limit_on_all_models_holds_in_whatever_order_they_come() {
    let mut full = Gltf::of_triangles(&cube_corners(1.0).repeat(40));
    for x in 1..1000 {
        full.root(json!({ "mesh": 0, "translation": [x, 0, 0] }));
    }
    let mut files = project(|_| {});
    let mut loader = Loader::<Data>::new(&files);
    for letter in ('a'..='m').rev() {
        files.insert(format!("assets/paintball/models/z{letter}.glb"), full.glb());
        loader.update(&files);
    }
    let problem = &loader.problems()[0];
    assert!(problem.file.ends_with("zm.glb") && problem.message.contains("256 MiB"), "{problem}");
}
