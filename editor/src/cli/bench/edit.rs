//! `nightjar bench edit`: what one step of a gesture costs in Night Paintball's editor.
//!
//! A step goes the way that it does in the viewport: the tool changes the documents, they are
//! checked, the running game builds its world and colliders and takes them up, and the scene's mesh
//! and props follow, as do the tools' and the panels' views of the map. Only drawing is left out.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use clap::Args;
use glam::{DVec3, Vec2};
use nightjar_core::{DataFile, Files, Session};
use nightjar_paintball::{Editing, Scenery};
use nightjar_paintball_rules::{
    Data, Paintball,
    data::{Map, Object},
    physics::Ray,
};
use nightjar_render::Scene;
use serde_json::json;

use super::quantile_ms;
use crate::{
    Checked, Documents,
    cli::{Choice, Report, Source, Start},
    games::paintball::{
        arrange::{Change, Group},
        ground::{Brush, Stroke},
        scene::{Piece, Site},
    },
};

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
    source: Source,
}

/// The parts of the editor that a gesture passes through.
struct Desk {
    documents: Documents,
    checked: Checked<Data>,
    session: Session<Paintball>,
    scenery: Scenery,
    scene: Scene,
    site: Option<Arc<Site>>,
    map: String,
}

/// The median step of a gesture, and its end, which writes the change into the file's bytes.
struct Timing {
    step_ms: f64,
    end_ms: f64,
}

impl Edit {
    pub(super) fn run(self, built_in: Files) -> anyhow::Result<Report> {
        let files = self.source.open(built_in)?.files().clone();
        let [dab, fine_dab] =
            [self.dab(&files, GRID_POINTS[0])?, self.dab(&files, GRID_POINTS[1])?];
        let [drag, crowded_drag] = [self.drag(&files, OBJECTS[0])?, self.drag(&files, OBJECTS[1])?];
        let line = |what: String, timing: &Timing, first: &Timing| {
            let Timing { step_ms, end_ms } = timing;
            format!("{what:<32}{step_ms:>8.2} ms{:>7.1}{end_ms:>11.1} ms", step_ms / first.step_ms)
        };
        let lines = [
            format!(
                "{:<32}{:>11}{:>7}{:>14}",
                format!("Median of {} steps", self.steps),
                "a step",
                "ratio",
                "letting go"
            ),
            line(format!("Brush dab, {}-point grid", GRID_POINTS[0]), &dab, &dab),
            line(format!("Brush dab, {}-point grid", GRID_POINTS[1]), &fine_dab, &dab),
            line(format!("Drag, {} objects", OBJECTS[0]), &drag, &drag),
            line(format!("Drag, {} objects", OBJECTS[1]), &crowded_drag, &drag),
        ];
        let json = json!({
            "steps": self.steps,
            "dab_257_ms": dab.step_ms,
            "dab_769_ms": fine_dab.step_ms,
            "drag_1000_ms": drag.step_ms,
            "drag_10000_ms": crowded_drag.step_ms,
            "dab_257_end_ms": dab.end_ms,
            "dab_769_end_ms": fine_dab.end_ms,
            "drag_1000_end_ms": drag.end_ms,
            "drag_10000_end_ms": crowded_drag.end_ms,
        });
        Ok(Report::new(lines.join("\n"), json))
    }

    fn dab(&self, files: &Files, grid_points: u32) -> anyhow::Result<Timing> {
        let mut desk = Desk::open(files, |map, _| map.terrain.grid_points = grid_points)?;
        let site = desk.follow()?;
        let ground_m = |desk: &Desk| {
            let at = pointer(&site.map, 0);
            let hit = desk
                .session
                .world()
                .terrain()
                .cast(Ray::down(glam::Vec3::new(at.x, 1e3, at.y), 2e3));
            hit.map(|hit| hit.point.y)
        };
        let before_m = ground_m(&desk);
        let mut stroke = Stroke::begin(Brush::default(), &site, pointer(&site.map, 0), 0);
        let timing = desk.time(self.steps, |documents, map, step| {
            stroke.extend(documents, map, pointer(&site.map, step), FRAME_S);
        })?;
        ensure!(ground_m(&desk) > before_m, "the brush did not raise the collider");
        Ok(timing)
    }

    fn drag(&self, files: &Files, objects: usize) -> anyhow::Result<Timing> {
        let mut desk = Desk::open(files, |map, props| fill(map, props, objects))?;
        let site = desk.follow()?;
        let group = Group::take(&mut desk.documents, &site.map, &[Piece::Object(objects / 2)]);
        let group = group.context("there is no prop to place")?;
        let timing = desk.time(self.steps, |documents, map, step| {
            let by_m = pointer(&site.map, step).as_dvec2();
            group.apply(documents, map, Change::Move(DVec3::new(by_m.x, 0.0, by_m.y)));
        })?;
        ensure!(desk.session.world().map != site.map, "the drag did not reach the game");
        Ok(timing)
    }
}

impl Desk {
    /// The default map in play, after `prepare`, which is also given the props' names.
    fn open(files: &Files, prepare: impl FnOnce(&mut Map, &[&str])) -> anyhow::Result<Self> {
        let session = Start::<Paintball>::new(files, &Choice::default())?.session();
        let (map, mut documents) = (session.map().to_owned(), Documents::open::<Data>(files));
        let props: Vec<&str> =
            session.world().props.props.iter().map(|prop| prop.name.as_str()).collect();
        documents.edit(&map, "Prepare", |map| prepare(map, &props));
        documents.finish();
        let (checked, scenery, scene) = Default::default();
        Ok(Self { documents, checked, session, scenery, scene, site: None, map })
    }

    /// Brings everything up to date with the documents.
    fn follow(&mut self) -> anyhow::Result<Arc<Site>> {
        self.checked.follow(&self.documents);
        self.session.change(self.checked.version().context("the map is not valid")?.clone());
        let world = self.session.world();
        self.scenery.update(&mut self.scene, world, &Editing::default());
        std::hint::black_box(self.documents.tree(&Map::path(&self.map)));
        self.site = Site::follow(self.site.take(), &self.documents, &self.map, Some(world));
        self.site.clone().context("the map is gone")
    }

    fn time(
        &mut self,
        steps: u32,
        mut step: impl FnMut(&mut Documents, &str, u32),
    ) -> anyhow::Result<Timing> {
        let mut times: Vec<Duration> = Vec::new();
        for number in 0..=steps {
            let began = Instant::now();
            if number < steps {
                step(&mut self.documents, &self.map, number)
            } else {
                self.documents.finish()
            }
            self.follow()?;
            times.push(began.elapsed());
        }
        let (steps, end) = times.split_at(steps as usize);
        Ok(Timing { step_ms: quantile_ms(steps, 0.5), end_ms: quantile_ms(end, 0.5) })
    }
}

fn pointer(map: &Map, step: u32) -> Vec2 {
    Vec2::from_angle(step as f32 * CIRCLE.1) * map.size_m as f32 * CIRCLE.0
}

/// Covers the arena with `count` objects, of every prop in turn.
fn fill(map: &mut Map, props: &[&str], count: usize) {
    let side = count.isqrt() + 1;
    let along_m =
        |place: usize| crate::plane::tidy(((place as f64 + 0.5) / side as f64 - 0.5) * map.size_m);
    let object = |(index, prop): (usize, &&str)| Object {
        yaw_deg: (index % 360) as f64,
        ..Object::new(prop, [along_m(index % side), along_m(index / side)])
    };
    map.objects = props.iter().cycle().take(count).enumerate().map(object).collect();
}
