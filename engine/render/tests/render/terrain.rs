use std::sync::Arc;

use glam::{Vec2, vec3};
use nightjar_render::{Camera3d, TerrainMesh};

use crate::night::{Photo, lit_field, shape_ground, standing};

fn hill(x: f32, z: f32) -> f32 {
    (8.0 - (x - 4.0).hypot(z + 16.0) * 1.5).max(0.0)
}

#[test]
fn cells_split_as_the_colliders_do_on_an_uneven_grid() {
    let mut mesh = TerrainMesh::default();
    mesh.update(Vec2::new(4.0, 6.0), [3, 2], &Arc::from([0.0, 1.0, 2.0, 3.0, 4.0, 5.0]));
    let triangles: Vec<_> = mesh.triangles().collect();
    assert_eq!(triangles.len(), 4);
    assert_eq!(triangles[0], [vec3(-2.0, 0.0, -3.0), vec3(-2.0, 3.0, 3.0), vec3(0.0, 1.0, -3.0)]);
    assert_eq!(triangles[3], [vec3(0.0, 4.0, 3.0), vec3(2.0, 5.0, 3.0), vec3(2.0, 2.0, -3.0)]);
}

#[test]
fn a_sculpted_hill_looks_as_if_it_had_been_there_from_the_start() {
    let mut scene = lit_field();
    let level = Photo::of(&scene, standing());
    shape_ground(&mut scene, hill);
    let sculpted = Photo::of(&scene, standing());
    assert!(sculpted.differences(&level, 20) > 500);

    scene.terrain = TerrainMesh::default();
    Photo::of(&scene, standing());
    shape_ground(&mut scene, hill);
    assert_eq!(sculpted.differences(&Photo::of(&scene, standing()), 0), 0);
}

#[test]
fn a_peak_is_drawn_when_the_ground_round_it_is_out_of_view() {
    let (mut scene, camera) = (lit_field(), Camera3d { pitch: 1.1, ..standing() });
    let level = Photo::of(&scene, camera);
    shape_ground(&mut scene, |x, z| hill(x, z) * 5.0);
    assert!(Photo::of(&scene, camera).differences(&level, 20) > 500);
}

#[test]
fn steep_ground_is_rock_and_snow_has_grain() {
    let mut scene = lit_field();
    scene.environment.ground.slope_color = crate::picture::RED;
    shape_ground(&mut scene, hill);
    let photo = Photo::of(&scene, standing());
    assert!(
        photo.is_red(vec3(4.0, hill(4.0, -13.0), -13.0)) && !photo.is_red(vec3(0.0, 0.0, -5.0))
    );
    let snow = || (0..320).map(|x| photo.image.get_pixel(x, 170)[0]);
    assert!(snow().max().unwrap() > snow().min().unwrap() + 6);
}
