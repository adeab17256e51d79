//! The offer to scale a layout after its arena's size has changed.

use std::{
    collections::{HashMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
};

use egui::{Align2, Area, Id, Ui, vec2};
use glam::DVec3;
use nightjar_editor::{
    tidy,
    widgets::{self, plate},
};
use nightjar_paintball_rules::data::Map;
use nightjar_scene::Part;

use crate::tools::Cx;

/// Knows the arena's size that each layout was made for. Layouts are known by a hash of their
/// places, so undo and redo bring the offer back or take it away, as they should.
#[derive(Debug, Default)]
pub(crate) struct Resize {
    map: String,
    made_for_m: HashMap<u64, f64>,
    declined: HashSet<(u64, u64)>,
    /// The documents' revision that was last seen, and the layout in it.
    seen: Option<(u64, u64)>,
}

impl Resize {
    pub(crate) fn show(&mut self, ui: &Ui, cx: &mut Cx<'_>) {
        let Some(map) = &cx.documents.get::<Map>(cx.map) else { return };
        if self.map != cx.map {
            *self = Self { map: cx.map.to_owned(), ..Self::default() };
        }
        let revision = cx.documents.revision();
        if cx.documents.is_in_gesture() || cx.is_blocked {
            return;
        }
        let layout =
            self.seen.filter(|seen| seen.0 == revision).map_or_else(|| layout(map), |seen| seen.1);
        self.seen = Some((revision, layout));
        let (from_m, to_m) = (*self.made_for_m.entry(layout).or_insert(map.size_m), map.size_m);
        let offer = (layout, to_m.to_bits());
        if from_m == to_m || self.declined.contains(&offer) || cx.is_playing_tool() {
            return;
        }
        let at = ui.max_rect().center_bottom() - vec2(0.0, 48.0);
        Area::new(Id::unique("scale the layout")).pivot(Align2::CENTER_BOTTOM).fixed_pos(at).show(ui, |ui| {
            plate().inner_margin(8).show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.label(format!("The arena went from {from_m} m to {to_m} m."));
                    let help = "Move every object, spawn and base in proportion, and stretch the blocks and waves to match";
                    if widgets::primary_button(ui, true, "Scale the layout").on_hover_text(help).clicked() {
                        cx.documents.edit(cx.map, "Scale the layout", |map| scale(map, to_m / from_m));
                    }
                    if ui.button("Leave it").on_hover_text("Keep everything where it stands").clicked() {
                        self.declined.insert(offer);
                    }
                });
            });
        });
    }
}

fn layout(map: &Map) -> u64 {
    let mut hasher = DefaultHasher::new();
    let places = map
        .spawns
        .iter()
        .map(|spawn| spawn.at_m)
        .chain(map.bases.iter().map(|base| base.at_m))
        .chain(map.objects.iter().map(|object| object.at_m))
        .chain(map.blocks.iter().map(|block| [block.at_m[0], block.at_m[2]]));
    places.for_each(|at_m| at_m.map(f64::to_bits).hash(&mut hasher));
    hasher.finish()
}

fn scale(map: &mut Map, factor: f64) {
    let spawns = map.spawns.iter_mut().map(|spawn| &mut spawn.at_m);
    let bases = map.bases.iter_mut().map(|base| &mut base.at_m);
    for along_m in
        spawns.chain(bases).chain(map.objects.iter_mut().map(|object| &mut object.at_m)).flatten()
    {
        *along_m = tidy(*along_m * factor).clamp(Map::AT_M.0, Map::AT_M.1);
    }
    // What is built is stretched too, or its walls would come apart.
    for axis in [0, 2] {
        let blocks = map.blocks.iter_mut().map(|block| &mut block.at_m);
        for at_m in blocks.chain(map.lights.iter_mut().map(|light| &mut light.at_m)) {
            at_m[axis] = tidy(at_m[axis] * factor).clamp(Part::AT_M.0, Part::AT_M.1);
        }
    }
    for block in &mut map.blocks {
        let rotation = block.solid().rotation.as_dquat();
        for (size_m, axis) in block.size_m.iter_mut().zip(DVec3::AXES) {
            let growth = (rotation * axis * DVec3::new(factor, 1.0, factor)).length();
            *size_m = tidy(*size_m * growth).clamp(Part::SIZE_M.0, Part::SIZE_M.1);
        }
    }
    map.terrain.rim_m = tidy(map.terrain.rim_m * factor).min(Map::RIM_M.1);
    for layer in &mut map.terrain.layers {
        layer.wavelength_m =
            tidy(layer.wavelength_m * factor).clamp(Map::WAVELENGTH_M.0, Map::WAVELENGTH_M.1);
    }
}
