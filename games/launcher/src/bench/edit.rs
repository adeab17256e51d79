//! `nightjar bench edit`: what one step of a gesture costs in Night Paintball's editor.
//!
//! A step goes the way that it does in the viewport, during a match: a ray finds what is under the
//! pointer, the tool changes the documents, they are checked, the game builds its world and
//! colliders and takes them up, and the scene's mesh and props follow, as do the tools' and the
//! panels' views of the map. Panels, handles and the renderer's passes are left out.
//!
//! The match's next tick is timed apart, since it makes what the world builds only when needed.

use std::{sync::Arc, time::Instant};

use anyhow::{Context, ensure};
use clap::Args;
use glam::{Vec2, Vec3, Vec3Swizzles};
use nightjar_core::{DataFile, Files, Seat, Session};
use nightjar_editor::{
    Documents, Validation,
    cli::{Choice, CommandLine, ProjectOption, Report, Start},
    viewport3d::{Brush, Change, EditableMap, ObjectGroup, Stroke},
};
use nightjar_paintball::{Scenery, tools::PaintballTools};
use nightjar_paintball_rules::{
    Data, Input, Paintball,
    data::{Map, Object, Sculpt},
};
use nightjar_render::{Overlay3d, Scene};
use nightjar_scene::{ObjectRef, Ray};
use serde_json::json;

use super::quantile_ms;

const GRID_POINTS: [u32; 2] = [257, 769];
const OBJECTS: [usize; 2] = [1_000, 10_000];
const FRAME_S: f32 = 1.0 / 60.0;
/// The pointer goes round a circle of this share of the arena's side, by this angle at each step.
const CIRCLE: (f32, f32) = (0.2, 0.03);

#[derive(Args)]
pub(super) struct Edit {
    /// How many steps of each gesture to time
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    steps: u32,
    #[command(flatten)]
    project_option: ProjectOption,
}

/// The parts of the editor that a gesture passes through.
struct EditPath {
    documents: Documents,
    validation: Validation<Data>,
    session: Session<Paintball>,
    scenery: Scenery,
    scene: Scene,

    map: String,
}

/// The medians of a gesture's steps and of the ticks between them, and the time of its end, which
/// writes the change into the file's bytes.
struct Timing {
    step_ms: f64,
    tick_ms: f64,
    end_ms: f64,
}

impl Edit {
    pub(super) fn run(self, program: &CommandLine) -> anyhow::Result<Report> {
        let files = self.project_option.open(program)?.files().clone();
        let mut cases = Vec::new();
        for points in GRID_POINTS {
            let title = format!("Brush dab, {points}-point grid");
            cases.push((title, format!("dab_{points}"), self.dab(&files, points)?));
        }
        for objects in OBJECTS {
            let title = format!("Drag, {objects} objects");
            cases.push((title, format!("drag_{objects}"), self.drag(&files, objects)?));
        }
        let heading = format!("Median of {} steps", self.steps);
        let mut text = format!("{heading:<28}     a step  ratio   next tick  letting go");
        let mut json = json!({ "steps": self.steps });
        for pair in cases.chunks(2) {
            for (title, key, Timing { step_ms, tick_ms, end_ms }) in pair {
                let ratio = step_ms / pair[0].2.step_ms;
                text += &format!("\n{title:<28}{step_ms:>8.2} ms{ratio:>7.1}");
                text += &format!("{tick_ms:>9.2} ms{end_ms:>9.1} ms");
                for (time, ms) in [("ms", step_ms), ("tick_ms", tick_ms), ("end_ms", end_ms)] {
                    json[format!("{key}_{time}")] = json!(ms);
                }
            }
        }
        Ok(Report::new(text, json))
    }

    fn dab(&self, files: &Files, grid_points: u32) -> anyhow::Result<Timing> {
        let mut path = EditPath::open(files, |map, _| map.terrain.grid_points = grid_points)?;
        let first = path.update()?;
        let start = first.terrain.cast(pointer(&first, 0)).context("there is no ground")?;
        let mut stroke = Stroke::begin(
            Brush::default(),
            first.terrain.clone(),
            path.session.world().sculpt.as_ref().map(|it| it.0.clone()),
            start.point.xz(),
            0,
        );
        let timing = path.time(self.steps, |documents, map, _, step| {
            if let Some(hit) = stroke.first_ground().cast(pointer(&first, step)) {
                let layer = documents.get::<Sculpt>(map);
                let layer = stroke.extend(layer.as_ref().map(|it| &it.0), hit.point.xz(), FRAME_S);
                documents.put(map, &stroke.name(), Sculpt(layer));
            }
        })?;
        let raised = path.session.world().terrain().cast(pointer(&first, 0));
        let is_nearer = raised.is_some_and(|hit| hit.distance_m < start.distance_m);
        ensure!(is_nearer, "the brush did not raise the collider");
        Ok(timing)
    }

    fn drag(&self, files: &Files, objects: usize) -> anyhow::Result<Timing> {
        let mut path = EditPath::open(files, |map, props| fill(map, props, objects))?;
        let (first, piece) = (path.update()?, ObjectRef { list: Map::OBJECTS, index: objects / 2 });
        let before = path.session.world().map.clone();
        let group = ObjectGroup::take(&path.documents, &first, &[piece]);
        let group = group.context("there is no prop to place")?;
        let timing = path.time(self.steps, |documents, _, editable, step| {
            if let Some(rest) =
                editable.landing(documents, pointer(&first, step), 0.5, None, |it| it != piece)
            {
                group.apply(
                    documents,
                    Change::Move(editable.foot(rest) - editable.foot(group.lead)),
                );
            }
        })?;
        ensure!(path.session.world().map != before, "the drag did not reach the game");
        Ok(timing)
    }
}

impl EditPath {
    /// The default map in play, after `prepare`, which is also given the props' names.
    fn open(files: &Files, prepare: impl FnOnce(&mut Map, &[&str])) -> anyhow::Result<Self> {
        let session = Start::<Paintball>::new(files, &Choice::default())?.session();
        let (map, mut documents) = (session.map().to_owned(), Documents::open::<Data>(files));
        let props: Vec<&str> =
            session.world().props.props.iter().map(|prop| prop.name.as_str()).collect();
        documents.edit(&map, "Prepare", |map| prepare(map, &props));
        let (validation, scenery, scene) = Default::default();
        Ok(Self { documents, validation, session, scenery, scene, map })
    }

    /// Brings everything up to date with the documents.
    fn update(&mut self) -> anyhow::Result<Arc<EditableMap>> {
        self.validation.revalidate(&self.documents);
        self.session.change(
            self.validation
                .validator()
                .version_for(&self.map)
                .context("the map is not valid")?
                .clone(),
        );
        let world = self.session.world();
        self.scenery.update(&mut self.scene, world, &Overlay3d::default());
        std::hint::black_box(self.documents.tree(&Map::path(&self.map)));
        let map = EditableMap::of::<PaintballTools>(
            &self.documents,
            &self.map,
            Some(&self.session),
            None,
        );
        map.map(Arc::new).context("the map is gone")
    }

    fn time(
        &mut self,
        count: u32,
        mut step: impl FnMut(&mut Documents, &str, &EditableMap, u32),
    ) -> anyhow::Result<Timing> {
        let (mut steps, mut ticks) = (Vec::new(), Vec::new());
        self.documents.begin();
        for number in 0..count {
            let (editable, began) = (self.update()?, Instant::now());
            step(&mut self.documents, &self.map, &editable, number);
            drop(editable);
            self.update()?;
            steps.push(began.elapsed());

            let began = Instant::now();
            self.session.step(&[(Seat(0), Input::Idle)], &mut Vec::new());
            ticks.push(began.elapsed());
        }
        let began = Instant::now();
        self.documents.commit();
        self.update()?;
        let end_ms = began.elapsed().as_secs_f64() * 1e3;
        Ok(Timing { step_ms: quantile_ms(&steps, 0.5), tick_ms: quantile_ms(&ticks, 0.5), end_ms })
    }
}

/// The ray from a camera over the arena's edge through the pointer.
fn pointer(editable: &EditableMap, step: u32) -> Ray {
    let side_m = editable.terrain.size_m().x;
    let target = editable.on_ground(Vec2::from_angle(step as f32 * CIRCLE.1) * side_m * CIRCLE.0);
    let eye = target.with_x(0.0).with_z(0.0) + Vec3::new(0.0, 0.5, 0.5) * side_m;
    Ray { length_m: 2.0 * side_m, ..Ray::between(eye, target) }
}

/// Covers the arena with `count` objects, of every prop in turn.
fn fill(map: &mut Map, props: &[&str], count: usize) {
    let side = count.isqrt() + 1;
    let along_m = |place: usize| {
        nightjar_editor::tidy(((place as f64 + 0.5) / side as f64 - 0.5) * map.size_m)
    };
    let object = |(index, prop): (usize, &&str)| Object {
        yaw_deg: (index % 360) as f64,
        ..Object::new(prop, [along_m(index % side), along_m(index / side)])
    };
    map.objects = props.iter().cycle().take(count).enumerate().map(object).collect();
}
