use std::{collections::HashSet, sync::Arc};

use glam::{Vec2, Vec3, vec3};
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

#[test]
fn far_ground_has_fewer_triangles_and_no_cracks() {
    let points = [150, 91];
    let height = |index: usize| {
        let (x, z) = ((index % points[0]) as f32, (index / points[0]) as f32);
        (x * 0.11).sin() * (z * 0.07).cos() * x * 0.03
    };
    let (mut mesh, size_m) = (TerrainMesh::default(), Vec2::new(149.0, 90.0));
    mesh.update(size_m, points, &(0..points[0] * points[1]).map(height).collect());
    for eye in [vec3(-70.0, 2.0, -40.0), vec3(10.0, 5.0, 0.0), vec3(74.0, 30.0, 45.0)] {
        let drawn = mesh.triangles_seen_from(eye, 0.01);
        assert!(drawn.len() < mesh.triangles().count() / 2, "{} from {eye}", drawn.len());
        // Inside the map, another triangle runs along each edge the other way.
        let sides = || drawn.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        let key = |side: [Vec3; 2]| side.map(|end| end.to_array().map(f32::to_bits));
        let known: HashSet<_> = sides().map(key).collect();
        for [a, b] in sides().filter(|&[a, b]| !known.contains(&key([b, a]))) {
            let middle = a.midpoint(b).abs();
            assert!(middle.x > 74.49 || middle.z > 44.99, "a crack from {a} to {b}");
        }
    }
}
