//! `nightjar bench model`: how soon a running game has a model that was exported again.
//!
//! A hill of many triangles stands in the middle of Night Paintball's first map, and bots play in a
//! real window. Another thread saves the hill in another shape. The clock runs from just before that
//! save until the frame that collides with the new hill has handed its picture of it to the driver.

use std::{
    f64::consts::GOLDEN_RATIO,
    fs,
    ops::Range,
    path::PathBuf,
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use clap::{Args, value_parser};
use glam::{Vec2, Vec3};
use nightjar_app::{GameRunner, Platform, RunOptions, watch_project};
use nightjar_core::{Bytes, DataFile, Loader, Parsed, Project, ProjectId, Rules};
use nightjar_editor::{
    cli::{Choice, CommandLine, ProjectOption, Report, Start},
    folder,
};
use nightjar_paintball::PaintballView;
use nightjar_paintball_rules::{
    Data, Paintball,
    data::{Map, Object},
};
use nightjar_render::{Camera, Camera3d, Renderer};
use nightjar_scene::{Mesh, MeshMaterial, ModelAsset, Vertex};
use serde_json::json;

use super::{quantile_ms, window::time_frames};

const NAME: &str = "bench_hill";
const PATH: &str = "assets/paintball/models/bench_hill.glb";
const SIDE_M: f32 = 6.0;
/// The camera stands still with the hill in view, or frames would differ by what a bot looks at.
const EYE_AT_M: [f64; 2] = [0.0, 11.0];
const EYE_ABOVE_M: f64 = 3.0;
const EYE_PITCH_RAD: f32 = -0.2;
const EYE_FOV_RAD: f32 = 1.2;
/// First the match is shown quickly, so that the shaders for its torches and its paint are compiled.
const WARM_UP_FRAMES: u32 = 60;
const WARM_UP_TICKS_EACH: u32 = 30;
/// The frames between one model's arrival and the next save.
const QUIET_FRAMES: usize = 12;
/// What a frame usually takes is the median of this many before it.
const USUAL_FRAMES: usize = 5;
/// A save that has not arrived after this many frames never will.
const FRAMES_EACH: u32 = 200;

#[derive(Args)]
pub(super) struct Model {
    /// How many triangles the model has
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u32).range(100..=490_000))]
    triangles: u32,
    /// How many saves to time
    #[arg(long, value_name = "N", default_value_t = 15, value_parser = value_parser!(u32).range(1..=200))]
    saves: u32,
    /// Shade it flat, which gives it six times the vertices
    #[arg(long)]
    flat: bool,
    #[command(flatten)]
    project_option: ProjectOption,
}

#[derive(Default)]
struct Times {
    arrivals: Vec<Duration>,
    /// For each save, how much longer than usual its longest frame took.
    holds: Vec<Duration>,
    /// The same for as many frames just before each, in which nothing was reloaded.
    controls: Vec<Duration>,
    usual_frames: Vec<Duration>,
}

impl Times {
    /// Adds the frames round one save, which began in the last of the quiet ones.
    fn add(&mut self, frames: &[Duration]) {
        let first = QUIET_FRAMES - 1;
        let usual = |at: usize| {
            Duration::from_secs_f64(quantile_ms(&frames[at - USUAL_FRAMES..at], 0.5) / 1e3)
        };
        let hold = |span: Range<usize>| {
            let longest = frames[span.clone()].iter().copied().max().unwrap_or_default();
            longest.saturating_sub(usual(span.start))
        };
        self.holds.push(hold(first..frames.len()));
        self.controls
            .push(hold(first.saturating_sub(frames.len() - first).max(USUAL_FRAMES)..first));
        self.usual_frames.push(usual(first));
    }
}

/// The game's window, and the saving behind its back.
struct Trial {
    project: Project,
    loader: Loader<Data>,
    runner: GameRunner<PaintballView>,
    path: PathBuf,
    shapes: [Bytes; 2],
    warm_up_frames_left: u32,
    /// When each frame since the last arrival began.
    starts: Vec<Instant>,
    /// It gives the moment before it saved.
    saver: Option<JoinHandle<std::io::Result<Instant>>>,
    is_collided: bool,
    /// The frame, counted in `starts`, that drew the new model.
    drawn_in: Option<usize>,
}

impl Model {
    pub(super) fn run(self, program: &CommandLine) -> anyhow::Result<Report> {
        let mut files = self.project_option.open(program)?.files().clone();
        let map = Start::<Paintball>::new(&files, &Choice::default())?.session().map().to_owned();
        let shapes = [0.0, 1.0].map(|phase| Bytes::from(hill(self.triangles, phase, self.flat)));
        let mut parsed = Parsed::read::<Data>(&files);
        let mut edited = Map::clone(&*parsed.named(&map).context("the map is gone")?);
        edited.objects.push(Object::new(NAME, [0.0; 2]));
        parsed.put(&map, edited);
        files.insert(Map::path(&map), parsed.encode(&Map::path(&map), None).unwrap_or_default());
        files.insert(PATH, shapes[1].clone());
        let folder = tempfile::tempdir()?;
        folder::write_project(&files, &ProjectId::fresh(), &[], folder.path())?;
        let mut project = Project::open(folder.path())?;
        watch_project(&mut project, &egui::Context::default());
        let session = Start::<Paintball>::new(project.files(), &Choice::default())?.session();

        let (mut times, saves) = (Times::default(), self.saves as usize);
        let frames = time_frames(WARM_UP_FRAMES + self.saves * FRAMES_EACH, |platform| {
            platform.reload(project.files());
            let mut runner = GameRunner::new(session, platform);
            runner.pilot = Some(Box::new(Paintball::bot));
            let (loader, path, times) =
                (Loader::new(project.files()), folder.path().join(PATH), &mut times);
            let (starts, saver, is_collided, drawn_in) = Default::default();
            let mut trial = Trial {
                project,
                loader,
                runner,
                path,
                shapes,
                warm_up_frames_left: WARM_UP_FRAMES,
                starts,
                saver,
                is_collided,
                drawn_in,
            };
            move |ui, platform| {
                trial.frame(ui, platform, times);
                if times.holds.len() == saves {
                    ui.send_viewport_cmd(egui::ViewportCommand::Close);
                }
            }
        })?;
        ensure!(times.holds.len() >= saves, "a save did not reach the game");
        let [median_ms, worst_ms] = [0.5, 1.0].map(|share| quantile_ms(&times.arrivals, share));
        let [hold_ms, worst_hold_ms] = [0.5, 1.0].map(|share| quantile_ms(&times.holds, share));
        let [control_ms, worst_control_ms] =
            [0.5, 1.0].map(|share| quantile_ms(&times.controls, share));
        let (frame_ms, triangles, adapter) =
            (quantile_ms(&times.usual_frames, 0.5), self.triangles, frames.adapter);
        Ok(Report::new(
            format!(
                "Save to drawn, for {triangles} triangles over {saves} saves: median {median_ms:.0} ms, worst {worst_ms:.0} ms\n\
                 The longest frame of each, past the usual {frame_ms:.0} ms: median {hold_ms:.0} ms, worst {worst_hold_ms:.0} ms\n\
                 The same with no save: median {control_ms:.0} ms, worst {worst_control_ms:.0} ms, on {adapter}"
            ),
            json!({
                "triangles": triangles, "saves": saves, "median_ms": median_ms, "worst_ms": worst_ms,
                "frame_ms": frame_ms, "hold_ms": hold_ms, "worst_hold_ms": worst_hold_ms,
                "control_ms": control_ms, "worst_control_ms": worst_control_ms, "adapter": adapter,
            }),
        ))
    }
}

impl Trial {
    fn frame(&mut self, ui: &mut egui::Ui, platform: &mut Platform, times: &mut Times) {
        if self.warm_up_frames_left > 0 {
            return self.warm_up(ui, platform);
        }
        self.starts.push(Instant::now());
        // The driver may be a frame behind, so the one after the arrival counts too.
        if self.drawn_in.take_if(|frame| self.starts.len() > *frame + 2).is_some() {
            let frames: Vec<_> = self.starts.array_windows().map(|[a, b]| *b - *a).collect();
            times.add(&frames);
            self.starts.clear();
        }
        if self.starts.len() == QUIET_FRAMES {
            let (path, bytes) = (self.path.clone(), self.shapes[times.holds.len() % 2].clone());
            // Saves come at any moment of a frame, so they are spread evenly over one.
            let frame = self.starts[QUIET_FRAMES - 1] - self.starts[QUIET_FRAMES - 2];
            let delay = frame.mul_f64((times.holds.len() as f64 * GOLDEN_RATIO).fract());
            let save = move || {
                thread::sleep(delay);
                let began = Instant::now();
                fs::write(path, bytes).map(|()| began)
            };
            self.saver = Some(thread::spawn(save));
        }
        if !self.project.refresh().is_empty() {
            platform.reload(self.project.files());
            let reload = self.loader.update(self.project.files());
            self.is_collided |= reload.is_some_and(|it| self.runner.session.change(it.version));
        }
        self.show(ui, platform);
        if self.is_collided && !platform.renderer.as_ref().is_some_and(Renderer::is_loading) {
            self.is_collided = false;
            let began = self.saver.take().and_then(|saver| saver.join().ok()?.ok());
            times.arrivals.extend(began.map(|began| began.elapsed()));
            self.drawn_in = began.map(|_| self.starts.len() - 1);
        }
    }

    fn warm_up(&mut self, ui: &mut egui::Ui, platform: &mut Platform) {
        (0..WARM_UP_TICKS_EACH).for_each(|_| self.runner.step_once());
        self.show(ui, platform);
        self.warm_up_frames_left -= 1;
        if self.warm_up_frames_left == 0 {
            self.runner.session.restart(self.runner.session.seed());
        }
    }

    fn show(&mut self, ui: &mut egui::Ui, platform: &mut Platform) {
        let response = ui.allocate_rect(ui.max_rect(), egui::Sense::hover());
        let eye = self.runner.session.world().terrain().point_above(EYE_AT_M, EYE_ABOVE_M);
        let camera =
            Some(Camera::Spatial(Camera3d::perspective(eye, 0.0, EYE_PITCH_RAD, EYE_FOV_RAD)));
        let options =
            RunOptions { listens: false, is_heard: false, camera, ..RunOptions::default() };
        self.runner.show(ui, &response, platform, options);
    }
}

/// A bumpy hill with normals and texture coordinates, as an exporter writes them.
fn hill(triangles: u32, phase: f32, is_flat: bool) -> Vec<u8> {
    let cells = (triangles / 2).isqrt() + 1;
    let height_m = |at: Vec2| {
        let dome = (1.0 - (at * 2.0 / SIDE_M).length_squared()).max(0.0);
        dome * (1.2 + 0.15 * (4.0 * at.x + phase).sin() * (3.0 * at.y).cos())
    };
    let vertex = |index: u32| {
        let uv =
            Vec2::new((index % (cells + 1)) as f32, (index / (cells + 1)) as f32) / cells as f32;
        let at = (uv - 0.5) * SIDE_M;
        let slope = Vec2::AXES.map(|axis| (height_m(at + axis * 0.01) - height_m(at)) / 0.01);
        let normal = Vec3::new(-slope[0], 1.0, -slope[1]).normalize();
        Vertex { normal, uv: [uv, Vec2::ZERO], ..Vertex::at(Vec3::new(at.x, height_m(at), at.y)) }
    };
    let corners = (0..cells).flat_map(|z| (0..cells).map(move |x| z * (cells + 1) + x));
    let all = corners
        .flat_map(|at| [[at, at + cells + 1, at + 1], [at + 1, at + cells + 1, at + cells + 2]]);
    let mut mesh = Mesh {
        vertices: (0..(cells + 1).pow(2)).map(vertex).collect(),
        triangles: all.take(triangles as usize).collect(),
        ..Mesh::default()
    };
    if is_flat {
        mesh.vertices.iter_mut().for_each(|vertex| vertex.normal = Vec3::ZERO);
        mesh.fill_in_normals();
    }
    ModelAsset {
        meshes: vec![mesh],
        materials: vec![MeshMaterial::default()],
        ..ModelAsset::default()
    }
    .to_glb()
}
