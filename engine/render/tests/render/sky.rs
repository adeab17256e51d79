use glam::{Vec3, vec3};
use nightjar_core::Color;
use nightjar_render::{Camera3d, Preset, Renderer, Scene};
use nightjar_scene::{Aurora, Fog, Solid, Stars};

use crate::{
    night::{Photo, block, field, standing},
    picture::{GPU, RED},
    reload::edited,
};

fn looking_up(yaw: f32) -> Camera3d {
    Camera3d { yaw, pitch: 0.7, ..standing() }
}

fn starry(count: u32) -> Scene {
    let mut scene = field();
    scene.environment.stars = Some(Stars { count, brightness: 1.0 });
    scene
}

#[test]
fn fog_hides_a_far_crate_on_every_preset() {
    for preset in Preset::ALL {
        let photo =
            |props| Photo::in_quality(&Scene { props, ..field() }, standing(), preset.into());
        let glowing =
            |z| Solid { color: RED, glow: 0.5, ..block(vec3(0.0, 4.0, z), vec3(8.0, 8.0, 1.0)) };
        assert!(photo(vec![glowing(-40.0)]).is_red(vec3(0.0, 4.0, -40.0)), "{preset:?}");
        assert_eq!(photo(vec![glowing(-65.6)]).differences(&photo(Vec::new()), 2), 0, "{preset:?}");
    }
}

#[test]
fn far_ground_fades_into_the_horizon() {
    let photo = Photo::of(&field(), Camera3d { position: vec3(0.0, 10.0, 0.0), ..standing() });
    let (ground, sky) = (photo.color(vec3(0.0, 0.0, -64.0)), photo.color(vec3(0.0, 9.0, -500.0)));
    assert!(ground.abs_diff_eq(sky, 2.0) && sky.z > 40.0, "{ground} and {sky}");
}

#[test]
fn thousands_of_stars_take_one_draw_and_no_fog_hides_them() {
    let mut foggy = starry(3000);
    foggy.environment.fog = Some(Fog { start_m: 0.0, end_m: 1.0 });
    let [none, clear, foggy] =
        [starry(0), starry(3000), foggy].map(|scene| Photo::of(&scene, looking_up(0.0)));
    assert!(clear.differences(&none, 12) > 200);
    assert_eq!(foggy.differences(&clear, 1), 0);
    assert_eq!(clear.draw_calls, Photo::of(&starry(0), looking_up(0.0)).draw_calls + 1);
}

#[test]
fn stars_do_not_shimmer_as_the_view_turns() {
    let total = |photo: Photo| photo.image.iter().map(|&level| f64::from(level)).sum::<f64>();
    // Steps of a fifth of a pixel.
    let starlight = [0.0, 0.0015, 0.003, 0.0045].map(|yaw| {
        total(Photo::of(&starry(200), looking_up(yaw)))
            - total(Photo::of(&starry(0), looking_up(yaw)))
    });
    assert!(
        starlight.iter().all(|light| (light / starlight[0] - 1.0).abs() < 0.05),
        "{starlight:?}"
    );
}

#[test]
fn the_moons_halo_is_gone_when_bloom_is_off() {
    let photo = |size_deg, strength| {
        let mut scene = field();
        (
            scene.environment.sun.yaw_deg,
            scene.environment.sun.size_deg,
            scene.environment.bloom.strength,
        ) = (0.0, size_deg, strength);
        scene.environment.fog = Some(Fog { start_m: 8.0, end_m: 5.0 });
        Photo::of(&scene, standing())
    };
    let toward = |yaw| {
        standing().position + Camera3d { yaw, pitch: 24f32.to_radians(), ..standing() }.forward()
    };
    let (disc, beside): (Vec3, Vec3) = (toward(0.0), toward(0.07));
    let (moonless, bare, blooming) = (photo(0.0, 0.5), photo(4.5, 0.0), photo(4.5, 0.5));
    assert!(bare.brightness(disc) > 200.0);
    assert!(blooming.brightness(beside) > moonless.brightness(beside) + 25.0);
    assert!((bare.brightness(beside) - moonless.brightness(beside)).abs() < 1.0);
}

#[test]
fn the_sky_is_dithered() {
    let image = Photo::of(&field(), looking_up(0.0)).image;
    let steps = |y| {
        (1..image.width()).filter(|&x| image.get_pixel(x, y) != image.get_pixel(x - 1, y)).count()
    };
    assert!([5, 40, 80].into_iter().all(|y| steps(y) > 100), "a band is a long run of one colour");
}

#[test]
fn the_aurora_hangs_at_its_yaw_and_moves() {
    let mut scene = field();
    scene.environment.aurora = Some(Aurora {
        brightness: 0.3,
        yaw_deg: 90.0,
        color: Color::hex(0x38ffa0),
        top_color: Color::hex(0x8048ff),
    });
    let changed = |scene: &Scene, other: &Scene, yaw| {
        Photo::of(scene, looking_up(yaw)).differences(&Photo::of(other, looking_up(yaw)), 10)
    };
    assert!(changed(&scene, &field(), 1.57) > 5000);
    assert_eq!(changed(&scene, &field(), -1.57), 0);
    assert!(changed(&scene, &Scene { time_s: 10.0, ..scene.clone() }, 1.57) > 1000);
}

#[test]
fn the_sky_has_no_seam_at_the_horizon_and_a_projects_own_shows_under_it() {
    let scene = Scene { environment: Scene::default().environment.as_plan(), ..Scene::default() };
    for pitch in [-1.5, -0.4, 0.0, 0.3] {
        let image = Photo::of(&scene, Camera3d { pitch, ..standing() }).image;
        let greens: Vec<_> = (0..image.height()).map(|y| image[(40, y)][1]).collect();
        let is_smooth = greens.array_windows().all(|[a, b]| a.abs_diff(*b) <= 4);
        assert!(is_smooth && greens[0] > 100, "{pitch}: {greens:?}");
    }
    let red_below = "return select(zenith, vec3f(1.0, 0.0, 0.0), direction.y < 0.0) + 0.0 * mix(";
    let (files, _) =
        edited("shaders/frame.wgsl", "return mix(zenith,", &format!("{red_below}zenith,"));
    let photo = Photo::by(&mut Renderer::new(&GPU, &files), &scene, standing(), Preset::Low.into());
    assert!(photo.is_red(vec3(0.0, 0.0, -5.0)) && !photo.is_red(vec3(0.0, 3.0, -5.0)));
}
