//! What an editor adds to a scene, and 3D shaders that reload.

use glam::{Vec3, vec2, vec3};
use nightjar_core::Files;
use nightjar_render::{Camera3d, Line, Preset, Scene, Tile, internal::check};
use nightjar_scene::Solid;

use crate::{
    night::{Photo, block, field, lit_field, shape_ground, standing},
    picture::{RED, renderer},
    reload::{edited, places},
};

#[test]
fn the_work_light_turns_night_into_day_and_lifts_the_fog() {
    let far = Solid { color: RED, ..block(vec3(0.0, 5.0, -75.0), Vec3::splat(10.0)) };
    let [night, day] = [field(), lit_field()]
        .map(|scene| Photo::of(&Scene { props: vec![far], ..scene }, standing()));
    let ground = vec3(0.0, 0.0, -5.0);
    assert!(night.brightness(ground) < 70.0 && day.brightness(ground) > 170.0);
    assert!(day.is_red(far.center) && !night.is_red(far.center));
}

#[test]
fn the_top_view_marks_only_slopes_that_are_too_steep() {
    let mut scene = Scene { mark_slopes_above_rad: Some(45f32.to_radians()), ..field() };
    shape_ground(&mut scene, |x, _| if x < 0.0 { -0.9 * x } else { 1.1 * x });
    let photo = Photo::of(&scene, Camera3d::top_down(vec3(0.0, 500.0, 0.0), 60.0));
    assert!(photo.is_red(vec3(20.0, 22.0, 10.0)) && !photo.is_red(vec3(-20.0, 18.0, 10.0)));
}

#[test]
fn a_selected_prop_is_tinted() {
    let prop = block(vec3(0.0, 1.0, -5.0), Vec3::ONE);
    let [plain, selected] = [false, true].map(|selected| {
        Photo::of(&Scene { props: vec![Solid { selected, ..prop }], ..field() }, standing())
            .is_red(prop.center)
    });
    assert!(selected && !plain);
}

#[test]
fn a_line_keeps_its_colour_and_hides_behind_a_prop_only_if_asked() {
    // It starts behind the eye.
    let (from, to) = (vec3(-6.0, 1.0, 2.0), vec3(3.0, 1.0, -16.0));
    let (clear, covered) = (from.lerp(to, 0.4), from.lerp(to, 2.0 / 3.0));
    for hidden_opacity in [0.0, 1.0] {
        let lines = vec![Line { from, to, color: RED, width_px: 6.0, hidden_opacity }];
        let scene = Scene { lines, props: vec![block(vec3(0.0, 1.0, -5.0), Vec3::ONE)], ..field() };
        let photo = Photo::in_quality(&scene, standing(), Preset::Low.into());
        assert_eq!(photo.color(clear), vec3(255.0, 0.0, 0.0));
        assert_eq!(photo.is_red(covered), hidden_opacity > 0.0);
    }
}

#[test]
fn a_tile_on_the_ground_shows_in_the_dark_but_not_through_a_deck() {
    let [open, covered, bare] = [-4.0, 4.0, 12.0].map(|x| vec3(x, 0.0, 0.0));
    let tile = |center| Tile { center, normal: Vec3::Y, size_m: vec2(3.0, 2.0), color: RED };
    let tiles = vec![[open, covered].into_iter().map(tile).collect()];
    let deck = block(covered + Vec3::Y * 2.5, vec3(4.0, 0.25, 4.0));
    let scene = Scene { tiles, props: vec![deck], ..field() };
    let photo = Photo::of(&scene, Camera3d::top_down(vec3(0.0, 100.0, 0.0), 30.0));
    assert_eq!(photo.color(open), vec3(255.0, 0.0, 0.0));
    assert!(!photo.is_red(covered) && !photo.is_red(bare));
}

#[test]
fn a_shared_shader_file_reloads_and_a_fault_in_it_is_one_problem() {
    let (path, old) = ("shaders/surface.wgsl", "color * surface.fog.a + surface.fog.rgb");
    let mut renderer = renderer();
    let mut ground_is_red = |files: &Files| {
        renderer.reload(files);
        let photo = Photo::by(&mut renderer, &field(), standing(), Preset::Medium.into());
        (photo.is_red(vec3(0.0, 0.0, -5.0)), renderer.problems())
    };
    assert_eq!(ground_is_red(&Files::default()), (false, Vec::new()));
    assert_eq!(ground_is_red(&edited(path, old, "vec3f(1.0, 0.0, 0.0)").0), (true, Vec::new()));

    let (broken, line) = edited(path, old, "colour");
    assert_eq!(places(&check(&broken)), [(path, line)]);
    assert_eq!(ground_is_red(&broken), (true, check(&broken)));
}

#[test]
fn a_uniform_that_has_outgrown_its_buffer_is_refused() {
    let problems = check(&edited("shaders/frame.wgsl", "array<Lamp, 48>", "array<Lamp, 64>").0);
    assert!(
        matches!(&*problems, [only] if only.file == "shaders/frame.wgsl" && only.message.contains("size"))
    );
}
