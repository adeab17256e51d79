//! Night Paintball's 3D tools.

mod arrange;
mod bench;
mod brushes;
mod camera;
mod ghost;
mod height_images;
mod placing;
mod playing;
mod window;

use std::{collections::BTreeSet, ops::Deref, sync::Arc};

use egui::{Key, Modifiers, Pos2};
use glam::{Vec2, Vec3};
use nightjar_core::{DataFile, Parsed, Seat};
use nightjar_paintball::tools::PaintballTools;
use nightjar_paintball_rules::{
    Data, Player, World,
    data::{Map, Object, Sculpt, Spawn},
};
use nightjar_render::Overlay3d;
use nightjar_scene::ObjectRef;
use nightjar_testkit::{Scratch, shipped};

use crate::rig::Rig;

const NAME: &str = "clearing";
const MAP: &str = "assets/paintball/maps/clearing.toml";
const HEIGHTS: &str = "assets/paintball/maps/clearing.png";
const CRATE_HEIGHT_M: f64 = 1.1;
const NONE: Modifiers = Modifiers::NONE;

/// The shipped project, with its first map made a small level yard and then changed by `prepare`.
/// The yard has a crate at x -4 and another at x 4, and spawns along its +Z side.
fn yard(prepare: impl FnOnce(&mut Map)) -> Scratch {
    let (scratch, mut files) = (Scratch::shipped(), Parsed::read::<Data>(&shipped()));
    let mut map = Map::clone(&files.named(NAME).unwrap());
    (map.size_m, map.terrain.grid_points) = (32.0, 65);
    map.terrain.layers.clear();
    map.objects = vec![Object::new("crate", [-4.0, 0.0]), Object::new("crate", [4.0, 0.0])];
    map.spawns =
        [-12.0, 0.0, 12.0].map(|x| Spawn { at_m: [x, 13.0], above_m: 0.0, yaw_deg: 0.0 }).into();
    prepare(&mut map);
    files.put(NAME, map);
    scratch.write(MAP, files.encode(MAP, None).unwrap());
    // The slow checks walk every map.
    for path in [HEIGHTS.to_owned(), Map::path("keep"), Sculpt::path("keep")] {
        std::fs::remove_file(scratch.root().join(path)).unwrap();
    }
    scratch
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

    fn brush(&mut self, at: [f32; 2], frames: usize) {
        let at = self.ground(at);
        self.grab(at, at, NONE);
        self.ui.run_steps(frames);
        self.release(at);
    }
}
