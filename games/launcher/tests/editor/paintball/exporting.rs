//! Export selection, which writes a `.glb`.

use std::{collections::BTreeSet, fs};

use egui::Modifiers;
use glam::Vec3;
use nightjar_core::{Files, Import};
use nightjar_paintball_rules::data::Object;
use nightjar_scene::{AssetPath, ModelAsset, Part};
use nightjar_testkit::{Scratch, box_corners};

use super::{Arena, NONE, SHED, block, open, shed, yard};
use crate::rig::Rig;

/// The top of the block that these tests export.
const TOP: [f32; 3] = [4.0, 2.0, 6.0];

fn porch() -> Part {
    block([2.0, 0.0, 5.0], [6.0, 2.0, 7.0])
}

fn export(rig: &mut Rig, name: &str) {
    rig.pick_from_menu(rig.screen(TOP), &["Export selection…"]);
    rig.enter("Name", name);
}

/// The model in the project's folder, read with no other file to hand.
fn read_back(scratch: &Scratch, name: &str) -> ModelAsset {
    let bytes = fs::read(scratch.root().join(name)).unwrap();
    ModelAsset::read(&bytes, &mut Import::new(&Files::default(), name)).unwrap()
}

fn in_mm(points: impl IntoIterator<Item = Vec3>) -> BTreeSet<[i32; 3]> {
    points.into_iter().map(|point| (point * 1000.0).round().as_ivec3().to_array()).collect()
}

#[test]
fn a_block_and_a_turned_model_read_back_with_their_shape_about_the_stated_origin() {
    let scratch = yard(|map| {
        map.objects.push(Object { yaw_deg: 90.0, ..Object::new("shed", [-4.0, 6.0]) });
        map.blocks = vec![porch()];
    });
    scratch.write(SHED, shed(3.0).glb());
    let mut rig = open(&scratch);
    rig.click_at(rig.screen(TOP), NONE);
    rig.click_at(rig.screen([-3.0, 3.0, 5.5]), Modifiers::SHIFT);
    export(&mut rig, "porch");
    assert!(rig.shows("Exported from x 1, y 0.00, z 6,"));

    let (shape, origin) = (read_back(&scratch, "porch.glb").rest_shape(), Vec3::new(1.0, 0.0, 6.0));
    let expected = [
        box_corners([2.0, 0.0, 5.0], [6.0, 2.0, 7.0]),
        box_corners([-4.0, 0.0, 5.0], [-2.0, 3.0, 6.0]),
    ];
    assert_eq!(
        in_mm(shape.vertices().iter().map(|vertex| *vertex + origin)),
        in_mm(expected.concat().into_iter().map(Vec3::from))
    );
    let volume: f32 = shape.triangles().map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
    assert!((volume - 22.0).abs() < 0.01, "closed, and facing outwards: {volume}");
}

#[test]
fn a_blocks_texture_goes_into_the_file() {
    let texture = Some(AssetPath::new("textures/brick.png"));
    let scratch = yard(|map| map.blocks = vec![Part { texture, ..porch() }]);
    export(&mut open(&scratch), "porch.glb");
    let model = read_back(&scratch, "porch.glb");
    let image = &model.images[model.materials[0].base_color_map.unwrap().image];
    let brick = fs::read(scratch.root().join("assets/paintball/textures/brick.png")).unwrap();
    assert!(image.bytes.as_deref() == Ok(&brick[..]));
    assert!(model.meshes[0].vertices.iter().any(|vertex| vertex.uv[0].length() > 0.1));
}

#[test]
fn a_file_is_not_replaced_unasked_however_its_name_is_typed() {
    let scratch = yard(|map| map.blocks = vec![porch()]);
    scratch.write("porch.glb", "mine");
    let mut rig = open(&scratch);
    export(&mut rig, "porch");
    assert!(rig.shows("There is already a file called"));
    rig.enter("Name", "porch.glb");
    assert_eq!(scratch.read("porch.glb"), "mine");
    rig.click("Replace");
    assert_eq!(read_back(&scratch, "porch.glb").rest_shape().triangles().len(), 12);
}
