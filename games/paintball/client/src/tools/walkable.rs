//! The Walkable overlay, worked out on another thread after each edit.

use egui::Ui;
use glam::Vec3Swizzles;
use nightjar_core::{Color, Job, Progress};
use nightjar_paintball_rules::{Patch, Walkable, World};
use nightjar_render::{Tile, Tiles};

use super::Cx;

const REACHED: Color = Color([0x12, 0xb8, 0x62, 0x78]);
const CUT_OFF: Color = Color([0xc4, 0x2b, 0xe0, 0xa0]);
/// Every other tile has this much of the opacity. The chequer shows the lie of the floor, and the grid.
const CHEQUER: f32 = 0.82;

#[derive(Default)]
pub(super) struct WalkableOverlay {
    map: String,
    /// The revision of the data that the newest job was given.
    revision: Option<u64>,
    job: Option<Job<Option<Tiles>>>,
    tiles: Option<Tiles>,
}

impl WalkableOverlay {
    /// The newest tiles that there are, if the switch `is_on`.
    pub(super) fn tiles(&mut self, ui: &Ui, cx: &Cx<'_>, is_on: bool) -> Option<Tiles> {
        let is_shown = is_on && !cx.is_guest;
        if !is_shown || self.map != cx.map {
            *self = Self { map: cx.map.to_owned(), ..Self::default() };
        }
        let data = cx.data.filter(|_| is_shown)?;
        if let Some(result) = self.job.as_ref().and_then(Job::take) {
            self.job = None;
            // While the map has an error, the last tiles stay, as the game's world does.
            self.tiles = result.ok().flatten().or(self.tiles.take());
        }
        // A job is left to finish, or a drag would show nothing new until it ended.
        if self.job.is_none() && self.revision.replace(cx.data_revision) != Some(cx.data_revision) {
            let (data, map, context) = (data.clone(), self.map.clone(), ui.ctx().clone());
            let work = move |progress: &Progress| match World::new(&data, &map, None) {
                Some(world) => Some(Some(tiles(&Walkable::of(&world, progress)?))),
                None => Some(None),
            };
            self.job = Some(Job::spawn(work, move || context.request_repaint()));
        }
        self.tiles.clone()
    }
}

fn tiles(walkable: &Walkable) -> Tiles {
    let tile = |&Patch { center, normal, size_m }: &Patch, color: Color| {
        // The origin is a cell's middle or its corner, and a quarter keeps clear of both.
        let cell = (center.xz() / walkable.cell_m + 0.25).floor().as_ivec2();
        let color = if cell.element_sum() % 2 == 0 { color } else { color.faded(CHEQUER) };
        Tile { center, normal, size_m, color }
    };
    let reached = walkable.reached.iter().map(|patch| tile(patch, REACHED));
    reached.chain(walkable.cut_off.iter().map(|patch| tile(patch, CUT_OFF))).collect()
}
