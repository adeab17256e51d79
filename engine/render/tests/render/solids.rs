use std::f32::consts::FRAC_PI_2;

use glam::{Quat, UVec2, Vec3, vec3};
use nightjar_render::{Camera3d, Preset, Quality, Scene, Target};
use nightjar_scene::{Material, Primitive, Solid};

use crate::{
    night::{Photo, block, field, lit_field, spot_light, standing},
    picture::{GPU, RED, renderer},
};

fn glowing(primitive: Primitive, center: Vec3, size_m: Vec3) -> Solid {
    Solid { glow: 0.5, ..Solid::new(primitive, center, size_m, RED) }
}

#[test]
fn each_form_has_its_own_outline() {
    let center = vec3(0.0, 2.0, -10.0);
    let camera = Camera3d::perspective(vec3(0.0, 2.0, 30.0), 0.0, 0.0, 0.1);
    // The middle, then the corners: bottom left, top left and top right.
    let probes = [(0.0, -0.2), (-1.35, -0.9), (-1.2, 0.7), (1.2, 0.7)]
        .map(|(x, y)| center + vec3(x, y, 0.0));
    let outlines = [
        (Primitive::Box, [true, true, true, true]),
        (Primitive::Cylinder, [true, true, true, true]),
        (Primitive::Wedge, [true, true, true, false]),
        (Primitive::Stair, [true, true, true, false]),
        (Primitive::Cone, [true, true, false, false]),
        (Primitive::Sphere, [true, false, false, false]),
    ];
    for (primitive, covered) in outlines {
        // A quarter turn takes -z, toward which a wedge rises, to -x.
        let solid = glowing(primitive, Vec3::ZERO, vec3(1.0, 2.0, 3.0))
            .placed(center, Quat::from_rotation_y(FRAC_PI_2));
        let photo = Photo::of(&Scene { figures: vec![solid], ..lit_field() }, camera);
        assert_eq!(probes.map(|probe| photo.is_red(probe)), covered, "{primitive:?}");
    }
}

#[test]
fn every_finish_looks_different_and_all_but_plain_carry_snow() {
    let finishes = [
        Material::Plain,
        Material::Planks,
        Material::Crate,
        Material::Masonry,
        Material::Rock,
        Material::Foliage,
    ];
    let camera = Camera3d::perspective(vec3(0.0, 4.0, 0.0), 0.0, -0.6, 1.2);
    let photos = finishes.map(|material| {
        let props =
            vec![Solid { material, color: RED, ..block(vec3(0.0, 1.0, -4.0), Vec3::splat(2.0)) }];
        Photo::of(&Scene { props, ..lit_field() }, camera)
    });
    for (index, photo) in photos.iter().enumerate() {
        assert!(photo.is_red(vec3(0.1, 0.9, -3.0)), "{:?}", finishes[index]);
        let is_bare =
            [-0.7, -0.3, 0.3, 0.7].iter().all(|&at| photo.is_red(vec3(at, 2.0, at - 4.0)));
        assert_eq!(is_bare, index == 0, "{:?}", finishes[index]);
        assert!(
            photos[..index].iter().all(|other| photo.differences(other, 6) > 100),
            "{:?}",
            finishes[index]
        );
    }
}

#[test]
fn a_thousand_like_props_take_no_more_draws_than_one() {
    let calls = |count: u32| {
        let place = |index: u32| vec3((index % 30) as f32 - 15.0, 0.5, -20.0 - (index / 30) as f32);
        let props = (0..count).map(|index| block(place(index), Vec3::splat(0.5))).collect();
        let (scene, mut renderer) = (Scene { props, ..field() }, renderer());
        Photo::by(&mut renderer, &scene, standing(), Preset::Medium.into()).draw_calls
    };
    assert_eq!(calls(1000), calls(1));
}

#[test]
fn the_view_model_follows_the_eye_and_no_wall_cuts_it() {
    let camera = Camera3d { yaw: FRAC_PI_2, pitch: 0.2, ..standing() };
    let held = glowing(Primitive::Box, vec3(0.2, -0.2, -0.6), Vec3::splat(0.1));
    let props = vec![block(vec3(-0.3, 2.0, 0.0), vec3(0.1, 4.0, 4.0))];
    let photo = Photo::of(&Scene { view_model: vec![held], props, ..field() }, camera);
    assert!(photo.is_red(camera.position + camera.rotation() * held.center));
}

#[test]
fn multisampling_smooths_an_edge() {
    let solid = Solid {
        rotation: Quat::from_rotation_z(0.3),
        ..glowing(Primitive::Box, vec3(0.0, 3.0, -5.0), vec3(2.0, 2.0, 0.01))
    };
    let in_between = [false, true].map(|msaa| {
        let quality = Quality { msaa, ..Preset::Medium.into() };
        let photo =
            Photo::in_quality(&Scene { figures: vec![solid], ..field() }, standing(), quality);
        photo.image.pixels().filter(|pixel| (80..165).contains(&pixel[0])).count()
    });
    assert!(in_between[0] == 0 && in_between[1] > 30, "{in_between:?}");
}

#[test]
fn senseless_things_and_sizes_spoil_nothing() {
    let mut scene = field();
    scene.figures.extend(
        [Vec3::ZERO, Vec3::NAN, Vec3::NEG_ONE].map(|size_m| block(vec3(3.0, 1.0, -5.0), size_m)),
    );
    scene.spot_lights.extend([
        spot_light(Vec3::Y, Vec3::ZERO),
        spot_light(Vec3::NAN, Vec3::X),
        spot_light(Vec3::Y, Vec3::Y),
    ]);
    scene.props.push(glowing(Primitive::Box, vec3(-2.0, 2.0, -5.0), Vec3::ONE));
    assert!(Photo::of(&scene, standing()).is_red(vec3(-2.0, 2.0, -5.0)));

    let mut renderer = renderer();
    for size in [UVec2::ZERO, UVec2::new(800, 0), UVec2::new(1, 300), UVec2::new(333, 77)] {
        let target = Target::new(&GPU, size);
        renderer.draw_scene(&target, &Scene::default(), &standing(), Preset::Low.into());
        assert!(
            target.capture(&GPU).pixels().all(|pixel| pixel[2] > 0),
            "an empty scene is all sky at {size}"
        );
    }
}
