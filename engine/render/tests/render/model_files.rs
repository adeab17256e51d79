//! Models and textures that change, break and go missing.

use glam::{Vec3, vec3};
use nightjar_core::{Color, Files};
use nightjar_render::{Camera3d, Preset, Renderer, Scene, TerrainPaint};
use nightjar_scene::{
    AssetPath, ClipTime, GroundMaterial, GroundPattern, ModelInstance, Region, Solid, Tiling,
    WeightMap,
};
use nightjar_testkit::{png, wait_until};

use crate::{
    night::{Photo, block, lit_field, standing},
    panel::{
        BLUE_TEXEL, FILE, GAME, LEFT, MIDDLE, RED_TEXEL, RIGHT, copy_at, halves, matte, panel,
        red_panel, textured,
    },
    picture::GPU,
};

const IMAGE: &str = "assets/toy/textures/cloth.png";

fn with_panel() -> Scene {
    Scene { game: GAME, model_props: vec![copy_at(MIDDLE)], ..lit_field() }
}

fn after_reload(renderer: &mut Renderer, files: &Files) -> Photo {
    renderer.reload(files);
    Photo::by(renderer, &with_panel(), standing(), Preset::Low.into())
}

fn plain(texel: [u8; 4]) -> Vec<u8> {
    png(4, 4, |_, _| texel)
}

fn faulty_files(renderer: &Renderer) -> Vec<String> {
    renderer.problems().into_iter().map(|problem| problem.file).collect()
}

#[test]
fn a_models_outside_buffer_and_image_are_read_and_the_image_reloads() {
    let gltf = panel(|gltf| textured(gltf.linked_texture("../textures/cloth.png")));
    let mut files = Files::from_iter([
        ("assets/toy/models/panel.gltf", gltf.text("the%20panel.bin")),
        ("assets/toy/models/the panel.bin", gltf.data.clone()),
        (IMAGE, plain(RED_TEXEL)),
    ]);
    let mut scene = with_panel();
    scene.model_props[0].path = AssetPath::new("models/panel.gltf");
    let mut renderer = Renderer::new(&GPU, &files);
    assert!(Photo::by(&mut renderer, &scene, standing(), Preset::Low.into()).is_red(LEFT));
    files.insert(IMAGE, plain(BLUE_TEXEL));
    renderer.reload(&files);
    assert!(Photo::by(&mut renderer, &scene, standing(), Preset::Low.into()).is_blue(LEFT));
    assert_eq!(renderer.problems(), []);
}

#[test]
fn a_model_with_a_colon_in_its_name_is_drawn() {
    let gltf = red_panel();
    let files = Files::from_iter([
        ("assets/toy/models/take 2:1.gltf", gltf.text("take%202%3A1.bin")),
        ("assets/toy/models/take 2:1.bin", gltf.data.clone()),
    ]);
    let mut scene = with_panel();
    scene.model_props[0].path = AssetPath::new("models/take 2:1.gltf");
    let mut renderer = Renderer::new(&GPU, &files);
    assert!(Photo::by(&mut renderer, &scene, standing(), Preset::Low.into()).is_red(LEFT));
    assert_eq!(renderer.problems(), []);
}

#[test]
fn a_broken_model_leaves_the_old_one_and_is_a_problem_until_it_is_fixed() {
    let mut files = Files::from_iter([(FILE, red_panel().glb())]);
    let mut renderer = Renderer::new(&GPU, &files);
    assert!(after_reload(&mut renderer, &files).is_red(LEFT));
    let blue = panel(|_| matte([0.0, 0.0, 1.0])).glb();
    files.insert(FILE, blue[..blue.len() - 10].to_vec());
    assert!(after_reload(&mut renderer, &files).is_red(LEFT));
    assert_eq!(faulty_files(&renderer), [FILE]);
    files.insert(FILE, blue);
    assert!(after_reload(&mut renderer, &files).is_blue(LEFT));
    assert_eq!(renderer.problems(), []);
}

#[test]
fn a_window_draws_the_old_model_until_it_has_read_the_new_one() {
    let mut files = Files::from_iter([(FILE, red_panel().glb())]);
    let mut renderer = Renderer::new(&GPU, &files).loading_in_background();
    assert!(after_reload(&mut renderer, &files).is_red(LEFT));
    files.insert(FILE, panel(|_| matte([0.0, 0.0, 1.0])).glb());
    wait_until("the new model", || {
        let photo = after_reload(&mut renderer, &files);
        assert!(photo.is_red(LEFT) || photo.is_blue(LEFT));
        photo.is_blue(LEFT)
    });
}

#[test]
fn a_missing_clip_is_a_problem_only_while_it_is_asked_for() {
    let mut renderer = Renderer::new(&GPU, &Files::from_iter([(FILE, red_panel().glb())]));
    for (pose, faulty) in [(vec![ClipTime::new("Wave", 0.0)], &[FILE][..]), (Vec::new(), &[])] {
        let model_figures = vec![ModelInstance { pose, ..copy_at(MIDDLE) }];
        Photo::by(
            &mut renderer,
            &Scene { model_figures, ..with_panel() },
            standing(),
            Preset::Low.into(),
        );
        assert_eq!(faulty_files(&renderer), faulty);
    }
}

fn with_cloth(scene: Scene) -> Scene {
    let asset_files = Some(Files::from_iter([(IMAGE, halves(RED_TEXEL, BLUE_TEXEL))]));
    Scene { game: GAME, asset_files, ..scene }
}

/// Whether one of the two points is red, and the other blue.
fn are_striped(photo: &Photo, [a, b]: [Vec3; 2]) -> bool {
    photo.is_red(a) && photo.is_blue(b) || photo.is_blue(a) && photo.is_red(b)
}

#[test]
fn a_block_repeats_its_texture() {
    let texture = Some(Tiling { image: AssetPath::new("textures/cloth.png"), size_m: 2.0 });
    let wall = block(MIDDLE - 0.5 * Vec3::Z, vec3(8.0, 3.0, 1.0));
    let props = vec![Solid { texture, color: Color::WHITE, ..wall }];
    let scene = with_cloth(Scene { props, ..lit_field() });
    for preset in Preset::ALL {
        let photo = Photo::in_quality(&scene, standing(), preset.into());
        assert!(are_striped(&photo, [LEFT, RIGHT]), "{preset:?}");
        assert!(are_striped(&photo, [RIGHT, RIGHT + Vec3::X]), "{preset:?}");
    }
}

#[test]
fn a_ground_material_repeats_its_texture() {
    let material = GroundMaterial {
        texture: Some(AssetPath::new("textures/cloth.png")),
        texture_size_m: Some(8.0),
        ..GroundMaterial::new("Cloth", Color::WHITE, GroundPattern::Earth)
    };
    let mut weights = WeightMap::bare([201, 161]);
    weights.edit(&Region { x: 80..120, z: 60..100 }, |_, _, _| [255, 0, 0, 0]);
    let terrain_paint = Some(TerrainPaint { weights, materials: vec![material] });
    let scene = with_cloth(Scene { terrain_paint, ..lit_field() });
    let camera = Camera3d::perspective(vec3(0.0, 7.0, 0.0), 0.0, -0.7, 1.2);
    for preset in Preset::ALL {
        let photo = Photo::in_quality(&scene, camera, preset.into());
        for pair in [[-2.0, 2.0], [2.0, 6.0]] {
            assert!(are_striped(&photo, pair.map(|x| vec3(x, 0.0, -8.0))), "{preset:?}");
        }
    }
}
