//! Where a model's bytes come from.

use std::sync::Arc;

use base64::{Engine, prelude::BASE64_STANDARD};
use nightjar_core::{Files, Import, ImportedFile};
use nightjar_scene::{AssetPath, ImageError, ModelFile, PreparedModel};
use nightjar_testkit::{Gltf, Scratch, json, png, wait_until};

use crate::{
    PATH, TRIANGLE, assert_near, corners, read, read_among,
    samples::{arm, with_sign},
};

fn embedded(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes))
}

fn textured(uri: &str) -> Gltf {
    let mut gltf = Gltf::of_triangles(&TRIANGLE);
    let texture = gltf.linked_texture(uri);
    let material = json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": texture } } });
    gltf.json["meshes"][0]["primitives"][0]["material"] = gltf.push("materials", material).into();
    gltf
}

#[test]
fn a_gltf_with_an_embedded_buffer_is_the_same_as_its_glb() {
    let gltf = with_sign(arm());
    assert_eq!(read_among(&gltf.text(&embedded(&gltf.data)), &[]).unwrap(), read(&gltf));
}

#[test]
fn a_gltf_with_an_outside_buffer_is_the_same_as_its_glb_however_that_is_spelt() {
    let gltf = with_sign(arm());
    for (uri, path) in [
        ("thing.bin", "assets/game/models/thing.bin"),
        ("old%20caf%C3%A9.bin", "assets/game/models/old café.bin"),
        ("old café.bin", "assets/game/models/old café.bin"),
        ("./../data/thing.bin", "assets/game/data/thing.bin"),
        ("data\\Thing.BIN", "assets/game/models/data/thing.bin"),
    ] {
        let asset = read_among(&gltf.text(uri), &[(path, &gltf.data[..])]);
        assert_eq!(asset.unwrap(), read(&gltf), "{uri}");
    }
}

#[test]
fn integers_may_be_written_with_a_point_or_an_exponent() {
    let gltf = Gltf::of_triangles(&TRIANGLE);
    let text = String::from_utf8(gltf.text(&embedded(&gltf.data))).unwrap();
    assert!(text.contains(r#""count":3"#) && text.contains("5126"));
    let text = text.replace(r#""count":3"#, r#""count":3.0"#).replace("5126", "5.126e3");
    assert_near(&corners(&read_among(text.as_bytes(), &[]).unwrap()), &TRIANGLE);
}

#[test]
fn a_byte_order_mark_and_padding_of_zeros_are_passed_over() {
    let gltf = Gltf::of_triangles(&TRIANGLE);
    let text = ["\u{feff}".as_bytes(), &gltf.text(&embedded(&gltf.data))[..], &[0, 0][..]].concat();
    assert_near(&corners(&read_among(&text, &[]).unwrap()), &TRIANGLE);
}

#[test]
fn an_image_has_the_same_pixels_outside_and_embedded() {
    let image = png(3, 2, |x, y| [x as u8, y as u8, 9, 255]);
    for uri in ["../textures/red%20brick.png".to_owned(), embedded(&image)] {
        let others = [("assets/game/textures/red brick.png", &image[..])];
        let asset = read_among(&textured(&uri).glb(), &others).unwrap();
        let map = asset.materials[0].base_color_map.unwrap();
        let pixels = asset.images[map.image].decode().unwrap();
        assert_eq!(pixels.dimensions(), (3, 2));
        assert_eq!(pixels.get_pixel(2, 1).0, [2, 1, 9, 255]);
    }
}

#[test]
fn a_model_whose_image_is_missing_is_read_and_keeps_the_reason() {
    let asset = read(&textured("lost.png"));
    assert_near(&corners(&asset), &TRIANGLE);
    let error = asset.images[0].decode().unwrap_err();
    assert!(matches!(&error, ImageError::Absent(why) if why.contains("lost.png")), "{error}");
}

#[test]
fn an_import_notes_the_files_and_the_clips_of_a_model() {
    let mut gltf = arm();
    gltf.linked_texture("lost.png");
    let files = Files::from_iter([("assets/game/models/arm.bin", gltf.data.clone())]);
    let mut import = Import::new(&files, PATH);
    ModelFile::import(&gltf.text("arm.bin"), &mut import).unwrap();
    assert_eq!(import.notes().links, ["assets/game/models/arm.bin", "assets/game/models/lost.png"]);
    assert_eq!(import.notes().labels, ["Bend", "Slide"]);
}

#[test]
fn the_rules_and_the_renderer_share_one_reading_of_a_saved_model() {
    let gltf = arm();
    let disk = Scratch::of(&Files::from_iter([("assets/game/models/arm.bin", gltf.data.clone())]));
    let mut project = disk.open();
    project.watch_and_preload::<PreparedModel>(|| {});
    project.refresh();
    disk.write("staged", gltf.text("arm.bin"));
    disk.rename("staged", "assets/game/models/arm.gltf");
    wait_until("the model", || !project.refresh().is_empty());
    let imported = |files: &Files| {
        let mut import = Import::new(files, "assets/game/models/arm.gltf");
        let file = ModelFile::import(&gltf.text("arm.bin"), &mut import).unwrap();
        (file, import.notes().clone())
    };
    let (file, notes) = imported(project.files());
    let drawn = AssetPath::new("models/arm.gltf").prepare_model(project.files(), "game");
    assert!(Arc::ptr_eq(&file.shape, &drawn.asset.unwrap().shape));
    assert_eq!((file, notes), imported(disk.open().files()));
}

#[test]
fn a_model_that_lacks_its_buffer_still_names_its_images() {
    let files = Files::default();
    let mut import = Import::new(&files, PATH);
    ModelFile::import(&textured("cloth.png").text("lost.bin"), &mut import).unwrap_err();
    assert_eq!(
        import.notes().links,
        ["assets/game/models/lost.bin", "assets/game/models/cloth.png"]
    );
}
