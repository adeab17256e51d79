//! What users stored in format 1 opens whole.

use std::{fs, path::Path};

use egui_kittest::{Harness, kittest::Queryable};
use glam::Vec3;
use nightjar_app::{
    GameRunner, Launch, LiveSettings, Platform, Settings,
    online::{OnlineFlow, OnlineRole},
};
use nightjar_core::{Color, Files, Project, ProjectId, Rules, Scores, Session, UserFolders, load};
use nightjar_defense::DefenseView;
use nightjar_paintball_rules::{
    Paintball,
    data::{GroundPaint, Sculpt},
};
use nightjar_scene::{GroundPattern, Heightmap};
use nightjar_testkit::Scratch;
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use crate::{program::run, projects::recovery_folder, rig::Rig};

const FROZEN: &str = "../../editor/tests/format-1";

pub(crate) fn project() -> Files {
    Project::open(&Path::new(FROZEN).join("project")).unwrap().files().clone()
}

/// That project, with the kinds of file that were added later: paint, models and textures.
fn whole_project() -> Files {
    with_additions(&["ground", "models"])
}

fn with_additions(additions: &[&str]) -> Files {
    let mut files = project();
    for addition in additions {
        let later = Project::open(Path::new(&format!("{FROZEN}-{addition}"))).unwrap();
        for (path, bytes) in later.files().entries() {
            files.insert(path, bytes.unwrap().clone());
        }
    }
    files
}

/// Checks that `read` has every value that the file at `place` spells out.
fn assert_holds(read: &Value, spelt: &Value, place: &str) {
    match spelt {
        Value::Object(table) => {
            table.iter().for_each(|(key, value)| {
                assert_holds(&read[key], value, &format!("{place}.{key}"))
            });
        }
        Value::Array(items) => {
            assert_eq!(read.as_array().map(Vec::len), Some(items.len()), "{place}");
            items
                .iter()
                .enumerate()
                .for_each(|(index, item)| assert_holds(&read[index], item, place));
        }
        Value::Number(number) => assert_eq!(read.as_f64(), number.as_f64(), "{place}"),
        Value::String(text) if text.starts_with('#') => {
            assert_eq!(read.as_str().map(str::parse), Some(text.parse::<Color>()), "{place}");
        }
        _ => assert_eq!(read, spelt, "{place}"),
    }
}

fn opens_whole<R: Rules>() {
    // Some of these replace the same file, so each goes over the project by itself.
    let versions = ["models", "campaigns", "look", "lander", "teams", "words"].map(|addition| {
        let files = with_additions(&["ground", "models", addition]);
        let data = load::<R::Data>(&files).unwrap();
        let parsed = data.parsed();
        for (path, read) in parsed.paths().filter_map(|path| Some((path, parsed.tree(path)?))) {
            let spelt = toml_edit::de::from_str(&files.text(path).unwrap()).unwrap();
            assert_holds(&read, &spelt, path);
        }
        for map in R::maps(&data) {
            assert!(Session::<R>::new(data.clone(), &map.name, 1).is_some(), "{}", map.name);
        }
        data
    });
    for kind in versions[0].parsed().kinds() {
        let mut paths = versions.iter().flat_map(|data| data.parsed().paths());
        assert!(paths.any(|path| kind.name(path).is_some()), "no {kind:?} is frozen");
    }
}

#[test]
fn every_kind_of_data_file_opens_with_every_value() {
    opens_whole::<nightjar_defense::Defense>();
    opens_whole::<nightjar_lander::Lander>();
    opens_whole::<Paintball>();
}

#[test]
fn sculpted_heights_keep_their_values_and_their_scale() {
    let files = project();
    let image =
        image::load_from_memory(files.get("assets/paintball/maps/keep.png").unwrap()).unwrap();
    let data = load::<<Paintball as Rules>::Data>(&files).unwrap();
    let sculpt = data.parsed().named::<Sculpt>("keep").unwrap();
    for (x, z, pixel) in image.into_luma16().enumerate_pixels() {
        assert_eq!(sculpt.get(x as usize, z as usize), pixel[0]);
    }
    assert_eq!((Heightmap::LEVEL, Heightmap::STEP_M), (32768, 1.0 / 1024.0));
}

#[test]
fn painted_ground_keeps_its_weights_and_the_materials_that_they_stand_for() {
    let data = load::<<Paintball as Rules>::Data>(&whole_project()).unwrap();
    let paint = data.parsed().named::<GroundPaint>("keep").unwrap();
    assert_eq!([0, 1, 2].map(|x| paint.get(x, 0)[x]), [255; 3]);
    assert_eq!([0, 1, 2].map(|x| paint.get(x, 1)), [[0, 0, 0, 255], [0; 4], [10, 20, 30, 40]]);
    let materials = data.maps["keep"].terrain.materials.iter();
    let usual = [
        (GroundPattern::Earth, 0x6b5747),
        (GroundPattern::Stone, 0x8b8a8c),
        (GroundPattern::Grass, 0x5b7046),
        (GroundPattern::Ice, 0x7ba7c4),
    ];
    assert!(materials.map(|it| (it.look, it.color)).eq(usual.map(|it| (it.0, Color::hex(it.1)))));
    assert_eq!(Paintball::tick_rate(&Paintball::build(&data, "yard").unwrap()), 40);
}

#[test]
fn a_model_is_a_prop_by_its_files_name_and_keeps_its_axes_and_its_size() {
    let data = load::<<Paintball as Rules>::Data>(&whole_project()).unwrap();
    let world = Paintball::build(&data, "court").unwrap();
    let (bounds, foot) = (world.collision.meshes()[0].bounds(), world.placements[0].foot);
    let far_corner = foot + Vec3::new(1.0, 2.0, 3.0);
    assert!(bounds.min.distance(foot) + bounds.max.distance(far_corner) < 0.01, "{bounds:?}");
}

#[test]
fn the_models_of_props_and_players_open_with_every_value() {
    let mut files = with_additions(&["models", "props"]);
    files.remove("assets/paintball/maps/keep.toml");
    let data = load::<<Paintball as Rules>::Data>(&files).unwrap();
    for path in ["assets/paintball/props.toml", "assets/paintball/looks.toml"] {
        let spelt = toml_edit::de::from_str(&files.text(path).unwrap()).unwrap();
        assert_holds(&data.parsed().tree(path).unwrap(), &spelt, path);
    }
    let bounds = Paintball::build(&data, "court").unwrap().collision.meshes()[0].bounds();
    assert!(bounds.half().distance(Vec3::new(1.0, 2.0, 3.0)) < 0.01, "{bounds:?}");
}

#[test]
fn loose_props_and_jump_pads_open_with_every_value() {
    let mut files = with_additions(&["loose"]);
    files.remove("assets/paintball/maps/keep.toml");
    let data = load::<<Paintball as Rules>::Data>(&files).unwrap();
    for name in ["props.toml", "rules.toml", "maps/alley.toml"] {
        let path = &format!("assets/paintball/{name}");
        let spelt = toml_edit::de::from_str(&files.text(path).unwrap()).unwrap();
        assert_holds(&data.parsed().tree(path).unwrap(), &spelt, path);
    }
    let world = Paintball::build(&data, "alley").unwrap();
    assert!(world.bodies.bodies().iter().map(|it| it.mass_kg).eq([7.5; 5]));
}

#[test]
fn scores_and_settings_open_with_every_value() {
    let folder = Path::new(FROZEN).join("user");
    let folders = UserFolders::at(&folder);
    let best =
        |game, map| Scores::open(&folders, &Project::built_in(project()), game).best(map).to_vec();
    assert_eq!(best("defense", "homelab"), [23, 20, 7]);
    assert_eq!(best("lander", "factory"), [11350, 9020, 4100, 1135, 998]);

    let shared = LiveSettings::<Settings>::open(&folders, "settings.toml").value;
    let own =
        LiveSettings::<nightjar_paintball::Options>::open(&folders, "settings-paintball.toml")
            .value;
    for (name, mut read) in
        [("settings.toml", tree(&shared)), ("settings-paintball.toml", tree(&own))]
    {
        read["format"] = 1.into();
        assert_holds(
            &read,
            &toml_edit::de::from_str(&fs::read_to_string(folder.join(name)).unwrap()).unwrap(),
            name,
        );
    }
}

#[test]
fn the_editor_opens_where_it_was_left_and_keeps_the_rest_of_its_settings() {
    let scratch = Scratch::shipped();
    let folder = serde_json::to_string(scratch.open().root().unwrap()).unwrap();
    let frozen = fs::read_to_string(Path::new(FROZEN).join("user/editor.toml")).unwrap();
    let frozen = frozen.replace("\"PROJECT\"", &folder);
    let path = scratch.user_folders().config.unwrap().join("editor.toml");
    nightjar_core::save_atomically(&path, frozen.as_bytes()).unwrap();

    let mut rig = Rig::new(scratch.open(), Rig::options(&scratch, nightjar::games()));
    assert_eq!(rig.editor().map(), Some("07"));
    rig.click("Timeline");
    let kept = toml_edit::de::from_str(&fs::read_to_string(path).unwrap()).unwrap();
    let wanted = toml_edit::de::from_str(&frozen.replace("Problems", "Timeline")).unwrap();
    assert_holds(&kept, &wanted, "editor.toml");
}

#[test]
fn the_nickname_and_the_last_server_are_offered_again() {
    let folders = UserFolders::at(&Path::new(FROZEN).join("user"));
    let mut launch = Launch::default();
    launch.listen = Some(([127, 0, 0, 1], 0).into());
    let mut together = OnlineFlow::new(OnlineRole::Join, &launch, &project(), &folders);
    let session = Session::new(load(&project()).unwrap(), "homelab", 1).unwrap();
    let mut runner = GameRunner::<DefenseView>::new(session, &Platform::headless(None, folders));
    let page = Harness::new_ui(|ui| together.page(ui, &mut runner, (&[], "")));
    let typed = |label| {
        page.get_by_role_and_label(egui::accesskit::Role::TextInput, label).value().unwrap()
    };
    assert_eq!([typed("Your name"), typed("Server's address")], ["Night owl", "wss://example.org"]);
}

/// The kinds of file that follow a project as it moves.
const FROZEN_LATER: &str = "../../editor/tests/format-1-moving";

fn frozen_later(path: &str) -> Vec<u8> {
    fs::read(Path::new(FROZEN_LATER).join(path)).unwrap()
}

#[test]
fn unsaved_work_is_recovered_whole_with_or_without_its_projects_identity() {
    for (file, has_identity) in [("by-folder.unsaved", false), ("by-identity.unsaved", true)] {
        let scratch = Scratch::of(&project());
        let mut folder = "elsewhere".to_owned();
        if has_identity {
            scratch.write(ProjectId::PATH, frozen_later("identity.toml"));
        } else {
            folder = scratch.open().root().unwrap().to_string_lossy().into_owned();
        }
        let name = format!("{:016x}-1.unsaved", xxh3_64(&postcard::to_stdvec(&folder).unwrap()));
        nightjar_core::save_atomically(&recovery_folder(&scratch).join(name), &frozen_later(file))
            .unwrap();

        let mut rig = Rig::new(scratch.open(), Rig::options(&scratch, nightjar::games()));
        rig.click("Recover");
        let map = "assets/defense/maps/homelab.toml";
        assert_eq!(
            rig.text(map),
            scratch.read(map).replace("\"Homelab\"", "\"Homelab night\""),
            "{file}"
        );
        assert!(!rig.shows("changed on disk"));
    }
}

#[test]
fn scores_are_found_by_a_frozen_identity() {
    let scratch = Scratch::of(&project());
    scratch.write(ProjectId::PATH, frozen_later("identity.toml"));
    fs::write(scratch.home().join("scores.toml"), frozen_later("scores.toml")).unwrap();
    let scores = Scores::open(&UserFolders::at(scratch.home()), &scratch.open(), "defense");
    assert_eq!(scores.best("homelab"), [21, 4]);
}

#[test]
fn an_export_with_a_frozen_record_is_known_to_be_unchanged() {
    let scratch = Scratch::shipped();
    for name in ["export.json", "start.toml"] {
        scratch.write(&format!("../gift/{name}"), frozen_later(&format!("export/{name}")));
    }
    assert_eq!(run(&scratch, "export lander ../gift").0, 0);
}

#[test]
fn the_frozen_project_has_no_errors() {
    assert_eq!(run(&Scratch::of(&project()), "check --json").json()["errors"], 0);
}

fn tree(value: &impl serde::Serialize) -> Value {
    serde_json::to_value(value).unwrap()
}
