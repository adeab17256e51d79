//! What a run file holds of models.

use nightjar_core::{DataFile, Files, Progress, Session, run::RunFile};
use nightjar_paintball_rules::{
    Aim, Keys, Paintball, State,
    data::{Looks, Object},
};
use nightjar_scene::AssetPath;

use crate::{
    ME, feet,
    modelled::{
        MAP, THING, appended, cube, loaded, noise, project, project_with, textured_cube, top_m,
        with_file,
    },
    people_at, press,
};

/// A player a little way from the middle of the map, who faces it.
fn session(files: &Files) -> Session<Paintball> {
    let mut session = Session::<Paintball>::new(loaded(files), MAP, 1).expect("a map");
    session.amend(|state: &mut State, world| *state = people_at(world, &[[0.2, 0.0, 5.0]]));
    session
}

fn walk_and_fire(session: &mut Session<Paintball>) {
    let input = press(Keys::FORWARD | Keys::FIRE, Aim::default());
    (0..60).for_each(|_| session.step(&[(ME, input)], &mut Vec::new()));
}

#[test]
fn a_run_file_is_no_larger_for_textures_or_for_models_that_nothing_collides_with() {
    let run_bytes = |image: &[u8]| {
        let model = textured_cube(2.0, |gltf| gltf.texture(image)).glb();
        let mut files = project(|map| {
            map.objects.push(Object::new("thing", [0.0; 2]));
            map.objects.push(Object::new("lamp", [9.0; 2]));
            map.terrain.materials[0].texture = Some(AssetPath::new("textures/a.png"));
        });
        files.insert("assets/paintball/textures/a.png", image);
        for name in ["thing", "lamp", "hero", "unplaced"] {
            files.insert(format!("assets/paintball/models/{name}.glb"), model.clone());
        }
        let mut session =
            session(&appended(&files, Looks::PATH, "[player]\nmodel = \"models/hero.glb\""));
        walk_and_fire(&mut session);
        session.recording().to_bytes().unwrap()
    };
    let (image, plain) = (noise(256), run_bytes(&noise(1)));
    let run = run_bytes(&image);
    assert!(run.len() == plain.len() && run.len() < image.len() / 4, "{} bytes", run.len());

    let replay =
        RunFile::from_bytes(&run).unwrap().load::<Paintball>(&Progress::default()).unwrap();
    let models = &replay.recording.data().models;
    assert_eq!(Vec::from_iter(models.valid.keys()), ["models/thing.glb"]);
    assert!(models.textures.is_empty() && replay.differs_at_tick.is_none());
}

#[test]
fn a_run_replays_across_a_models_reload_with_none_of_the_projects_files() {
    let mut files = project_with(&textured_cube(2.0, |gltf| gltf.linked_texture("skin.png")));
    files.insert("assets/paintball/models/skin.png", noise(8));
    let mut session = session(&files);
    walk_and_fire(&mut session);
    assert!((1.3..1.5).contains(&feet(session.state(), ME).z), "the model is in the way");
    session.change(loaded(&with_file(&files, THING, cube(6.0).glb())));
    walk_and_fire(&mut session);

    let file = RunFile::from_bytes(&session.recording().to_bytes().unwrap()).unwrap();
    let replay = file.load::<Paintball>(&Progress::default()).unwrap();
    let mut replayed = Session::at_end_of(&replay.recording);
    assert_eq!((replay.differs_at_tick, replayed.hash()), (None, session.hash()));
    for (tick, height_m) in [(45, 2.0), (100, 6.0)] {
        session.seek(tick);
        replayed.seek(tick);
        assert_eq!(
            (replayed.hash(), top_m(replayed.world(), [0.0; 2])),
            (session.hash(), height_m)
        );
    }
}
