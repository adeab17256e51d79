//! Dense models, which are drawn with fewer triangles from afar.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec3};
use nightjar_core::Files;
use nightjar_render::{Camera3d, Decal, Scene};
use nightjar_scene::{Mesh, MeshMaterial, ModelAsset, Vertex};

use crate::{
    night::{Photo, lit_field},
    panel::{FILE, GAME, copy_at},
    picture::BLUE,
};

const CENTER: Vec3 = vec3(0.0, 20.0, 0.0);
const RED: [f32; 4] = [1.0, 0.0, 0.0, 1.0];

/// A sheet of `cells`, whose vertices `at` makes from their places on it, each from 0 to 1.
fn sheet([across, along]: [u32; 2], at: impl Fn(Vec2) -> Vertex) -> Mesh {
    let row = across + 1;
    let place = |index: u32| {
        Vec2::new((index % row) as f32 / across as f32, (index / row) as f32 / along as f32)
    };
    let corners = (0..along).flat_map(|y| (0..across).map(move |x| y * row + x));
    Mesh {
        vertices: (0..row * (along + 1)).map(|index| at(place(index))).collect(),
        triangles: corners
            .flat_map(|at| [[at, at + 1, at + row], [at + 1, at + row + 1, at + row]])
            .collect(),
        ..Mesh::default()
    }
}

/// A red square of 2 m that faces +z, from `left_m` on.
fn wall(left_m: f32, cells: u32) -> Mesh {
    sheet([cells; 2], |place| {
        let position = (place * 2.0 + Vec2::new(left_m, -1.0)).extend(0.0);
        Vertex { normal: Vec3::Z, ..Vertex::at(position) }.colored(RED)
    })
}

/// A fence of red wires, each 4 m long and 0.2 m thick.
fn wires(rings: u32) -> Vec<Mesh> {
    let wire = |index: u8| {
        sheet([16, rings], |place| {
            let normal = vec3((TAU * place.x).sin(), 0.0, (TAU * place.x).cos());
            let axis = vec3(f32::from(index) * 0.77 - 6.0, 4.0 * place.y - 2.0, 0.0);
            Vertex { normal, ..Vertex::at(axis + normal * 0.1) }.colored(RED)
        })
    };
    (0..16).map(wire).collect()
}

fn photo(meshes: Vec<Mesh>, distance_m: f32) -> Photo {
    scaled_photo(meshes, 1.0, distance_m)
}

fn scaled_photo(meshes: Vec<Mesh>, scale: f32, distance_m: f32) -> Photo {
    Photo::of(&showing(meshes, scale), camera(distance_m))
}

fn camera(distance_m: f32) -> Camera3d {
    Camera3d::perspective(CENTER + Vec3::Z * distance_m, 0.0, 0.0, 1.2)
}

/// Each mesh has a material of its own.
fn showing(mut meshes: Vec<Mesh>, scale: f32) -> Scene {
    meshes.iter_mut().zip(0..).for_each(|(mesh, index)| mesh.material = index);
    let materials = vec![MeshMaterial { is_unlit: true, ..MeshMaterial::default() }; meshes.len()];
    let mut copy = copy_at(CENTER);
    copy.placement.scale = Vec3::splat(scale);
    let glb = ModelAsset { meshes, materials, ..ModelAsset::default() }.to_glb();
    let asset_files = Some(Files::from_iter([(FILE, glb)]));
    Scene { game: GAME, asset_files, model_props: vec![copy], ..lit_field() }
}

fn red_pixels(photo: &Photo) -> usize {
    photo.image.pixels().filter(|pixel| pixel[0] > pixel[2].saturating_add(40)).count()
}

#[test]
fn a_model_loses_detail_only_once_that_is_finer_than_the_pixels() {
    // Its vertices are 1 cm apart, and the first coarser level has cells of 1.7 cm. Each cell keeps its
    // first vertex, so the columns that are second in theirs go.
    let green_pixels = |scale, distance_m| {
        let mut mesh = wall(-1.0, 200);
        let is_second = |column: usize| {
            let cell = |column: usize| (column as f32 * 0.01 / 0.017_071) as u32;
            (2..200).contains(&column) && cell(column) == cell(column - 1)
        };
        // The two colours are too close to make a border, which would stay.
        for (index, vertex) in mesh.vertices.iter_mut().enumerate() {
            let [red, green] = if is_second(index % 201) { [0.02, 0.12] } else { [0.12, 0.02] };
            *vertex = vertex.colored([red, green, 0.0, 1.0]);
        }
        let photo = scaled_photo(vec![mesh], scale, distance_m);
        let middle = (140..180).flat_map(|x| (80..100).map(move |y| (x, y)));
        middle.filter(|&at| photo.image[at][1] > photo.image[at][0]).count()
    };
    assert!(green_pixels(1.0, 0.5) > 100);
    assert_eq!(green_pixels(1.0, 4.0), 0);
    assert!(green_pixels(8.0, 4.0) > 100);
}

#[test]
fn dense_pieces_keep_their_outline_and_meet_with_no_crack() {
    for distance_m in [3.0, 8.0, 20.0] {
        let dense = photo(vec![wall(-2.0, 150), wall(0.0, 113)], distance_m);
        let plain = photo(vec![wall(-2.0, 1), wall(0.0, 1)], distance_m);
        assert!(red_pixels(&plain) > 200);
        assert_eq!(dense.differences(&plain, 12), 0, "from {distance_m} m");
    }
}

#[test]
fn dense_wires_keep_their_thickness_from_afar() {
    for distance_m in [12.0, 24.0] {
        let [dense, plain] = [200, 1].map(|rings| red_pixels(&photo(wires(rings), distance_m)));
        assert!(plain > 200 && dense * 3 >= plain * 2, "{dense} and {plain} from {distance_m} m");
    }
}

#[test]
fn an_inner_layer_does_not_show_through_from_afar() {
    let ball = |radius_m: f32, cells, color| {
        sheet(cells, |place| {
            let [(sin_yaw, cos_yaw), (sin, cos)] =
                [place.x, place.y / 2.0].map(|it| (TAU * it).sin_cos());
            let normal = vec3(sin_yaw * sin, -cos, cos_yaw * sin);
            Vertex { normal, ..Vertex::at(normal * radius_m) }.colored(color)
        })
    };
    for distance_m in [10.0, 15.0, 25.0] {
        let inner = || ball(1.4, [220, 110], RED);
        assert!(red_pixels(&photo(vec![inner()], distance_m)) > 100);
        let both = vec![inner(), ball(1.41, [230, 115], [0.0, 0.0, 1.0, 1.0])];
        assert_eq!(red_pixels(&photo(both, distance_m)), 0, "from {distance_m} m");
    }
}

#[test]
fn paint_covers_a_rough_model_with_no_cracks_from_near_and_far() {
    let mut rough = wall(-1.0, 60);
    for Vertex { position, .. } in &mut rough.vertices {
        position.z = 0.02 * ((position.x * 47.0).sin() + (position.y * 41.0).sin());
    }
    let decals = vec![Decal { position: CENTER, normal: Vec3::Z, radius_m: 0.7, color: BLUE }];
    let scene = Scene { decals, ..showing(vec![rough], 1.0) };
    for distance_m in [1.0, 3.0, 6.0] {
        let (photo, reach_px) = (Photo::of(&scene, camera(distance_m)), (18.0 / distance_m) as u32);
        let middle = (160 - reach_px..160 + reach_px)
            .flat_map(|x| (90 - reach_px..90 + reach_px).map(move |y| (x, y)));
        let bare = middle.filter(|&at| photo.image[at][0] > photo.image[at][2]).count();
        assert_eq!(bare, 0, "from {distance_m} m");
    }
}
