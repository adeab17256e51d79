//! Levels of detail.

use std::collections::BTreeMap;

use nightjar_core::{
    Rng,
    glam::Vec3,
    rand::{RngExt, SeedableRng},
};
use nightjar_scene::{DetailLevel, Mesh, MeshMaterial, ModelAsset, PreparedModel, Vertex};

/// A sheet of 2 m by 1 m, with no normals. It has the height `z_m` at each x.
fn sheet(cells_per_m: u32, z_m: impl Fn(f32) -> f32) -> Mesh {
    let row = 2 * cells_per_m + 1;
    let vertex = |index: u32| {
        let [x, y] = [index % row, index / row].map(|cells| cells as f32 / cells_per_m as f32);
        Vertex::at(Vec3::new(x, y, z_m(x)))
    };
    let corners = (0..cells_per_m).flat_map(|y| (0..row - 1).map(move |x| y * row + x));
    let triangles =
        corners.flat_map(|at| [[at, at + 1, at + row], [at + 1, at + row + 1, at + row]]);
    Mesh {
        vertices: (0..row * (cells_per_m + 1)).map(vertex).collect(),
        triangles: triangles.collect(),
        ..Mesh::default()
    }
}

fn smooth(mut mesh: Mesh) -> Mesh {
    mesh.vertices.iter_mut().for_each(|vertex| vertex.normal = Vec3::Z);
    mesh
}

/// A mesh with no normals is shaded flat.
fn prepared(mesh: Mesh) -> PreparedModel {
    let materials = vec![MeshMaterial::default()];
    ModelAsset { meshes: vec![mesh], materials, ..ModelAsset::default() }.into()
}

fn triangles(model: &PreparedModel, level: &DetailLevel) -> Vec<[Vertex; 3]> {
    level.parts[0].iter().map(|corners| corners.map(|it| model.vertices[it as usize])).collect()
}

/// The way that a triangle faces, as long as twice its area.
fn front(triangle: [Vertex; 3]) -> Vec3 {
    let [a, b, c] = triangle.map(|vertex| vertex.position);
    (b - a).cross(c - a)
}

#[test]
fn each_level_of_a_dense_sheet_has_fewer_triangles_and_the_same_area_however_it_is_shaded() {
    for mesh in [smooth(sheet(100, |_| 0.0)), sheet(100, |x| 0.01 * (3.0 * x).sin())] {
        let model = prepared(mesh);
        let counts: Vec<_> = model.levels.iter().map(|level| level.parts[0].len()).collect();
        assert!(counts[0] == 40_000 && counts[counts.len() - 1] < 4_000, "{counts:?}");
        assert!(model.levels.is_sorted_by(|a, b| a.least_pixel_m < b.least_pixel_m));
        for level in &model.levels {
            let area = |triangle| f64::from(front(triangle).length()) / 2.0;
            let area_m2: f64 = triangles(&model, level).into_iter().map(area).sum();
            assert!((area_m2 - 2.0).abs() < 0.02, "{area_m2}");
        }
    }
}

#[test]
fn the_ridge_of_a_flat_shaded_roof_stays_sharp_at_every_level() {
    let model = prepared(sheet(100, |x| -0.5 * (x - 1.0).abs()));
    assert!(model.levels.len() > 2);
    for triangle in model.levels.iter().flat_map(|level| triangles(&model, level)) {
        let side = triangle[0].normal.x.signum();
        let is_on_side =
            |it: &Vertex| it.normal.x * side > 0.4 && (it.position.x - 1.0) * side >= 0.0;
        assert!(triangle.iter().all(is_on_side), "{triangle:?}");
    }
}

#[test]
fn a_large_flat_face_beside_small_ones_keeps_its_normals() {
    let mut mesh = sheet(100, |x| 0.3 * x);
    mesh.vertices.push(Vertex::at(Vec3::new(-1.0, 0.0, 0.0)));
    mesh.triangles.push([0, 201, mesh.vertices.len() as u32 - 1]);
    let model = prepared(mesh);
    assert!(model.levels.len() > 2);
    for level in &model.levels {
        let mut all = triangles(&model, level).into_iter();
        let large = all.find(|it| it.iter().any(|vertex| vertex.position.x < 0.0)).unwrap();
        assert_eq!(large.map(|vertex| vertex.normal), [Vec3::Z; 3]);
    }
}

#[test]
fn a_plain_sheet_has_one_level() {
    assert_eq!(prepared(smooth(sheet(20, |_| 0.0))).levels.len(), 1);
}

#[test]
fn an_even_surface_loses_detail_sooner_than_a_rough_or_a_speckled_one() {
    let first_pixel_mm = |mesh| prepared(smooth(mesh)).levels[1].least_pixel_m * 1e3;
    let mut speckled = sheet(100, |_| 0.0);
    speckled.vertices.iter_mut().step_by(2).for_each(|it| *it = it.colored([0.9, 0.9, 0.9, 1.0]));
    // The first cells are 17 mm wide.
    assert_eq!(first_pixel_mm(sheet(100, |_| 0.0)).round(), 3.0);
    assert_eq!(first_pixel_mm(speckled).round(), 7.0);
    assert_eq!(first_pixel_mm(sheet(100, |x| 0.003 * (200.0 * x).sin())).round(), 7.0);
}

#[test]
fn a_small_stud_on_an_even_surface_is_kept() {
    let mut mesh = smooth(sheet(100, |_| 0.0));
    // This one is not the first of its cell.
    mesh.vertices[201 * 50 + 99].position.z = 0.012;
    let model = prepared(mesh);
    let corners = triangles(&model, &model.levels[1]).into_flattened();
    assert!(corners.iter().any(|vertex| vertex.position.z > 0.01));
}

#[test]
fn no_crack_opens_in_a_rough_sheet_that_is_shaded_flat() {
    for roughness_m in [0.0015, 0.002, 0.003] {
        let (mut mesh, mut rng) = (sheet(100, |_| 0.0), Rng::seed_from_u64(1));
        for vertex in mesh.vertices.iter_mut().filter(|it| it.position.x < 0.6) {
            vertex.position.z = rng.random_range(-roughness_m..roughness_m);
        }
        let model = prepared(mesh);
        assert!(model.levels.len() > 1);
        assert!(model.levels.is_sorted_by(|a, b| a.least_pixel_m < b.least_pixel_m));
        for level in &model.levels {
            let mut balances = BTreeMap::<_, i32>::new();
            for triangle in triangles(&model, level) {
                let [a, b, c] = triangle.map(|it| it.position.to_array().map(f32::to_bits));
                for (from, to) in [(a, b), (b, c), (c, a)] {
                    *balances.entry((from.min(to), from.max(to))).or_default() +=
                        from.cmp(&to) as i32;
                }
            }
            let open_edges = balances.values().filter(|balance| **balance != 0).count();
            assert_eq!(open_edges, 600, "the border's alone, at {roughness_m} m");
        }
    }
}

#[test]
fn a_thin_line_of_another_colour_keeps_its_width_at_every_level() {
    let mut mesh = smooth(sheet(100, |_| 0.0));
    mesh.vertices
        .iter_mut()
        .skip(99)
        .step_by(201)
        .for_each(|it| *it = it.colored([0.0, 0.0, 1.0, 1.0]));
    let model = prepared(mesh);
    assert!(model.levels.len() > 2);
    for level in &model.levels {
        let tinted = triangles(&model, level)
            .into_iter()
            .filter(|it| it.iter().any(|vertex| vertex.color[0] == 0));
        let area_m2: f32 = tinted.map(|triangle| front(triangle).length() / 2.0).sum();
        assert!((area_m2 - 0.02).abs() < 0.001, "{area_m2}");
    }
}
