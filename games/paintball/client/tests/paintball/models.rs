//! Props and players that are drawn as glTF models.

use std::sync::Arc;

use glam::Vec3;
use nightjar_core::{DataFile, Files};
use nightjar_paintball_rules::{
    State, World,
    data::{Looks, Map, Object, Props},
};
use nightjar_render::Renderer;
use nightjar_testkit::{Gltf, json, shipped, wait_until};

use crate::{Game, field, picture::GPU};

const STATUE: &str = "assets/paintball/models/statue.glb";
const AHEAD: Vec3 = Vec3::new(0.0, 0.0, -4.0);
const BEHIND: Vec3 = Vec3::new(0.0, 0.0, 30.0);
const PLAYER: &str = "[player]\nmodel = \"models/statue.glb\"\ntint_percent = 0";
const RED: usize = 0;
const GREEN: usize = 1;

/// The shipped files, and a post of one primary colour that has three clips.
fn with_statue(channel: usize, height_m: f32) -> Files {
    let half_m = height_m / 4.0;
    let mut gltf = Gltf::of_boxes(&[([-half_m, 0.0, -half_m], [half_m, height_m, half_m])]);
    let mut color = [0.0, 0.0, 0.0, 1.0];
    color[channel] = 0.5;
    let look = json!({ "baseColorFactor": color, "metallicFactor": 0 });
    let material = gltf.push("materials", json!({ "pbrMetallicRoughness": look }));
    gltf.json["meshes"][0]["primitives"][0]["material"] = material.into();
    let (input, output) = (gltf.floats(&[[0.0], [1.0]]), gltf.floats(&[[0.0; 3]; 2]));
    for name in ["Idle", "Run", "Out"] {
        let channels = json!([{ "sampler": 0, "target": { "node": 0, "path": "translation" } }]);
        let samplers = json!([{ "input": input, "output": output }]);
        gltf.push(
            "animations",
            json!({ "name": name, "channels": channels, "samplers": samplers }),
        );
    }
    let mut files = shipped();
    files.insert(STATUE, gltf.glb());
    files
}

fn appended(mut files: Files, path: &str, text: &str) -> Files {
    let whole = format!("{}\n{text}\n", files.text(path).expect("a shipped file"));
    files.insert(path, whole.into_bytes());
    files
}

fn place_statue(map: &mut Map) {
    map.objects.push(Object::new("statue", [0.0, AHEAD.z.into()]));
}

fn reload(renderer: &mut Renderer, files: &Files) {
    renderer.reload(files);
    wait_until("the models to be read", || renderer.take_loaded() || !renderer.is_loading());
}

impl Game {
    /// The primary colour of what is straight ahead, at the height of a chest, if it has one.
    fn primary_ahead(&mut self, renderer: &mut Renderer) -> Option<usize> {
        let pixel = self.draw(renderer)(0.5, 0.56);
        (0..3).find(|&channel| (1..3).all(|next| pixel[channel] > pixel[(channel + next) % 3] + 40))
    }
}

#[test]
fn a_placed_model_is_drawn_and_changes_with_its_file_unless_that_is_broken() {
    let files = with_statue(GREEN, 2.0);
    let mut game = Game::on(field(&files, place_statue), BEHIND);
    let mut renderer = Renderer::new(&GPU, &files);
    assert_eq!(game.primary_ahead(&mut renderer), Some(GREEN));

    let mut files = with_statue(RED, 3.0);
    game.runner.session.change(field(&files, place_statue));
    reload(&mut renderer, &files);
    assert_eq!(game.primary_ahead(&mut renderer), Some(RED));
    let shape = game.runner.view.scene().static_props.models()[0].shape.clone().unwrap();
    assert_eq!(shape.bounds().max.y, 3.0);

    files.insert(STATUE, b"cut short".to_vec());
    reload(&mut renderer, &files);
    assert_eq!(game.primary_ahead(&mut renderer), Some(RED));
    assert!(renderer.problems().iter().any(|problem| problem.file == STATUE));
}

#[test]
fn a_guest_draws_the_hosts_model_and_not_its_own_of_that_name() {
    let hosts = with_statue(GREEN, 2.0);
    let mut world = World::new(&field(&hosts, place_statue), "clearing", None).unwrap();
    world.host_files = Some(hosts);
    let mut game = Game::facing(BEHIND);
    game.runner.set_preview(Some(Arc::new(world)));
    assert_eq!(game.primary_ahead(&mut Renderer::new(&GPU, &with_statue(RED, 2.0))), Some(GREEN));
}

#[test]
fn a_props_solid_parts_are_drawn_only_while_its_model_is_missing() {
    let entry = r##"[[props]]
        name = "statue"
        model = "models/statue.glb"
        collider = "parts"
        parts = [{ shape = "box", size_m = [2, 2, 2], at_m = [0, 1, 0], color = "#b00000" }]"##;
    for (files, seen) in [(with_statue(GREEN, 2.0), GREEN), (shipped(), RED)] {
        let files = appended(files, Props::PATH, entry);
        let mut game = Game::on(field(&files, place_statue), BEHIND);
        assert_eq!(game.primary_ahead(&mut Renderer::new(&GPU, &files)), Some(seen));
    }
}

#[test]
fn players_are_the_model_that_looks_toml_names_at_their_own_height() {
    // As it is modelled, it would not reach a player's knee.
    let files = appended(with_statue(GREEN, 0.2), Looks::PATH, PLAYER);
    let mut game = Game::on(field(&files, |_| {}), AHEAD);
    assert_eq!(game.primary_ahead(&mut Renderer::new(&GPU, &files)), Some(GREEN));
    let scene = game.runner.view.scene();
    assert!(scene.model_figures.len() == 2 && scene.figures.is_empty());
}

#[test]
fn players_are_figures_in_parkas_if_no_model_is_named_or_it_is_missing() {
    let solids = [shipped(), appended(shipped(), Looks::PATH, PLAYER)].map(|files| {
        let mut game = Game::on(field(&files, |_| {}), AHEAD);
        let _ = game.draw(&mut Renderer::new(&GPU, &files));
        game.runner.view.scene().figures.len()
    });
    assert!(solids[0] > 0 && solids[0] == solids[1], "{solids:?}");
}

#[test]
fn a_players_model_plays_the_clip_for_what_they_are_doing() {
    let table = format!("{PLAYER}\nidle = \"Idle\"\nrun = \"Run\"\nout = \"Out\"");
    let files = appended(with_statue(GREEN, 2.0), Looks::PATH, &table);
    let (mut game, mut renderer) =
        (Game::on(field(&files, |_| {}), AHEAD), Renderer::new(&GPU, &files));
    let mut clip_during = |change: fn(&mut State, &World)| {
        for _ in 0..15 {
            game.runner.session.amend(change);
            game.play(&[], 1);
        }
        let _ = game.draw(&mut renderer);
        let pose = &game.runner.view.scene().model_figures[0].pose;
        pose.last().map(|part| (part.clip.clone(), part.loops)).unwrap()
    };
    assert_eq!(clip_during(|_, _| {}), ("Idle".into(), true));
    let walk = clip_during(|state, _| {
        state.aids.frozen_bots = false;
        state.aids.invulnerable = true;
        state.players[0].avatar.body.feet.x = 40.0;
        state.players[2].avatar.body.feet.x = -40.0;
    });
    assert_eq!(walk, ("Run".into(), true));
    assert_eq!(clip_during(|state, _| state.players[1].out_ticks = Some(0)), ("Out".into(), false));
}
