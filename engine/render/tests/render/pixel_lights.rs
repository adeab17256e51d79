//! The light of the presets that light each pixel.

use glam::{Vec3, vec3};
use nightjar_core::Color;
use nightjar_render::{Camera3d, PointLight, Preset, Scene};
use nightjar_scene::{Material, Primitive, Solid};

use crate::{
    night::{Photo, block, field, lit_field, standing},
    picture::RED,
};

const PRESETS: [Preset; 2] = [Preset::Medium, Preset::High];
const UNDER: Vec3 = vec3(0.0, 0.0, -6.0);

fn roof() -> Solid {
    block(UNDER.with_y(2.6), vec3(5.0, 0.2, 5.0))
}

fn lamp(position: Vec3, range_m: f32) -> PointLight {
    PointLight { position, color: Color::WHITE, intensity: 12.0, range_m }
}

fn moonlit() -> Scene {
    let mut scene = field();
    scene.environment.sun.light = 1.0;
    scene.environment.sun.elevation_deg = 89.0;
    scene
}

#[test]
fn a_lamp_does_not_shine_through_a_floor() {
    let open = Scene { point_lights: vec![lamp(UNDER.with_y(3.6), 12.0)], ..field() };
    let roofed = Scene { props: vec![roof()], ..open.clone() };
    for preset in PRESETS {
        let [lit, shaded, dark] = [&open, &roofed, &field()]
            .map(|scene| Photo::in_quality(scene, standing(), preset.into()).brightness(UNDER));
        assert!(lit > dark + 60.0 && shaded < dark + 5.0, "{preset:?}: {lit}, {shaded}, {dark}");
    }
}

#[test]
fn a_small_lamp_lights_the_middle_of_a_large_face() {
    let (wall, spot) = (block(vec3(0.0, 5.0, -6.5), vec3(30.0, 10.0, 1.0)), vec3(1.0, 2.0, -6.0));
    let point_lights = vec![lamp(spot + 0.5 * Vec3::Z, 1.5)];
    let scene = Scene { props: vec![wall], point_lights, ..field() };
    for preset in PRESETS {
        let photo = Photo::in_quality(&scene, standing(), preset.into());
        assert!(
            photo.brightness(spot) > photo.brightness(spot + 3.0 * Vec3::X) + 100.0,
            "{preset:?}"
        );
    }
}

#[test]
fn the_moon_shadows_what_moves() {
    for preset in PRESETS {
        let with_roof_at = |x: f32| {
            let figures = vec![block(vec3(x, 2.6, -6.0), vec3(2.0, 0.2, 3.0))];
            let photo =
                Photo::in_quality(&Scene { figures, ..moonlit() }, standing(), preset.into());
            photo.brightness(UNDER)
        };
        assert!(with_roof_at(0.0) < with_roof_at(4.0) - 60.0, "{preset:?}");
    }
}

#[test]
fn a_shadows_edge_is_soft() {
    let scene = Scene { props: vec![roof()], ..moonlit() };
    let camera = Camera3d::perspective(vec3(2.5, 0.5, -6.0), 0.0, -1.5, 1.0);
    for preset in PRESETS {
        let photo = Photo::in_quality(&scene, camera, preset.into());
        let row: Vec<_> = (20..300).map(|x| photo.image.get_pixel(x, 90)[1]).collect();
        let (dark, lit) = (row[0], row[row.len() - 1]);
        let between = row.iter().filter(|level| (dark + 25..lit - 25).contains(*level)).count();
        assert!(lit > dark + 80 && between >= 5, "{preset:?}: {between} from {dark} to {lit}");
    }
}

#[test]
fn snow_lies_only_under_open_sky() {
    let top = |x: f32| vec3(x, 0.3, -6.0);
    let crate_at = |x: f32| Solid {
        material: Material::Masonry,
        ..Solid::new(Primitive::Box, top(x).with_y(0.15), vec3(1.5, 0.3, 3.0), RED)
    };
    let mut scene = Scene { props: vec![roof(), crate_at(0.0), crate_at(4.5)], ..lit_field() };
    scene.environment.cover = field().environment.cover;
    for preset in PRESETS {
        let photo = Photo::in_quality(&scene, standing(), preset.into());
        assert!(photo.is_red(top(0.0)) && !photo.is_red(top(4.5)), "{preset:?}");
    }
}
