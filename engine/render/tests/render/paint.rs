//! Balls, splats and droplets.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec2, Vec3, vec3};
use nightjar_render::{Ball, Camera3d, Decal, Origin, Preset, Scene};

use crate::{
    night::{Photo, block, field, shape_ground, standing},
    particles::jet,
    picture::RED,
};

fn ball(position: Vec3) -> Ball {
    Ball { position, radius_m: 0.1, color: RED, trail_m: Vec3::ZERO }
}

fn decal(position: Vec3, normal: Vec3) -> Decal {
    Decal { position, normal, radius_m: 0.6, color: RED }
}

#[test]
fn a_ball_in_view_is_drawn_whichever_way_the_camera_faces() {
    // From here a half turn faces away from the origin.
    for (yaw, pitch) in [(PI, 0.0), (0.0, 0.0), (FRAC_PI_2, 0.4), (-FRAC_PI_2, -0.3), (PI, 1.5)] {
        let camera = Camera3d::perspective(vec3(5.0, 4.0, 30.0), yaw, pitch, 1.2);
        let position = camera.position + camera.rotation() * vec3(1.0, 0.5, -4.0);
        let photo = Photo::of(&Scene { balls: vec![ball(position)], ..field() }, camera);
        assert!(photo.is_red(position), "yaw {yaw}, pitch {pitch}");
    }
}

#[test]
fn a_ball_behind_a_wall_or_the_eye_is_not_drawn() {
    let scene = Scene { props: vec![block(vec3(0.0, 1.5, -3.0), vec3(3.0, 3.0, 0.1))], ..field() };
    let balls =
        vec![ball(vec3(0.0, 1.6, -4.0)), ball(vec3(0.0, 1.6, 2.0)), ball(standing().position)];
    let with_balls = Photo::of(&Scene { balls, ..scene.clone() }, standing());
    assert_eq!(with_balls.differences(&Photo::of(&scene, standing()), 0), 0);
}

#[test]
fn ten_thousand_balls_take_one_draw_call() {
    let place = |index: u32| {
        vec3((index % 100) as f32 / 10.0 - 5.0, (index / 100) as f32 / 20.0 + 0.5, -8.0)
    };
    let none = Photo::of(&field(), standing());
    let many = Photo::of(
        &Scene { balls: (0..10_000).map(place).map(ball).collect(), ..field() },
        standing(),
    );
    assert_eq!(many.draw_calls, Photo::of(&field(), standing()).draw_calls + 1);
    assert!([0, 9999].map(place).iter().all(|&place| many.is_red(place) && !none.is_red(place)));
}

#[test]
fn a_splat_lies_on_a_slope() {
    let (mut scene, position) = (field(), vec3(0.0, 1.0, -4.0));
    shape_ground(&mut scene, |_, z| (-z / 4.0).max(0.0));
    scene.decals.push(decal(position, vec3(0.0, 4.0, 1.0)));
    let photo = Photo::of(&scene, standing());
    assert!(photo.is_red(position) && !photo.is_red(position + Vec3::X));
}

#[test]
fn a_splat_stops_at_a_crates_edge_and_goes_when_the_crate_does() {
    let (mut scene, edge) = (field(), vec3(1.0, 1.6, -2.0));
    scene.props.push(block(vec3(0.0, 1.6, -3.0), Vec3::splat(2.0)));
    scene.decals.push(decal(edge, Vec3::Z));
    let photo = Photo::of(&scene, standing());
    assert!(photo.is_red(edge - Vec3::X * 0.08) && !photo.is_red(edge + Vec3::X * 0.08));
    scene.props.clear();
    assert!(!Photo::of(&scene, standing()).is_red(edge - Vec3::X * 0.08));
}

#[test]
fn the_oldest_splats_make_way() {
    let (mut scene, first, later) = (field(), vec3(-1.0, 0.0, -3.0), vec3(1.0, 0.0, -3.0));
    scene.decals.push(decal(first, Vec3::Y));
    (1..Scene::MAX_DECALS).for_each(|_| scene.decals.push(decal(later, Vec3::Y)));
    assert!(Photo::of(&scene, standing()).is_red(first));
    scene.decals.push(decal(later, Vec3::Y));
    let photo = Photo::of(&scene, standing());
    assert!(!photo.is_red(first) && photo.is_red(later));
}

#[test]
fn droplets_fly_along_their_direction_and_fall() {
    let mut scene = field();
    let emitter =
        jet(|jet| (jet.speed, jet.gravity, jet.radius, jet.end_radius) = (2.0, 2.0, 0.2, 0.2));
    scene.particles.burst(&emitter, Origin::spatial(vec3(0.0, 2.0, -4.0), Vec3::X).tinted(RED));
    (0..90).for_each(|_| scene.particles.update(0.01));
    assert!(Photo::of(&scene, standing()).is_red(vec3(1.8, 1.19, -4.0)));
}

#[test]
fn paint_on_the_ground_is_cut_again_when_the_ground_changes() {
    let (mut scene, position) = (field(), vec3(0.0, 0.0, -3.0));
    scene.decals.push(decal(position, Vec3::Y));
    let mut renderer = crate::picture::renderer();
    let mut is_painted = |scene: &Scene| {
        Photo::by(&mut renderer, scene, standing(), Preset::Medium.into()).is_red(position)
    };
    assert!(is_painted(&scene));
    shape_ground(&mut scene, |x, z| if x.hypot(z + 3.0) < 5.0 { -1.5 } else { 0.0 });
    assert!(!is_painted(&scene), "it does not hang in the air");
}

#[test]
fn a_huge_splat_on_a_fine_grid_is_drawn_whole_but_smaller() {
    let (mut scene, position) = (field(), vec3(0.0, 0.0, -3.0));
    scene.terrain.update(Vec2::splat(16.0), [201, 201], &vec![0.0; 201 * 201].into());
    scene.decals.push(Decal { radius_m: 5.0, ..decal(position, Vec3::Y) });
    let photo = Photo::of(&scene, Camera3d::top_down(position.with_y(5.0), 4.0));
    assert!(
        [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z]
            .iter()
            .all(|side| photo.is_red(position + side * 0.12))
    );
}

#[test]
fn paint_on_the_edge_of_two_overlapping_blocks_does_not_hang_past_it() {
    let props =
        [2.0, 1.0].map(|width_m| block(vec3(-width_m / 2.0, 1.6, -3.5), vec3(width_m, 3.0, 1.0)));
    let hit = vec3(0.0, 1.6, -3.0);
    let scene = Scene { props: props.into(), decals: vec![decal(hit, Vec3::Z)], ..field() };
    let photo = Photo::of(&scene, standing());
    assert!(photo.is_red(hit - 0.12 * Vec3::X) && !photo.is_red(hit + 0.12 * Vec3::X));
}

#[test]
fn far_paint_on_uneven_ground_shows_on_every_preset() {
    let height = |x: f32, z: f32| 0.05 * (1.3 * x).sin() * (1.1 * z).cos();
    let places =
        [(-14.0, -18.0), (0.0, -22.0), (9.0, -14.0)].map(|(x, z)| vec3(x, height(x, z), z));
    let mut scene = field();
    scene.environment = scene.environment.under_work_light();
    shape_ground(&mut scene, height);
    scene.decals = places.map(|at| Decal { radius_m: 2.0, ..decal(at, Vec3::Y) }).into();
    let camera = Camera3d::perspective(vec3(0.0, 14.0, 0.0), 0.0, -0.7, 1.2);
    for preset in Preset::ALL {
        let photo = Photo::in_quality(&scene, camera, preset.into());
        assert_eq!(places.map(|at| photo.is_red(at)), [true; 3], "{preset:?}");
    }
}
