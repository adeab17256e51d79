//! Levels of detail.

use nightjar_core::glam::Vec3;
use nightjar_scene::{DetailLevel, Vertex};

/// The levels of a sheet of 2 m by 1 m, and the place of each of its vertices.
fn levels_of_sheet(cells_per_m: u32) -> (Vec<DetailLevel>, impl Fn(u32) -> Vec3) {
    let row = 2 * cells_per_m + 1;
    let at = move |index: u32| {
        Vec3::new((index % row) as f32, (index / row) as f32, 0.0) / cells_per_m as f32
    };
    let vertices: Vec<_> =
        (0..row * (cells_per_m + 1)).map(|index| Vertex::at(at(index))).collect();
    let corners = (0..cells_per_m).flat_map(|y| (0..row - 1).map(move |x| y * row + x));
    let triangles =
        corners.flat_map(|at| [[at, at + 1, at + row], [at + 1, at + row + 1, at + row]]);
    let whole = DetailLevel { least_pixel_m: 0.0, parts: vec![triangles.collect()] };
    (whole.with_coarser_levels(&vertices), at)
}

#[test]
fn each_level_of_a_dense_sheet_has_fewer_triangles_and_the_same_area() {
    let (levels, at) = levels_of_sheet(100);
    let counts: Vec<_> = levels.iter().map(|level| level.parts[0].len()).collect();
    assert!(counts[0] == 40_000 && counts[counts.len() - 1] < 4_000, "{counts:?}");
    assert!(levels.is_sorted_by(|a, b| a.least_pixel_m < b.least_pixel_m));
    for level in levels {
        let area = |[a, b, c]: [Vec3; 3]| f64::from((b - a).cross(c - a).length()) / 2.0;
        let area_m2: f64 = level.parts[0].iter().map(|corners| area(corners.map(&at))).sum();
        assert!((area_m2 - 2.0).abs() < 0.02, "{area_m2}");
    }
}

#[test]
fn a_plain_sheet_has_one_level() {
    assert_eq!(levels_of_sheet(20).0.len(), 1);
}
