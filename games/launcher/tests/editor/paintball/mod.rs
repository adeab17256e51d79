//! Night Paintball's 3D tools.

mod arrange;
mod balance;
mod bench;
mod brushes;
mod building;
mod camera;
mod exporting;
mod ghost;
mod ground_paint;
mod height_images;
mod importing;
mod layout;
mod levelling;
mod loose;
mod map_rules;
mod models;
mod placing;
mod playing;
mod props;
mod raw_heights;
mod seeing;
mod shots;
mod sim;
mod teams;
mod tool_undo;
mod window;

use std::{collections::BTreeSet, ops::Deref, path::PathBuf, sync::Arc};

use egui::{Key, Modifiers, PointerButton, Pos2};
use glam::{Vec2, Vec3};
use nightjar_core::{Color, Parsed, Seat};
use nightjar_paintball::tools::PaintballTools;
use nightjar_paintball_rules::{
    Data, Player, World,
    data::{Map, Object, Spawn},
};
use nightjar_render::Overlay3d;
use nightjar_scene::{Material, ObjectRef, Part, Primitive};
use nightjar_testkit::{Gltf, Scratch, shipped};

use crate::rig::{Rig, drop_file};

const NAME: &str = "clearing";
const MAP: &str = "assets/paintball/maps/clearing.toml";
const PROPS: &str = "assets/paintball/props.toml";
const HEIGHTS: &str = "assets/paintball/maps/clearing.png";
const SHED: &str = "assets/paintball/models/shed.glb";
const CRATE_HEIGHT_M: f64 = 1.1;
const NONE: Modifiers = Modifiers::NONE;

/// The shipped project, with its first map made a small level yard and then changed by `prepare`.
/// The yard has a crate at x -4 and another at x 4, and spawns along its +Z side.
fn yard(prepare: impl FnOnce(&mut Map)) -> Scratch {
    let (scratch, mut files) = (Scratch::shipped(), Parsed::read::<Data>(&shipped()));
    let mut map = Map::clone(&files.named(NAME).unwrap());
    (map.size_m, map.terrain.grid_points) = (32.0, 65);
    map.terrain.layers.clear();
    map.bases.clear();
    map.objects = vec![Object::new("crate", [-4.0, 0.0]), Object::new("crate", [4.0, 0.0])];
    map.spawns = [-12.0, 0.0, 12.0].map(|x| Spawn::new([x, 13.0], 0.0)).into();
    prepare(&mut map);
    files.put(NAME, map);
    scratch.write(MAP, files.encode(MAP, None).unwrap());
    // The slow checks walk every map.
    for path in
        files.paths().filter(|path| path.starts_with("assets/paintball/maps/") && *path != MAP)
    {
        std::fs::remove_file(scratch.root().join(path)).unwrap();
    }
    scratch
}

/// An upright box between two corners.
fn block(min: [f64; 3], max: [f64; 3]) -> Part {
    let size_m = [0, 1, 2].map(|axis| max[axis] - min[axis]);
    let at_m = [0, 1, 2].map(|axis| min[axis].midpoint(max[axis]));
    Part {
        finish: Material::Masonry,
        ..Part::new(Primitive::Box, size_m, at_m, Color::hex(0x9297a3))
    }
}

/// The corners of the box round a block, to the millimetre.
fn corners(block: &Part) -> [[f64; 3]; 2] {
    let bounds = block.solid().bounds();
    [bounds.min, bounds.max].map(|corner| corner.as_dvec3().to_array().map(nightjar_editor::tidy))
}

/// A model of a box that is 1 m along x and 2 m along z, with its origin at its least corner.
fn shed(height_m: f32) -> Gltf {
    Gltf::of_boxes(&[([0.0; 3], [1.0, height_m, 2.0])])
}

/// Writes a file in a folder beside the project, and gives its path.
fn outside(scratch: &Scratch, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    scratch.write(&format!("../from Blender/{name}"), bytes);
    scratch.home().join("from Blender").join(name)
}

/// Drops these files on the editor together.
fn drop_files(rig: &mut Rig, paths: impl IntoIterator<Item = PathBuf>) {
    paths.into_iter().for_each(|path| drop_file(rig.ui.input_mut(), path));
    rig.settle();
}

fn open(scratch: &Scratch) -> Rig {
    Rig::of::<PaintballTools>(scratch)
}

/// The editor with its bottom panel folded away, which brings the outliner's rows into view.
fn open_tall(scratch: &Scratch) -> Rig {
    let mut rig = open(scratch);
    rig.click("Timeline");
    rig
}

/// What the editor gives the view, with the map's objects by their indices.
struct Editing<'a> {
    overlay: &'a Overlay3d,
    hidden: BTreeSet<usize>,
    selected: BTreeSet<usize>,
    world: Option<&'a Arc<World>>,
}

impl Deref for Editing<'_> {
    type Target = Overlay3d;

    fn deref(&self) -> &Overlay3d {
        self.overlay
    }
}

/// What these tests ask of the editor.
trait Arena {
    fn map(&self) -> Arc<Map>;
    /// The running game's.
    fn world(&self) -> &World;
    fn editing(&self) -> Editing<'_>;
    fn me(&self) -> &Player;
    fn screen(&self, point: impl Into<Vec3>) -> Pos2;
    fn press(&mut self, key: Key);
    /// Holds the left button on a place for some frames.
    fn brush(&mut self, at: [f32; 2], frames: usize);
    /// Opens the viewport's menu at a place, and picks each of `lines` in turn.
    fn pick_from_menu(&mut self, at: Pos2, lines: &[&str]);

    fn height_m(&self, at: [f32; 2]) -> f32 {
        self.world().terrain().height_m(at.into())
    }

    /// Where the ground at an x and z is on screen.
    fn ground(&self, at: [f32; 2]) -> Pos2 {
        self.screen([at[0], self.height_m(at), at[1]])
    }

    /// Where the middle of a crate's lid is on screen.
    fn lid(&self, index: usize) -> Pos2 {
        self.screen(self.world().placements[index].foot + Vec3::Y * CRATE_HEIGHT_M as f32)
    }

    fn selected(&self) -> Vec<usize> {
        self.editing().selected.iter().copied().collect()
    }

    fn places(&self) -> Vec<Vec2> {
        self.map().objects.iter().map(|object| glam::DVec2::from(object.at_m).as_vec2()).collect()
    }
}

impl Arena for Rig {
    fn map(&self) -> Arc<Map> {
        self.documents().get(self.game::<PaintballTools>().1.session().unwrap().map()).unwrap()
    }

    fn world(&self) -> &World {
        self.game::<PaintballTools>().1.session().unwrap().world()
    }

    fn editing(&self) -> Editing<'_> {
        let runner = self.game::<PaintballTools>().1.runner().unwrap();
        let indices = |objects: &BTreeSet<ObjectRef>| {
            objects.iter().filter(|it| it.list == Map::OBJECTS).map(|it| it.index).collect()
        };
        let overlay = runner.overlay();
        Editing {
            overlay,
            hidden: indices(&overlay.hidden),
            selected: indices(&overlay.selected),
            world: runner.preview(),
        }
    }

    fn me(&self) -> &Player {
        self.game::<PaintballTools>().1.session().unwrap().state().player(Seat(0)).unwrap()
    }

    fn screen(&self, point: impl Into<Vec3>) -> Pos2 {
        self.game::<PaintballTools>().0.viewport3d().view().to_screen(point.into()).unwrap()
    }

    fn press(&mut self, key: Key) {
        self.key(NONE, key);
    }

    fn pick_from_menu(&mut self, at: Pos2, lines: &[&str]) {
        self.point(at);
        self.button(at, PointerButton::Secondary, true, NONE);
        self.button(at, PointerButton::Secondary, false, NONE);
        self.settle();
        for line in lines {
            let at = self.widget(line).rect().center();
            self.click_at(at, NONE);
        }
    }

    fn brush(&mut self, at: [f32; 2], frames: usize) {
        let at = self.ground(at);
        self.grab(at, at, NONE);
        self.ui.run_steps(frames);
        self.release(at);
    }
}
