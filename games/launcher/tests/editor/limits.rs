//! What is past a stated limit is refused by name, with little memory.

use std::{fs::File, process::Command};

use image::{GrayImage, ImageFormat};
use nightjar_testkit::{Gltf, Scratch, json};

const MAP: &str = "assets/paintball/maps/clearing.toml";
const MODEL: &str = "assets/paintball/models/vast.glb";
const TRIANGLE: [[f32; 3]; 3] = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];

/// What `nightjar check` says of the file at `path` after `spoil`, in 1 GB of address space.
fn checked(path: &str, spoil: impl FnOnce(&Scratch)) -> String {
    checked_within(1000, path, spoil)
}

fn checked_within(memory_mb: u32, path: &str, spoil: impl FnOnce(&Scratch)) -> String {
    let disk = Scratch::shipped();
    spoil(&disk);
    let script = format!("ulimit -v {memory_mb}000 && exec \"$0\" check --json");
    let capped = ["-c", &script, env!("CARGO_BIN_EXE_nightjar")];
    let output = Command::new("sh").args(capped).current_dir(disk.root()).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{path}: {}", String::from_utf8_lossy(&output.stderr)));
    let of_file =
        report["problems"].as_array().unwrap().iter().filter(|problem| problem["file"] == path);
    of_file.map(|problem| problem["message"].as_str().unwrap()).collect()
}

#[track_caller]
fn refuses(path: &str, bytes: impl AsRef<[u8]>, limit: &str) {
    let message = checked(path, |disk| disk.write(path, bytes));
    assert!(message.contains(limit), "{path}: {message}");
}

fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    GrayImage::new(width, height).write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// Silence, in 8-bit mono.
fn wav(rate_hz: u32, seconds: u32) -> Vec<u8> {
    let (rate, length) = (rate_hz.to_le_bytes(), seconds * rate_hz);
    let header = [
        b"RIFF",
        &(length + 36).to_le_bytes()[..],
        b"WAVEfmt \x10\0\0\0\x01\0\x01\0",
        &rate,
        &rate,
        b"\x01\0\x08\0data",
        &length.to_le_bytes(),
    ];
    [header.concat(), vec![128; length as usize]].concat()
}

#[test]
fn a_file_that_is_too_large_is_not_read() {
    for (path, limit) in
        [(MAP, "4 MiB"), ("assets/lander/sprites/big.png", "64 MiB"), ("assets/big.wav", "64 MiB")]
    {
        let message = checked(path, |disk| {
            File::create(disk.root().join(path)).unwrap().set_len(1 << 36).unwrap()
        });
        assert!(message.contains(limit), "{path}: {message}");
    }
}

#[test]
fn a_data_file_is_held_to_its_limits() {
    let map = Scratch::shipped().read(MAP);
    let (head, _) = map.split_once("grid_points = ").unwrap();
    refuses(MAP, format!("objects = [{}]", "{},".repeat(20_001)), "20000");
    refuses(MAP, format!("objects = [{}]", "0.5,".repeat(499_998)), "20000");
    refuses(MAP, format!("# {}\nobjects = 1", "0,".repeat(1_000_000)), "a list");
    refuses(MAP, format!("objects = {}", "[".repeat(400_000)), "recurs");
    refuses(
        MAP,
        format!("{head}grid_points = 100{}", &map[head.len() + "grid_points = ".len()..]),
        "1025",
    );
    let board = "assets/defense/maps/homelab.toml";
    refuses(
        board,
        Scratch::shipped().read(board).replace("columns = 16", "columns = 1000000"),
        "64",
    );
}

#[test]
fn a_crowded_data_file_is_never_parsed() {
    // Parsing it would take 560 MB.
    let crowded = format!("objects = [{}]", "0,".repeat(2_000_000));
    let message = checked_within(400, MAP, |disk| disk.write(MAP, crowded));
    assert!(message.contains("500000 keys"), "{message}");
}

#[test]
fn images_shaders_and_sounds_are_held_to_their_limits() {
    refuses("assets/lander/sprites/wide.png", png(4097, 2), "4096");
    refuses("assets/paintball/maps/clearing.png", png(2050, 2), "2049");
    refuses("shaders/canvas.wgsl", " ".repeat(300_000), "256 KiB");
    refuses("assets/long.wav", wav(8_000, 301), "300");
}

#[test]
fn a_model_is_held_to_its_triangles_however_few_it_stores() {
    // An accessor with no buffer view is all zeros.
    let mut claimed = Gltf::default();
    let zeros = json!({ "componentType": 5126, "type": "VEC3", "count": 3_000_000_000_u32 });
    let positions = claimed.push("accessors", zeros);
    claimed.show(json!({ "attributes": { "POSITION": positions } }));
    refuses(MODEL, claimed.glb(), "1000000000 triangles, and the limit is 500000");

    let mut repeated = Gltf::of_triangles(&TRIANGLE.repeat(2000));
    for _ in 1..10_000 {
        repeated.root(json!({ "mesh": 0 }));
    }
    refuses(MODEL, repeated.glb(), "20000000 triangles, and the limit is 500000");
}

#[test]
fn a_model_is_held_to_its_joints() {
    let skinned = |count: usize| {
        let mut gltf = Gltf::of_triangles(&TRIANGLE);
        let joints: Vec<_> = (0..count).map(|_| gltf.root(json!({}))).collect();
        gltf.json["nodes"][0]["skin"] = gltf.push("skins", json!({ "joints": joints })).into();
        gltf.glb()
    };
    assert_eq!(checked(MODEL, |disk| disk.write(MODEL, skinned(512))), "");
    refuses(MODEL, skinned(513), "513 joints, and the limit is 512");
}

#[test]
fn a_model_is_held_to_its_texture_memory() {
    let textured = |image: &[u8], count: usize| {
        let mut gltf = Gltf::default();
        let positions = gltf.floats(&TRIANGLE);
        for _ in 0..count {
            let texture = gltf.texture(image);
            let material =
                gltf.push("materials", json!({ "emissiveTexture": { "index": texture } }));
            gltf.show(json!({ "attributes": { "POSITION": positions }, "material": material }));
        }
        gltf.glb()
    };
    refuses(
        MODEL,
        textured(&png(4096, 4096), 20),
        "1280 MiB of textures once they are unpacked, and the limit is 256",
    );
    refuses(MODEL, textured(&png(4097, 2), 1), "the limit is 4096");
    refuses("assets/paintball/textures/wide.png", png(4097, 2), "the limit is 4096");
}

#[test]
fn a_games_models_are_held_to_their_total() {
    let mut full = Gltf::of_triangles(&TRIANGLE.repeat(500));
    for x in 1..1000 {
        full.root(json!({ "mesh": 0, "translation": [x, 0, 0] }));
    }
    let message = checked(MODEL, |disk| {
        for number in 0..40 {
            disk.write(&format!("assets/paintball/models/part{number}.glb"), full.glb());
        }
        disk.write(MODEL, full.glb());
    });
    assert!(message.contains("256 MiB of geometry"), "{message}");
}

#[test]
fn a_projects_files_and_sounds_are_held_to_their_totals() {
    let overfill = |disk: &Scratch| {
        for number in 0..8 {
            let file = File::create(disk.root().join(format!("assets/a{number}.png")));
            file.unwrap().set_len(64 << 20).unwrap();
        }
    };
    let message = checked("assets/a0.png", overfill);
    assert!(message.contains("512 MiB"), "{message}");
    assert_eq!(checked(MAP, overfill), "", "the large files crowd out no small one");
    let message = checked("assets/z2.wav", |disk| {
        (0..3).for_each(|number| disk.write(&format!("assets/z{number}.wav"), wav(48_000, 300)));
    });
    assert!(message.contains("15 minutes"), "{message}");
}

#[test]
fn every_list_is_held_to_its_length() {
    let shipped = Scratch::shipped();
    for (file, list, most) in [
        ("defense/maps/homelab", "/waypoints", 256),
        ("defense/rules", "/towers", 32),
        ("defense/rules", "/enemies", 64),
        ("lander/stages/02", "/rivals", 64),
        ("lander/stages/02", "/slots", 64),
        ("lander/stages/02", "/ground_px", 256),
        ("lander/rules", "/rivals", 64),
        ("lander/rules", "/sets", 64),
        ("lander/rules", "/sets/0/stages", 256),
        ("paintball/maps/clearing", "/spawns", 64),
        ("paintball/maps/clearing", "/terrain/layers", 16),
        ("paintball/props", "/props", 256),
        ("paintball/props", "/props/0/parts", 500),
    ] {
        let path = format!("assets/{file}.toml");
        let mut tree: serde_json::Value = toml_edit::de::from_str(&shipped.read(&path)).unwrap();
        let items = tree.pointer_mut(list).and_then(|list| list.as_array_mut()).unwrap();
        items.resize(most + 1, items[0].clone());
        refuses(&path, toml_edit::ser::to_string(&tree).unwrap(), &format!(" {most}"));
    }
}

#[test]
fn a_map_is_held_to_its_number_of_parts() {
    let mut map: serde_json::Value =
        toml_edit::de::from_str(&Scratch::shipped().read(MAP)).unwrap();
    for (prop, count, limit) in
        [("crate", 2001, "limit is 2000"), ("cabin", 20_000, "limit is 200000")]
    {
        map["objects"] = vec![json!({ "prop": prop, "at_m": [0, 0] }); count].into();
        refuses(MAP, toml_edit::ser::to_string(&map).unwrap(), limit);
    }
}

#[test]
fn an_edit_that_would_make_a_file_too_large_to_open_is_taken_back() {
    use nightjar_paintball_rules::{Data, data::Props};
    let files = nightjar_testkit::shipped();
    let mut documents = nightjar_editor::Documents::open::<Data>(&files);
    documents.edit("", "Grow", |props: &mut Props| {
        let mut large = props.props[0].clone();
        large.parts.resize(500, large.parts[0]);
        props.props.resize(90, large);
    });
    assert!(documents.take_refusal().unwrap().contains("props.toml would pass the limit"));
    assert!(documents.files().differences(&files).is_empty() && documents.undo_name().is_none());
    assert!(documents.get::<Props>("").unwrap().props.len() < 90);
}
