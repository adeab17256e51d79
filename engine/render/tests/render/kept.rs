//! What the renderer keeps from frame to frame, or leaves out, must not show in the picture.

use glam::{Vec3, vec3};
use nightjar_core::Color;
use nightjar_render::{Decal, PointLight, Preset, Renderer, Scene, StaticProps};
use nightjar_scene::Solid;

use crate::{
    night::{Photo, block, field, overhead, shape_ground, spot_light, standing},
    picture::{RED, renderer},
};

fn photo(renderer: &mut Renderer, scene: &Scene, preset: Preset) -> Photo {
    Photo::by(renderer, scene, overhead(), preset.into())
}

fn post(x: f32, z: f32) -> Solid {
    block(vec3(x, 1.0, z), vec3(0.6, 2.0, 1.0))
}

/// Asserts that after each change to `scene`, the picture is a new one, and that of a renderer which has kept nothing.
fn assert_follows(mut scene: Scene, preset: Preset, changes: &[fn(&mut Scene)]) {
    let (mut kept, mut other) = (renderer(), renderer());
    let mut before = photo(&mut kept, &scene, preset);
    for (nth, change) in changes.iter().enumerate() {
        change(&mut scene);
        // Another preset has other maps.
        photo(&mut other, &Scene::default(), Preset::High);
        let [changed, fresh] = [&mut kept, &mut other].map(|it| photo(it, &scene, preset));
        assert_eq!(changed.differences(&fresh, 1), 0, "{preset:?}, change {nth}");
        assert!(changed.differences(&before, 20) > 50, "{preset:?}, change {nth}");
        before = changed;
    }
}

fn spot_lit() -> Scene {
    let spot_lights = vec![spot_light(vec3(-8.0, 2.0, 0.0), vec3(1.0, -0.2, 0.0))];
    Scene { spot_lights, props: vec![post(-1.0, 1.0)], ..field() }
}

fn lamp_lit() -> Scene {
    let lamp = PointLight {
        position: vec3(0.0, 2.5, 0.0),
        color: Color::WHITE,
        intensity: 30.0,
        range_m: 12.0,
    };
    Scene { point_lights: vec![lamp], props: vec![post(0.0, -3.0)], ..field() }
}

#[test]
fn a_spot_lights_kept_shadows_follow_every_change() {
    for preset in [Preset::Low, Preset::Medium] {
        assert_follows(
            spot_lit(),
            preset,
            &[
                |scene| scene.figures = vec![post(-2.0, -1.0)],
                |scene| scene.figures.clear(),
                |scene| scene.props = vec![post(-1.0, -1.0)],
                |scene| scene.static_props = StaticProps::new(vec![post(-3.0, 0.8)], Vec::new()),
                |scene| scene.static_props = StaticProps::default(),
                |scene| scene.spot_lights[0].position.z = 2.0,
                |scene| shape_ground(scene, |x, _| if x == 0.0 { 1.5 } else { 0.0 }),
            ],
        );
    }
}

#[test]
fn a_lamps_kept_faces_follow_a_figure_round_it() {
    assert_follows(
        lamp_lit(),
        Preset::Medium,
        &[
            |scene| scene.figures = vec![post(3.0, 0.0)],
            |scene| scene.figures = vec![post(-3.0, 0.0)],
            |scene| scene.figures = vec![post(0.0, 3.0)],
            |scene| scene.figures.clear(),
        ],
    );
}

#[test]
fn shadows_in_which_nothing_moves_are_not_drawn_again() {
    for scene in [spot_lit(), lamp_lit()] {
        let mut renderer = renderer();
        let mut calls = |scene: &Scene| photo(&mut renderer, scene, Preset::Medium).draw_calls;
        let [_, again] = [calls(&scene), calls(&scene)];
        let unlit = Scene { spot_lights: Vec::new(), point_lights: Vec::new(), ..scene };
        calls(&unlit);
        assert_eq!(again, calls(&unlit));
    }
}

#[test]
fn static_props_look_as_other_props_do_and_take_paint() {
    let at = |index: i16| {
        let [column, row] = [index % 60, index / 60].map(f32::from);
        post(column * 3.1 - 90.0, row * 3.7 - 78.0)
    };
    let props: Vec<_> = (0..2400).map(at).collect();
    let wall = block(vec3(0.0, 1.6, -2.0), vec3(1.0, 1.0, 0.2));
    let props = [props, vec![wall]].concat();
    let decal =
        Decal { position: vec3(0.0, 1.6, -1.9), normal: Vec3::Z, radius_m: 0.4, color: RED };
    let mut scene = Scene { decals: vec![decal], ..field() };
    scene.environment.sun.light = 1.0;
    let listed = Scene { props: props.clone(), ..scene.clone() };
    scene.static_props = StaticProps::new(props, Vec::new());
    let [listed, fixed] = [&listed, &scene].map(|scene| Photo::of(scene, standing()));
    assert_eq!(fixed.differences(&listed, 1), 0);
    assert!(fixed.is_red(decal.position));
}

#[test]
fn each_step_of_a_frame_is_timed_once_that_is_asked_for() {
    let mut renderer = renderer();
    photo(&mut renderer, &spot_lit(), Preset::Low);
    assert_eq!(renderer.pass_times(), []);
    photo(&mut renderer, &spot_lit(), Preset::Low);
    let (steps, times): (Vec<_>, Vec<_>) = renderer.pass_times().into_iter().unzip();
    assert_eq!(steps, ["shadows", "scene", "bloom", "beams", "tone map"]);
    assert!(!times[1].is_zero());
}
