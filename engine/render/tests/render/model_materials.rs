//! What a glTF model's materials look like.

use glam::{Vec3, vec3};
use nightjar_render::{Preset, Scene};
use nightjar_testkit::{Gltf, json, png};

use crate::{
    night::{Photo, field, lit_field, spot_light, standing},
    panel::{
        BLUE_TEXEL, LEFT, MIDDLE, RED_TEXEL, RIGHT, halves, matte, panel, photo, red_panel,
        showing, textured,
    },
};

fn red_and_blue() -> Gltf {
    panel(|gltf| textured(gltf.texture(&halves(RED_TEXEL, BLUE_TEXEL))))
}

fn by_night(gltf: &Gltf) -> Photo {
    Photo::of(&showing(gltf, field()), standing())
}

fn under_a_torch_at(position: Vec3, gltf: &Gltf) -> Photo {
    let mut torch = spot_light(position, MIDDLE - position);
    torch.intensity = 6.0;
    Photo::of(&showing(gltf, Scene { spot_lights: vec![torch], ..field() }), standing())
}

#[test]
fn a_base_colour_map_is_drawn_the_right_way_round_on_every_preset() {
    let scene = showing(&red_and_blue(), lit_field());
    for preset in Preset::ALL {
        let photo = Photo::in_quality(&scene, standing(), preset.into());
        assert!(photo.is_red(LEFT) && photo.is_blue(RIGHT), "{preset:?}");
    }
    let red_on_top = png(16, 16, |_, y| if y < 8 { RED_TEXEL } else { BLUE_TEXEL });
    let photo = photo(&panel(|gltf| textured(gltf.texture(&red_on_top))));
    assert!(photo.is_red(MIDDLE + 0.5 * Vec3::Y) && photo.is_blue(MIDDLE - 0.5 * Vec3::Y));
}

#[test]
fn a_texture_transform_moves_the_image() {
    let mut gltf = red_and_blue();
    gltf.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
        json!({ "KHR_texture_transform": { "offset": [0.5, 0] } });
    let photo = photo(&gltf);
    assert!(photo.is_blue(LEFT) && photo.is_red(RIGHT));
}

#[test]
fn mipmaps_turn_a_fine_pattern_into_its_average() {
    let stripes = png(1024, 1024, |x, _| if x % 2 == 0 { RED_TEXEL } else { BLUE_TEXEL });
    let photo = photo(&panel(|gltf| textured(gltf.texture(&stripes))));
    let reds = || (135..185).map(|x| photo.image.get_pixel(x, 80)[0]);
    let (least, most) = (reds().min().unwrap(), reds().max().unwrap());
    assert!(least > 60 && most - least < 12, "{least} to {most}");
}

#[test]
fn vertex_colours_multiply_the_base_colour() {
    let mut gltf = panel(|_| matte([1.0, 0.0, 1.0]));
    let [yellow, cyan] = [[1.0, 1.0, 0.0], [0.0, 1.0, 1.0]];
    gltf.json["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] =
        gltf.floats(&[yellow, cyan, cyan, yellow]).into();
    let photo = photo(&gltf);
    assert!(photo.is_red(MIDDLE - 0.9 * Vec3::X) && photo.is_blue(MIDDLE + 0.9 * Vec3::X));
}

#[test]
fn each_material_has_its_own_colour() {
    let mut gltf = red_panel();
    let mut second = gltf.json["meshes"][0]["primitives"][0].clone();
    second["material"] = gltf.push("materials", matte([0.0, 0.0, 1.0])).into();
    let node = gltf.show(second);
    gltf.json["nodes"][node]["translation"] = json!([1, 0, 0.05]);
    let photo = photo(&gltf);
    assert!(photo.is_red(LEFT) && photo.is_blue(RIGHT));
}

#[test]
fn an_emissive_map_glows_in_the_dark() {
    let photo = by_night(&panel(|gltf| {
        let texture = gltf.texture(&halves(RED_TEXEL, [0, 0, 0, 255]));
        json!({ "emissiveFactor": [1, 1, 1], "emissiveTexture": { "index": texture } })
    }));
    assert!(photo.color(LEFT).x > 150.0 && photo.color(RIGHT).x < 70.0);
}

#[test]
fn an_unlit_material_is_as_bright_by_night_as_by_day() {
    let mut unlit = red_panel();
    unlit.json["materials"][0]["extensions"] = json!({ "KHR_materials_unlit": {} });
    let red = by_night(&unlit).color(LEFT).x;
    assert!(red > 150.0 && (red - photo(&unlit).color(LEFT).x).abs() < 15.0, "{red}");
    assert!(by_night(&red_panel()).color(LEFT).x < 70.0);
}

#[test]
fn a_normal_map_turns_a_surface_toward_a_light_or_away() {
    let bumpy = panel(|gltf| {
        let mut material = matte([0.8; 3]);
        let texture = gltf.texture(&halves([218, 128, 218, 255], [37, 128, 218, 255]));
        material["normalTexture"] = json!({ "index": texture });
        material
    });
    for (x, lit, unlit) in [(3.0, LEFT, RIGHT), (-3.0, RIGHT, LEFT)] {
        let photo = under_a_torch_at(vec3(x, 1.6, -0.5), &bumpy);
        let [lit, unlit] = [lit, unlit].map(|point| photo.brightness(point));
        assert!(lit > unlit + 40.0, "from {x}: {lit} and {unlit}");
    }
}

#[test]
fn a_roughness_map_decides_where_there_is_a_highlight() {
    let highlight = |roughness: u8| {
        let gltf = panel(|gltf| {
            let mut material = matte([0.05; 3]);
            let texture = gltf.texture(&png(4, 4, |_, _| [0, roughness, 0, 255]));
            material["pbrMetallicRoughness"]["metallicRoughnessTexture"] =
                json!({ "index": texture });
            material
        });
        under_a_torch_at(vec3(0.0, 1.6, 0.0), &gltf).brightness(MIDDLE)
    };
    let (smooth, rough) = (highlight(70), highlight(255));
    assert!(smooth > rough + 60.0, "{smooth} and {rough}");
}

#[test]
fn a_cut_out_has_holes_in_it_and_in_its_shadow() {
    let opaque = panel(|gltf| textured(gltf.texture(&halves(RED_TEXEL, [255, 0, 0, 0]))));
    let mut cut_out = opaque.clone();
    cut_out.json["materials"][0]["alphaMode"] = "MASK".into();
    assert!(photo(&opaque).is_red(RIGHT));
    assert!(photo(&cut_out).is_red(LEFT) && !photo(&cut_out).is_red(RIGHT));

    // A torch behind it throws its shadow on the ground in front.
    let position = vec3(0.0, 4.0, -6.0);
    let spot_lights = vec![spot_light(position, MIDDLE - position)];
    let camera = nightjar_render::Camera3d::perspective(vec3(0.0, 5.0, 3.0), 0.0, -0.9, 1.2);
    let photo = Photo::of(&showing(&cut_out, Scene { spot_lights, ..field() }), camera);
    let [shaded, lit] = [-0.8, 0.8].map(|x| photo.brightness(vec3(x, 0.0, -1.0)));
    assert!(lit > shaded + 60.0, "{lit} and {shaded}");
}

#[test]
fn only_a_two_sided_material_is_seen_from_behind() {
    let mut gltf = red_panel();
    gltf.json["nodes"][0]["rotation"] = json!([0, 1, 0, 0]);
    assert!(!photo(&gltf).is_red(LEFT));
    gltf.json["materials"][0]["doubleSided"] = true.into();
    assert!(photo(&gltf).is_red(LEFT));
}
