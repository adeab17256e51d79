//! Projects with glTF models in them.

use glam::Vec3;
use nightjar_core::{DataFile, Files, Version, load, state_hash};
use nightjar_paintball_rules::{
    Data, World,
    data::{Map, Object, Props},
};
use nightjar_scene::Ray;
use nightjar_testkit::{Gltf, box_corners, json, png, shipped};

use crate::{data, level_data, levels::built};

pub(crate) const MAP: &str = "clearing";
/// The model that [`project_with`] places.
pub(crate) const THING: &str = "assets/paintball/models/thing.glb";

/// The shipped files with one level, empty map, after `change`.
pub(crate) fn project(change: impl FnOnce(&mut Map)) -> Files {
    let (mut files, mut parsed) = (shipped(), data().parsed().clone());
    for path in shipped().paths().filter(|path| path.starts_with("assets/paintball/maps/")) {
        files.remove(path);
    }
    parsed.put(MAP, Map::clone(&level_data(|map, _| change(map)).maps[MAP]));
    files.insert(Map::path(MAP), parsed.encode(&Map::path(MAP), None).expect("a map"));
    files
}

/// A project in which `model` is the prop "thing", and stands in the middle of the map.
pub(crate) fn project_with(model: &Gltf) -> Files {
    let files = project(|map| map.objects.push(Object::new("thing", [0.0; 2])));
    with_file(&files, THING, model.glb())
}

pub(crate) fn with_file(files: &Files, path: &str, bytes: Vec<u8>) -> Files {
    let mut files = files.clone();
    files.insert(path, bytes);
    files
}

/// `files` with `text` at the end of the file at `path`.
pub(crate) fn appended(files: &Files, path: &str, text: &str) -> Files {
    let whole = format!("{}\n{text}\n", files.text(path).expect("a shipped file"));
    with_file(files, path, whole.into_bytes())
}

/// `files` with an entry for "thing" in `props.toml`.
pub(crate) fn listed(files: &Files, keys: &str) -> Files {
    appended(files, Props::PATH, &format!("[[props]]\nname = \"thing\"\n{keys}"))
}

pub(crate) fn loaded(files: &Files) -> Version<Data> {
    load(files).unwrap_or_else(|problems| panic!("{problems}"))
}

pub(crate) fn world_of(files: &Files) -> World {
    built(&loaded(files))
}

/// The height of the highest thing at a place, to the centimetre.
pub(crate) fn top_m(world: &World, [x, z]: [f32; 2]) -> f32 {
    let hit = world.collision.cast(Ray::down(Vec3::new(x, 50.0, z), 60.0)).expect("the ground");
    (hit.point.y * 100.0).round() / 100.0
}

/// The corners of a closed cube that stands on its origin.
pub(crate) fn cube_corners(side_m: f32) -> Vec<[f32; 3]> {
    let half_m = side_m / 2.0;
    box_corners([-half_m, 0.0, -half_m], [half_m, side_m, half_m])
}

pub(crate) fn cube(side_m: f32) -> Gltf {
    Gltf::of_triangles(&cube_corners(side_m))
}

/// A cube that shows the texture which `add_texture` gives it.
pub(crate) fn textured_cube(side_m: f32, add_texture: impl FnOnce(&mut Gltf) -> usize) -> Gltf {
    let (mut gltf, corners) = (Gltf::default(), cube_corners(side_m));
    let texture = add_texture(&mut gltf);
    let look = json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": texture } } });
    let material = gltf.push("materials", look);
    let positions = gltf.floats(&corners);
    let uvs = gltf.floats(&Vec::from_iter(corners.iter().map(|&[x, y, _]| [x, y])));
    let attributes = json!({ "POSITION": positions, "TEXCOORD_0": uvs });
    gltf.show(json!({ "attributes": attributes, "material": material }));
    gltf
}

/// A PNG file that cannot be compressed.
pub(crate) fn noise(side_px: u32) -> Vec<u8> {
    png(side_px, side_px, |x, y| (state_hash(&(side_px, x, y)) as u32).to_le_bytes())
}
