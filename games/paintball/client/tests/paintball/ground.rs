//! The ground that is drawn is the ground that is walked on and shot at.

use glam::{Vec2, Vec3Swizzles};
use nightjar_physics::Terrain;
use nightjar_render::TerrainMesh;
use nightjar_scene::Ray;

#[test]
fn the_drawn_mesh_agrees_with_the_sampler_and_the_collider_within_a_millimetre() {
    let (size_m, points, mut mesh) = (Vec2::new(87.0, 61.0), [37, 23], TerrainMesh::default());
    // The second terrain differs in a few rows only, as after a brush's dab.
    for dab_m in [0.0, 2.5] {
        let height = |at: usize| {
            (at * at % 17) as f32 / 5.0 + if (300..400).contains(&at) { dab_m } else { 0.0 }
        };
        let terrain = Terrain::new(size_m, points, (0..37 * 23).map(height).collect());
        mesh.update(size_m, points, terrain.heights_m());
        assert_eq!(mesh.triangles().count(), 2 * 36 * 22);
        let places = mesh
            .triangles()
            .flat_map(|[a, b, c]| [a, a.midpoint(b), b.midpoint(c), (a + b + c) / 3.0]);
        for place in places.filter(|place| place.xz().abs().cmplt(size_m / 2.0 - 0.01).all()) {
            let hit = terrain.cast(Ray::down(place.with_y(20.0), 40.0)).unwrap();
            assert!((hit.point.y - place.y).abs() < 1e-3, "the collider at {place}");
            assert!(
                (terrain.height_m(place.xz()) - place.y).abs() < 1e-3,
                "the sampler at {place}"
            );
        }
    }
}
