use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3, vec3};
use nightjar_core::Color;
use nightjar_render::{Camera3d, PointLight, Preset, Quality, Scene, SpotLight};
use nightjar_scene::Sun;

use crate::{
    night::{Photo, block, field, overhead, shape_ground, spot_light, standing},
    picture::{RED, renderer},
};

/// A torch that shines along +x across the origin.
fn lit_from_the_west() -> Scene {
    Scene { spot_lights: vec![spot_light(vec3(-8.0, 2.0, 0.0), vec3(1.0, -0.2, 0.0))], ..field() }
}

#[test]
fn a_torchs_pool_is_brighter_than_its_surroundings_whichever_way_it_points() {
    for (yaw, preset) in [(0.0, Preset::Low), (FRAC_PI_2, Preset::Medium), (2.5, Preset::High)] {
        let (camera, turn) = (Camera3d { yaw, ..standing() }, Quat::from_rotation_y(yaw));
        let spot_lights =
            vec![spot_light(turn * vec3(0.3, 1.4, 0.0), turn * vec3(0.0, -0.2, -1.0))];
        let photo = Photo::in_quality(&Scene { spot_lights, ..field() }, camera, preset.into());
        let [pool, beside] = [0.3, 5.0].map(|x| photo.brightness(turn * vec3(x, 0.0, -6.0)));
        assert!(pool > 150.0 && (15.0..70.0).contains(&beside), "{preset:?}: {pool} and {beside}");
    }
}

#[test]
fn props_figures_and_hills_cast_shadows() {
    let (behind, beside) = (vec3(5.0, 0.0, 0.0), vec3(5.0, 0.0, 2.2));
    let open = Photo::of(&lit_from_the_west(), overhead());
    let post = vec![block(vec3(0.0, 1.5, 0.0), vec3(0.05, 3.0, 1.2))];
    let with_prop = Scene { props: post.clone(), ..lit_from_the_west() };
    for scene in [with_prop, Scene { figures: post, ..lit_from_the_west() }] {
        let shaded = Photo::of(&scene, overhead());
        assert!(shaded.brightness(behind) < open.brightness(behind) - 60.0);
        assert!((shaded.brightness(beside) - open.brightness(beside)).abs() < 2.0);
    }
    let mut hilly = lit_from_the_west();
    shape_ground(&mut hilly, |x, _| if x == 0.0 { 1.5 } else { 0.0 });
    assert!(Photo::of(&hilly, overhead()).brightness(behind) < open.brightness(behind) - 60.0);
}

#[test]
fn on_low_a_torch_lights_what_it_is_aimed_straight_at() {
    let target = vec3(0.0, 1.0, 0.0);
    let props = vec![block(target, Vec3::ONE)];
    for from in [[0, 4, 4], [3, 5, 2], [-2, 6, 3], [1, 3, 3], [-4, 4, 1], [2, 7, 5]] {
        let from = glam::IVec3::from(from).as_vec3();
        let scene = Scene {
            props: props.clone(),
            spot_lights: vec![spot_light(target + from, -from)],
            ..field()
        };
        let photo = Photo::in_quality(&scene, overhead(), Preset::Low.into());
        assert!(photo.brightness(target + Vec3::Y * 0.5) > 130.0, "from {from}");
    }
}

#[test]
fn the_figure_that_holds_a_torch_does_not_shade_it() {
    let figures = vec![block(vec3(-8.0, 2.0, 0.0), Vec3::splat(0.3))];
    assert!(
        Photo::of(&Scene { figures, ..lit_from_the_west() }, overhead()).brightness(Vec3::ZERO)
            > 150.0
    );
}

#[test]
fn the_nearest_three_torches_cast_shadows_and_the_others_still_shine() {
    let mut scene = field();
    let places =
        [vec3(0.0, 0.0, 4.0), vec3(-6.0, 0.0, 2.0), vec3(6.0, 0.0, 2.0), vec3(0.0, 0.0, -8.0)];
    scene
        .spot_lights
        .extend(places.iter().rev().map(|place| spot_light(place.with_y(6.0), Vec3::NEG_Y)));
    scene.figures.extend(places.map(|place| block(place.with_y(5.5), vec3(0.25, 0.05, 0.25))));
    let photo = Photo::of(&scene, overhead());
    assert_eq!(places.map(|place| photo.brightness(place) > 120.0), [false, false, false, true]);
}

#[test]
fn a_beam_shows_in_the_air_and_stops_at_a_wall() {
    let scene = |beam, props| {
        let spot_lights = vec![SpotLight {
            beam,
            outer_rad: 0.25,
            ..spot_light(vec3(-6.0, 4.0, -10.0), Vec3::X)
        }];
        Scene { spot_lights, props, ..field() }
    };
    let wall = || vec![block(vec3(0.0, 4.0, -10.0), vec3(0.2, 8.0, 5.0))];
    let (before, beyond) = (vec3(-3.0, 4.0, -10.0), vec3(3.0, 4.0, -10.0));
    let [none, free, stopped] = [scene(0.0, wall()), scene(1.0, Vec::new()), scene(1.0, wall())]
        .map(|scene| Photo::of(&scene, standing()));
    assert!(stopped.brightness(before) > none.brightness(before) + 20.0);
    assert!(free.brightness(beyond) > none.brightness(beyond) + 10.0);
    assert!(stopped.brightness(beyond) < none.brightness(beyond) + 2.0);

    let screen = || vec![block(vec3(0.0, 3.0, -4.0), vec3(8.0, 6.0, 0.2))];
    let [unlit, hidden] = [0.0, 1.0].map(|beam| Photo::of(&scene(beam, screen()), standing()));
    assert!(hidden.brightness(before) < unlit.brightness(before) + 2.0, "a wall in front hides it");
}

#[test]
fn a_lamp_makes_a_pool_of_its_colour_on_the_ground_and_on_a_long_wall() {
    let point_light = PointLight {
        position: vec3(3.0, 3.0, -8.0),
        color: Color::hex(0xff2010),
        intensity: 12.0,
        range_m: 8.0,
    };
    let far_lamps = (0..200)
        .map(|index| PointLight { position: vec3(index as f32 / 10.0, 3.0, -50.0), ..point_light });
    let props = vec![block(vec3(0.0, 2.0, -11.0), vec3(87.0, 4.0, 1.0))];
    let photo = Photo::of(
        &Scene { point_lights: far_lamps.chain([point_light]).collect(), props, ..field() },
        standing(),
    );
    assert!(photo.is_red(vec3(3.0, 0.0, -8.0)) && photo.is_red(vec3(3.0, 2.0, -10.5)));
    assert!(!photo.is_red(vec3(-7.0, 0.0, -8.0)) && !photo.is_red(vec3(-9.0, 2.0, -10.5)));
}

#[test]
fn the_moons_shadow_follows_a_prop_that_is_moved() {
    let mut scene = field();
    (
        scene.environment.sun.light,
        scene.environment.sun.yaw_deg,
        scene.environment.sun.elevation_deg,
    ) = (0.3, 90.0, 30.0);
    for (z, other_z) in [(-4.0, 2.0), (2.0, -4.0)] {
        scene.props = vec![block(vec3(0.0, 2.0, z), vec3(2.0, 4.0, 2.0))];
        let photo = Photo::of(&scene, overhead());
        assert!(
            photo.brightness(vec3(5.0, 0.0, z)) < photo.brightness(vec3(5.0, 0.0, other_z)) - 25.0
        );
    }
}

#[test]
fn shadows_that_were_kept_through_edits_are_those_of_a_fresh_start() {
    let mut scene = field();
    scene.environment.sun =
        Sun { light: 0.3, yaw_deg: 65.0, elevation_deg: 20.0, ..scene.environment.sun };
    let tower = block(vec3(-6.0, 4.0, 3.0), vec3(2.0, 8.0, 5.0));
    for preset in [Preset::Low, Preset::Medium] {
        let (mut kept, mut before) = (renderer(), None);
        // The roof moves through the tower's shadow, and the mound rises under both.
        for (roof_at, mound_m) in
            [(vec3(-2.0, 2.0, 4.0), 0.0), (vec3(5.0, 3.0, -3.0), 0.0), (vec3(1.0, 2.0, 5.0), 1.5)]
        {
            scene.props = vec![tower, block(roof_at, vec3(3.0, 0.3, 2.0))];
            shape_ground(&mut scene, |x, z| if (x, z) == (2.0, 4.0) { mound_m } else { 0.0 });
            let [edited, fresh] = [&mut kept, &mut renderer()]
                .map(|renderer| Photo::by(renderer, &scene, overhead(), preset.into()));
            assert_eq!(edited.differences(&fresh, 1), 0, "{preset:?}, with the roof at {roof_at}");

            assert!(
                before
                    .replace(edited)
                    .is_none_or(|before: Photo| before.differences(&fresh, 20) > 100)
            );
        }
    }
}

#[test]
fn exposure_brightens_the_picture() {
    let [usual, bright] =
        [1.0, 2.0].map(|exposure| Photo::of(&Scene { exposure, ..field() }, overhead()));
    assert!(bright.brightness(Vec3::ZERO) > usual.brightness(Vec3::ZERO) + 10.0);
}

#[test]
fn a_sea_that_reaches_far_past_the_suns_shadow_map_is_lit_all_over() {
    let mut scene = Scene::default();
    scene.terrain.update(glam::Vec2::splat(50.0), [2, 2], &vec![-2.0; 4].into());
    scene.figures.push(block(vec3(0.0, -0.5, 0.0), vec3(500.0, 1.0, 500.0)));
    let camera = Camera3d::perspective(vec3(0.0, 150.0, 0.0), 0.3, -FRAC_PI_2, 1.0);
    let image = Photo::in_quality(&scene, camera, Preset::High.into()).image;
    // The sun's highlight brightens it smoothly, where a shadow would have an edge.
    for (x, y, pixel) in image.enumerate_pixels().filter(|(x, y, _)| *x > 0 && *y > 0) {
        let step = [(x - 1, y), (x, y - 1)].map(|beside| image[beside][1].abs_diff(pixel[1]));
        assert!(pixel[1] > 170 && step[0].max(step[1]) <= 3, "{pixel:?} at {x}, {y}");
    }
}

#[test]
fn each_of_48_lamps_lights_the_ground_under_it() {
    let place =
        |index: u8| vec3(f32::from(index % 8) * 6.0 - 22.0, 0.0, f32::from(index / 8) * 6.0 - 16.0);
    let lamp = |index| PointLight {
        position: place(index).with_y(1.0),
        color: Color::hex(0xff2010),
        intensity: 6.0,
        range_m: 2.5,
    };
    let scene = Scene { point_lights: (0..48).map(lamp).collect(), ..field() };
    for preset in [Preset::Low, Preset::Medium] {
        let quality = Quality { render_scale: 1.0, lod_bias: 0.1, ..preset.into() };
        let photo = Photo::in_quality(&scene, Camera3d::top_down(Vec3::Y * 100.0, 60.0), quality);
        let dark: Vec<_> = (0..48).filter(|&index| !photo.is_red(place(index))).collect();
        assert!(dark.is_empty() && !photo.is_red(vec3(-1.0, 0.0, -1.0)), "{preset:?}: {dark:?}");
    }
}

#[test]
fn on_low_ground_that_is_cut_along_a_cone_has_no_hole_and_loses_no_light() {
    // The chunks at the far edges are 7 and 11 cells wide.
    let heights = (0..24 * 28).map(|index| 0.02 * (index as f32).sin()).collect();
    let eye = vec3(5.0, 3.0, 10.0);
    let mut scene = Scene { spot_lights: vec![spot_light(eye, vec3(0.0, -1.0, -0.6))], ..field() };
    scene.terrain.update(glam::Vec2::new(23.0, 27.0), [24, 28], &heights);
    scene.environment.sky.horizon_color = RED;
    scene.environment.fog = None;
    let camera = Camera3d::perspective(eye.with_y(6.0), 0.0, -1.2, 0.7);
    let [low, medium] =
        [Preset::Low, Preset::Medium].map(|it| Photo::in_quality(&scene, camera, it.into()));
    assert!(low.image.pixels().all(|pixel| pixel[0].saturating_sub(pixel[2]) < 60));
    assert!(low.brightness(vec3(5.0, 0.0, 8.2)) > 120.0);
    assert!(low.differences(&medium, 70) < 300);
}
