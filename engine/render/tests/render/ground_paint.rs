//! Materials that are painted on the terrain.

use glam::{Vec3, vec3};
use nightjar_core::Color;
use nightjar_render::{Camera3d, Preset, Renderer, Scene, TerrainPaint};
use nightjar_scene::{GroundMaterial, GroundPattern, Region, WeightMap};

use crate::{
    night::{Photo, field, lit_field, spot_light, standing},
    picture::{BLUE, GPU, RED, renderer},
    reload::edited,
};

const LEFT: Vec3 = vec3(-4.0, 0.0, -8.0);
const RIGHT: Vec3 = vec3(4.0, 0.0, -8.0);

/// `scene` with a pixel for each metre, none of them painted yet.
fn with_materials(mut scene: Scene, colors: &[Color], look: GroundPattern) -> Scene {
    let material = |&color| GroundMaterial::new("", color, look);
    let materials = colors.iter().map(material).collect();
    scene.terrain_paint = Some(TerrainPaint { weights: WeightMap::bare([201, 161]), materials });
    scene
}

/// Paints 5 m by 5 m.
fn paint(scene: &mut Scene, at: Vec3, material: usize) {
    let (x, z) = ((at.x + 100.0) as usize, (at.z + 80.0) as usize);
    let weights = &mut scene.terrain_paint.as_mut().expect("it has materials").weights;
    weights.edit(&Region { x: x - 2..x + 3, z: z - 2..z + 3 }, |_, _, _| {
        std::array::from_fn(|index| if index == material { 255 } else { 0 })
    });
}

fn from_above() -> Camera3d {
    Camera3d::perspective(vec3(0.0, 7.0, 0.0), 0.0, -0.7, 1.2)
}

#[test]
fn each_material_shows_where_it_is_painted_and_the_rest_is_as_it_was() {
    // The second of two frames draws no shadow map that is kept.
    let mut renderer = renderer();
    let mut settled = |scene: &Scene| {
        [(); 2].map(|()| Photo::by(&mut renderer, scene, from_above(), Preset::Medium.into()))
    };
    let [_, bare] = settled(&lit_field());
    let mut scene = with_materials(lit_field(), &[BLUE, BLUE, BLUE, RED], GroundPattern::Earth);
    let [_, unpainted] = settled(&scene);
    assert_eq!((unpainted.differences(&bare, 0), unpainted.draw_calls), (0, bare.draw_calls));
    paint(&mut scene, LEFT, 3);
    Photo::of(&scene, from_above());
    paint(&mut scene, RIGHT, 0);
    for preset in [Preset::Medium, Preset::High, Preset::Low] {
        let photo = Photo::in_quality(&scene, from_above(), preset.into());
        assert!(photo.is_red(LEFT) && photo.color(RIGHT).z > photo.color(RIGHT).x + 40.0);
        let between = vec3(0.0, 0.0, -8.0);
        assert!(photo.color(between).distance(bare.color(between)) < 8.0);
    }
    scene.terrain_paint.as_mut().expect("it has materials").materials.truncate(1);
    assert!(Photo::of(&scene, from_above()).color(LEFT).distance(bare.color(LEFT)) < 3.0);
}

#[test]
fn every_look_has_a_pattern_of_its_own() {
    use GroundPattern::{Earth, Grass, Ice, Snow, Stone};
    let photos = [Earth, Stone, Grass, Ice, Snow].map(|look| {
        let mut scene = with_materials(lit_field(), &[Color::hex(0x808080)], look);
        paint(&mut scene, vec3(0.0, 0.0, -4.0), 0);
        Photo::of(&scene, standing())
    });
    for (index, photo) in photos.iter().enumerate() {
        assert!(photos[..index].iter().all(|other| photo.differences(other, 4) > 500), "{index}");
    }
}

#[test]
fn by_night_paint_is_dark_until_a_torch_finds_it() {
    let mut scene = with_materials(field(), &[RED], GroundPattern::Earth);
    paint(&mut scene, LEFT, 0);
    paint(&mut scene, RIGHT, 0);
    scene.spot_lights.push(spot_light(LEFT + Vec3::Y * 5.0 + Vec3::Z, vec3(0.0, -5.0, -1.0)));
    let photo = Photo::of(&scene, from_above());
    assert!(photo.is_red(LEFT) && photo.color(LEFT).x > 3.0 * photo.color(RIGHT).x);
}

#[test]
fn paint_lies_on_a_projects_own_ground_shader() {
    let own = "let color = vec3f(1.0, 0.0, 0.0); let unused = shaded(";
    let (files, _) = edited("shaders/ground.wgsl", "let color = shaded(", own);
    let mut renderer = Renderer::new(&GPU, &files);
    let mut scene = with_materials(lit_field(), &[BLUE], GroundPattern::Snow);
    paint(&mut scene, RIGHT, 0);
    let photo = Photo::by(&mut renderer, &scene, from_above(), Preset::Medium.into());
    assert!(photo.is_red(LEFT) && !photo.is_red(RIGHT) && renderer.problems().is_empty());
}
