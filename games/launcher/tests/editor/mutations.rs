//! Whatever is done to a data file, the result is a problem with a location or a game that runs and
//! can be drawn.

use std::time::Duration;

use glam::UVec2;
use nightjar_app::{GameRunner, Platform, RunOptions, View};
use nightjar_core::{
    DataFile, FieldPath, Files, GameData, Parsed, Rng, Rules, Seat, Session, UserFolders, load,
    schema::Schema,
};
use nightjar_paintball_rules::data::GroundPaint;
use nightjar_render::{Gpu, Renderer, Target};
use nightjar_scene::WeightMap;
use nightjar_testkit::shipped;
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use serde_json::Value;

const ROUNDS: u64 = 150;
const FRAMES: u32 = 10;
const SIZE_PX: UVec2 = UVec2::new(320, 180);

/// What a view is laid out and drawn on.
struct Screen {
    context: egui::Context,
    renderer: Renderer,
    target: Target,
}

impl Screen {
    fn new(files: &Files) -> Self {
        let (gpu, context) = (Gpu::headless().expect("an adapter"), egui::Context::default());
        Platform::headless(None, UserFolders::default()).apply_theme(&context);
        Self { context, renderer: Renderer::new(&gpu, files), target: Target::new(&gpu, SIZE_PX) }
    }

    /// Runs `hud` and `draw`. wgpu panics at any call that is not valid.
    fn show<V: View>(&mut self, runner: &mut GameRunner<V>) {
        let room = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1280.0, 720.0));
        let input = egui::RawInput { screen_rect: Some(room), ..Default::default() };
        let mut output = self.context.run_ui(input, |ui| {
            runner.with_frame(|view, frame, _| view.hud(ui, frame)).expect("a game to show");
        });
        output.textures_delta.clear();
        self.context.tessellate(output.shapes, 1.0);
        runner.with_frame(|view, frame, _| view.draw(frame, &mut self.renderer, &self.target));
        self.target.capture(self.renderer.gpu());
        assert!(self.renderer.take_draw_calls() > 0);
    }
}

/// Every value in `tree`, with its shape.
pub(crate) fn values<'a>(
    tree: &Value,
    schema: &'a Schema,
    at: &FieldPath,
    found: &mut Vec<(FieldPath, &'a Schema)>,
) {
    found.push((at.clone(), schema));
    if let (Schema::List(list), Some(items)) = (schema, tree.as_array()) {
        // The first and last items stand for the rest, so that long lists do not crowd out all else.
        for index in (0..items.len()).filter(|&index| index < 2 || index + 1 == items.len()) {
            values(&items[index], &list.item, &at.join(index), found);
        }
    }
    for field in schema.fields(tree) {
        values(&tree[&field.key], &field.schema, &at.join(&*field.key), found);
    }
}

/// Sets a value to an extreme that its own range still allows, since those get past the reader.
fn push_to_extreme(value: &mut Value, schema: &Schema, rng: &mut Rng) {
    match (schema, &mut *value) {
        (Schema::Number(range), _) => {
            let any = rng.random_range(range.min..=range.max);
            *value = range.value([range.min, range.max, 0.0, any][rng.random_range(0..4)]);
        }
        (Schema::Flag, Value::Bool(flag)) => *flag ^= true,
        (Schema::Text(_), _) => {
            *value = ["", "../../secret", "달 {} %s\n"][rng.random_range(0..3)].into()
        }
        (Schema::Choice(choices), _) => {
            *value = choices.choose(rng).map(|choice| &*choice.name).into()
        }
        (Schema::Variants(variants), _) => {
            *value = variants.choose(rng).map(|kind| kind.blank()).into()
        }
        (Schema::List(list), Value::Array(items)) if !list.is_fixed() => {
            match rng.random_range(0..4) {
                0 => items.truncate(list.min),
                1 => items.extend(items.last().cloned()),
                2 => items.reverse(),
                _ => items.push(list.item.blank()),
            }
        }
        _ => *value = schema.blank(),
    }
}

fn mutated(parsed: &Parsed, path: &str, bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    if let (Some(mut tree), Some(schema), true) =
        (parsed.tree(path), parsed.schema(path), rng.random_bool(0.8))
    {
        let mut places = Vec::new();
        values(&tree, schema, &FieldPath::default(), &mut places);
        for (at, schema) in places.sample(rng, 3) {
            // An earlier change may have taken this place away.
            at.place(&mut tree).into_iter().for_each(|value| push_to_extreme(value, schema, rng));
        }
        let mut parsed = parsed.clone();
        if parsed.put_tree(path, &tree) {
            return parsed.encode(path, Some(bytes)).expect("a file that parses");
        }
    }
    let (mut bytes, at) = (bytes.to_vec(), rng.random_range(0..bytes.len()));
    match rng.random_range(0..3) {
        0 => bytes.truncate(at),
        1 => bytes[at] = rng.random(),
        _ => drop(bytes.drain(at..bytes.len().min(at + rng.random_range(1..60)))),
    }
    bytes
}

/// Returns whether the game ran.
fn refused_or_runs<V: View>(
    files: &Files,
    path: &str,
    runner: &mut GameRunner<V>,
    platform: &mut Platform,
    screen: &mut Screen,
) -> bool {
    let data = match load::<<V::Rules as Rules>::Data>(files) {
        Ok(data) => data,
        Err(problems) => {
            let unplaced =
                problems.iter().find(|it| it.file.ends_with(".toml") && it.location.is_none());
            assert_eq!(unplaced, None);
            return false;
        }
    };
    let maps = V::Rules::maps(&data);
    let map = maps.iter().find(|map| path.contains(&format!("/{}.", map.name))).unwrap_or(&maps[0]);
    runner.session.change(data.clone());
    for fresh in [None, Session::new(data, &map.name, 1)] {
        if let Some(session) = fresh {
            runner.start(session);
        }
        for _ in 0..FRAMES {
            let (elapsed, size_px) = (Duration::from_millis(100), SIZE_PX);
            runner.advance(platform, elapsed, &[], size_px, 1.0, RunOptions::default());
        }
        screen.show(runner);
    }
    true
}

fn survives_mutations<V: View>(files: &Files) {
    let mut platform = Platform::headless(None, UserFolders::default());
    let data = load::<<V::Rules as Rules>::Data>(files).expect("valid data");
    let (parsed, map) = (data.parsed(), V::Rules::maps(&data).remove(0).name);
    let mut runner =
        GameRunner::<V>::new(Session::new(data.clone(), &map, 1).expect("a map"), &platform);
    runner.pilot = Some(Box::new(V::Rules::bot));

    let (mut ran, mut screen) = (0, Screen::new(files));
    for round in 0..ROUNDS {
        let (mut rng, mut files) = (Rng::seed_from_u64(round), files.clone());
        let kind = &parsed.kinds()[round as usize % parsed.kinds().len()];
        let paths: Vec<_> = parsed.paths().filter(|path| kind.name(path).is_some()).collect();
        let path = *paths.choose(&mut rng).unwrap_or_else(|| panic!("{kind:?} ships no file"));
        let bytes = mutated(parsed, path, files.get(path).expect("a file"), &mut rng);
        files.insert(path, bytes);
        println!("{} round {round}: {path}", <V::Rules as Rules>::Data::NAME);

        let mut running = Session::<V::Rules>::new(data.clone(), &map, round).expect("a map");
        for _ in 0..150 {
            running.step(
                &[(Seat(0), V::Rules::bot(running.state(), running.world()))],
                &mut Vec::new(),
            );
        }
        runner.start(running);
        ran += u64::from(refused_or_runs(&files, path, &mut runner, &mut platform, &mut screen));
    }
    assert!(
        (ROUNDS / 10..ROUNDS * 9 / 10).contains(&ran),
        "{ran} of {ROUNDS} ran: both outcomes need trying"
    );
}

#[test]
fn defense_survives_any_change_to_its_files() {
    survives_mutations::<nightjar_defense::DefenseView>(&shipped());
}

#[test]
fn lander_survives_any_change_to_its_files() {
    survives_mutations::<nightjar_lander::LanderView>(&shipped());
}

#[test]
fn paintball_survives_any_change_to_its_files() {
    let (mut files, paint) =
        (shipped(), WeightMap::from_fn([9, 7], |x, z| [x as u8, 0, 200, z as u8]));
    files.insert(GroundPaint::path("clearing"), paint.encode());
    survives_mutations::<nightjar_paintball::PaintballView>(&files);
}
