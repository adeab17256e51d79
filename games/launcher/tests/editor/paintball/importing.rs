//! Models and textures that are dropped on the editor: what is copied, and what is refused.

use std::{fs, path::PathBuf};

use egui::Key;
use nightjar_core::ProjectId;
use nightjar_paintball::tools::PaintballTools;
use nightjar_testkit::{Gltf, Scratch, json, png};

use super::{Arena, NONE, SHED, drop_files, open, outside, shed, yard};
use crate::{program::problems, rig::Rig};

fn red_png() -> Vec<u8> {
    png(2, 2, |_, _| [255, 0, 0, 255])
}

/// A shed as a `.gltf`, its buffer and its image, outside the project.
fn shed_in_three_files(scratch: &Scratch) -> [PathBuf; 3] {
    let mut gltf = shed(2.0);
    let texture = gltf.linked_texture("maps/red%20wall.png");
    let material = json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": texture } } });
    gltf.json["meshes"][0]["primitives"][0]["material"] = gltf.push("materials", material).into();
    [
        outside(scratch, "shed.gltf", gltf.text("scene.bin")),
        outside(scratch, "scene.bin", &gltf.data),
        outside(scratch, "maps/red wall.png", red_png()),
    ]
}

/// The project's files that `act` adds, changes or removes on disk.
fn written_by(scratch: &Scratch, act: impl FnOnce()) -> Vec<String> {
    let before = scratch.open().files().clone();
    act();
    let mut paths = scratch.open().files().differences(&before);
    paths.retain(|path| path != ProjectId::PATH);
    paths.sort();
    paths
}

fn on_disk(scratch: &Scratch, path: &str) -> Vec<u8> {
    fs::read(scratch.root().join(path)).unwrap()
}

#[test]
fn a_dropped_glb_is_copied_to_models_and_shown_in_the_palette() {
    let (scratch, glb) = (yard(|_| {}), shed(2.0).glb());
    let (mut rig, source) = (open(&scratch), outside(&scratch, "shed.glb", &glb));
    assert_eq!(written_by(&scratch, || drop_files(&mut rig, [source.clone()])), [SHED]);
    assert_eq!([on_disk(&scratch, SHED), fs::read(source).unwrap()], [glb.clone(), glb]);
    assert!(rig.shows("Imported shed.glb") && rig.shows(SHED) && rig.shows("Shed prop"));
    assert_eq!(rig.documents().undo_name(), None);
}

#[test]
fn the_file_menu_imports_as_a_drop_does() {
    let scratch = yard(|_| {});
    let (mut rig, source) = (open(&scratch), outside(&scratch, "shed.glb", shed(2.0).glb()));
    rig.menu("File", "Import a model or texture…");
    let pick = || rig.enter("Folder", source.to_str().unwrap());
    assert_eq!(written_by(&scratch, pick), [SHED]);
    assert!(rig.shows("Shed prop"));
}

#[test]
fn the_import_dialog_says_that_a_name_is_no_file() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    rig.menu("File", "Import a model or texture…");
    rig.enter("Name", "absent.glb");
    assert!(rig.shows("There is no file called absent.glb"));
}

#[test]
fn a_gltf_brings_its_outside_files_whether_or_not_they_are_dropped_with_it() {
    for count in [1, 3] {
        let scratch = yard(|_| {});
        let (mut rig, sources) = (open(&scratch), shed_in_three_files(&scratch));
        outside(&scratch, "unrelated.png", red_png());
        let written = written_by(&scratch, || drop_files(&mut rig, sources[..count].to_vec()));
        let expected = ["maps/red wall.png", "scene.bin", "shed.gltf"];
        assert_eq!(written, expected.map(|name| format!("assets/paintball/models/shed/{name}")));
        assert!(rig.shows("Shed prop") && !rig.shows("Not imported"));
        let found = problems(&scratch);
        assert!(!found.concat().contains("shed"), "{found:#?}");
    }
}

#[test]
fn a_drop_never_writes_over_a_file_or_takes_a_props_name() {
    let scratch = yard(|_| {});
    scratch.write(SHED, shed(1.0).glb());
    let mut rig = open(&scratch);
    for (name, bytes, copy) in [
        ("shed.glb", shed(2.0).glb(), "models/shed_2.glb"),
        ("SHED.GLB", shed(3.0).glb(), "models/SHED_3.glb"),
        ("crate.glb", shed(2.0).glb(), "models/crate_2.glb"),
        ("brick.png", red_png(), "textures/brick_2.png"),
    ] {
        let (source, copy) = (outside(&scratch, name, &bytes), format!("assets/paintball/{copy}"));
        assert_eq!(written_by(&scratch, || drop_files(&mut rig, [source])), [copy.as_str()]);
        assert_eq!(on_disk(&scratch, &copy), bytes);
        assert!(rig.shows("is taken"), "{name}");
    }
}

#[test]
fn a_gltf_whose_buffer_alone_differs_gets_a_folder_of_its_own() {
    let scratch = yard(|_| {});
    let (mut rig, [source, ..]) = (open(&scratch), shed_in_three_files(&scratch));
    drop_files(&mut rig, [source.clone()]);
    outside(&scratch, "scene.bin", shed(3.0).data);
    let written = written_by(&scratch, || drop_files(&mut rig, [source]));
    let expected = ["maps/red wall.png", "scene.bin", "shed_2.gltf"];
    assert_eq!(written, expected.map(|name| format!("assets/paintball/models/shed_2/{name}")));
}

#[test]
fn a_file_that_is_dropped_twice_is_copied_once() {
    let scratch = yard(|_| {});
    let (mut rig, [gltf, ..]) = (open(&scratch), shed_in_three_files(&scratch));
    for source in [gltf, outside(&scratch, "hut.glb", shed(1.0).glb())] {
        drop_files(&mut rig, [source.clone()]);
        assert!(!rig.shows("has that already"));
        assert_eq!(written_by(&scratch, || drop_files(&mut rig, [source])), [""; 0]);
        assert!(rig.shows("has that already"));
    }
}

#[test]
fn a_file_that_cannot_be_used_is_refused_by_name_and_nothing_is_copied() {
    let (scratch, whole) = (yard(|_| {}), shed(2.0));
    let mut draco = whole.clone();
    draco.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    outside(&scratch, "../above.bin", &whole.data);
    let mut rig = open(&scratch);
    for (name, bytes, cause) in [
        ("cut.glb", whole.glb()[..300].to_vec(), "this model is cut short"),
        ("packed.glb", draco.glb(), "this model is compressed with Draco"),
        ("empty.glb", Gltf::default().glb(), "this model has no triangles"),
        ("alone.gltf", whole.text("lost.bin"), "it needs lost.bin, which is missing"),
        ("spread.gltf", whole.text("../above.bin"), "it names a file outside its own folder"),
        ("torn.png", red_png()[..40].to_vec(), "the image torn.png is not a whole PNG"),
    ] {
        let source = outside(&scratch, name, bytes);
        assert_eq!(written_by(&scratch, || drop_files(&mut rig, [source])), [""; 0], "{name}");
        assert!(rig.shows(&format!("{name}: {cause}")), "{name}");
        rig.click("Close");
    }
}

#[test]
fn of_several_files_the_good_ones_come_in_and_each_other_is_named() {
    let scratch = yard(|_| {});
    let mut rig = open(&scratch);
    let sources = [("tree.fbx", vec![0]), ("shed.glb", shed(2.0).glb()), ("stray.bin", vec![0])]
        .map(|(name, bytes)| outside(&scratch, name, bytes));
    assert_eq!(written_by(&scratch, || drop_files(&mut rig, sources)), [SHED]);
    assert!(rig.shows("tree.fbx is not glTF") && rig.shows("stray.bin is part of a model"));
    rig.press(Key::Escape);
    assert!(!rig.shows("Not imported"));
}

#[test]
fn a_model_dropped_on_a_2d_game_goes_to_the_game_that_takes_models() {
    let scratch = yard(|_| {});
    let mut rig = Rig::new(scratch.open(), Rig::options(&scratch, nightjar::games()));
    rig.click("Lander");
    drop_files(&mut rig, [outside(&scratch, "shed.glb", shed(2.0).glb())]);
    assert!(rig.editor().game::<PaintballTools>().is_some() && rig.shows("Shed prop"));
    rig.click_at(rig.ground([0.0, 6.0]), NONE);
    assert_eq!(rig.map().objects[2].prop, "shed");
}

#[test]
fn dropping_a_model_again_brings_an_image_that_it_lacked() {
    let scratch = yard(|_| {});
    let (mut rig, [gltf, _, image]) = (open(&scratch), shed_in_three_files(&scratch));
    fs::remove_file(&image).unwrap();
    drop_files(&mut rig, [gltf.clone()]);
    fs::write(image, red_png()).unwrap();
    let written = written_by(&scratch, || drop_files(&mut rig, [gltf]));
    assert_eq!(written, ["assets/paintball/models/shed/maps/red wall.png"]);
}

#[test]
fn a_link_beside_a_model_brings_in_no_file_from_elsewhere() {
    let scratch = yard(|_| {});
    let (mut rig, [gltf, _, image]) = (open(&scratch), shed_in_three_files(&scratch));
    fs::remove_file(&image).unwrap();
    std::os::unix::fs::symlink(outside(&scratch, "../private.png", red_png()), image).unwrap();
    assert_eq!(written_by(&scratch, || drop_files(&mut rig, [gltf])), [""; 0]);
    assert!(rig.shows("it names a file outside its own folder"));
}
