//! Models and textures in a match over simulated links.

use std::time::Duration;

use glam::Vec3Swizzles;
use nightjar_core::{Color, DataFile, Files};
use nightjar_net::{Conditions, Match, protocol::RoomOptions};
use nightjar_paintball_rules::{
    Aim, Controls, Keys, World,
    data::{Looks, Object},
    online::{Pilot, SimulatedMatch},
};
use nightjar_scene::{AssetPath, Part, Primitive};

use crate::{
    ME, feet,
    levels::{Building, Site, modelled_arena, spawn},
    modelled::{
        MAP, THING, appended, cube, noise, project, project_with, textured_cube, top_m, with_file,
    },
};

const MODELS: usize = 10;
const SECOND: Duration = Duration::from_secs(1);

fn standing() -> Pilot {
    Box::new(|_, _, _| Controls::default())
}

fn seat(simulated: &mut SimulatedMatch, pilot: Pilot) {
    let room = RoomOptions { map: MAP.into(), ..RoomOptions::default() };
    let link = Conditions { rtt_ms: 100.0, jitter_ms: 30.0, ..Conditions::PERFECT };
    simulated.seat(&room, link, pilot).expect("a seat");
}

fn with_a_guest(files: &Files, pilot: Pilot) -> SimulatedMatch {
    let mut simulated = SimulatedMatch::new(files, 1, 3, Duration::ZERO);
    seat(&mut simulated, pilot);
    simulated
}

fn guests_world(simulated: &SimulatedMatch, index: usize) -> &World {
    simulated.client(index).game().and_then(Match::picture).expect("in the match").world
}

fn guests_files(simulated: &SimulatedMatch) -> &Files {
    guests_world(simulated, 0).host_files.as_ref().expect("the host's files")
}

/// A project, and the paths of the models, buffers and textures that its map is drawn from.
fn furnished() -> (Files, Vec<String>) {
    let mut files = project(|map| {
        let object = |nth: usize| Object::new(&format!("hut{nth}"), [3.0 * nth as f64, 0.0]);
        map.objects.extend((0..MODELS).map(object));
        map.objects.push(Object::new("lamp", [-9.0, 0.0]));
        let block = Part::new(Primitive::Box, [1.0; 3], [0.0, 0.5, 9.0], Color::WHITE);
        map.blocks.push(Part { texture: Some(AssetPath::new("textures/wall.png")), ..block });
        map.terrain.materials[0].texture = Some(AssetPath::new("textures/soil.png"));
    });
    let mut drawn = vec!["assets/paintball/models/lamp.glb".to_owned()];
    let mut add = |path: &str, bytes: Vec<u8>| {
        files.insert(format!("assets/paintball/{path}"), bytes);
        drawn.push(format!("assets/paintball/{path}"));
    };
    for nth in 0..MODELS {
        let hut = textured_cube(2.0, |gltf| gltf.linked_texture(&format!("hut{nth}.png")));
        add(&format!("models/hut{nth}.gltf"), hut.text(&format!("hut{nth}.bin")));
        add(&format!("models/hut{nth}.bin"), hut.data);
        add(&format!("models/hut{nth}.png"), noise(32));
    }
    add("textures/wall.png", noise(32));
    add("textures/soil.png", noise(32));
    add("models/hero.glb", cube(1.0).glb());
    (appended(&files, Looks::PATH, "[player]\nmodel = \"models/hero.glb\""), drawn)
}

#[test]
fn a_guest_gets_every_model_and_texture_that_the_map_shows_and_no_other() {
    let (mut files, mut drawn) = furnished();
    files.insert("assets/paintball/models/unplaced.glb", cube(1.0).glb());
    files.insert("assets/paintball/textures/unused.png", noise(4));
    let simulated = with_a_guest(&files, standing());
    let sent = guests_files(&simulated);
    drawn.sort();
    assert_eq!(Vec::from_iter(sent.paths().filter(|path| !path.ends_with(".toml"))), drawn);
    assert!(drawn.iter().all(|path| sent.get(path) == files.get(path)));
    assert_eq!(top_m(guests_world(&simulated, 0), [27.0, 0.0]), 2.0);
}

#[test]
fn a_saved_texture_reaches_a_guest_alone_and_corrects_nobody() {
    let (mut files, image) = (furnished().0, noise(40));
    let mut simulated = with_a_guest(&files, standing());
    let link = simulated.links()[0];
    for path in ["models/hut3.png", "textures/wall.png", "textures/soil.png"] {
        let path = format!("assets/paintball/{path}");
        let before = simulated.simulation.bytes_up_and_down(link).1;
        files.insert(path.clone(), image.clone());
        simulated.simulation.server.reload(&files);
        simulated.run(SECOND);
        assert!(guests_files(&simulated).get(&path) == files.get(&path), "{path}");
        let sent_bytes = simulated.simulation.bytes_up_and_down(link).1 - before;
        assert!(sent_bytes < image.len() as u64 + 3000, "{sent_bytes} bytes for {path}");
    }
    assert_eq!(simulated.report().unwrap().corrections.total(), 0);
}

#[test]
fn a_saved_model_reaches_the_guests_and_a_broken_one_leaves_them_and_newcomers_the_old() {
    let files = project_with(&cube(2.0));
    let mut simulated = with_a_guest(&files, standing());
    for bytes in [cube(3.0).glb(), cube(4.0).glb()[..200].to_vec()] {
        simulated.simulation.server.reload(&with_file(&files, THING, bytes));
        simulated.run(SECOND);
        assert_eq!(top_m(guests_world(&simulated, 0), [0.0; 2]), 3.0);
    }
    seat(&mut simulated, standing());
    assert_eq!(top_m(guests_world(&simulated, 1), [0.0; 2]), 3.0);
    assert_eq!(simulated.report().unwrap().corrections.unexplained, 0);
}

#[test]
fn a_guest_whom_a_placed_model_covers_is_freed_with_no_unexplained_correction() {
    let covered_by = |prop: Option<&str>| {
        let files = project(|map| {
            map.spawns = vec![spawn([0.3, 0.2], 0.0, 0.0)];
            map.objects.extend(prop.map(|prop| Object::new(prop, [0.0; 2])));
        });
        with_file(&files, THING, cube(4.0).glb())
    };
    let mut simulated = with_a_guest(&covered_by(None), standing());
    simulated.simulation.server.reload(&covered_by(Some("thing")));
    simulated.run(2 * SECOND);
    let seen = simulated.client(0).game().and_then(Match::picture).unwrap().current;
    for feet in [feet(seen, ME), feet(&simulated.server_state().unwrap(), ME)] {
        assert!(feet.y > 3.9 || feet.xz().abs().max_element() > 2.3, "{feet}");
    }
    assert_eq!(simulated.report().unwrap().corrections.unexplained, 0);
}

#[test]
fn prediction_is_exact_up_a_modelled_stair_and_through_a_modelled_door() {
    const FLOOR_M: f32 = 2.0;
    for site in [0, 1, 4, 6].map(Site::numbered) {
        let room = Building::default().solid([-3.0, 0.0, -3.0], [3.0, FLOOR_M, 4.0]).walls(
            [-3.0, FLOOR_M, -3.0],
            [3.0, FLOOR_M + 3.0, 3.0],
            Some(1.25),
        );
        let building = (0..9_u8).map(f32::from).fold(room, |building, step| {
            let z = 4.0 + 0.3 * step;
            building.solid([-1.0, 0.0, z], [1.0, FLOOR_M - 0.2 * (step + 1.0), z + 0.3])
        });
        // Off the middle, so as to brush the door's post.
        let start = spawn(site.place([0.3, 0.0, 12.0]).xz().into(), 0.0, site.yaw_deg);
        let aim = Aim::new(site.yaw_deg.to_radians(), 0.0);
        let walking = Controls { keys: Keys::FORWARD, aim, viewed: None };
        let files = modelled_arena(40.0, &building, site, vec![start]);
        let mut simulated = with_a_guest(&files, Box::new(move |_, _, _| walking));
        simulated.run(5 * SECOND);

        let report = simulated.report().unwrap();
        assert!(report.snapshots_compared > 50 && report.corrections.total() == 0, "{report:?}");
        let off_m =
            feet(&simulated.server_state().unwrap(), ME) - site.place([0.2, FLOOR_M, -2.35]);
        assert!(
            off_m.y.abs() < 0.05 && off_m.length() < 0.5,
            "{site:?}: {off_m} from the far wall"
        );
    }
}

#[test]
fn a_guest_joins_while_a_models_image_is_damaged() {
    let model = textured_cube(2.0, |gltf| gltf.linked_texture("../textures/wood.png"));
    let files = with_file(&project_with(&model), "assets/paintball/textures/wood.png", Vec::new());
    let simulated = with_a_guest(&files, standing());
    assert_eq!(top_m(guests_world(&simulated, 0), [0.0, 0.0]), 2.0);
}
